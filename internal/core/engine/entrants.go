package engine

import (
	"cmp"
	"context"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/view"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/laureltype"
)

// Join enters a member in a period of a tournament.
func (e *Engine) Join(ctx context.Context, board, member string, j laureltype.Joining) (laureltype.Entrant, error) {
	return writing(ctx, e, e.Catalog.Handle(board), func(b *catalog.Board) (none laureltype.Entrant, _ error) {
		p, joiningErr := b.CheckJoining(j, e.clock.now())
		if err := cmp.Or(input.Member("member", member), joiningErr); err != nil {
			return none, cmp.Or(b.Confirm(ctx), err) // another process may just have added the rule, or the season
		}
		entrant, err := change(ctx, e, b, member, func(w *plan.Writer) (plan.Entrant, error) { return w.Join(p, member, j.ExtraAttempts) })
		if err != nil {
			return none, err
		}
		return view.ShowEntrant(b, p, member, entrant), nil
	})
}

// Leave frees a member's place in a period of a tournament.
func (e *Engine) Leave(ctx context.Context, board, member, period string) error {
	return e.write(ctx, e.Catalog.Handle(board), func(b *catalog.Board) error {
		p, periodErr := view.EntrantsPeriod(ctx, b, period)
		if err := cmp.Or(input.Member("member", member), periodErr); err != nil {
			return err
		}
		return e.apply(ctx, b, member, func(w *plan.Writer) error { return w.Leave(p, member) })
	})
}
