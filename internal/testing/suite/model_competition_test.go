package suite

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/laurelrank/laurel"
)

// tierIn returns a member's tier in a whole ranking, if they have one.
func (m *model) tierIn(list []placed, member string) string {
	i := indexOf(list, member)
	if i < 0 {
		return ""
	}
	rank, score := list[i].rank, m.number(0, list[i].columns[0]).Float64()
	for _, tier := range m.rules.Tiers {
		meets := true
		switch {
		case tier.Rank != 0:
			meets = rank <= tier.Rank
		case tier.Percent != 0:
			meets = float64(100*(rank-1)) < tier.Percent*float64(len(list))
		case tier.Score.IsZero():
		case m.rules.Order == laurel.OrderAsc:
			meets = score <= tier.Score.Float64() && i < len(m.withMostParts(list))
		default:
			meets = score >= tier.Score.Float64()
		}
		if meets {
			return tier.Name
		}
	}
	return ""
}

// partsOf is the number that ranks a row before its score does.
func (m *model) partsOf(r row) int {
	if m.rules.Order == laurel.OrderDesc {
		return 0
	}
	return r.parts
}

// withMostParts returns the head of a ranking whose scores can be compared with a given one.
func (m *model) withMostParts(list []placed) []placed {
	return slices.DeleteFunc(slices.Clone(list), func(p placed) bool { return m.partsOf(p.row) < m.partsOf(list[0].row) })
}

// addUp makes one row of some: the sum of each column, with the newest time.
func addUp(member string, parts []row) row {
	sum := row{member: member}
	for _, part := range parts {
		sum.columns, sum.at = plus(sum.columns, part.columns), newest(sum.at, part.at)
		sum.parts++
	}
	return sum
}

// totalsOf adds up each member's rows in the segments, given a period's rankings by segment.
func totalsOf(rankings map[string]map[string]row) map[string]row {
	parts := map[string][]row{}
	for segment, rows := range rankings {
		for member, part := range rows {
			if segment != "" {
				parts[member] = append(parts[member], part)
			}
		}
	}
	totals := map[string]row{}
	for member := range parts {
		totals[member] = addUp(member, parts[member])
	}
	return totals
}

// addUpTotals works out every whole board afresh, if the rule total_of is set.
func (m *model) addUpTotals() {
	if m.rules.TotalOf == "" {
		return
	}
	periods := map[string]map[string]map[string]row{}
	for r, rows := range m.rankings {
		if periods[r.period] == nil {
			periods[r.period] = map[string]map[string]row{}
		}
		periods[r.period][r.segment] = rows
	}
	for period, rankings := range periods {
		whole, totals := ranking{period: period}, totalsOf(rankings)
		for member := range m.rankings[whole] {
			if _, stays := totals[member]; !stays {
				m.delete(whole, member)
			}
		}
		m.rankings[whole] = totals
	}
}

// partsFirst puts a submission's rankings in the order in which they are worked out, or back in the receipt's.
func partsFirst[T any](m *model, rankings []T) []T {
	if m.rules.TotalOf != "" {
		slices.Reverse(rankings)
	}
	return rankings
}

// meanScale is a multiple of every number of members that a team of the cast can have, so that each mean is whole.
const meanScale = 840

// teamsBy returns a model whose whole boards are this one's rankings of teams.
func (m *model) teamsBy(name string) *model {
	rule := m.rules.Teams[name]
	teams := *m
	teams.banned = nil
	teams.rankings, teams.teamSizes = map[ranking]map[string]row{}, map[[2]string]int{}
	if rule.Score == laurel.TeamAverage {
		teams.rules.Type, teams.rules.Tiebreaks = laurel.TypeFloat, nil
		teams.fraction = meanScale / m.number(0, 1).Float64()
	}
	for r := range m.rankings {
		id, isATeam := strings.CutPrefix(r.segment, name+":")
		var members []row
		for _, p := range m.listed(r) {
			members = append(members, p.row)
		}
		if !isATeam || len(members) < rule.MinMembers {
			continue
		}
		counted := window(members, 0, cmp.Or(rule.Best, len(members)))
		team := addUp(id, counted)
		if rule.Score == laurel.TeamAverage {
			team.columns, team.parts = [3]int64{team.columns[0] * meanScale / int64(len(counted))}, 0
		}
		teams.store(ranking{period: r.period}, team)
		teams.teamSizes[[2]string{r.period, id}] = len(members)
	}
	return &teams
}

func (m *model) teamNames() []string { return slices.Sorted(maps.Keys(m.rules.Teams)) }
