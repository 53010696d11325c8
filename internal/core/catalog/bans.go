package catalog

import (
	"context"
	"iter"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/lists"
)

const bansPerRead = 1000

// GlobalBans yields, some at a time and in byte order, the members who are banned from every board. An error ends the
// sequence.
func (c *Catalog) GlobalBans(ctx context.Context) iter.Seq2[[]string, error] {
	return func(yield func([]string, error) bool) {
		for rows, err := range store.RangePages(ctx, c.Store, layout.Catalog, layout.GlobalBans, store.Span{Limit: bansPerRead}) {
			if !yield(lists.Map(rows, func(row store.Row) string { return row.Key }), err) {
				return
			}
		}
	}
}

// inheritBans copies the global bans to the shards that have no fence yet. Such a shard takes no score, so none can
// come before the copy. Setting or lifting a ban creates the fence, so a copy that is out of date is refused.
func (b *Board) inheritBans(ctx context.Context) error {
	noFence := store.Expect(layout.Control, store.Row{Key: layout.FenceKey})
	banned := plan.Status{BannedEverywhere: true}.Content()
	for members, err := range b.Catalog.GlobalBans(ctx) {
		if err != nil {
			return err
		}
		byShard := map[int][]store.Change{}
		for _, member := range members {
			shard := b.ShardOf(member)
			byShard[shard] = append(byShard[shard], store.Change{store.Replace(layout.Statuses, store.Row{Key: member}, banned)})
		}
		for shard, changes := range byShard {
			if _, err := b.Catalog.Store.Write(ctx, b.Partition(shard), store.Batch{Guards: []store.Edit{noFence}, Changes: changes}); err != nil {
				return err
			}
		}
	}
	return nil
}
