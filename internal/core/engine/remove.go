package engine

import (
	"cmp"
	"context"
	"time"

	"github.com/laurelrank/laurel/internal/core/audit"
	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/laureltype"
)

// Remove deletes a member's entries, and returns from how many rankings.
func (e *Engine) Remove(ctx context.Context, board, member string, scope laureltype.Scope) (int, error) {
	ctx = store.Freeing(ctx)
	return writingBesideClear(ctx, e, e.Catalog.Handle(board), func(b *catalog.Board) (removed int, _ error) {
		removal, scopeErr := removalOf(b, scope)
		if err := cmp.Or(b.RefuseOnMatches("a removal"), input.Member("member", member), scopeErr); err != nil {
			return 0, err
		}
		if err := cmp.Or(b.Confirm(ctx), e.awaitWindows(ctx, b)); err != nil {
			return 0, err
		}
		args := newCall(b, member)
		deed := audit.Deed{Action: audit.Remove, Board: b.ID, Member: member, Detail: audit.OfScope(removal.Period.ID(), removal.Segment)}
		err := e.Jobs.Do(ctx, args.Job(removeJob), func(ctx context.Context) (err error) {
			removed, err = e.remove(ctx, args, removal)
			return err
		}, e.Audit.Edits(ctx, deed)...)
		return removed, err
	})
}

// removalOf checks which rankings a caller wants emptied.
func removalOf(b *catalog.Board, scope laureltype.Scope) (plan.Removal, error) {
	removal := plan.Removal{Segment: scope.Segment}
	if err := b.CheckSegment(scope.Segment); err != nil || scope.Period == "" {
		return removal, err
	}
	if err := b.CheckNotWindow(scope.Period, "a removal or a clear"); err != nil {
		return removal, err
	}
	if b.Rules.Rollup {
		return removal, fault.Invalid("period", "taking entries out of one period would leave a rollup board's sums wrong; correct the day's entry instead")
	}
	p, err := b.Kept(scope.Period, b.Catalog.Now())
	if err != nil {
		return removal, err
	}
	removal.Period = p.Tables
	return removal, nil
}

func (e *Engine) remove(ctx context.Context, args JobArgs, removal plan.Removal) (int, error) {
	removal.Call = args.Call
	err := e.sweepUnlessGone(ctx, args.Board, func(b *catalog.Board) error {
		return e.apply(ctx, b, args.Member, func(w *plan.Writer) error { return w.BeginRemoval(args.Member, removal) })
	})
	if err != nil {
		return 0, err
	}
	return e.finishRemoval(ctx, args)
}

// finishRemoval does what is left of a removal. Anyone may, at any time.
func (e *Engine) finishRemoval(ctx context.Context, args JobArgs) (removed int, _ error) {
	ctx = store.Freeing(ctx)
	member := args.Member
	err := e.sweepUnlessGone(ctx, args.Board, func(b *catalog.Board) error {
		row, err := store.GetRow(ctx, e.Store, b.LaneOf(member).Partition, layout.Statuses, member)
		if err != nil {
			return err
		}
		removal := plan.DecodeStatus(row.Content).Removal
		if removal.Call != args.Call {
			return e.clearAllLikers(ctx, b, member, "") // it has ended, but may have been cut short at this last step
		}

		if err := e.eraseFromMatches(ctx, b, args); err != nil {
			return err
		}
		prefix := cmp.Or(string(removal.Period), layout.AllPeriods)
		err = sweep(ctx, b, member, prefix, removal.Covers, func(entered []rules.Ranking) error {
			count, err := change(ctx, e, b, member, func(w *plan.Writer) (int, error) { return w.Remove(member, args.Call, entered) })
			removed += count
			return err
		})
		if err != nil {
			return err
		}
		err = e.apply(ctx, b, member, func(w *plan.Writer) error {
			if args.Call == eraseJob {
				w.EraseRest(member, args.Call)
			}
			w.EndRemoval(member, args.Call)
			return nil
		})
		if err != nil || removal.Segment != "" {
			return err
		}
		return e.clearAllLikers(ctx, b, member, removal.Period)
	})
	return removed, err
}

// removalPause is how long a write waits before it looks again whether the removal of its member has ended.
const removalPause = 2 * time.Millisecond

// waitForRemoval sees to the first of some removals. The others come up again if they have not ended by then.
func (e *Engine) waitForRemoval(ctx context.Context, b *catalog.Board, removals []plan.Removing, since time.Time) error {
	switch first := removals[0]; {
	case time.Since(since) > lane.Patience:
		return lane.ErrContended
	case first.Abandoned:
		_, err := e.finishRemoval(ctx, JobArgs{Board: b.Ref(), Member: first.Member, Call: first.Call})
		return err
	}
	time.Sleep(removalPause)
	return nil
}
