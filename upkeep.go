package laurel

import (
	"context"
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/calendar"
	"github.com/laurelrank/laurel/internal/jobs"
	"github.com/laurelrank/laurel/internal/layout"
	"github.com/laurelrank/laurel/internal/sortkey"
	"github.com/laurelrank/laurel/internal/store"
)

// pruneInterval is the longest that a board goes without upkeep. What waits to be pruned is ignored meanwhile.
const pruneInterval = 10 * time.Minute

// upkeep does what time has made due on a board, and says when more will be.
//
// A stage that changes the board's record ends the pass as stale. The next pass starts by raising the fences, so
// each stage finds what the earlier ones decided in force on every shard, also after a crash between them.
func (db *DB) upkeep(ctx context.Context, ref boardRef) (time.Time, error) {
	next, err := attempt(ctx, db.boardAt(ref), func(b *board) (time.Time, error) {
		if err := b.raiseFences(ctx); err != nil {
			return time.Time{}, err
		}
		now := db.now()
		for _, stage := range []func(context.Context, time.Time) error{b.seal, b.announceClosed, b.deleteExpired, b.prune} {
			if err := stage(ctx, now); err != nil {
				return time.Time{}, err
			}
		}
		return b.nextUpkeep(now), nil
	})
	return next, unlessGone(err)
}

// catchUp brings forward the upkeep of boards whose periods were closed by a process that could not announce them.
func (db *DB) catchUp(ctx context.Context) {
	if db.options.OnPeriodClosed == nil {
		return
	}
	for b, err := range db.allBoards(ctx) {
		if err == nil && !b.closed.equal(b.record.Announced) {
			_, err = store.Apply(ctx, db.store, layout.Catalog, store.Expect(layout.Boards, b.row), jobs.Schedule(boardJob(upkeepJob, b.ref()), db.now()))
		}
		if err != nil {
			return // their next upkeep is at most pruneInterval away
		}
	}
}

// seal makes final what the clock has closed: a write that is still on its way will meet the raised fence.
func (b *board) seal(ctx context.Context, now time.Time) error {
	record := b.record
	if record.Closed = b.sealed(now); record.Closed.equal(b.closed) {
		return nil
	}
	record.Version++
	return b.save(ctx, record)
}

// announceClosed leaves the periods unannounced if nobody here listens, since another process may.
func (b *board) announceClosed(ctx context.Context, now time.Time) error {
	if b.db.options.OnPeriodClosed == nil || b.closed.equal(watermark{}) {
		return nil
	}
	for _, kind := range b.kinds {
		due, err := b.periodsAbove(ctx, kind, b.record.Announced)
		if err != nil {
			return err
		}
		for _, p := range due {
			if b.closed.covers(p.Period) {
				if err := b.announce(ctx, p, now); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// deleteExpired first marks periods as deleted, which keeps writers out for good, and in the next pass drops them.
// A period that is going to close is kept until it has been announced.
func (b *board) deleteExpired(ctx context.Context, now time.Time) error {
	if b.rules.Keep == nil && b.deleted.equal(watermark{}) {
		return nil
	}
	record := b.record
	for _, kind := range b.kinds {
		periods, err := b.periodsAbove(ctx, kind, watermark{})
		if err != nil {
			return err
		}
		for _, p := range periods {
			switch {
			case b.deleted.covers(p.Period):
				for shard := range b.lanes {
					if err := b.db.dropTables(ctx, b.partition(shard), string(p.tables)); err != nil {
						return err
					}
				}
			case b.isExpired(p, now) && (b.rules.CloseAfter == nil || b.closed.covers(p.Period)):
				record.Deleted = record.Deleted.with(p.Period)
			}
		}
	}
	if record.Deleted.equal(b.deleted) {
		return nil
	}
	record.Version++
	return b.save(ctx, record)
}

// periodsAbove returns the stored periods of a kind that a watermark does not cover, oldest first.
func (b *board) periodsAbove(ctx context.Context, kind calendar.Kind, mark watermark) (above []*period, _ error) {
	for periods, err := range b.storedPeriods(ctx, kind, nil) {
		if err != nil {
			return nil, err
		}
		read := len(periods)
		periods = slices.DeleteFunc(periods, func(p *period) bool { return mark.covers(p.Period) })
		if above = append(above, periods...); len(periods) < read {
			break
		}
	}
	slices.Reverse(above)
	return above, nil
}

// prune deletes the retry ids and the rate limits' arrivals that have left their windows.
func (b *board) prune(ctx context.Context, now time.Time) error {
	var rateWindow Duration
	if b.rules.RateLimit != nil {
		rateWindow = b.rules.RateLimit.Per
	}
	for _, lane := range b.lanes {
		if err := b.db.pruneTable(ctx, lane.Partition, layout.Retries, now.UnixMicro()-b.rules.RetryWindow.microseconds()); err != nil {
			return err
		}
		if err := b.db.pruneTable(ctx, lane.Partition, layout.Rates, now.UnixMicro()-rateWindow.microseconds()); err != nil {
			return err
		}
	}
	return nil
}

// pruneTable deletes the rows of a table that is sorted by time, up to and including an instant.
func (db *DB) pruneTable(ctx context.Context, p store.Partition, table store.Table, through int64) error {
	query := store.Query{Op: store.Range, Table: table, Span: store.Span{To: sortkey.IntString(through + 1), Limit: sweepPage}}
	for {
		old, err := store.ReadOne(ctx, db.store, p, query)
		if err != nil || len(old.Rows) == 0 {
			return err
		}
		deletions := mapped(old.Rows, func(row store.Row) store.Change { return store.Change{store.Replace(table, row, store.Content{})} })
		if _, err := db.store.Write(ctx, p, store.Batch{Changes: deletions}); err != nil {
			return err
		}
		query.Span.From = store.After(table.Position(old.Rows[len(old.Rows)-1]))
	}
}

// nextUpkeep is the first moment after now at which a period closes or expires.
func (r *ruleset) nextUpkeep(now time.Time) time.Time {
	next := now.Add(pruneInterval)
	consider := func(boundary time.Time, delay time.Duration) {
		if due := boundary.Add(delay); due.After(now) && due.Before(next) {
			next = due
		}
	}
	var delays []time.Duration
	if r.rules.Keep != nil {
		delays = append(delays, 0)
	}
	if r.rules.CloseAfter != nil {
		delays = append(delays, time.Duration(*r.rules.CloseAfter))
	}
	for _, delay := range delays {
		for _, kind := range r.kinds {
			if p, ok := r.calendar.At(kind, now.Add(-delay), nil); ok {
				consider(p.End, delay)
			}
		}
		for _, season := range r.rules.Seasons {
			consider(season.StartsAt, delay)
			consider(season.EndsAt, delay)
		}
	}
	return next
}
