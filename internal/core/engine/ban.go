package engine

import (
	"context"

	"github.com/laurelrank/laurel/internal/core/audit"
	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/laureltype"
)

// Ban takes a member out of every ranking of a board.
func (e *Engine) Ban(ctx context.Context, board, member string, terms laureltype.BanTerms) error {
	stored, err := e.checkTerms(terms)
	if err != nil {
		return err
	}
	ctx, deed := banDeed(ctx, board, member, terms)
	return e.writeBan(ctx, board, member, func(b *catalog.Board) error {
		return e.changeBan(ctx, b, deed, func(w *plan.Writer) { w.BanWith(member, stored) })
	})
}

// Unban lets a member back into a board's rankings.
func (e *Engine) Unban(ctx context.Context, board, member string) error {
	return e.writeBan(ctx, board, member, func(b *catalog.Board) error {
		status, err := readStatus(ctx, b, member)
		if err != nil {
			return err
		}
		deed, err := e.unbanDeed(ctx, board, member, status.Terms)
		if err != nil {
			return err
		}
		return e.changeBan(ctx, b, deed, func(w *plan.Writer) { w.SetBan(member, false) })
	})
}

// banDeed is the audit's item for a ban, with a context that names whoever the terms do.
func banDeed(ctx context.Context, board, member string, terms laureltype.BanTerms) (context.Context, audit.Deed) {
	if terms.By != "" {
		ctx = audit.OnBehalfOf(ctx, terms.By)
	}
	return ctx, audit.Deed{Action: audit.Ban, Board: board, Member: member, Detail: audit.OfBan(terms)}
}

// unbanDeed is the audit's item for lifting a ban. A ban outlasts erasure, and its end must not bring the member's id back.
func (e *Engine) unbanDeed(ctx context.Context, board, member string, terms plan.Terms) (audit.Deed, error) {
	isErased, err := e.Audit.HasErased(ctx, member, terms.Ban(member).At)
	return audit.Deed{Action: audit.Unban, Board: board, Member: member, IsErased: isErased}, err
}

// writeBan calls act with a board whose rules are known to be current.
func (e *Engine) writeBan(ctx context.Context, board, member string, act func(*catalog.Board) error) error {
	return e.writeBesideClear(ctx, e.Catalog.Handle(board), func(b *catalog.Board) error {
		if err := input.Member("member", member); err != nil {
			return err
		}
		if err := b.Confirm(ctx); err != nil {
			return err
		}
		return act(b)
	})
}

// changeBan changes a member's status, under a job that has all else follow it.
func (e *Engine) changeBan(ctx context.Context, b *catalog.Board, deed audit.Deed, setStatus func(*plan.Writer)) error {
	args := newCall(b, deed.Member)
	return e.Jobs.Do(ctx, args.Job(banJob), func(ctx context.Context) error {
		err := e.sweepUnlessGone(ctx, args.Board, func(b *catalog.Board) error {
			return e.apply(ctx, b, args.Member, func(w *plan.Writer) error {
				setStatus(w)
				return nil
			})
		})
		if err != nil {
			return err
		}
		return e.followBan(ctx, args)
	}, e.Audit.Edits(ctx, deed)...)
}

// followBan lists or hides a member's entries, and schedules the end of their ban, as their status says.
func (e *Engine) followBan(ctx context.Context, args JobArgs) error {
	return e.sweepUnlessGone(ctx, args.Board, func(b *catalog.Board) error {
		if err := e.sweepBan(ctx, b, args.Member, everyRanking); err != nil {
			return err
		}
		status, err := readStatus(ctx, b, args.Member)
		if err != nil {
			return err
		}
		return e.awaitEndOf(ctx, args.Board, args.Member, status.Terms)
	})
}

func readStatus(ctx context.Context, b *catalog.Board, member string) (plan.Status, error) {
	row, err := store.GetRow(ctx, b.Catalog.Store, b.LaneOf(member).Partition, layout.Statuses, member)
	return plan.DecodeStatus(row.Content), err
}

func (e *Engine) sweepBan(ctx context.Context, b *catalog.Board, member string, covers func(rules.Ranking) bool) error {
	err := sweep(ctx, b, member, layout.AllPeriods, covers, func(entered []rules.Ranking) error {
		if len(entered) == 0 {
			return nil
		}
		return e.apply(ctx, b, member, func(w *plan.Writer) error { return w.FollowBan(member, entered) })
	})
	if err != nil {
		return err
	}
	return b.Confirm(ctx) // a sweep finds nothing in a generation that a rebuild has dropped
}
