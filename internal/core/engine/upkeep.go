package engine

import (
	"context"
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/calendar"
)

const (
	// upkeepInterval is the longest that a board goes without upkeep. What waits to be pruned is ignored meanwhile.
	upkeepInterval = 10 * time.Minute

	// upkeepRetry is how soon upkeep that had to wait looks again.
	upkeepRetry = 5 * time.Second
)

// chore is one stage of a board's upkeep. If it saves the board's definition, upkeep starts again from the first.
type chore func(ctx context.Context, b *catalog.Board, now time.Time) (saved bool, _ error)

func (e *Engine) chores() []chore {
	return []chore{
		neverSaves(e.scheduleWindows),
		e.closePeriods,
		neverSaves(func(ctx context.Context, b *catalog.Board, _ time.Time) error { return awaitTask(ctx, b) }),
		e.announceClosed,
		neverSaves(e.settleLeagues),
		e.deleteExpired,
		e.beginDueFinals,
		neverSaves(e.prune),
		neverSaves(e.pruneLogs),
		neverSaves(e.pruneMatches),
		neverSaves(e.pruneActors),
		neverSaves(e.dropOldMoves),
	}
}

func neverSaves(do func(context.Context, *catalog.Board, time.Time) error) chore {
	return func(ctx context.Context, b *catalog.Board, now time.Time) (bool, error) {
		return false, do(ctx, b, now)
	}
}

// upkeep does what is due on a board by now, and returns when it should run next.
func (e *Engine) upkeep(ctx context.Context, ref catalog.Ref) (next time.Time, _ error) {
	ctx = store.Freeing(ctx)
	err := e.inPasses(ctx, ref, func(b *catalog.Board) (bool, error) {
		now := e.clock.now()
		mustWait, err := e.upkeepMustWait(ctx, b, now)
		if err != nil || mustWait {
			next = now.Add(upkeepRetry)
			return false, err
		}
		for _, do := range e.chores() {
			if saved, err := do(ctx, b, now); err != nil || saved {
				return saved, err
			}
		}
		next = b.NextDeadline(now, now.Add(upkeepInterval))
		return false, nil
	})
	return next, err
}

// upkeepMustWait reports whether closing and deleting must be put off, since they cannot be undone: the clock may be
// wrong, or a backfill is still filling in totals.
func (e *Engine) upkeepMustWait(ctx context.Context, b *catalog.Board, now time.Time) (bool, error) {
	if e.clock.hasJumped(now) {
		return true, nil
	}
	if !b.HasDerived() && !b.HasMatches() {
		return false, nil
	}
	return e.awaitsBackfill(ctx, b.Ref(), false)
}

// closePeriods stores which periods have closed by now. Once the fences are raised, no write under way can reach them.
func (e *Engine) closePeriods(ctx context.Context, b *catalog.Board, now time.Time) (saved bool, _ error) {
	next := b.Definition
	next.Closed = b.ClosedBy(now)
	if next.Closed.Equal(b.Progress.Closed) {
		return false, nil
	}
	next.Version++
	return true, b.Save(ctx, next)
}

// deleteExpired first notes periods as deleted, which keeps writers out for good, and in the next pass drops them.
// A period that is going to close is kept until its standings have been frozen for the announcement.
func (e *Engine) deleteExpired(ctx context.Context, b *catalog.Board, now time.Time) (saved bool, _ error) {
	if b.Rules.Keep == nil && b.Progress.Deleted.IsEmpty() {
		return false, nil
	}
	_, closes := b.CloseDelay()
	next := b.Definition
	for _, kind := range b.Kinds {
		periods, err := periodsBeyond(ctx, b, kind, rules.PeriodSet{})
		if err != nil {
			return false, err
		}
		for _, p := range periods {
			isClosed := b.Progress.Closed.Has(p.Period)
			switch {
			case b.Progress.Deleted.Has(p.Period):
				err = e.dropPeriod(ctx, b, p)
			case !b.IsExpired(p, now) || b.IsHeldByWindow(p) || closes && !isClosed:
			case isClosed && !b.Progress.Announced.Has(p.Period):
				if saved, err = e.announce(ctx, b, p, now); saved { // nobody here listens, but another process may
					return true, err
				}
				fallthrough
			default:
				next.Deleted = next.Deleted.With(p.Period)
			}
			if err != nil {
				return false, err
			}
		}
	}
	if next.Deleted.Equal(b.Progress.Deleted) {
		return false, nil
	}
	next.Version++
	return true, b.Save(ctx, next)
}

func (e *Engine) dropPeriod(ctx context.Context, b *catalog.Board, p *rules.Period) error {
	for _, partition := range b.Ref().Partitions() {
		if err := store.DropTables(ctx, e.Store, partition, string(p.Tables)); err != nil {
			return err
		}
	}
	return nil
}

// periodsBeyond returns the stored periods of a kind that a set does not have yet, oldest first.
func periodsBeyond(ctx context.Context, b *catalog.Board, kind calendar.Kind, done rules.PeriodSet) (beyond []*rules.Period, _ error) {
	for periods, err := range b.StoredPeriods(ctx, kind, nil) {
		if err != nil {
			return nil, err
		}
		read := len(periods)
		periods = slices.DeleteFunc(periods, func(p *rules.Period) bool { return done.Has(p.Period) })
		beyond = append(beyond, periods...)
		if len(periods) < read {
			break // the set has all that are older
		}
	}
	slices.Reverse(beyond)
	return beyond, nil
}
