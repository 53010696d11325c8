package suite

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/laurelrank/laurel"
)

// The model never takes anything back. It remembers all that went into each entry, and after a void makes the entry
// again from the start.

// past is what the model remembers of submissions and corrections.
type past struct {
	log    map[string][]*item // by member, oldest first
	madeOf map[entryID][]*item
}

type entryID struct {
	ranking
	member string
}

// item is a submission that was accepted, or a correction. A correction's row is the entry that it left.
type item struct {
	offer
	correction *laurel.Correction
	arrived    time.Time
	ref        string // once the board has told it
	voided     bool
}

func newPast() past { return past{map[string][]*item{}, map[entryID][]*item{}} }

func (m *model) accept(o offer) *item {
	accepted := &item{offer: o, arrived: m.now}
	if m.rules.Log != 0 {
		m.log[o.Member] = append(m.log[o.Member], accepted)
	}
	return accepted
}

func (m *model) countIn(r ranking, counted *item) {
	id := entryID{r, counted.Member}
	m.madeOf[id] = append(m.madeOf[id], counted)
}

// logOf returns the items that are listed and can be voided, oldest first.
func (m *model) logOf(member string) []*item {
	return slices.DeleteFunc(slices.Clone(m.log[member]), func(i *item) bool { return m.now.Sub(i.arrived) >= time.Duration(m.rules.Log) })
}

func (m *model) void(member string, picks func(*item) bool) (count int) {
	var voided []*item
	for _, i := range m.logOf(member) {
		if !i.voided && picks(i) {
			i.voided, voided = true, append(voided, i)
		}
	}
	changes := map[ranking]*row{}
	for id, items := range m.madeOf {
		if slices.ContainsFunc(items, func(i *item) bool { return slices.Contains(voided, i) }) {
			changes[id.ranking] = m.entryMadeOf(items)
		}
	}
	m.rewrite(member, changes, true)
	return len(voided)
}

func (m *model) entryMadeOf(items []*item) *row {
	var entry row
	exists := false
	for _, i := range items {
		switch {
		case i.voided, i.OnlyExisting && !exists:
			continue
		case i.correction == nil:
			entry = m.merged(entry, exists, i.offer)
		case exists:
			entry = m.corrected(entry, i.correction, i.columns)
		default:
			entry = m.corrected(row{member: i.member, columns: i.columns, at: i.at}, i.correction, i.columns)
		}
		exists = true
	}
	if !exists {
		return nil
	}
	return &entry
}

// corrected takes from columns those that the correction names.
func (m *model) corrected(entry row, c *laurel.Correction, columns [3]int64) row {
	entry.columns[0] = columns[0]
	for i, tiebreak := range m.rules.Tiebreaks {
		if _, isGiven := c.Tiebreaks[tiebreak.Name]; isGiven {
			entry.columns[i+1] = columns[i+1]
		}
	}
	entry.at, entry.data = cmp.Or(c.At, entry.at), cmp.Or(string(c.Data), entry.data)
	entry.seen = newest(entry.seen, entry.at)
	return entry
}

func (m *model) correct(r ranking, member string, c laurel.Correction, columns [3]int64) error {
	stored, exists := m.rankings[r][member]
	switch {
	case m.rules.Rollup && !m.isDay(r.period), m.rules.TotalOf != "" && r.segment == "":
		return laurel.ErrInvalid
	case !exists:
		return laurel.ErrEntryNotFound
	case !c.IfScore.IsZero() && c.IfScore != m.number(0, stored.columns[0]):
		return laurel.ErrPreconditionFailed
	}
	next := m.corrected(stored, &c, columns)
	sent := laurel.Submission{Member: member, Score: c.Score, Tiebreaks: c.Tiebreaks, Data: c.Data, Period: r.period, Operator: laurel.OperatorSet}
	if name, value, isSegment := strings.Cut(r.segment, ":"); isSegment {
		sent.Segments = laurel.Segments{name: {value}}
	}
	logged := m.accept(offer{sent, next})
	logged.correction = &c
	m.countIn(r, logged)
	m.rewrite(member, map[ranking]*row{r: &next}, false)
	return nil
}

