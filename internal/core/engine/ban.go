package engine

import (
	"context"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/value/input"
)

// SetBan takes a member out of every ranking of a board, or lets them back in.
func (e *Engine) SetBan(ctx context.Context, board, member string, banned bool) error {
	return e.write(ctx, e.Catalog.Handle(board), func(b *catalog.Board) error {
		if err := input.Member("member", member); err != nil {
			return err
		}
		if err := b.Confirm(ctx); err != nil {
			return err
		}
		args := newCall(b, member)
		return e.Jobs.Do(ctx, args.Job(banJob), func(ctx context.Context) error { return e.ban(ctx, args, banned) })
	})
}

func (e *Engine) ban(ctx context.Context, args JobArgs, banned bool) error {
	err := e.writeUnlessGone(ctx, args.Board, func(b *catalog.Board) error {
		return e.apply(ctx, b, args.Member, func(w *plan.Writer) error {
			w.SetBan(args.Member, banned)
			return nil
		})
	})
	if err != nil {
		return err
	}
	return e.followBan(ctx, args)
}

// followBan lists or hides a member's entries, as their status says.
func (e *Engine) followBan(ctx context.Context, args JobArgs) error {
	return e.writeUnlessGone(ctx, args.Board, func(b *catalog.Board) error { return e.sweepBan(ctx, b, args.Member, everyRanking) })
}

func (e *Engine) sweepBan(ctx context.Context, b *catalog.Board, member string, covers func(rules.Ranking) bool) error {
	return sweep(ctx, b, member, layout.AllPeriods, covers, func(entered []rules.Ranking) error {
		if len(entered) == 0 {
			return nil
		}
		return e.apply(ctx, b, member, func(w *plan.Writer) error { return w.FollowBan(member, entered) })
	})
}
