package engine

import (
	"context"
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/match"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
)

// amend has the rankings follow a match that has been changed, deleted or put before others.
func (t *task) amend(ctx context.Context) error {
	b := t.board
	was, next, err := t.readAmendment(ctx)
	if err != nil || was == nil && next == nil {
		return err
	}
	old, amended := b.FixturesOf(was), b.FixturesOf(next)
	if b.Scoring.Style != match.Ladder {
		return inSteps(ctx, t, b.Swaps(old, amended), membersPerStep, (*plan.Writer).Swap)
	}
	if err := t.write(ctx, plan.StaleSteps(old, amended)); err != nil {
		return err
	}
	return t.replay(ctx, slices.Concat(old, amended), plan.EarlierPosition(was, next))
}

// readAmendment returns the match as it was and as it is. Either may be nil.
func (t *task) readAmendment(ctx context.Context) (was, next *match.Match, _ error) {
	rows, err := t.board.Read(ctx, 0, []store.Query{
		{Op: store.Get, Table: layout.MatchHead, Key: layout.ReplacedKey},
		{Op: store.Get, Table: layout.Matches, Key: t.Of},
	})
	if err != nil {
		return nil, nil, err
	}
	if was, err = match.Decode(store.Row{Key: t.Of, Content: rows[0].Row.Content}); err != nil {
		return nil, nil, err
	}
	next, err = match.Decode(rows[1].Row)
	return was, next, err
}

// replay plays a ladder again from a position, as far as the changed fixtures reach. It writes the entries last, so
// readers never see a rating from part of the way.
func (t *task) replay(ctx context.Context, changed []rules.Fixture, from string) error {
	b := t.board
	replay := plan.NewReplay(b.Set)
	for _, f := range changed {
		replay.Reach(f, from)
	}
	read := func(queries []store.Query) ([]store.Result, error) { return b.Read(ctx, 0, queries) }
	if err := replay.Load(rowsPerStep, read); err != nil {
		return err
	}

	span := during(time.Time{}, lastEnd(changed))
	span.From = from
	for matches, err := range matchPages(ctx, b, span) {
		if err != nil {
			return err
		}
		reached := replay.Spread(matches)
		if err := replay.Load(rowsPerStep, read); err != nil {
			return err
		}
		if err := t.write(ctx, replay.PlayAll(reached)); err != nil {
			return err
		}
	}
	return t.putEntries(ctx, replay.Players())
}

// lastEnd is when the last of some fixtures' periods ends, or zero if one never does.
func lastEnd(fixtures []rules.Fixture) (last time.Time) {
	for _, f := range fixtures {
		if f.Period.End.IsZero() {
			return time.Time{}
		}
		if f.Period.End.After(last) {
			last = f.Period.End
		}
	}
	return last
}
