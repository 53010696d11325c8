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

// prune deletes the retry ids and the rate limits' arrivals that have left their windows.
func (e *Engine) prune(ctx context.Context, b *catalog.Board, now time.Time) error {
	var rateWindow time.Duration
	if b.Rules.RateLimit != nil {
		rateWindow = time.Duration(b.Rules.RateLimit.Per)
	}
	for _, partition := range b.Ref().Partitions() {
		if err := e.pruneTable(ctx, partition, layout.Retries, now.Add(-time.Duration(b.Rules.RetryWindow))); err != nil {
			return err
		}
		if err := e.pruneTable(ctx, partition, layout.Rates, now.Add(-rateWindow)); err != nil {
			return err
		}
	}
	return nil
}

// pruneTable deletes the rows of a table that is sorted by time, up to and including an instant.
func (e *Engine) pruneTable(ctx context.Context, p store.Partition, table store.Table, through time.Time) error {
	old := store.Span{To: sortkey.IntString(through.UnixMicro() + 1), Limit: sweepPage}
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
