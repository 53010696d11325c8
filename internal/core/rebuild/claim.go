package rebuild

import (
	"context"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
)

// The runner of a rebuild may only seem to have died, so a later one takes the new generation over. Each puts a random
// negative version in the fences, which all of its writes guard. Once the generation is full, the first shard's fence is
// set to sealed, and nobody takes it over any more.
const sealed = "0"

// Claim returns the generation that a board is being rebuilt in, empty and for the caller alone to write to. Its frames
// of windows are not ready. If it is full already, Claim returns nil.
func Claim(ctx context.Context, from *catalog.Board) (*catalog.Board, error) {
	next := *from.Definition.Rebuilding
	next.Version = -1 - rand.Int64N(1<<62)
	next.Frames = slices.Clone(next.Frames)
	for i := range next.Frames {
		next.Frames[i].Ready = false
	}
	to, err := from.Catalog.Decode(store.Row{Key: from.ID, Content: next.Content()})
	if err != nil {
		return nil, err
	}

	// All fences are read before any is set. Otherwise a slow runner could take one shard of a generation that is full.
	fences := make([]store.Row, to.Shards())
	for shard := range fences {
		if fences[shard], err = store.GetRow(ctx, to.Catalog.Store, to.Partition(shard), layout.Control, layout.FenceKey); err != nil {
			return nil, err
		}
	}
	if version, err := strconv.ParseInt(fences[0].Value, 10, 64); err == nil && version >= 0 {
		return nil, nil
	}
	for shard, fence := range fences {
		if err := apply(ctx, to, shard, store.Replace(layout.Control, fence, store.Listing(next.Fence()))); err != nil {
			return nil, err
		}
	}
	return to, empty(ctx, to)
}

// empty drops what an earlier runner has written.
func empty(ctx context.Context, b *catalog.Board) error {
	for shard := range b.Shards() {
		for tables, err := range store.TablePages(ctx, b.Catalog.Store, b.Partition(shard), "") {
			if err != nil {
				return err
			}
			tables = slices.DeleteFunc(slices.Clone(tables), func(t store.Table) bool { return t == layout.Control })
			if err := b.DropTables(ctx, shard, tables); err != nil {
				return err
			}
		}
	}
	return nil
}

// Seal declares full the generation that [Claim] returned. It fails with [lane.ErrStale] if that has been taken over.
func Seal(ctx context.Context, to *catalog.Board) error {
	seal := to.FenceGuard()
	seal.New, seal.Write = store.Listing(sealed), true
	return apply(ctx, to, 0, seal)
}

func apply(ctx context.Context, b *catalog.Board, shard int, edit store.Edit) error {
	applied, err := store.Apply(ctx, b.Catalog.Store, b.Partition(shard), edit)
	if err == nil && !applied {
		return lane.ErrStale
	}
	return err
}
