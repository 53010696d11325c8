package engine

import (
	"context"
	"slices"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rules"
)

// A change of rules can give derived rankings more to hold: a new kind of period on a rollup board, or a season that
// has moved. A backfill shows the stored entries to the followers again. It is safe beside writes, and to repeat.

// outdatedBy returns the stretches of time whose entries must catch up once next is in force.
func outdatedBy(next *rules.Set, old *catalog.Board) []plan.Stretch {
	if old == nil {
		return nil
	}
	return plan.For(next).Outdated(old.Set)
}

func (e *Engine) backfill(ctx context.Context, b *catalog.Board, stretches []plan.Stretch) error {
	if len(stretches) == 0 {
		return nil
	}
	isOutdated := func(r rules.Ranking) bool {
		inStretch := slices.ContainsFunc(stretches, func(s plan.Stretch) bool { return s.Holds(r.Period.Start) })
		return inStretch && !b.IsDerived(r) && !b.Progress.Deleted.Has(r.Period.Period)
	}
	return EachEntry(ctx, b, layout.AllPeriods, isOutdated, func(shard int, r rules.Ranking, members []string) error {
		return e.ApplyToEach(ctx, b, shard, members, func(w *plan.Writer, member string) error { return w.CatchUp(r, member) })
	})
}
