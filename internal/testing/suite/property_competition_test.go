package suite

import (
	"slices"

	"pgregory.net/rapid"

	"github.com/laurelrank/laurel"
)

// withCompetition adds to some rules tiers, and teams or a total, and takes out whatever those do not go with.
func withCompetition(t *rapid.T, rules laurel.Rules) laurel.Rules {
	switch pick(t, "competition", 5) {
	case 3:
		drawTeams(t, &rules)
	case 4:
		if rules.Rollup || rules.Operator == laurel.OperatorSum {
			rules.Rollup, rules.Operator = false, laurel.OperatorBest
		}
		rules.TotalOf, rules.Segments, rules.Capacity = "city", []string{"city"}, 0
	}
	for _, name := range []string{"gold", "silver", "bronze"}[:oneOf(t, "tiers", 0, 0, 1, 3)] {
		rules.Tiers = append(rules.Tiers, drawTier(t, name, rules))
	}
	if len(rules.Tiers) > 0 && oneIn(t, "a tier for the rest", 2) {
		rules.Tiers = append(rules.Tiers, laurel.Tier{Name: "rest"})
	}
	return rules
}

func drawTeams(t *rapid.T, rules *laurel.Rules) {
	rules.Capacity, rules.Shards, rules.Teams = 0, 0, map[string]laurel.Team{}
	if rules.Type == laurel.TypeFloat {
		rules.Type = laurel.TypeDecimal
	}
	for i, tiebreak := range rules.Tiebreaks {
		if tiebreak.Type == laurel.TypeFloat {
			rules.Tiebreaks[i].Type = laurel.TypeInteger
		}
	}
	for _, name := range rules.Segments[:oneOf(t, "names with teams", 1, 2)] {
		rules.Teams[name] = laurel.Team{
			Score: oneOf(t, "team score", laurel.TeamSum, laurel.TeamSum, laurel.TeamAverage),
			Best:  oneOf(t, "best", 0, 0, 1, 2), MinMembers: oneOf(t, "min members", 0, 0, 2),
		}
	}
}

func drawTier(t *rapid.T, name string, rules laurel.Rules) laurel.Tier {
	switch condition := pick(t, "condition", 3); {
	case condition == 0:
		return laurel.Tier{Name: name, Score: laurel.Int(int64(pick(t, "score", 4) - 1))}
	case condition == 1 && rules.Capacity == 0 && rules.Ranks != laurel.RanksDense:
		return laurel.Tier{Name: name, Percent: oneOf(t, "percent", 10, 25, 37.5, 50, 100)}
	}
	return laurel.Tier{Name: name, Rank: oneOf(t, "rank", 1, 2, 3, 5, 40)}
}

func (r *trial) refusesCapacity() bool {
	byPercent := slices.ContainsFunc(r.rules.Tiers, func(tier laurel.Tier) bool { return tier.Percent != 0 })
	return byPercent || len(r.rules.Teams) > 0 || r.rules.TotalOf != "" || r.rules.Leagues != nil
}

// drawSegments gives a total its one part, and makes more teams, of which one has a member's id.
func (r *trial) drawSegments(usual laurel.Segments) laurel.Segments {
	switch {
	case r.rules.TotalOf != "":
		return laurel.Segments{"city": oneOf(r.T, "part", []string{"x"}, []string{"x", "x"}, []string{"y/é"}, []string{"z"})}
	case len(r.rules.Teams) > 0 && oneIn(r.T, "another team", 2):
		return laurel.Segments{"city": {oneOf(r.T, "team", "y/é", "a", "z")}, "city-part": {oneOf(r.T, "team", "x", "z")}}
	}
	return usual
}

func (r *trial) drawTierName() string {
	if len(r.rules.Tiers) == 0 || !oneIn(r.T, "one tier", 2) {
		return ""
	}
	return oneOf(r.T, "tier", r.rules.Tiers...).Name
}

// checkCompetition reads the tiers of a view's ranking, and the teams of its period.
func (r *trial) checkCompetition(v laurel.View) {
	if len(r.rules.Tiers) > 0 {
		r.checkTiers(v)
	}
	if len(r.rules.Teams) == 0 {
		return
	}
	v.By, v.Segment, v.Likes = oneOf(r.T, "by", r.teamNames()...), "", false
	r.Logf("read teams %+v", v)
	if v.Compare == laurel.CompareStart {
		refused(r, errOf(r.board.Entries(r.ctx, laurel.PageQuery{View: v})), laurel.ErrInvalid, "teams")
		v.Compare = ""
	}
	teams := *r
	teams.model = r.teamsBy(v.By)
	teams.checkPages(v, laurel.PageQuery{Limit: 1000})
	oneOf(r.T, "read of teams",
		teams.checkSomePages, teams.checkEntry, teams.checkAround, teams.checkLookup, teams.checkRankOf, teams.checkStats, teams.checkTiers,
	)(v)
}

func (r *trial) checkTiers(v laurel.View) {
	entries := r.entries(v, r.listed(rankingOf(v)))
	want := laurel.TierCounts{Total: len(entries)}
	for _, tier := range r.rules.Tiers {
		counted := laurel.TierCount{Name: tier.Name}
		for _, entry := range entries {
			if entry.Tier == tier.Name {
				counted.Count, counted.Cutoff = counted.Count+1, entry.Score
			}
		}
		want.Tiers = append(want.Tiers, counted)
	}
	equal(r, must(r.board.Tiers(r.ctx, v))(r), want)
}
