package ranking

import (
	"context"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
)

// RanksBefore returns the ranks that some rows had before a ranking's moves, among the members who are listed now.
// Each shard is counted in one read, so members who move meanwhile change nothing.
func (r Ranking) RanksBefore(ctx context.Context, moves layout.Moves, rows []store.Row) ([]int, error) {
	tables := []store.Table{r.Table, moves.After, moves.Before}
	counts := make([]store.Query, 0, len(tables)*len(rows)+1)
	for _, row := range rows {
		count := r.Outranking(row)
		count.Want = store.WantIndex
		for _, count.Table = range tables {
			counts = append(counts, count)
		}
	}
	sums, err := Sum(ctx, r.Source, Everywhere, counts)
	if err != nil {
		return nil, err
	}
	ranks := make([]int, len(rows))
	for i := range ranks {
		aheadNow, movedAhead, wereAhead := sums[3*i].Index, sums[3*i+1].Index, sums[3*i+2].Index
		ranks[i] = 1 + max(0, aheadNow-movedAhead) + wereAhead
	}
	return ranks, nil
}