func (m *model) isDay(period string) bool {
	return period != "all" && m.isKind(period, laurel.PeriodDay)
}

// rewrite sets some of a member's entries, or deletes those that are nil, and has the totals follow.
func (m *model) rewrite(member string, changes map[ranking]*row, isVoid bool) {
	redated := map[ranking]bool{} // the totals that follow, and whether one of their days has another time or data
	for r, next := range changes {
		was := m.rankings[r][member]
		if next == nil {
			m.delete(r, member)
		} else {
			m.rankings[r][member] = *next
		}
		isRedated := isVoid || next == nil || !next.at.Equal(was.at) || next.data != was.data
		if !m.rules.Rollup || !isRedated && next.columns == was.columns {
			continue
		}
		for _, kind := range m.rules.Periods[1:] {
			total := ranking{m.periodAt(kind, m.periods[r.period].StartsAt).ID, r.segment}
			redated[total] = redated[total] || isRedated
			if entry := m.rankings[total][member]; !isRedated {
				entry.at = newest(entry.at, next.at)
				m.rankings[total][member] = entry
			}
		}
	}
	for total, isRedated := range redated {
		m.retotal(total, member, isRedated)
	}
	m.addUpTotals()
}

// retotal adds up a member's days. A total that is redated has the time of the newest day that adds anything, or else
// of the oldest, and the data of the newest that has any.
func (m *model) retotal(r ranking, member string, isRedated bool) {
	var days []row
	whole := m.periods[r.period]
	for _, id := range slices.Sorted(maps.Keys(m.periods)) {
		entry, exists := m.rankings[ranking{id, r.segment}][member]
		start := m.periods[id].StartsAt
		if exists && m.isDay(id) && (r.period == "all" || !start.Before(whole.StartsAt) && start.Before(whole.EndsAt)) {
			days = append(days, entry)
		}
	}
	if len(days) == 0 {
		m.delete(r, member)
		return
	}
	total := row{member: member, at: days[0].at}
	for _, entry := range days {
		total.columns, total.data = plus(total.columns, entry.columns), cmp.Or(entry.data, total.data)
		if entry.columns != [3]int64{} {
			total.at = entry.at
		}
	}
	if stored := m.rankings[r][member]; !isRedated {
		total.at, total.data = stored.at, stored.data
	}
	m.rankings[r][member] = total
}

func (m *model) clear(scope laurel.Scope) error {
	if m.rules.Rollup && scope.Period != "" {
		return laurel.ErrInvalid
	}
	for r, rows := range m.rankings {
		if r.period == cmp.Or(scope.Period, r.period) && r.segment == cmp.Or(scope.Segment, r.segment) {
			for member := range rows {
				m.delete(r, member)
			}
			delete(m.atStart.rankings, r)
		}
	}
	m.addUpTotals()
	if scope.Segment == "" {
		maps.DeleteFunc(m.actors, func(actor trio, _ bool) bool { return actor.period == cmp.Or(scope.Period, actor.period) })
	}
	if scope == (laurel.Scope{}) {
		clear(m.log)
		clear(m.retries)
		clear(m.arrivals)
		m.prizes = newPrizes()
		clear(m.careers)
		clear(m.filling)
	}
	return nil
}

// forgetPast is what erasure does besides a removal.
func (m *model) forgetPast(member string) {
	delete(m.log, member)
	for _, rows := range m.atStart.rankings {
		delete(rows, member)
	}
}

// shown is how the log lists an item.
func (m *model) shown(i *item) laurel.LogItem {
	shown := laurel.LogItem{
		Ref: i.ref, ReceivedAt: i.arrived, Score: i.Score, At: i.at, ID: i.ID, Tiebreaks: i.Tiebreaks,
		Operator: i.Operator, Data: i.Data, Voided: i.voided, Segments: laurel.Segments{},
	}
	for name, values := range i.Segments {
		shown.Segments[name] = slices.Compact(slices.Sorted(slices.Values(values)))
	}
	if i.Period != "" {
		shown.Period = m.period(i.Period)
	}
	return shown
}
