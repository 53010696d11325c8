package ranking

import (
	"context"
	"slices"

	"github.com/laurelrank/laurel/internal/store"
)

const (
	// nearEnough is an offset so small that reading and skipping that many rows of every shard is cheap.
	nearEnough = 32

	// guessedPivots is how many steps of a seek guess the pivot in proportion, before it falls back on binary search.
	guessedPivots = 8
)

// readShards answers a Range, and some Counts, as if the shards were one table.
func (r Ranking) readShards(ctx context.Context, run store.Query, counts []store.Query) (store.Result, []store.Result, error) {
	span, skip, err := r.seek(ctx, run.Span, run.Offset)
	if err != nil {
		return store.Result{}, nil, err
	}
	if span.Limit > 0 {
		span.Limit += skip
	}
	answers, err := Ask(ctx, r.Source, func(int) []store.Query {
		return []store.Query{{Op: store.Range, Table: r.Table, Span: span}}
	})
	if err != nil {
		return store.Result{}, nil, err
	}
	rows := r.merged(answers)
	if span.Reverse {
		slices.Reverse(rows)
	}
	rows = rows[min(skip, len(rows)):min(span.Limit, len(rows))]
	return r.place(ctx, rows, span.Reverse, counts)
}

// aroundShards adds the other shards' neighbours to those that a row has in its own.
func (r Ranking) aroundShards(ctx context.Context, own int, around store.Result, reach int) (store.Result, error) {
	centre := r.Table.Position(around.Row)
	answers, err := Ask(ctx, r.Source, func(shard int) []store.Query {
		if shard == own {
			return nil
		}
		return []store.Query{
			{Op: store.Range, Table: r.Table, Span: store.Span{To: centre, Limit: reach, Reverse: true}},
			{Op: store.Range, Table: r.Table, Span: store.Span{From: centre, Limit: reach}},
		}
	})
	if err != nil {
		return store.Result{}, err
	}
	answers[own] = []store.Result{around}
	rows := r.merged(answers)
	at, _ := slices.BinarySearchFunc(rows, around.Row, r.Table.Compare)
	run, _, err := r.place(ctx, rows[max(0, at-reach):min(len(rows), at+reach+1)], false, nil)
	return run, err
}

// place counts, in all shards, what lies before a run of rows.
func (r Ranking) place(ctx context.Context, rows []store.Row, reverse bool, counts []store.Query) (store.Result, []store.Result, error) {
	asked := []store.Query{Size(r.Table), Size(r.Table)}
	switch {
	case len(rows) > 0 && reverse:
		asked = r.placing(rows[len(rows)-1])
	case len(rows) > 0:
		asked = r.placing(rows[0])
	}
	sums, err := Sum(ctx, r.Source, Everywhere, append(asked, counts...))
	if err != nil {
		return store.Result{}, nil, err
	}
	return store.Result{Rows: rows, Index: sums[0].Index, Ahead: sums[1].Index, Total: sums[0].Total}, sums[2:], nil
}

// seek turns a large offset into a narrower span with a small offset, without reading the rows in between.
//
// Each step takes a pivot from the fullest shard and counts what lies before it in all. Members are spread by a
// hash, so the row at the proportional place in one shard is close to the one sought, and a few steps do.
func (r Ranking) seek(ctx context.Context, span store.Span, offset int) (store.Span, int, error) {
	if offset <= nearEnough {
		return span, offset, nil
	}
	window := span // the part of span, from the same start, that the sought row is in
	for step := 0; offset > nearEnough; step++ {
		sizes, total, err := r.sizes(ctx, window)
		if err != nil {
			return span, 0, err
		}
		if offset >= total {
			if window == span {
				return store.Span{}, 0, nil
			}
			window = span // rows have left the window meanwhile
			continue
		}

		size := slices.Max(sizes)
		index := int(float64(offset) / float64(total) * float64(size))
		if step >= guessedPivots {
			index = size / 2
		}
		pick := store.Query{Op: store.Range, Table: r.Table, Span: window, Offset: index}
		pick.Span.Limit = 1
		picked, err := r.Source.Read(ctx, slices.Index(sizes, size), queries(pick))
		if err != nil {
			return span, 0, err
		}
		if len(picked[0].Rows) == 0 {
			continue
		}

		pivot := r.Table.Position(picked[0].Rows[0])
		_, passed, err := r.sizes(ctx, before(window, pivot))
		if err != nil {
			return span, 0, err
		}
		switch {
		case passed < offset:
			span, window, offset = beyond(span, pivot), beyond(window, pivot), offset-passed-1
		case passed > offset:
			window = before(window, pivot)
		case span.Reverse:
			span.To, offset = store.After(pivot), 0
		default:
			span.From, offset = pivot, 0
		}
	}
	return span, offset, nil
}

// before is the part of a span that is read before a position, and beyond is the part read after it.
func before(span store.Span, position string) store.Span {
	if span.Reverse {
		span.From = store.After(position)
	} else {
		span.To = position
	}
	return span
}

func beyond(span store.Span, position string) store.Span {
	if span.Reverse {
		span.To = position
	} else {
		span.From = store.After(position)
	}
	return span
}

// sizes counts the rows of a span in each shard, and in all.
func (r Ranking) sizes(ctx context.Context, span store.Span) (sizes []int, total int, err error) {
	answers, err := Ask(ctx, r.Source, func(int) []store.Query {
		return []store.Query{r.counting(span.From), r.counting(span.To)}
	})
	if err != nil {
		return nil, 0, err
	}
	for _, counts := range answers {
		end := counts[1].Index
		if span.To == "" {
			end = counts[1].Total
		}
		size := max(0, end-counts[0].Index)
		sizes, total = append(sizes, size), total+size
	}
	return sizes, total, nil
}

// merged is all the rows of all the answers, ascending.
func (r Ranking) merged(answers [][]store.Result) []store.Row {
	var rows []store.Row
	for _, results := range answers {
		for _, result := range results {
			rows = append(rows, result.Rows...)
		}
	}
	slices.SortFunc(rows, r.Table.Compare)
	return rows
}
