package view

import (
	"context"
	"slices"

	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/laureltype"
)

func (r *Reader) isLeagueGroup() bool {
	_, _, isGroup := r.Board.ParseGroup(r.Ranking.Segment)
	return isGroup
}

// addZones gives the entries of a league's group their zones. A banned member's entry, which has no rank, gets none.
func (r *Reader) addZones(ctx context.Context, rows []ranking.Ranked, entries []laureltype.Entry) error {
	if len(rows) == 0 {
		return nil
	}
	// The rows were read first. So if the group is still unsettled now, they are the ones that will decide.
	isSettled, err := r.isSettled(ctx)
	switch {
	case err != nil:
		return err
	case isSettled:
		return r.addSettledZones(ctx, entries)
	case r.Style == ranking.Dense:
		return r.addDenseZones(ctx, rows, entries)
	}
	for i, row := range rows {
		entries[i].Zone = r.Board.ZoneOf(r.Ranking, row)
	}
	return nil
}

func (r *Reader) isSettled(ctx context.Context) (bool, error) {
	if !r.Board.IsClosed(r.Ranking.Period, r.now) {
		return false, nil
	}
	answers, err := ranking.Ask(ctx, r.Rows.Source, func(int) []store.Query {
		return []store.Query{{Op: store.Get, Table: r.Ranking.Period.Tables.Settled(), Key: r.Ranking.Segment}}
	})
	if err != nil {
		return false, err
	}
	return slices.ContainsFunc(answers, func(results []store.Result) bool { return results[0].Row.Exists() }), nil
}

func (r *Reader) addSettledZones(ctx context.Context, entries []laureltype.Entry) error {
	asIs := func(member string) string { return member }
	zones, err := ranking.GetMembers(ctx, r.Rows.Source, r.Ranking.Period.Tables.Zones(), membersOf(entries), asIs)
	for i, zone := range zones {
		if entries[i].Rank > 0 {
			entries[i].Zone = laureltype.Zone(zone.Value)
		}
	}
	return err
}

// addDenseZones reads the rest of the group, since a dense rank does not tell how many are ahead.
func (r *Reader) addDenseZones(ctx context.Context, shown []ranking.Ranked, entries []laureltype.Entry) error {
	stored, err := r.Rows.Page(ctx, ranking.Selection{Span: store.Span{Limit: rules.MaxGroupSize}})
	if err != nil {
		return err
	}
	var group []store.Row
	isTaken := map[string]bool{}
	for _, row := range slices.Concat(shown, stored.Rows) { // those shown may have moved since, or been popped
		if row.Rank > 0 && !isTaken[row.Key] {
			group, isTaken[row.Key] = append(group, row.Row), true
		}
	}
	slices.SortFunc(group, r.Rows.Table.Compare)
	placings := r.Board.RankGroup(r.Ranking, group)
	for i := range entries {
		if entries[i].Rank > 0 {
			entries[i].Zone = plan.PlacingOf(placings, entries[i].Member).Zone
		}
	}
	return nil
}
