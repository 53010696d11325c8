package catalog

import (
	"context"

	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
)

// Clearing is a clear that is under way. It says what to empty, so anyone can finish it.
type Clearing struct {
	Period  layout.Period `json:"period,omitzero"`  // empty for all
	Segment string        `json:"segment,omitzero"` // empty for all
}

// DropTables deletes some of a shard's tables, unless the board has changed. So a process that stalls on the way
// cannot drop what was written under a later version.
func (b *Board) DropTables(ctx context.Context, shard int, tables []store.Table) error {
	if len(tables) == 0 {
		return nil
	}
	return b.WriteFenced(store.Freeing(ctx), shard, store.Batch{Drops: tables})
}

// WriteFenced writes to a shard outside its lane. It fails with [lane.ErrStale] if the board has changed.
func (b *Board) WriteFenced(ctx context.Context, shard int, batch store.Batch) error {
	batch.Guards = []store.Edit{b.FenceGuard()}
	outcome, err := b.Catalog.Store.Write(ctx, b.Partition(shard), batch)
	if err == nil && outcome.Refused {
		return lane.ErrStale
	}
	return err
}
