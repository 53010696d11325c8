package suite

import (
	"maps"
	"time"

	"pgregory.net/rapid"

	"github.com/laurelrank/laurel"
)

// snapshot is every ranking as it stood when an interval of the rule movement began.
type snapshot struct {
	interval string
	rankings map[ranking]map[string]row
}

func drawMovement(t *rapid.T, rules *laurel.Rules) {
	if rules.Capacity == 0 && rules.Ranks != laurel.RanksDense {
		rules.Movement = oneOf(t, "movement", "", laurel.PeriodHour, laurel.PeriodDay)
	}
}

// turnInterval takes a snapshot if the clock has entered another interval. The one in which the board was made has none.
func (m *model) turnInterval() {
	if m.rules.Movement == "" {
		return
	}
	interval := m.now.UTC().Format("2006-01-02T15")
	if m.rules.Movement == laurel.PeriodDay {
		interval = m.now.In(m.zone).Format(time.DateOnly)
	}
	if interval == m.atStart.interval {
		return
	}
	m.atStart = snapshot{interval, map[ranking]map[string]row{}}
	for r, rows := range m.rankings {
		m.atStart.rankings[r] = maps.Clone(rows)
	}
}

// drawCompare has some views compared with the start of the interval, and some with a period.
func (r *trial) drawCompare(v laurel.View) laurel.View {
	switch pick(r.T, "compare", 4) {
	case 1:
		v.Compare = r.drawView().Period
	case 2, 3:
		if r.rules.Movement != "" {
			v.Compare = laurel.CompareStart
		}
	}
	return v
}

// previousOf returns what a view adds to a member's entry, if anything.
func (m *model) previousOf(v laurel.View, member string) *laurel.Previous {
	var then []placed
	switch v.Compare {
	case "":
	case laurel.CompareStart:
		past := *m
		past.rankings = m.atStart.rankings
		then = past.among(rankingOf(v), func(other string) bool {
			_, isThere := m.rankings[rankingOf(v)][other]
			return isThere
		})
	default:
		then = m.listed(ranking{v.Compare, v.Segment})
	}
	i := indexOf(then, member)
	if i < 0 {
		return nil
	}
	return &laurel.Previous{Rank: then[i].rank, Score: m.number(0, then[i].columns[0])}
}
