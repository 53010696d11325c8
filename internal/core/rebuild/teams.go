package rebuild

import (
	"context"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
)

const entriesPerRead = 1000

// CountTeams writes the row of every team that has members. The board must have no rows of teams, and no other writer.
func CountTeams(ctx context.Context, b *catalog.Board) error {
	if len(b.Rules.Teams) == 0 {
		return nil
	}
	loader := NewLoader(b)
	for rankings, err := range b.RankingPages(ctx, 0, layout.AllPeriods) { // a board with teams has one shard
		if err != nil {
			return err
		}
		for _, members := range rankings {
			if err := countTeam(ctx, loader, members); err != nil {
				return err
			}
		}
	}
	return loader.Flush(ctx)
}

func countTeam(ctx context.Context, loader *Loader, members rules.Ranking) error {
	b := loader.board
	teams, team, isATeam := b.TeamOf(members)
	if !isATeam {
		return nil
	}
	count := b.CountTeam(teams)
	for rows, err := range store.RangePages(ctx, b.Catalog.Store, b.Partition(0), members.Table, store.Span{Limit: entriesPerRead}) {
		if err != nil {
			return err
		}
		count.Add(rows)
	}
	return loader.Put(ctx, 0, teams.Table, count.Row(team))
}
