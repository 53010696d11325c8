package suite

import (
	"cmp"
	"slices"
	"time"

	"github.com/laurelrank/laurel"
)

// offer is a submission, with its numbers and its time as the model holds them.
type offer struct {
	laurel.Submission
	row
}

func (m *model) submit(o offer) (laurel.Receipt, error) {
	if o.Operator == laurel.OperatorLatest && m.rules.Operator == laurel.OperatorSum && o.Period == "" && len(m.rules.Periods) > 1 {
		return laurel.Receipt{}, laurel.ErrInvalid
	}
	if m.isReading(o.Submission) && o.columns[0] < 0 {
		return laurel.Receipt{}, laurel.ErrInvalid
	}
	if m.rules.MaxScore != (laurel.Number{}) && o.Score.Float64() > m.rules.MaxScore.Float64() {
		return laurel.Receipt{}, laurel.ErrOutOfRange
	}
	first, duplicate := m.retries[[2]string{o.Member, o.ID}]
	duplicate = duplicate && m.now.Sub(first.arrived) < time.Duration(m.rules.RetryWindow)
	periods := slices.DeleteFunc(slices.Clone(first.periods), func(p laurel.Period) bool { return m.expired(p.ID) })
	group := first.group
	var accepted *item
	if !duplicate {
		if periods = m.openPeriods(o); len(periods) == 0 {
			return laurel.Receipt{}, laurel.ErrNoOpenPeriod
		}
		if err := m.checkAttempt(periods, o.Member); err != nil {
			return laurel.Receipt{}, err
		}
		if !m.admit(o.Member) {
			return laurel.Receipt{}, laurel.ErrRateLimited
		}
		group = m.seat(o)
		if o.ID != "" {
			m.retries[[2]string{o.Member, o.ID}] = firstTry{m.now, periods, group}
		}
		m.spendAttempt(periods[0].ID, o.Member)
		o = m.asRise(o)
		accepted = m.accept(o)
	}

	receipt := laurel.Receipt{Member: o.Member, Duplicate: duplicate, AttemptsLeft: m.attemptsLeft(periods, o.Member)}
	days := map[string]dayChange{} // by segment
	for i, p := range periods {
		actor := trio{p.ID, o.Member, o.Actor}
		repeated, firstResult := m.actors[actor], len(receipt.Results)
		for _, segment := range partsFirst(m, segmentsOf(withGroup(o.Segments, group))) {
			r := ranking{p.ID, segment}
			before, existed := m.rankings[r][o.Member]
			previous := m.listed(r)
			previousRank := rankIn(previous, o.Member)
			switch change, dayWritten := days[segment]; {
			case duplicate, o.OnlyExisting && !existed:
			case m.rules.TotalOf != "" && segment == "":
				m.addUpTotals()
			case m.rules.Rollup && i > 0:
				if dayWritten {
					m.store(r, m.rolledUp(r, change))
				}
			case !repeated:
				m.countIn(r, accepted)
				m.store(r, m.merged(before, existed, o))
				days[segment] = dayChange{before, m.rankings[r][o.Member]}
				m.actors[actor] = o.Actor != ""
			}
			result := laurel.Result{Period: m.period(p.ID), Segment: segment}
			if existed {
				result.PreviousScore = m.number(0, before.columns[0])
			}
			if after, exists := m.rankings[r][o.Member]; exists {
				result.Score = m.number(0, after.columns[0])
				result.Changed = !existed || after.columns != before.columns || m.partsOf(after) != m.partsOf(before) || !after.at.Equal(before.at)
			}
			if !o.SkipRanks {
				list := m.listed(r)
				result.Rank, result.PreviousRank, result.Total = rankIn(list, o.Member), previousRank, new(len(list))
				result.Tier = m.tierIn(list, o.Member)
			}
			if o.Passed > 0 {
				result.Passed = passed(previous, m.listed(r), o.Member, o.Passed)
			}
			receipt.Results = append(receipt.Results, result)
		}
		partsFirst(m, receipt.Results[firstResult:])
	}
	return receipt, nil
}

func segmentsOf(given laurel.Segments) []string {
	segments := []string{""}
	for name, values := range given {
		for _, value := range values {
			segments = append(segments, name+":"+value)
		}
	}
	slices.Sort(segments)
	return slices.Compact(segments)
}

func (m *model) openPeriods(o offer) []laurel.Period {
	shut := func(p laurel.Period) bool { return p.Closed || m.expired(p.ID) }
	var periods []laurel.Period
	for _, kind := range m.rules.Periods {
		periods = append(periods, m.periodAt(kind, o.at))
	}
	if o.Period != "" {
		periods = []laurel.Period{m.period(o.Period)}
	}
	if m.rules.Rollup && shut(periods[0]) {
		return nil
	}
	return slices.DeleteFunc(periods, shut)
}

func (m *model) admit(member string) bool {
	limit := m.rules.RateLimit
	if limit == nil {
		return true
	}
	m.arrivals[member] = slices.DeleteFunc(m.arrivals[member], func(at time.Time) bool { return m.now.Sub(at) >= time.Duration(limit.Per) })
	if len(m.arrivals[member]) >= limit.Count {
		return false
	}
	m.arrivals[member] = append(m.arrivals[member], m.now)
	return true
}

func (m *model) store(r ranking, next row) {
	if m.rankings[r] == nil {
		m.rankings[r] = map[string]row{}
	}
	m.rankings[r][next.member] = next
	m.trim(r)
}

func (m *model) merged(stored row, exists bool, o offer) row {
	next, wins := o.row, false
	if !exists {
		return next
	}
	switch cmp.Or(o.Operator, m.rules.Operator) {
	case laurel.OperatorBest:
		wins = m.compare(next, stored) < 0
	case laurel.OperatorFirst:
		wins = next.at.Before(stored.at)
	case laurel.OperatorLatest:
		if wins = o.At.IsZero() || !next.at.Before(stored.seen); next.columns == stored.columns {
			next.at = stored.at
		}
	default:
		if wins, next.at = true, stored.at; next.columns != [3]int64{} {
			next.at = newest(stored.at, o.at)
		}
		next.columns, next.data = plus(stored.columns, next.columns), cmp.Or(next.data, stored.data)
	}
	if !wins {
		return stored
	}
	next.seen = newest(next.seen, stored.seen)
	return next
}

type dayChange struct{ before, after row }

// rolledUp adds up every day of a period from scratch.
func (m *model) rolledUp(r ranking, change dayChange) row {
	member := change.after.member
	total, exists := m.rankings[r][member]
	if !exists || change.before.columns != change.after.columns {
		total.at = newest(total.at, change.after.at)
	}
	change.before.seen = change.after.seen
	if !exists || change.before != change.after {
		total.data = cmp.Or(change.after.data, total.data)
	}
	total.member, total.columns = member, [3]int64{}
	whole := m.periods[r.period]
	for other, rows := range m.rankings {
		start := m.periods[other.period].StartsAt
		within := whole.ID == "all" || !start.Before(whole.StartsAt) && start.Before(whole.EndsAt)
		if within && other.segment == r.segment && m.isKind(other.period, laurel.PeriodDay) {
			total.columns = plus(total.columns, rows[member].columns)
		}
	}
	return total
}

func plus(a, b [3]int64) [3]int64 { return [3]int64{a[0] + b[0], a[1] + b[1], a[2] + b[2]} }

func newest(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
