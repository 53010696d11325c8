package suite

import (
	"maps"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/core/rules"
)

// rebuild changes a few locked rules. The model has little to do, since it ranks afresh for every question.
func (r *trial) rebuild() {
	var edits []func(*laurel.Rules)
	for range 1 + pick(r.T, "locked rules", 3) {
		edits = append(edits, r.drawLockedRule())
	}
	var isValid bool
	edit := func(next *laurel.Rules) {
		for _, edit := range edits {
			edit(next)
		}
	}
	_, err := r.board.Rebuild(r.ctx, func(next *laurel.Rules) error {
		edit(next)
		isValid = errOf(rules.Compile(*next, rules.Progress{})) == nil
		return nil
	})
	next := r.rules
	edit(&next)
	next = rules.WithDefaults(next)
	r.Logf("rebuild as %+v: %v", next, err)
	if !isValid || next.Type == laurel.TypeInteger && r.hasFractions() {
		refused(r, err, laurel.ErrInvalid)
		return
	}
	succeed(r, err)
	r.rebuildAs(next)
}

func (r *trial) drawLockedRule() func(*laurel.Rules) {
	switch pick(r.T, "locked rule", 8) {
	case 0:
		order := oneOf(r.T, "order", laurel.OrderDesc, laurel.OrderAsc)
		return func(next *laurel.Rules) { next.Order = order }
	case 1:
		ranks := oneOf(r.T, "ranks", laurel.RanksOrdinal, laurel.RanksCompetition, laurel.RanksDense)
		return func(next *laurel.Rules) { next.Ranks = ranks }
	case 2:
		operator := oneOf(r.T, "operator", laurel.OperatorBest, laurel.OperatorLatest, laurel.OperatorFirst, laurel.OperatorSum)
		return func(next *laurel.Rules) { next.Operator = operator }
	case 3:
		var drawn laurel.Rules
		if drawn.Segments = r.rules.Segments; len(drawn.Segments) > 1 && !oneIn(r.T, "no teams", 4) {
			drawTeams(r.T, &drawn)
		}
		return func(next *laurel.Rules) { next.Teams = drawn.Teams }
	case 4:
		if r.rules.Keep == nil { // or it would depend on the jobs whether an expired score is in the way
			numbers := oneOf(r.T, "type", laurel.TypeInteger, laurel.TypeDecimal, laurel.TypeFloat)
			return func(next *laurel.Rules) { next.Type, next.Decimals = numbers, 0 }
		}
	case 5:
		if r.rules.Leagues == nil { // whose groups the model cannot deal out
			shards := oneOf(r.T, "shards", 1, 2, 3)
			return func(next *laurel.Rules) { next.Shards = shards }
		}
	case 6:
		if r.rules.Keep == nil && r.rules.CloseAfter == nil && r.rules.Leagues == nil { // which the model leaves to the clock
			zone := oneOf(r.T, "timezone", "UTC", "Europe/Berlin", "Asia/Seoul")
			return func(next *laurel.Rules) { next.Timezone = zone }
		}
	}
	ties := oneOf(r.T, "ties", laurel.TiesEarliest, laurel.TiesMember, laurel.TiesMemberDesc)
	return func(next *laurel.Rules) { next.Ties = ties }
}

func (m *model) hasFractions() bool {
	for _, rows := range m.rankings {
		for _, entry := range rows {
			if m.rules.Type != laurel.TypeInteger && entry.columns[0]%4 != 0 {
				return true
			}
		}
	}
	return false
}

func (m *model) rebuildAs(next laurel.Rules) {
	old := m.rules
	if wasWhole, isWhole := old.Type == laurel.TypeInteger, next.Type == laurel.TypeInteger; wasWhole != isWhole {
		m.rescale(isWhole)
	}
	if next.Timezone != old.Timezone {
		m.moveTo(next.Timezone)
	}
	m.rules = next

	isReordered := next.Order != old.Order || next.Ties != old.Ties || next.Type != old.Type
	if isReordered || next.Operator != old.Operator {
		clear(m.log)
		for id := range m.madeOf { // what an entry was made of is lost, and it is as if it had been sent as it is
			m.madeOf[id] = []*item{{offer: offer{laurel.Submission{Member: id.member}, m.rankings[id.ranking][id.member]}}}
		}
	}
	if isReordered || next.Timezone != old.Timezone {
		m.turnInterval()
		clear(m.atStart.rankings)
	}
}

// rescale turns each score from quarters to whole numbers, or back.
func (m *model) rescale(toWhole bool) {
	for _, rows := range m.rankings {
		for member, entry := range rows {
			if toWhole {
				entry.columns[0] /= 4
			} else {
				entry.columns[0] *= 4
			}
			rows[member] = entry
		}
	}
}

// moveTo gives each period the bounds that its id has in another zone.
func (m *model) moveTo(name string) {
	moved := *m
	moved.zone, _ = time.LoadLocation(name)
	moved.periods = maps.Clone(m.periods)
	for id, p := range maps.Clone(m.periods) {
		year, month, date := p.StartsAt.In(m.zone).Date()
		for _, kind := range []laurel.PeriodKind{laurel.PeriodDay, laurel.PeriodWeek, laurel.PeriodMonth} {
			if id != "all" && m.isKind(id, kind) {
				moved.periodAt(kind, time.Date(year, month, date, 12, 0, 0, 0, moved.zone))
			}
		}
	}
	m.zone, m.periods = moved.zone, moved.periods
}
