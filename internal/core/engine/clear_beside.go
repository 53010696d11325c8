package engine

import (
	"context"
	"slices"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/rules"
)

// The clear of one period can take long, so the writes that players and moderators wait for go on beside it. One that can
// add rows to a period passes that period to [checkNotClearing]. One that only hides or deletes entries need not.

// writeBesideClear is writingBesideClear for a call without a result.
func (e *Engine) writeBesideClear(ctx context.Context, h catalog.Handle, call func(*catalog.Board) error) error {
	_, err := writingBesideClear(ctx, e, h, func(b *catalog.Board) (none struct{}, _ error) { return none, call(b) })
	return err
}

// sweepUnlessGone is writeBesideClear for the job of a ban or a removal, which is done if its board has been deleted.
func (e *Engine) sweepUnlessGone(ctx context.Context, ref catalog.Ref, call func(*catalog.Board) error) error {
	return catalog.UnlessGone(e.writeBesideClear(ctx, e.Catalog.Pin(ref), call))
}

// checkNotClearing makes a write wait if one of its periods is being cleared.
func checkNotClearing(b *catalog.Board, periods ...*rules.Period) error {
	scope := b.Definition.Clearing
	if scope != nil && slices.ContainsFunc(periods, func(p *rules.Period) bool { return p.Tables == scope.Period }) {
		return rules.WaitFor(clearing{})
	}
	return nil
}
