package suite

import (
	"cmp"
	"maps"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/laurelrank/laurel"
)

// prizes is what the model remembers of tournaments and counters.
type prizes struct {
	entrants map[[2]string]entrant // by period and member
	readings map[[2]string]reading // by member and source
}

type entrant struct {
	entered     bool
	used, extra int
}

type reading struct {
	value int64
	at    time.Time
}

func newPrizes() prizes { return prizes{map[[2]string]entrant{}, map[[2]string]reading{}} }

func (m *model) attemptsLeft(periods []laurel.Period, member string) *int {
	if m.rules.Tournament == nil || m.rules.Tournament.Attempts == 0 || len(periods) == 0 {
		return nil
	}
	e := m.entrants[[2]string{periods[0].ID, member}]
	return new(max(0, m.rules.Tournament.Attempts+e.extra-e.used))
}

func (m *model) enteredIn(period string) (members []string) {
	for id, e := range m.entrants {
		if id[0] == period && e.entered {
			members = append(members, id[1])
		}
	}
	slices.Sort(members)
	return members
}

func (m *model) isFullFor(period, member string) bool {
	entered := m.enteredIn(period)
	return m.rules.Tournament.Limit > 0 && len(entered) >= m.rules.Tournament.Limit && !slices.Contains(entered, member)
}

func (m *model) checkAttempt(periods []laurel.Period, member string) error {
	switch left := m.attemptsLeft(periods, member); {
	case m.rules.Tournament == nil:
		return nil
	case m.rules.Tournament.Join && !m.entrants[[2]string{periods[0].ID, member}].entered:
		return laurel.ErrNotEntered
	case left != nil && *left == 0:
		return laurel.ErrNoAttemptsLeft
	case m.isFullFor(periods[0].ID, member):
		return laurel.ErrFull
	}
	return nil
}

func (m *model) spendAttempt(period, member string) {
	if e := m.entrants[[2]string{period, member}]; m.rules.Tournament != nil {
		m.entrants[[2]string{period, member}] = entrant{true, e.used + 1, e.extra}
	}
}

func (m *model) isReading(s laurel.Submission) bool {
	return m.rules.Counter && cmp.Or(s.Operator, laurel.OperatorSum) == laurel.OperatorSum
}

// asRise is what an accepted offer comes to.
func (m *model) asRise(o offer) offer {
	if !m.isReading(o.Submission) {
		return o
	}
	id, sent := [2]string{o.Member, o.Source}, reading{o.columns[0], o.at}
	switch last, isKnown := m.readings[id]; {
	case !isKnown:
		o.columns[0] = 0
	case sent.at.Before(last.at):
		sent, o.columns, o.data, o.Data, o.OnlyExisting = last, [3]int64{}, "", nil, true
	case sent.value >= last.value:
		o.columns[0] -= last.value
	}
	m.readings[id] = sent
	o.Score, o.Tiebreaks = m.number(0, o.columns[0]), maps.Clone(o.Tiebreaks)
	for i, tiebreak := range m.rules.Tiebreaks {
		o.Tiebreaks[tiebreak.Name] = m.number(i+1, o.columns[i+1])
	}
	return o
}

func (m *model) forgetPrizes(member string) {
	maps.DeleteFunc(m.entrants, func(id [2]string, _ entrant) bool { return id[1] == member })
	maps.DeleteFunc(m.readings, func(id [2]string, _ reading) bool { return id[0] == member })
}

// passed lists those who outranked a member in one listing of a ranking, and whom the member outranks in the next.
func passed(before, after []placed, member string, most int) (members []string) {
	for _, other := range after {
		wasAhead := rankIn(before, other.member) < rankIn(before, member)
		if wasAhead && other.rank > rankIn(after, member) && len(members) < most {
			members = append(members, other.member)
		}
	}
	return members
}

func TestTournamentsAndCountersAgreeWithTheModel(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		rapid.Check(t, func(rt *rapid.T) {
			rules := withCompetition(rt, drawRules(rt))
			if oneIn(rt, "leagues", 5) {
				addLeagues(rt, &rules)
			}
			addPrizes(rt, &rules)
			r := startTrial(t, rt, s, rules)
			r.leftOut = 3
			defer func() { succeed(t, r.board.Delete(t.Context())) }()
			for range 25 {
				r.step()
				r.changeEntrant()
			}
		})
	})
}

// addPrizes adds a tournament, a counter or both, and takes out whatever they do not go with.
func addPrizes(t *rapid.T, rules *laurel.Rules) {
	which := pick(t, "prize rules", 3)
	if which != 0 {
		rules.Counter, rules.Operator, rules.Rollup, rules.TotalOf = true, laurel.OperatorSum, false, ""
		rules.Segments = []string{"city", "city-part"}
	}
	if which == 1 {
		return
	}
	if len(rules.Periods) > 0 {
		rules.Periods = []laurel.PeriodKind{laurel.PeriodDay}
	}
	rules.Tournament = &laurel.Tournament{Attempts: oneOf(t, "attempts", 0, 2, 6), Join: oneIn(t, "join", 4)}
	if rules.Shards <= 1 {
		rules.Tournament.Limit = oneOf(t, "limit", 0, 2, 4)
	}
}

// changeEntrant has a member join or leave the running period, and checks the list.
func (r *trial) changeEntrant() {
	if r.rules.Tournament == nil {
		return
	}
	period, member := r.periodAt(r.rules.Periods[0], r.now), r.member()
	id := [2]string{period.ID, member}
	e, extra := r.entrants[id], oneOf(r.T, "extra attempts", nil, nil, new(0), new(3))
	switch {
	case oneIn(r.T, "leave", 3):
		r.Logf("%q leaves", member)
		succeed(r, r.board.Leave(r.ctx, member, ""))
		r.entrants[id] = entrant{false, e.used, e.extra}
	case r.isFullFor(period.ID, member):
		refused(r, errOf(r.board.Join(r.ctx, member, laurel.Joining{})), laurel.ErrFull)
	default:
		r.Logf("%q joins", member)
		must(r.board.Join(r.ctx, member, laurel.Joining{ExtraAttempts: extra}))(r)
		r.entrants[id] = entrant{true, e.used, *cmp.Or(extra, &e.extra)}
	}

	var want []laurel.Entrant
	for _, member := range r.enteredIn(period.ID) {
		left, extra := r.attemptsLeft([]laurel.Period{period}, member), r.entrants[[2]string{period.ID, member}].extra
		want = append(want, laurel.Entrant{Member: member, Period: period, AttemptsLeft: left, ExtraAttempts: extra})
	}
	equal(r, must(r.board.Entrants(r.ctx, "", laurel.Paging{Limit: 1000}))(r).Entrants, want)
}
