package suite

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/core/layout"
)

// leagues are the model's, which turn at the very end of each day, for everybody at once.
type leagues struct {
	running laurel.Period
	careers map[string]career
	filling map[[2]int]fillingGroup // by division and shard
	settled map[entryID]laurel.Zone
}

type career struct {
	division int
	group    string // empty without a seat
	assigned *int
	last     *laurel.LeagueResult
}

type fillingGroup struct{ number, taken int }

func newLeagues() leagues {
	return leagues{careers: map[string]career{}, filling: map[[2]int]fillingGroup{}, settled: map[entryID]laurel.Zone{}}
}

func (m *model) turnLeagues() {
	if m.rules.Leagues == nil {
		return
	}
	if m.running.ID == "" {
		m.running = m.periodAt(laurel.PeriodDay, m.now)
	}
	for !m.now.Before(m.running.EndsAt) {
		for member, c := range m.careers {
			m.careers[member] = m.finished(member, c)
		}
		clear(m.filling)
		m.running = m.periodAt(laurel.PeriodDay, m.running.EndsAt)
	}
}

// finished is a career once the running day has ended.
func (m *model) finished(member string, c career) career {
	if c.group == "" {
		if m.rules.Leagues.Idle == laurel.IdleDemote {
			c.division = max(0, c.division-1)
		}
		return c
	}
	group := ranking{m.running.ID, c.group}
	c.last = &laurel.LeagueResult{
		Period: m.period(group.period), Division: m.rules.Leagues.Divisions[c.division].Name, Segment: c.group,
		Rank: rankIn(m.listed(group), member), Outcome: laurel.OutcomeStayed,
	}
	m.settled[entryID{group, member}] = m.zoneOf(group, member)
	switch m.zoneOf(group, member) {
	case laurel.ZonePromote:
		c.division, c.last.Outcome = c.division+1, laurel.OutcomePromoted
	case laurel.ZoneDemote:
		c.division, c.last.Outcome = c.division-1, laurel.OutcomeDemoted
	}
	c.group = ""
	return c
}

func (m *model) zoneOf(r ranking, member string) laurel.Zone {
	if !strings.HasPrefix(r.segment, "league:") {
		return ""
	}
	group := m.listed(r)
	switch {
	case indexOf(group, member) < 0:
		return ""
	case r.period != m.running.ID:
		return m.settled[entryID{r, member}]
	}
	entry, rule := group[indexOf(group, member)], m.rules.Leagues
	rank := entry.rank
	if m.rules.Ranks == laurel.RanksDense {
		rank = entry.competition
	}
	i := slices.IndexFunc(rule.Divisions, func(d laurel.Division) bool { return strings.HasPrefix(r.segment, "league:"+d.Name+"-") })
	switch division := rule.Divisions[i]; {
	case rank <= division.Promote && (entry.columns[0] > 0 || m.rules.Order == laurel.OrderAsc):
		return laurel.ZonePromote
	case division.Demote > 0 && rank > rule.Size-division.Demote:
		return laurel.ZoneDemote
	}
	return ""
}

// seat returns the group, if any, that an accepted submission counts in.
func (m *model) seat(o offer) string {
	c := m.careers[o.Member]
	if m.rules.Leagues == nil || c.group != "" || o.OnlyExisting {
		return c.group
	}
	if c.assigned != nil {
		c.division, c.assigned = *c.assigned, nil
	}
	shard := layout.Shard(o.Member, m.rules.Shards)
	group, hasOpened := m.filling[[2]int{c.division, shard}]
	switch {
	case !hasOpened:
		group.number = shard + 1
	case group.taken >= m.rules.Leagues.Size:
		group = fillingGroup{number: group.number + m.rules.Shards}
	}
	group.taken++
	c.group = fmt.Sprintf("league:%s-%d", m.rules.Leagues.Divisions[c.division].Name, group.number)
	m.filling[[2]int{c.division, shard}], m.careers[o.Member] = group, c
	return c.group
}

// withGroup adds a group, if there is one, to a submission's segments.
func withGroup(given laurel.Segments, group string) laurel.Segments {
	value, isGroup := strings.CutPrefix(group, "league:")
	if !isGroup {
		return given
	}
	segments := laurel.Segments{"league": {value}}
	maps.Copy(segments, given)
	return segments
}
