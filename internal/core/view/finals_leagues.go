package view

import (
	"context"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/laureltype"
)

var outcomeOfZone = map[laureltype.Zone]laureltype.Outcome{
	laureltype.ZonePromote: laureltype.OutcomePromoted, "": laureltype.OutcomeStayed, laureltype.ZoneDemote: laureltype.OutcomeDemoted,
}

// GroupResults returns, by member, how those who are listed in some settled groups finished there.
func (v *Views) GroupResults(ctx context.Context, b *catalog.Board, p *rules.Period, segments []string) (map[string]laureltype.FinalLeague, error) {
	results := map[string]laureltype.FinalLeague{}
	for _, segment := range segments {
		division, number, _ := b.ParseGroup(segment)
		group, err := v.groupPage(ctx, b, plan.Seat{Period: p.ID, Division: division, Group: plan.Group{Number: number}}, laureltype.LeagueQuery{}, b.Catalog.Now())
		if err != nil {
			return nil, err
		}
		for _, entry := range group.Entries {
			results[entry.Member] = laureltype.FinalLeague{
				Division: b.Rules.Leagues.Divisions[division].Name, Segment: segment, Rank: entry.Rank, Outcome: outcomeOfZone[entry.Zone],
			}
		}
	}
	return results, nil
}
