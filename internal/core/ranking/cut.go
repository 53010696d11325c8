package ranking

import (
	"context"
	"strings"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/lists"
)

// denseProbes is how many rows one step of the search for a dense rank looks at. Four steps search a million.
const denseProbes = 32

// Cut is a position between two rows.
type Cut struct {
	Index    int // the rows before it
	Position string
}

// CutsAfter returns, for each rank from 1, the cut after the last row with that rank or a better one. The ranking has
// been seen to hold total rows.
func (r Ranking) CutsAfter(ctx context.Context, ranks []int, total int) ([]Cut, error) {
	cuts := make([]Cut, len(ranks))
	var inside, lastIndexes []int // of the cuts that may have rows after them
	for i, rank := range ranks {
		cuts[i] = Cut{total, r.after("")}
		if rank >= total {
			continue
		}
		last, err := r.indexOfRank(ctx, rank, total)
		if err != nil {
			return nil, err
		}
		inside, lastIndexes = append(inside, i), append(lastIndexes, last)
	}
	rows, err := r.RowsAt(ctx, lastIndexes)
	if err != nil || len(rows) == 0 {
		return cuts, err
	}
	if r.Style == Ordinal {
		for j, i := range inside {
			cuts[i] = Cut{ranks[i], store.After(r.Table.Position(rows[j].Row))}
		}
		return cuts, nil
	}
	positions := lists.Map(rows, func(row Ranked) string { return r.after(r.tie(row.Row)) })
	counts, err := r.Count(ctx, positions...)
	for j, count := range counts {
		cuts[inside[j]] = Cut{min(count.Index, total), positions[j]}
	}
	return cuts, err
}

// after is the position after every row whose value has a prefix. No key begins with 0xff.
func (r Ranking) after(prefix string) string {
	return prefix + strings.Repeat("\xff", int(r.Table.SortSize)-len(prefix)+1)
}

// indexOfRank returns the index of a row in the last tie that has a rank or a better one.
func (r Ranking) indexOfRank(ctx context.Context, rank, total int) (int, error) {
	low, high := rank-1, total // the row at low has the rank or a better one, and that at high does not
	for r.Style == Dense && high-low > 1 {
		var probes []int
		step := (high-low-1)/denseProbes + 1
		for index := low; index < high; index += step {
			probes = append(probes, index)
		}
		rows, err := r.RowsAt(ctx, probes)
		if err != nil || len(rows) == 0 {
			return low, err
		}
		for i, row := range rows {
			if row.Rank == rank {
				return probes[i], nil
			}
			if row.Rank > rank {
				high = probes[i]
				break
			}
			low = probes[i]
		}
	}
	return low, nil
}

// RowsAt returns the row at each index, or the last row for an index that the ranking has shrunk below. It returns none
// if the ranking is empty.
func (r Ranking) RowsAt(ctx context.Context, indexes []int) ([]Ranked, error) {
	if len(indexes) == 0 {
		return nil, nil
	}
	runs := lists.Map(indexes, func(index int) store.Query { return r.Ranging(store.Span{Limit: 1}, index) })
	results, err := r.readRuns(ctx, append(runs, r.Ranging(store.Span{Limit: 1, Reverse: true}, 0)))
	if err != nil {
		return nil, err
	}
	last := &results[len(indexes)]
	if len(last.Rows) == 0 {
		return nil, nil
	}
	rows := make([]Ranked, len(indexes))
	for i := range rows {
		result := &results[i]
		if len(result.Rows) == 0 {
			result = last
		}
		rows[i] = r.Run(result, false)[0]
	}
	return rows, nil
}

func (r Ranking) readRuns(ctx context.Context, runs []store.Query) (results []store.Result, err error) {
	if r.Source.Shards() == 1 {
		return r.Source.Read(ctx, 0, runs)
	}
	results = make([]store.Result, len(runs))
	for i, run := range runs {
		if results[i], _, err = r.readShards(ctx, run, nil); err != nil {
			return nil, err
		}
	}
	return results, nil
}
