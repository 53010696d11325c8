package engine

import (
	"context"
	"errors"
	"math"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/jobs"
	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// logsPerStep is how many members' logs are pruned at once, so that they share a trip to the store.
const logsPerStep = 64

// pruneLogs deletes the items that have left the log's window.
func (e *Engine) pruneLogs(ctx context.Context, b *catalog.Board, now time.Time) error {
	if !b.HasLog() {
		return dropLogs(ctx, b)
	}
	start := b.LogStart(now)
	due := store.Span{To: sortkey.IntString(start), Limit: logsPerStep}
	for _, partition := range b.Ref().Partitions() {
		for heads, err := range store.RangePages(ctx, e.Store, partition, layout.LogHeads, due) {
			if err != nil {
				return err
			}
			var members errgroup.Group
			for _, head := range heads {
				members.Go(func() error { return e.pruneLog(ctx, b, head.Key, start) })
			}
			if err := members.Wait(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (e *Engine) pruneLog(ctx context.Context, b *catalog.Board, member string, before int64) error {
	for {
		more, err := change(ctx, e, b, member, func(w *plan.Writer) (bool, error) { return w.PruneLog(member, before), nil })
		if !more {
			return err
		}
	}
}

// eraseLog goes through the lane, as pruning does, or a void that is under way would write the items back.
func (e *Engine) eraseLog(ctx context.Context, b *catalog.Board, member string) error {
	return e.pruneLog(ctx, b, member, math.MaxInt64)
}

// prepareLog makes sure that a log which is turned on starts empty. One that is left from before lacks the submissions
// in between, and a void would lose them.
func prepareLog(ctx context.Context, old *catalog.Board, next *rules.Set) error {
	if old == nil || old.HasLog() || !next.HasLog() {
		return nil
	}
	err := old.RaiseFences(ctx)
	if err == nil {
		err = dropLogs(ctx, old)
	}
	if errors.Is(err, lane.ErrStale) {
		return jobs.ErrRefused // another change of the board was first
	}
	return err
}

// dropLogs deletes what is left of the logs of a board that has lost the rule.
func dropLogs(ctx context.Context, b *catalog.Board) error {
	for shard := range b.Shards() {
		tables, err := b.Catalog.Store.Tables(ctx, b.Partition(shard), store.Span{From: layout.Log.Name, To: store.After(layout.LogHeads.Name), Limit: 2})
		if err != nil {
			return err
		}
		if err := b.DropTables(ctx, shard, tables); err != nil {
			return err
		}
	}
	return nil
}
