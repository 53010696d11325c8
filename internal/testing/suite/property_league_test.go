package suite

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/laurelrank/laurel"
)

// Few of the boards in [TestBoardsAgreeWithASortedSlice] have leagues, and few of those see many days.
func TestLeaguesAgreeWithTheModel(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		rapid.Check(t, func(rt *rapid.T) {
			rules := withCompetition(rt, drawRules(rt))
			addLeagues(rt, &rules)
			r := startTrial(t, rt, s, rules)
			defer func() { succeed(t, r.board.Delete(t.Context())) }()
			for range 20 {
				r.step()
				oneOf(r.T, "then", r.submitBatch, r.submitBatch, r.passTime, r.changeLeagues)()
			}
			for _, member := range cast {
				r.checkLeagueOf(member, laurel.View{})
			}
			findings := must(r.db.Check(r.ctx))(r)
			equal(r, slices.DeleteFunc(findings, func(f laurel.Finding) bool { return !f.Damage }), nil)
		})
	})
}

// addLeagues takes out whatever they do not go with.
func addLeagues(t *rapid.T, rules *laurel.Rules) {
	rules.Periods, rules.CloseAfter, rules.Capacity, rules.TotalOf = []laurel.PeriodKind{laurel.PeriodDay}, nil, 0, ""
	rules.Segments = []string{"city", "city-part"}
	rules.Leagues = drawLeagues(t, 1+pick(t, "divisions", 3))
}

func drawLeagues(t *rapid.T, divisions int) *laurel.Leagues {
	rule := &laurel.Leagues{Size: oneOf(t, "group size", 2, 3, 5), Idle: oneOf(t, "idle", laurel.IdleStay, laurel.IdleDemote)}
	for _, name := range []string{"tin", "iron", "jade", "opal"}[:divisions] {
		rule.Divisions = append(rule.Divisions, laurel.Division{Name: name, Promote: pick(t, "promote", 3), Demote: pick(t, "demote", 3)})
	}
	rule.Divisions[0].Demote, rule.Divisions[divisions-1].Promote = 0, 0
	return rule
}

// changeLeagues sets a member's division, or now and then changes the rule.
func (r *trial) changeLeagues() {
	if r.rules.Leagues == nil {
		return
	}
	divisions := r.rules.Leagues.Divisions
	if oneIn(r.T, "another rule", 3) {
		r.rules.Leagues = drawLeagues(r.T, min(4, len(divisions)+pick(r.T, "more divisions", 2)))
		r.Logf("leagues %+v", r.rules.Leagues)
		must(r.board.Update(r.ctx, func(rules *laurel.Rules) error { rules.Leagues = r.rules.Leagues; return nil }))(r)
		return
	}
	member, division := r.member(), pick(r.T, "division", len(divisions))
	r.Logf("set the division of %q to %d", member, division)
	succeed(r, r.board.SetDivision(r.ctx, member, divisions[division].Name))
	c := r.careers[member]
	c.assigned = &division
	r.careers[member] = c
}

// checkLeague reads a league only now and then, since that closes a day which has ended.
func (r *trial) checkLeague(v laurel.View) {
	if r.rules.Leagues != nil && oneIn(r.T, "read a league", 2) {
		r.checkLeagueOf(r.member(), v)
	}
}

func (r *trial) checkLeagueOf(member string, v laurel.View) {
	r.Logf("read the league of %q", member)
	c := r.careers[member]
	want := laurel.League{Member: member, Last: c.last}
	if c.group != "" {
		group := laurel.View{Period: r.running.ID, Segment: c.group, Likes: v.Likes, LikedBy: v.LikedBy}
		list := r.listed(rankingOf(group))
		want.Group = new(r.pageOf(group, list, len(list)))
		if c.assigned != nil {
			want.NextDivision = r.rules.Leagues.Divisions[*c.assigned].Name
		}
	} else if c.assigned != nil {
		c.division = *c.assigned
	}
	want.Division = r.rules.Leagues.Divisions[c.division].Name
	equal(r, must(r.board.League(r.ctx, member, laurel.LeagueQuery{Likes: v.Likes, LikedBy: v.LikedBy}))(r), want)
}
