package engine

import (
	"cmp"
	"context"
	"errors"

	"github.com/laurelrank/laurel/internal/core/audit"
	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/view"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/laureltype"
)

// Correct sets a member's entry in one ranking, and returns it.
func (e *Engine) Correct(ctx context.Context, board, member string, sent *laureltype.Correction, asked laureltype.View) (laureltype.Standing, error) {
	var reader *view.Reader
	row, err := writingBesideClear(ctx, e, e.Catalog.Handle(board), func(b *catalog.Board) (none store.Content, _ error) {
		valid, err := b.ValidateCorrection(member, asked, sent, e.clock.now())
		if err != nil {
			return none, err
		}
		if err := cmp.Or(b.CheckSource(valid.Ranking), checkNotClearing(b, valid.Period)); err != nil {
			return none, err
		}
		answered := asked
		answered.Period = valid.Period.ID // even if the day has just turned
		if reader, err = e.Views.Reader(b, answered); err != nil {
			return none, err
		}
		deed := audit.Deed{Action: audit.Correct, Board: b.ID, Member: member, Detail: audit.OfCorrection(sent, answered)}
		row, err := audited(ctx, e, deed, func() (store.Content, error) {
			return change(ctx, e, b, member, func(w *plan.Writer) (store.Content, error) { return w.Correct(valid) })
		})
		if errors.Is(err, laureltype.ErrEntryNotFound) {
			return none, view.ErrNoEntry(b, valid.Ranking, member)
		}
		return row, err
	})
	if err != nil {
		return laureltype.Standing{}, err
	}
	// The correction is stored by now, so a change of rules must not make it run again.
	reader.Unfence()
	standing, err := reader.StandingOf(ctx, member, row)
	return standing, fault.Public(err)
}
