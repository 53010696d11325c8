package suite

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/laurelrank/laurel"
)

func TestWindowsAgreeWithTheirParts(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		rapid.Check(t, func(rt *rapid.T) {
			// In Berlin, two days before one of 23 hours, or before one of 25.
			s.setClock(oneOf(rt, "start", friday, instant("2026-10-23T10:00:00Z")))
			db := must(openOver(t.Context(), s.store, s.store, s.options()))(rt)
			rules, windows := drawWindowRules(rt)
			info, _, err := db.Board("b").Put(t.Context(), withCompetition(rt, rules))
			succeed(rt, err)
			defer func() { succeed(t, db.Board("b").Delete(t.Context())) }()

			zone := must(time.LoadLocation(info.Timezone))(rt)
			r := &windowTrial{trial: &trial{model: newModel(info.Rules, zone), T: rt, ctx: t.Context(), site: s, db: db, board: db.Board("b")}}
			r.now, r.toAdd = s.now(), windows
			if !oneIn(rt, "add to a full board", 3) {
				r.addWindow()
			}
			for range 30 + pick(rt, "steps", 40) {
				r.step()
			}
			for _, name := range r.windows {
				for _, segment := range []string{"", "city:x", "city:y/é", "city-part:x"}[:2+len(r.rules.Segments)] {
					r.seeing(name).checkPages(laurel.View{Period: name, Segment: segment}, laurel.PageQuery{Limit: 1000})
				}
			}
			equal(rt, slices.DeleteFunc(must(db.Check(t.Context()))(rt), func(f laurel.Finding) bool { return !f.Damage }), nil)
		})
	})
}

// drawWindowRules returns rules without windows, and some windows that fit them.
func drawWindowRules(t *rapid.T) (laurel.Rules, []string) {
	rules := drawRules(t)
	rules.Capacity, rules.RateLimit = 0, nil
	rules.Periods = []laurel.PeriodKind{laurel.PeriodDay, laurel.PeriodWeek}
	rules.Timezone = oneOf(t, "timezone", "Europe/Berlin", "Europe/Berlin", "Asia/Seoul")
	rules.Rollup = rules.Operator == laurel.OperatorLatest || rules.Operator == laurel.OperatorFirst
	if rules.Rollup && !oneIn(t, "rollup", 2) {
		rules.Rollup, rules.Operator = false, oneOf(t, "operator", laurel.OperatorSum, laurel.OperatorBest)
	}
	rules.Keep = oneOf(t, "keep", nil, map[laurel.PeriodKind]int{"day": 2})
	rules.CloseAfter = oneOf(t, "close after", nil, nil, nil, new(laurel.Duration(30*time.Hour)))
	if !rules.Rollup && oneIn(t, "hours", 3) {
		rules.Periods[1] = laurel.PeriodHour
		return rules, []string{"last:3h", "last:2d", "last:24h"}
	}
	return rules, []string{"last:3d", "last:2d"}
}

// windowTrial is a trial of a board with rolling windows. The model's own rules never name them.
type windowTrial struct {
	*trial
	windows, toAdd []string
}

// seeing returns the trial as of now, with a window among the model's periods.
func (r *windowTrial) seeing(name string) *trial {
	seeing := *r.trial
	seeing.model = r.withWindow(name)
	return &seeing
}

func (r *windowTrial) step() {
	r.site.advance(time.Second)
	r.now = r.site.now()
	r.turnInterval()
	oneOf(r.T, "step",
		r.submitOne, r.submitOne, r.submitOne, r.submitOne, r.submitBatch, r.submitBatch, r.submitBatch,
		r.ban, r.removeMember, r.pop, r.passTime, r.nearTurn, r.nearTurn, r.turn,
		oneOf(r.T, "rare step", r.addWindow, r.addWindow, r.erase, r.stayDown),
		r.voidSome, r.correctOne, r.race, oneOf(r.T, "rare undoing", r.voidSome, r.voidSome, r.clearSome, r.switchLog),
		r.rebuild,
	)()
	if len(r.windows) == 0 || oneIn(r.T, "no read", 4) { // since a read has a window built
		return
	}
	v := laurel.View{Period: oneOf(r.T, "window", r.windows...), Segment: oneOf(r.T, "segment", "", "", "city:x")}
	name := v.Period
	switch pick(r.T, "compare", 5) {
	case 0:
		v.Compare = r.drawView().Period
	case 1:
		v.Period, v.Compare = r.drawView().Period, name
	case 2:
		v = r.drawCompare(r.drawView()) // moves are followed beside windows, and through days of 23 and 25 hours
	}
	r.Logf("read %+v", v)
	seeing := r.seeing(name)
	oneOf(r.T, "read",
		seeing.checkSomePages, seeing.checkSomePages, seeing.checkEntry, seeing.checkAround, seeing.checkLookup, seeing.checkStats, seeing.checkSegments,
	)(v)
	seeing.checkCompetition(v)
}

