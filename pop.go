package laurel

import (
	"cmp"
	"context"

	"github.com/laurelrank/laurel/internal/lane"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/view"
)

// Pop removes a run of entries from one ranking and returns them, with their ranks from before and the total from
// after. No two callers get the same entry, and if the call fails the entries may be gone all the same.
// It is not for boards with Shards or Rollup.
func (b Board) Pop(ctx context.Context, q PopQuery) (Page, error) {
	return attemptWrite(ctx, b, func(b *board) (Page, error) {
		switch {
		case b.Shards() > 1:
			return Page{}, invalid("pop needs a board with one shard, and this one has %d", b.Shards())
		case b.rules.Rollup:
			return Page{}, invalid("pop would leave a rollup board's sums wrong; submit the right value for the day instead")
		}
		count, countErr := countOr("count", q.Count, 1)
		r, viewErr := b.reader(q.View)
		if err := cmp.Or(countErr, checkOffset(q.Offset), viewErr); err != nil {
			return Page{}, err
		}
		taken, err := b.take(ctx, r.ranking.Table, store.Span{Limit: count, Reverse: q.FromBottom}, q.Offset)
		if err != nil {
			return Page{}, err
		}
		r.ranking.Source = unfenced{b} // what was taken must not be taken again for a change of rules
		return r.page(ctx, taken)
	})
}

// take deletes a run of rows from a ranking of a board with one shard.
func (b *board) take(ctx context.Context, table store.Table, span store.Span, offset int) (view.Page, error) {
	ranking := view.Ranking{Table: table, Style: b.style}
	taken, err := transact(ctx, b.lanes[0].DoAlone, "", func(tx *lane.Tx) func() (view.Page, error) {
		reading := tx.Read(ranking.Ranging(span, offset))
		return func() (view.Page, error) {
			run := reading.Result()
			for _, row := range run.Rows {
				tx.Adopt(table, row).Delete()
			}
			return view.Page{Rows: ranking.Run(run, span.Reverse), Total: run.Total - len(run.Rows)}, nil
		}
	})
	var liked []likedEntry
	for _, row := range taken.Rows {
		liked = b.appendLiked(liked, table, row.Row)
	}
	b.forgetLikes(ctx, liked)
	return taken, err
}
