package engine

import (
	"context"
	"time"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
)

// dropOldMoves deletes the moves of every interval that no server can be in, allowing for clocks that differ.
func (e *Engine) dropOldMoves(ctx context.Context, b *catalog.Board, now time.Time) error {
	if b.Progress.MovementSince.IsZero() {
		return nil
	}
	inUse := map[string]bool{}
	for _, at := range []time.Time{now.Add(-rules.MaxAhead), now, now.Add(rules.MaxAhead)} {
		if interval, isFollowed := b.Interval(at); isFollowed {
			inUse[interval.ID] = true
		}
	}
	for _, partition := range b.Ref().Partitions() {
		if err := e.dropMovesBut(ctx, partition, inUse); err != nil {
			return err
		}
	}
	return nil
}

func (e *Engine) dropMovesBut(ctx context.Context, p store.Partition, inUse map[string]bool) error {
	span := store.Prefixed(layout.AllMoves, 1)
	for {
		first, err := e.Store.Tables(ctx, p, span)
		if err != nil || len(first) == 0 {
			return err
		}
		interval := layout.IntervalOf(first[0])
		if !inUse[interval] {
			if err := store.DropTables(ctx, e.Store, p, layout.MovesPrefix(interval)); err != nil {
				return err
			}
		}
		span.From = store.Prefixed(layout.MovesPrefix(interval), 1).To
	}
}
