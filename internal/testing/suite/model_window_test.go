package suite

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/laurelrank/laurel"
)

// The model keeps nothing of a rolling window. It works one out from the days or hours whenever it is asked.

// partsOfWindow returns the ids of a window's days or hours as of now, oldest first, and the window as replies show it.
func (m *model) partsOfWindow(name string) (parts []string, shown laurel.Period) {
	length := strings.TrimPrefix(name, "last:")
	count, _ := strconv.Atoi(length[:len(length)-1])
	unit := map[byte]laurel.PeriodKind{'d': laurel.PeriodDay, 'h': laurel.PeriodHour}[length[len(length)-1]]
	shown = laurel.Period{ID: name, EndsAt: m.periodAt(unit, m.now).EndsAt}
	for at := m.now; len(parts) < count; at = shown.StartsAt.Add(-time.Second) {
		part := m.periodAt(unit, at)
		parts, shown.StartsAt = slices.Insert(parts, 0, part.ID), part.StartsAt
	}
	return parts, shown
}

// combined makes one row of a member's rows in a window's parts, which are oldest first.
func (m *model) combined(rows []row) row {
	slices.SortStableFunc(rows, func(a, b row) int { return a.at.Compare(b.at) })
	if m.rules.Operator == laurel.OperatorBest && !m.rules.Rollup {
		return slices.MinFunc(rows, m.compare)
	}
	var sum row
	for _, part := range rows {
		sum = row{member: part.member, columns: plus(sum.columns, part.columns), at: part.at, data: cmp.Or(part.data, sum.data)}
	}
	return sum
}

// windowRankings works out a window's rankings, by segment.
func (m *model) windowRankings(name string) map[string]map[string]row {
	parts, _ := m.partsOfWindow(name)
	found := map[[2]string][]row{} // by segment and member
	for _, part := range parts {
		for r, rows := range m.rankings {
			for member, entry := range rows {
				if r.period == part {
					found[[2]string{r.segment, member}] = append(found[[2]string{r.segment, member}], entry)
				}
			}
		}
	}
	rankings := map[string]map[string]row{}
	for place, rows := range found {
		if rankings[place[0]] == nil {
			rankings[place[0]] = map[string]row{}
		}
		rankings[place[0]][place[1]] = m.combined(rows)
	}
	if m.rules.TotalOf != "" {
		rankings[""] = totalsOf(rankings)
	}
	return rankings
}

// withWindow returns a copy of the model that has a window as one more period, which never closes.
func (m *model) withWindow(name string) *model {
	with := *m
	with.rankings = maps.Clone(m.rankings)
	for segment, rows := range m.windowRankings(name) {
		with.rankings[ranking{name, segment}] = rows
	}
	_, shown := m.partsOfWindow(name)
	with.periods = maps.Clone(m.periods)
	with.periods[name] = shown
	return &with
}
