package engine

import (
	"context"
	"time"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// prune deletes the retry ids, the pops and the rate limits' arrivals that have left their windows.
func (e *Engine) prune(ctx context.Context, b *catalog.Board, now time.Time) error {
	oldestArrival := now.Add(-time.Duration(b.RateFor(true).Per))
	for _, partition := range b.Ref().Partitions() {
		for _, expired := range b.ExpiredIDs(now) {
			if err := e.pruneTable(ctx, partition, layout.Retries, expired); err != nil {
				return err
			}
		}
		if err := e.pruneTable(ctx, partition, layout.Rates, through(oldestArrival)); err != nil {
			return err
		}
	}
	return e.prunePops(ctx, b, now)
}

// through is the span, in a table that is sorted by time, up to and including an instant.
func through(last time.Time) store.Span {
	return store.Span{To: sortkey.IntString(last.UnixMicro() + 1)}
}

func (e *Engine) pruneTable(ctx context.Context, p store.Partition, table store.Table, old store.Span) error {
	old.Limit = sweepPage
	for rows, err := range store.RangePages(ctx, e.Store, p, table, old) {
		if err != nil {
			return err
		}
		deletions := lists.Map(rows, func(row store.Row) store.Change { return store.Change{store.Replace(table, row, store.Content{})} })
		if _, err := e.Store.Write(ctx, p, store.Batch{Changes: deletions}); err != nil {
			return err
		}
	}
	return nil
}
