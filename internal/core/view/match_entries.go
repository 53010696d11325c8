package view

import (
	"context"
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/match"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

// matchesPerEntry is how many of its latest matches an entry shows.
const matchesPerEntry = 100

// provisional returns the entry of a member who is not listed only because they have played too few matches.
func (r *Reader) provisional(ctx context.Context, member string) (none laureltype.Standing, _ error) {
	found, err := r.Board.Read(ctx, 0, []store.Query{
		{Op: store.Get, Table: r.Ranking.Table, Key: r.Codec.Key(member), Want: store.WantTotal},
		{Op: store.Get, Table: layout.Statuses, Key: member},
	})
	if err != nil {
		return none, err
	}
	row := found[0].Row
	switch {
	case row.State == store.Listed: // they have just played
		return r.Standing(ctx, member)
	case !r.Board.IsProvisional(row.Content) || plan.DecodeStatus(found[1].Row.Content).Banned():
		return none, ErrNoEntry(r.Board, r.Ranking, member)
	}
	r.asked.Compare = "" // without a place, they have not moved
	var entry [1]laureltype.Entry
	err = r.show(ctx, []ranking.Ranked{{Row: row}}, entry[:])
	return laureltype.Standing{Entry: entry[0], Total: found[0].Total, Provisional: true}, err
}

func (r *Reader) addMatches(ctx context.Context, rows []ranking.Ranked, entries []laureltype.Entry) error {
	const entriesPerRead = 25
	done := 0
	for members := range slices.Chunk(membersOf(entries), entriesPerRead) {
		steps, err := r.Rows.Source.Read(ctx, 0, lists.Map(members, func(member string) store.Query {
			return store.Query{Op: store.Range, Table: r.Ranking.Period.Tables.Steps(), Span: layout.LatestSteps(member, r.Ranking.Segment, "", matchesPerEntry)}
		}))
		for i := 0; i < len(steps) && err == nil; i, done = i+1, done+1 {
			entries[done].Matches, err = r.showSteps(rows[done].Row, steps[i].Rows)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// showSteps takes an entry's latest steps, latest first, since of equal results the later ones are dropped.
func (r *Reader) showSteps(entry store.Row, rows []store.Row) ([]laureltype.EntryMatch, error) {
	stored, err := r.Codec.Decode(entry.Value)
	if err != nil {
		return nil, err
	}
	state, err := r.Scoring.StateIn(&stored)
	if err != nil {
		return nil, err
	}
	toDrop := map[float64]int{} // by points
	for _, haul := range r.Scoring.Dropped(&state) {
		toDrop[haul.Points] = haul.Matches
	}

	shown := make([]laureltype.EntryMatch, len(rows))
	for i, row := range rows {
		step, err := match.DecodeStep(row)
		if err != nil {
			return nil, err
		}
		shown[i] = laureltype.EntryMatch{ID: step.Match, At: time.UnixMicro(step.At).UTC(), MatchOutcome: r.ShowStep(&step), Adjustment: step.Place == match.Adjustment}
		if points := step.Rating.Mean; !shown[i].Adjustment && toDrop[points] > 0 {
			shown[i].Dropped = true
			toDrop[points]--
		}
	}
	return shown, nil
}
