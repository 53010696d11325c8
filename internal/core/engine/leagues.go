package engine

import (
	"cmp"
	"context"
	"time"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/laureltype"
)

// A read-only process waits up to closingGrace after a period's end for another process to close it. If none does, no
// writer is running, so the standings are final anyway.
const (
	closingGrace = 750 * time.Millisecond
	closingPause = 25 * time.Millisecond
)

// League returns where a member stands in a board's leagues. It is in the engine because it may have to close a period
// first: no outcome is shown while a shard could still take a score.
func (e *Engine) League(ctx context.Context, board, member string, q laureltype.LeagueQuery) (laureltype.League, error) {
	asked := time.Now()
	return catalog.With(ctx, e.Catalog.Handle(board), func(b *catalog.Board) (none laureltype.League, _ error) {
		if err := cmp.Or(input.Member("member", member), confirmLeagues(ctx, b)); err != nil {
			return none, err
		}
		now := e.clock.now()
		var err error
		if e.Catalog.ReadOnly {
			err = awaitClosing(ctx, b, now, asked)
		} else {
			err = e.enforceClosing(ctx, b, now)
		}
		if err != nil {
			return none, err
		}
		return e.Views.League(ctx, b, member, q, now)
	})
}

// SetDivision sets the division of a member's next seat.
func (e *Engine) SetDivision(ctx context.Context, board, member, name string) error {
	return e.write(ctx, e.Catalog.Handle(board), func(b *catalog.Board) error {
		if err := cmp.Or(input.Member("member", member), b.Confirm(ctx), b.CheckLeagues()); err != nil {
			return err
		}
		division, err := b.DivisionNamed(name)
		if err != nil {
			return err
		}
		return e.apply(ctx, b, member, func(w *plan.Writer) error { return w.Assign(member, division) })
	})
}

// confirmLeagues refuses a board without leagues, unless another process has just given it some.
func confirmLeagues(ctx context.Context, b *catalog.Board) error {
	if err := b.CheckLeagues(); err != nil {
		return cmp.Or(b.Confirm(ctx), err)
	}
	return nil
}

// enforceClosing returns nil once no shard takes a score for a period that has ended. If it has to close one, b is
// out of date, and it fails with [lane.ErrStale].
func (e *Engine) enforceClosing(ctx context.Context, b *catalog.Board, now time.Time) error {
	if !b.IsClosingDue(now) {
		return checkFences(ctx, b)
	}
	if b.Definition.Rebuilding != nil { // the new rules will decide the period
		return rules.WaitFor(rebuilding{})
	}
	if e.clock.hasJumped(now) {
		return fault.New(laureltype.ErrUnavailable, "the server's clock has leapt ahead, so no league is settled for now; try again in a few minutes")
	}
	saved, err := e.closePeriods(store.Freeing(ctx), b, now)
	if err == nil && saved {
		return lane.ErrStale
	}
	return err
}

// awaitClosing is enforceClosing for a process that may not write, in a call that began at some real time.
func awaitClosing(ctx context.Context, b *catalog.Board, now, began time.Time) error {
	latest, found := b.Calendar.Next(b.Kinds[0], now.Add(-closingGrace))
	hasJustEnded := found && !latest.End.After(now)
	if !hasJustEnded || time.Since(began) > closingGrace {
		return nil
	}
	err := lane.ErrStale
	if b.Progress.Closed.Has(latest) {
		err = checkFences(ctx, b)
	}
	if err != nil {
		time.Sleep(closingPause)
	}
	return err
}

// checkFences fails with [lane.ErrStale] unless b's version is in force on every shard.
func checkFences(ctx context.Context, b *catalog.Board) error {
	answers, err := ranking.Ask(ctx, b.Unfenced(), func(int) []store.Query { return []store.Query{catalog.FenceQuery} })
	if err != nil {
		return err
	}
	for _, results := range answers {
		if results[0].Row.Value != b.Definition.Fence() {
			return lane.ErrStale
		}
	}
	return nil
}