func (r *windowTrial) rebuild() {
	r.trial.rebuild()
	if picksOne := r.rules.Operator == laurel.OperatorLatest || r.rules.Operator == laurel.OperatorFirst; picksOne && !r.rules.Rollup {
		r.toAdd = nil // no window goes with it
	}
}

func (r *windowTrial) addWindow() {
	if len(r.toAdd) == 0 {
		return
	}
	name := r.toAdd[0]
	r.Logf("add %s", name)
	r.windows, r.toAdd = append(r.windows, name), r.toAdd[1:]
	must(r.board.Update(r.ctx, func(rules *laurel.Rules) error {
		rules.Periods = append(rules.Periods, laurel.PeriodKind(name))
		return nil
	}))(r)
}

// submitBatch gives each submission a time. A default one would be a microsecond later if a turn made it try again.
func (r *windowTrial) submitBatch() {
	offers := make([]offer, 1+pick(r.T, "batch", 14))
	for i := range offers {
		offers[i] = r.drawOffer(true, i)
	}
	r.checkBatch(offers)
}

// submitOne adds to the model's receipt the results in the windows, which are the last of the board's periods.
func (r *windowTrial) submitOne() {
	o := r.drawOffer(true, 0)
	r.Logf("submit %+v", o.Submission)
	before := map[string]*model{}
	for _, name := range r.windows {
		before[name] = r.withWindow(name)
	}
	want, wantErr := r.submit(o)
	for _, name := range r.windows {
		parts, _ := r.partsOfWindow(name)
		if !slices.ContainsFunc(want.Results, func(result laurel.Result) bool { return slices.Contains(parts, result.Period.ID) }) {
			continue
		}
		after := r.withWindow(name)
		for _, segment := range segmentsOf(o.Segments) {
			want.Results = append(want.Results, resultBetween(before[name], after, ranking{name, segment}, o))
		}
	}
	got, err := r.board.Submit(r.ctx, o.Submission)
	refused(r, err, wantErr)
	r.checkRef(&got)
	equal(r, got, want)
}

func resultBetween(before, after *model, r ranking, o offer) laurel.Result {
	result := laurel.Result{Period: after.period(r.period), Segment: r.segment}
	was, existed := before.rankings[r][o.Member]
	if existed {
		result.PreviousScore = before.number(0, was.columns[0])
	}
	if is, exists := after.rankings[r][o.Member]; exists {
		result.Score = after.number(0, is.columns[0])
		result.Changed = !existed || is.columns != was.columns || !is.at.Equal(was.at)
	}
	if !o.SkipRanks {
		list := after.listed(r)
		result.Rank, result.PreviousRank, result.Total = rankIn(list, o.Member), rankIn(before.listed(r), o.Member), new(len(list))
		result.Tier = after.tierIn(list, o.Member)
	}
	return result
}

// removeMember counts the running windows among the rankings, unless the removal is from one period.
func (r *windowTrial) removeMember() {
	member := r.member()
	scope := laurel.Scope{Segment: oneOf(r.T, "in segment", "", "city:x")}
	if !r.rules.Rollup && !oneIn(r.T, "from every period", 3) {
		scope.Period = r.drawView().Period
	}
	r.Logf("remove %q %+v", member, scope)
	inWindows := 0
	for _, name := range r.windows {
		for segment, rows := range r.windowRankings(name) {
			_, isThere := rows[member]
			if isThere && scope.Period == "" && (scope.Segment == "" || scope.Segment == segment) {
				inWindows++
			}
		}
	}
	equal(r, must(r.board.Remove(r.ctx, member, scope))(r), r.remove(member, scope)+inWindows)
}

func (r *windowTrial) setClock(now time.Time) {
	r.site.setClock(now)
	r.now = now
	r.turnInterval()
	r.Logf("it is now %v", now)
}

func (r *windowTrial) nextTurn() time.Time {
	return r.periodAt(oneOf(r.T, "unit", r.rules.Periods[:2]...), r.now).EndsAt
}

// nearTurn goes to when the next frames are built. The server that builds them may be killed at any write.
func (r *windowTrial) nearTurn() {
	if near := r.nextTurn().Add(-10 * time.Minute); near.After(r.now) && near.Sub(r.now) < 2*day {
		r.setClock(near)
	}
	front := &tap{Store: r.site.store, site: r.site}
	crashed := front.crashAfter(oneOf(r.T, "writes before the kill", 1000, 4+pick(r.T, "writes", 20)))
	err := must(openOver(r.ctx, r.site.store, front, r.site.options()))(r).RunDueJobs(r.ctx)
	if !crashed.Load() {
		succeed(r, err)
	}
	r.Logf("killed: %v", crashed.Load())
	r.setClock(r.now.Add(5 * time.Second)) // its leases run out
}

func (r *windowTrial) turn() {
	if turn := r.nextTurn(); turn.Sub(r.now) < 2*day {
		r.setClock(turn)
	}
}

// stayDown lets several turns go by with nothing running.
func (r *windowTrial) stayDown() {
	r.setClock(r.now.Add(oneOf(r.T, "down for", 5*time.Hour, 2*day, 4*day)))
}
