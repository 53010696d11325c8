package engine

import (
	"context"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
)

// eachTeam visits every team that has members or a row, or both. It takes one at a time, since a team may be large.
func eachTeam(ctx context.Context, b *catalog.Board, visit func(int, rules.Ranking, []string) error) error {
	if len(b.Rules.Teams) == 0 {
		return nil
	}
	var period layout.Period
	visited := map[string]bool{} // by segment, in that period
	for tables, err := range store.TablePages(ctx, b.Catalog.Store, b.Partition(0), layout.AllPeriods) {
		if err != nil {
			return err
		}
		for _, table := range tables {
			if prefix, _ := layout.ParsePeriod(table.Name); prefix != period {
				period = prefix
				clear(visited)
			}
			found, err := teamsIn(ctx, b, table)
			if err != nil {
				return err
			}
			for _, team := range found {
				segment := b.MembersOf(team.Ranking, team.Member).Segment
				if visited[segment] {
					continue
				}
				visited[segment] = true
				if err := visit(0, team.Ranking, []string{team.Member}); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// teamsIn returns the teams that a table ranks, or the one whose members it does.
func teamsIn(ctx context.Context, b *catalog.Board, table store.Table) (found []plan.Place, _ error) {
	prefix, by, ranksTeams := layout.ParseTeams(table.Name)
	if !ranksTeams {
		rankings, err := b.RankingsAmong([]store.Table{table})
		for _, members := range rankings {
			if teams, team, isATeam := b.TeamOf(members); isATeam {
				found = append(found, plan.Place{Ranking: teams, Member: team})
			}
		}
		return found, err
	}
	p, err := b.Stored(prefix)
	if err != nil || b.ShapeBy(by) == nil { // package check reports a table that the rules lack
		return nil, err
	}
	teams := b.Teams(p, by)
	for rows, err := range store.RowPages(ctx, b.Catalog.Store, b.Partition(0), table) {
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			found = append(found, plan.Place{Ranking: teams, Member: b.ShapeBy(by).Codec.Member(row.Key)})
		}
	}
	return found, nil
}
