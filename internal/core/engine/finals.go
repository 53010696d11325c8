package engine

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/jobs"
	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/core/view"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/laureltype"
)

// Making finals begins with a note in the board's definition. Once the fences follow, the period's rankings stand still
// on every shard, and whatever would change them waits. A job then copies the whole ranking, and takes the note away.
// See finals_copy.go.

const (
	// finalsPatience is how long a change waits for finals to be made. Those of a million entries take less.
	finalsPatience = time.Minute

	// finalsPause is how long a call waits before it looks again whether another server has made the finals.
	finalsPause = 50 * time.Millisecond
)

// MakeFinals makes the finals of a closed period, unless it has them.
func (e *Engine) MakeFinals(ctx context.Context, board, period string) (laureltype.Finals, error) {
	hasBegun := false
	return writing(ctx, e, e.Catalog.Handle(board), func(b *catalog.Board) (none laureltype.Finals, _ error) {
		p, err := view.FinalsPeriod(ctx, b, period)
		if err != nil {
			return none, err
		}
		if !b.IsClosed(p, e.clock.now()) {
			return none, cmp.Or(b.Confirm(ctx), errPeriodOpen(b, p))
		}
		period = p.ID // even if "week-1" comes to mean another meanwhile
		summary, err := view.SummaryOf(ctx, b, p)
		switch {
		case err != nil:
			return none, err
		case summary.IsComplete && b.Progress.Finalizing != p.ID:
			return view.ShowFinals(b, p, summary), nil
		case b.Progress.Finalizing != "":
			hasBegun = hasBegun || b.Progress.Finalizing == p.ID
			return none, b.AwaitFinals()
		case hasBegun:
			return none, fault.New(laureltype.ErrUnavailable, "the store had no room for the finals; make room, and try again")
		}
		return none, cmp.Or(e.closeAndBeginFinals(ctx, b, p), lane.ErrStale) // either way the board has changed
	})
}

func errPeriodOpen(b *catalog.Board, p *rules.Period) error {
	delay, closes := b.CloseDelay()
	if !closes || p.End.IsZero() || p.Frame != nil {
		return fault.New(laureltype.ErrPeriodOpen, "period %s never closes; finals need a period that ends, and close_after or leagues", fault.Quote(p.ID))
	}
	return fault.New(laureltype.ErrPeriodOpen, "period %s closes at %s; make its finals then", fault.Quote(p.ID), p.End.Add(delay).UTC().Format(time.RFC3339))
}

// closeAndBeginFinals saves the next definition on the way to the finals of a period that is closed by the clock.
func (e *Engine) closeAndBeginFinals(ctx context.Context, b *catalog.Board, p *rules.Period) error {
	if err := b.RaiseFences(ctx); err != nil {
		return err
	}
	if b.Progress.Closed.Has(p.Period) {
		return e.beginFinals(ctx, b, p)
	}
	now := e.clock.now()
	if e.clock.hasJumped(now) {
		return fault.New(laureltype.ErrUnavailable, "the server's clock has leapt ahead, so no period is closed for now; try again in a few minutes")
	}
	_, err := e.closePeriods(ctx, b, now)
	return err
}

// beginDueFinals is the chore of finals_after. A board makes one period's at a time, and each job ends by calling for
// upkeep again.
func (e *Engine) beginDueFinals(ctx context.Context, b *catalog.Board, now time.Time) (saved bool, _ error) {
	if b.Progress.Finalizing != "" {
		return false, e.Jobs.Add(ctx, BoardJob(finalsJob, b.Ref())) // in case a failover has lost it
	}
	if b.Rules.FinalsAfter == nil {
		return false, nil
	}
	for _, kind := range b.Kinds {
		stored, err := periodsBeyond(ctx, b, kind, b.Progress.Deleted)
		if err != nil {
			return false, err
		}
		due := slices.DeleteFunc(stored, func(p *rules.Period) bool { return !b.AreFinalsDue(p, now) })
		for periods := range slices.Chunk(due, sweepPage) {
			summaries, err := view.Summaries(ctx, b, periods)
			if err != nil {
				return false, err
			}
			if i := slices.IndexFunc(summaries, func(s plan.Summary) bool { return !s.IsComplete }); i >= 0 {
				return true, e.beginFinals(ctx, b, periods[i])
			}
		}
	}
	return false, nil
}

// beginFinals takes a period that is closed on every shard, and has no finals.
func (e *Engine) beginFinals(ctx context.Context, b *catalog.Board, p *rules.Period) error {
	if b.HasDerived() {
		if _, err := e.awaitsBackfill(ctx, b.Ref(), true); err != nil {
			return err
		}
	}
	if err := e.settleLeagues(ctx, b, e.clock.now()); err != nil {
		return err
	}
	if err := dropFinals(ctx, b, p); err != nil { // a restore may have brought back part of a copy
		return err
	}
	next := b.Definition
	next.Finalizing = p.ID
	next.FinalsBegun++
	next.Version++
	return b.Save(ctx, next, jobs.Schedule(BoardJob(finalsJob, b.Ref()), e.clock.now()))
}

func dropFinals(ctx context.Context, b *catalog.Board, p *rules.Period) error {
	for shard := range b.Shards() {
		if err := b.DropTables(ctx, shard, []store.Table{p.Tables.FinalsSummary(), p.Tables.Finals()}); err != nil {
			return err
		}
	}
	return nil
}

// waitForFinals runs the board's finals job unless another server is running it, and waits.
func (e *Engine) waitForFinals(ctx context.Context, b *catalog.Board, _ []rules.Finalizing, since time.Time) error {
	ctx, cancel := context.WithDeadlineCause(ctx, since.Add(finalsPatience), b.AwaitFinals())
	defer cancel()
	run := e.finals.DoChan(b.Definition.Generation, func() (any, error) {
		ctx := context.WithoutCancel(ctx) // a caller who gives up must not make the copy start again
		err := e.Jobs.Take(store.Freeing(ctx), BoardJob(finalsJob, b.Ref()))
		if err == nil && b.Confirm(ctx) == nil {
			time.Sleep(finalsPause)
		}
		return nil, err
	})
	select {
	case done := <-run:
		return done.Err
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// Claim gives a member's final entry to the first id that asks for it.
func (e *Engine) Claim(ctx context.Context, board, period, member, id string) (laureltype.BoardFinal, error) {
	return writing(ctx, e, e.Catalog.Handle(board), func(b *catalog.Board) (none laureltype.BoardFinal, _ error) {
		if err := cmp.Or(input.Member("member", member), checkClaimID(id)); err != nil {
			return none, err
		}
		p, _, err := view.FindFinals(ctx, b, period)
		if err != nil {
			return none, err
		}
		final, err := change(ctx, e, b, member, func(w *plan.Writer) (plan.Final, error) { return w.Claim(p, member, id) })
		if err != nil {
			return none, err
		}
		return view.ShowFinal(b, p, final), nil
	})
}

func checkClaimID(id string) error {
	if id == "" {
		return fault.Invalid("id", "id is missing; send one that names this payment, and the same one if you try again")
	}
	return input.Text("id", id, input.MaxRetryIDBytes)
}
