package ranking

import (
	"context"
	"slices"

	"github.com/laurelrank/laurel/internal/store"
)

// Selection picks a page.
type Selection struct {
	Span   store.Span
	After  string // if set, the position of the last row of the page before
	Offset int
	Match  bool // count the rows in Span

	Known uint64 // if the table still has this revision, only Revision is filled in
}

// Page is a run of adjacent rows.
type Page struct {
	Rows    []Ranked
	More    bool // rows of the span follow
	Matched int
	Total   int

	Revision uint64 // of the table; 0 if the store cannot tell, or there are several shards
}

// Page reads the selected rows.
func (r Ranking) Page(ctx context.Context, s Selection) (Page, error) {
	span, offset := s.Span, s.Offset
	span.Limit++ // to see whether more follow
	switch {
	case s.After == "":
	case !span.Reverse:
		span.From = max(span.From, store.After(s.After))
	case span.To == "" || s.After < span.To:
		span.To = s.After
	}
	var bounds []store.Query
	if s.Match {
		bounds = []store.Query{r.counting(s.Span.From), r.counting(s.Span.To)}
	}

	read := r.readOne
	if r.Source.Shards() > 1 {
		read = r.readShards
	}
	ranging := r.Ranging(span, offset)
	ranging.Want, ranging.Known = ranging.Want|store.WantRevision, s.Known
	run, counts, err := read(ctx, ranging, bounds)
	if err != nil {
		return Page{}, err
	}

	page := Page{Rows: r.Run(&run, span.Reverse), Total: run.Total, Revision: run.Revision}
	if page.More = len(page.Rows) > s.Span.Limit; page.More {
		page.Rows = page.Rows[:s.Span.Limit]
	}
	if s.Match {
		end := counts[1].Index
		if s.Span.To == "" {
			end = counts[1].Total
		}
		page.Matched = max(0, end-counts[0].Index)
	}
	return page, nil
}

// Ranging is the query for a run of rows in one shard, whose result [Ranking.Run] takes.
func (r Ranking) Ranging(span store.Span, offset int) store.Query {
	if span.To != "" && span.From >= span.To {
		span = store.Span{}
	}
	return store.Query{Op: store.Range, Table: r.Table, Span: span, Offset: offset, Want: r.runWant()}
}

// Run ranks the rows of a result, in the order in which they were read.
func (r Ranking) Run(result *store.Result, reverse bool) []Ranked {
	if !reverse {
		return r.number(result.Rows, *result)
	}
	ascending := slices.Clone(result.Rows)
	slices.Reverse(ascending)
	ranked := r.number(ascending, *result)
	slices.Reverse(ranked)
	return ranked
}

func (r Ranking) runWant() store.Want { return r.Style.Want() | store.WantIndex | store.WantTotal }

func (r Ranking) readOne(ctx context.Context, run store.Query, counts []store.Query) (store.Result, []store.Result, error) {
	results, err := r.Source.Read(ctx, 0, append(queries(run), counts...))
	if err != nil {
		return store.Result{}, nil, err
	}
	return results[0], results[1:], nil
}

// Around reads the row with the given key, which is in the given shard, and up to radius rows on either side.
// With fill, the window shifts at the ends to keep its size. The page is empty if the row is not listed.
func (r Ranking) Around(ctx context.Context, shard int, key string, radius int, fill bool) (Page, error) {
	reach := radius
	if fill {
		reach = 2 * radius
	}
	around := store.Query{Op: store.Around, Table: r.Table, Key: key, Span: store.Span{Limit: reach}, Want: r.runWant()}
	results, err := r.Source.Read(ctx, shard, queries(around))
	if err != nil || results[0].Row.State != store.Listed {
		return Page{}, err
	}
	run := results[0]
	if r.Source.Shards() > 1 {
		if run, err = r.aroundShards(ctx, shard, run, reach); err != nil {
			return Page{}, err
		}
	}

	rows := r.number(run.Rows, run)
	if size := 2*radius + 1; len(rows) > size {
		centre := slices.IndexFunc(rows, func(row Ranked) bool { return row.Key == key })
		start := min(max(0, centre-radius), len(rows)-size)
		rows = rows[start : start+size]
	}
	return Page{Rows: rows, Total: run.Total}, nil
}
