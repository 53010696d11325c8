package engine

import (
	"context"
	"slices"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rebuild"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/value/calendar"
)

// fillSuccessor makes the generation that a board is being rebuilt in whole, unless it is so already.
func (e *Engine) fillSuccessor(ctx context.Context, from *catalog.Board) error {
	if err := from.RaiseFences(ctx); err != nil {
		return err
	}
	to, err := rebuild.Claim(ctx, from)
	if err != nil || to == nil {
		return err
	}
	if err := e.settleLeagues(ctx, from, e.clock.now()); err != nil { // while the order that decided them still holds
		return err
	}
	if err := rebuild.Copy(ctx, from, to); err != nil {
		return err
	}
	if to.Rules.Rollup && !rules.SameCalendar(&from.Rules, &to.Rules) {
		if err := e.regroupDays(ctx, to); err != nil {
			return err
		}
	}
	for _, frame := range to.Frames {
		if err := e.fillFrame(ctx, to, frame); err != nil {
			return err
		}
	}
	return rebuild.Seal(ctx, to)
}

// regroupDays has a rollup's totals follow a new calendar, under which a day may start in another season or week.
func (e *Engine) regroupDays(ctx context.Context, b *catalog.Board) error {
	if slices.Contains(b.Kinds, calendar.Season) {
		if err := e.backfill(ctx, b, []plan.Stretch{{}}); err != nil {
			return err
		}
	}
	if !slices.Contains(b.Kinds, calendar.Week) {
		return nil
	}
	// A day does not note which week includes it, so the weeks are added up afresh. The days show which are missing.
	isDayOrWeek := func(r rules.Ranking) bool { return r.Period.Kind == calendar.Day || r.Period.Kind == calendar.Week }
	return EachEntry(ctx, b, layout.AllPeriods, isDayOrWeek, func(shard int, r rules.Ranking, members []string) error {
		return e.ApplyToEach(ctx, b, shard, members, func(w *plan.Writer, member string) error {
			_, err := w.Verify(plan.Place{Ranking: r, Member: member})
			return err
		})
	})
}

// fillFrame is [Engine.buildFrame] for a generation that nothing else writes to, and that the catalog does not have yet.
func (e *Engine) fillFrame(ctx context.Context, b *catalog.Board, frame *rules.Period) error {
	enter := func(shard int, part rules.Ranking, members []string) error {
		r := b.Ranking(frame, part.Segment)
		for step := range slices.Chunk(members, partsPerStep/len(frame.Frame.Parts)) {
			if err := e.enterMembers(ctx, b, shard, r, step); err != nil {
				return err
			}
		}
		return nil
	}
	for _, part := range frame.Frame.Parts {
		if err := EachEntry(ctx, b, string(part.Tables), everyRanking, enter); err != nil {
			return err
		}
	}
	return nil
}
