package view

import (
	"context"
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/laureltype"
)

// outcomes are by the number of divisions moved.
var outcomes = map[int]laureltype.Outcome{+1: laureltype.OutcomePromoted, 0: laureltype.OutcomeStayed, -1: laureltype.OutcomeDemoted}

// League returns where a member stands in a board's leagues, and writes nothing. The periods that have ended by now
// must take no more scores on any shard.
func (v *Views) League(ctx context.Context, b *catalog.Board, member string, q laureltype.LeagueQuery, now time.Time) (none laureltype.League, _ error) {
	if err := checkLikedBy(q.LikedBy); err != nil {
		return none, err
	}
	career, err := careerAt(ctx, b, member, now)
	if err != nil {
		return none, err
	}
	league := laureltype.League{Member: member}
	if league.Last, err = lastResult(b, career, now); err != nil {
		return none, err
	}
	division := career.Seat.Division
	if career.Seat.Period == "" {
		division, err = b.NextDivision(career, now)
	} else {
		league.Group, err = v.groupPage(ctx, b, career.Seat, q, now)
		if career.HasAssigned {
			league.NextDivision = b.Rules.Leagues.Divisions[career.Assigned].Name
		}
	}
	league.Division = b.Rules.Leagues.Divisions[division].Name
	return league, err
}

// careerAt returns a member's career, with the outcome of a seat whose period has ended.
func careerAt(ctx context.Context, b *catalog.Board, member string, now time.Time) (plan.Career, error) {
	career, err := readCareer(ctx, b, member)
	for err == nil && career.Seat.Period != "" {
		var p *rules.Period
		p, err = b.Named(career.Seat.Period, now)
		if err != nil || !b.IsClosed(p, now) {
			break
		}
		var placing plan.Placing
		if placing, err = frozenPlacing(ctx, b, p, career.Seat, member); err != nil {
			break
		}
		// If the group has been settled meanwhile, it is the career that has the rank.
		before := career
		career, err = readCareer(ctx, b, member)
		if err == nil && career == before {
			return career.Finished(placing), nil
		}
	}
	return career, err
}

func readCareer(ctx context.Context, b *catalog.Board, member string) (plan.Career, error) {
	results, err := b.Read(ctx, b.ShardOf(member), []store.Query{{Op: store.Get, Table: layout.Seats, Key: member}})
	if err != nil {
		return plan.Career{}, err
	}
	return b.CareerIn(results[0].Row.Content)
}

func frozenPlacing(ctx context.Context, b *catalog.Board, p *rules.Period, seat plan.Seat, member string) (plan.Placing, error) {
	groups, err := FrozenGroups(ctx, b, p, []string{b.GroupSegment(seat.Division, seat.Number)})
	if err != nil {
		return plan.Placing{}, err
	}
	return plan.PlacingOf(groups[0].Placings, member), nil
}

// FrozenGroup is a group of a period that is closed.
type FrozenGroup struct {
	Settled  bool
	Placings []plan.Placing // as the period left them; none once the group is settled, since they may have changed
}

// FrozenGroups reads some groups of a closed period from all shards, since resharding scatters them.
func FrozenGroups(ctx context.Context, b *catalog.Board, p *rules.Period, segments []string) ([]FrozenGroup, error) {
	var queries []store.Query
	for _, segment := range segments {
		queries = append(queries,
			store.Query{Op: store.Get, Table: p.Tables.Settled(), Key: segment},
			store.Query{Op: store.Range, Table: b.Ranking(p, segment).Table, Span: store.Span{Limit: rules.MaxGroupSize}})
	}
	answers, err := ranking.Ask(ctx, b, func(int) []store.Query { return queries })
	if err != nil {
		return nil, err
	}
	groups := make([]FrozenGroup, len(segments))
	for i, segment := range segments {
		var rows []store.Row
		groups[i].Settled = b.Progress.Deleted.Has(p.Period) // its notes go with it
		for _, results := range answers {
			groups[i].Settled = groups[i].Settled || results[2*i].Row.Exists()
			rows = append(rows, results[2*i+1].Rows...)
		}
		if !groups[i].Settled {
			group := b.Ranking(p, segment)
			slices.SortFunc(rows, group.Table.Compare)
			groups[i].Placings = b.RankGroup(group, rows)
		}
	}
	return groups, nil
}

func lastResult(b *catalog.Board, c plan.Career, now time.Time) (*laureltype.LeagueResult, error) {
	if c.Last.Period == "" {
		return nil, nil
	}
	p, err := b.Named(c.Last.Period, now)
	if err != nil {
		return nil, err
	}
	return &laureltype.LeagueResult{
		Period: b.ShowPeriod(p, now), Division: b.Rules.Leagues.Divisions[c.Last.Division].Name,
		Segment: b.GroupSegment(c.Last.Division, c.Last.Number), Rank: c.LastRank, Outcome: outcomes[c.LastMove],
	}, nil
}

func (v *Views) groupPage(ctx context.Context, b *catalog.Board, seat plan.Seat, q laureltype.LeagueQuery, now time.Time) (*laureltype.Page, error) {
	p, err := b.Named(seat.Period, now)
	if err != nil {
		return nil, err
	}
	asked := laureltype.View{Segment: b.GroupSegment(seat.Division, seat.Number), Profiles: q.Profiles, Likes: q.Likes, LikedBy: q.LikedBy}
	r := v.ReaderIn(b, p, asked, now)
	run, err := r.Rows.Page(ctx, ranking.Selection{Span: store.Span{Limit: rules.MaxGroupSize}})
	if err != nil {
		return nil, err
	}
	page, err := r.Page(ctx, run)
	return &page, err
}
