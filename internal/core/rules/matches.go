package rules

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/laurelrank/laurel/internal/core/match"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/internal/value/number"
	"github.com/laurelrank/laurel/internal/value/rating"
	"github.com/laurelrank/laurel/laureltype"
)

const maxBestMatches = 1000

var matches = feature{
	used:         func(r *laureltype.Rules) bool { return r.Matches != nil },
	sharesRows:   true,
	fillDefaults: fillMatchDefaults,
	check:        checkMatchRules,
	conflicts:    matchConflicts,
	checkLocks:   checkMatchLocks,
	compile: func(s *Set) error {
		s.Scoring = scoringOf(&s.Rules)
		return nil
	},
	checkSubmission: func(s *Set, _ *laureltype.Submission, _ *Submission) error { return s.RefuseOnMatches("a submission") },
}

// system is one way of scoring matches, as the rules name it.
type system struct {
	name  string // for people
	style match.Style

	// settings returns the fields of the rule that the system takes, besides places and best.
	settings func(m *laureltype.MatchRules) []setting
	compile  func(m *laureltype.MatchRules) rating.System

	needsTwoSides, needsLoneMembers                bool
	takesWeight, takesAdvantage, measuresDeviation bool
}

// setting is a number among the rules of a system.
type setting struct {
	name     string
	value    *laureltype.Number
	fallback float64
	within   interval
}

// interval is the values that a number may have. Each is far wider than real use.
type interval struct{ least, most float64 }

var (
	anyAmount   = interval{-1e6, 1e6}
	aboveZero   = interval{1e-6, 1e6}
	notNegative = interval{0, 1e6}
	smallFactor = interval{1e-6, 10}
)

var (
	leagueSystem = &system{
		name: `"points" without places`, style: match.League, needsTwoSides: true, takesWeight: true,
		settings: func(m *laureltype.MatchRules) []setting {
			return []setting{{"win", &m.Win, 3, anyAmount}, {"draw", &m.Draw, 1, anyAmount}, {"loss", &m.Loss, 0, anyAmount}}
		},
		compile: func(m *laureltype.MatchRules) rating.System {
			return rating.League{Win: m.Win.Float64(), Draw: m.Draw.Float64(), Loss: m.Loss.Float64()}
		},
	}
	seriesSystem = &system{
		name: `"points" with places`, style: match.Series, takesWeight: true,
		settings: func(*laureltype.MatchRules) []setting { return nil },
		compile: func(m *laureltype.MatchRules) rating.System {
			return rating.Series{Places: lists.Map(m.Places, laureltype.Number.Float64)}
		},
	}
	eloSystem = &system{
		name: `"elo"`, needsTwoSides: true, takesWeight: true, takesAdvantage: true,
		settings: func(m *laureltype.MatchRules) []setting {
			return []setting{{"start", &m.Start, 1500, anyAmount}, {"k", &m.K, 32, aboveZero}}
		},
		compile: func(m *laureltype.MatchRules) rating.System {
			return rating.Elo{Newcomer: m.Start.Float64(), K: m.K.Float64()}
		},
	}
	glicko2System = &system{
		name: `"glicko2"`, needsLoneMembers: true, measuresDeviation: true,
		settings: func(m *laureltype.MatchRules) []setting {
			return []setting{
				{"start", &m.Start, 1500, anyAmount}, {"deviation", &m.Deviation, 350, aboveZero},
				{"volatility", &m.Volatility, 0.06, smallFactor}, {"tau", &m.Tau, 0.5, smallFactor},
			}
		},
		compile: func(m *laureltype.MatchRules) rating.System {
			return rating.Glicko2{Newcomer: newcomerOf(m), Tau: m.Tau.Float64()}
		},
	}
	openSkillSystem = &system{
		name: `"openskill"`, measuresDeviation: true,
		settings: func(m *laureltype.MatchRules) []setting {
			return []setting{
				{"start", &m.Start, 25, anyAmount}, {"deviation", &m.Deviation, 25.0 / 3, aboveZero},
				{"beta", &m.Beta, 25.0 / 6, aboveZero}, {"tau", &m.Tau, 25.0 / 300, notNegative},
			}
		},
		compile: func(m *laureltype.MatchRules) rating.System {
			return rating.OpenSkill{Newcomer: newcomerOf(m), Beta: m.Beta.Float64(), Tau: m.Tau.Float64()}
		},
	}

	systems     = []*system{leagueSystem, seriesSystem, eloSystem, glicko2System, openSkillSystem}
	systemNames = []laureltype.MatchSystem{laureltype.SystemPoints, laureltype.SystemElo, laureltype.SystemGlicko2, laureltype.SystemOpenSkill}
)

func newcomerOf(m *laureltype.MatchRules) rating.Rating {
	return rating.Rating{Mean: m.Start.Float64(), Deviation: m.Deviation.Float64(), Volatility: m.Volatility.Float64()}
}

// systemOf returns nil for a system that is unknown.
func systemOf(m *laureltype.MatchRules) *system {
	switch m.System {
	case laureltype.SystemPoints:
		if m.Places != nil {
			return seriesSystem
		}
		return leagueSystem
	case laureltype.SystemElo:
		return eloSystem
	case laureltype.SystemGlicko2:
		return glicko2System
	case laureltype.SystemOpenSkill:
		return openSkillSystem
	}
	return nil
}

func fillMatchDefaults(r *laureltype.Rules) {
	m := clonePointer(r.Matches)
	r.Matches = m
	if m == nil || systemOf(m) == nil {
		return
	}
	m.MinMatches = cmp.Or(m.MinMatches, 1)
	if m.Places != nil {
		m.Places = lists.Map(m.Places, respelled)
	}
	for _, s := range systemOf(m).settings(m) {
		*s.value = respelled(cmp.Or(*s.value, laureltype.Float(s.fallback)))
	}
}

// respelled writes a number as replies do, so that 3.0 is no change from 3. It leaves a bad one for the check.
func respelled(n laureltype.Number) laureltype.Number {
	value, err := floats.Parse(n.String())
	if err != nil {
		return n
	}
	return laureltype.Float(number.ToFloat(value))
}

var floats = number.Column{Kind: number.Float}

// parse reads a number that must lie in the interval.
func (within interval) parse(field string, n laureltype.Number) (float64, error) {
	if n.IsZero() {
		return 0, fault.Invalid(field, "%s is missing; send a number", field)
	}
	parsed, err := floats.Parse(n.String())
	if err != nil {
		return 0, fault.Invalid(field, "%s: %v", field, err)
	}
	value := number.ToFloat(parsed)
	if value < within.least || value > within.most {
		return 0, fault.Invalid(field, "%s is %s; use %s to %s", field, laureltype.Float(value), laureltype.Float(within.least), laureltype.Float(within.most))
	}
	return value, nil
}

func (within interval) check(field string, n laureltype.Number) error {
	_, err := within.parse(field, n)
	return err
}

func checkMatchRules(r *laureltype.Rules) error {
	m := r.Matches
	if err := input.Choice("matches.system", m.System, systemNames...); err != nil {
		return err
	}
	problems := []error{checkOwnSettings(m), input.Range("matches.min_matches", m.MinMatches, 1, maxCapacity)}
	for _, s := range systemOf(m).settings(m) {
		problems = append(problems, s.within.check("matches."+s.name, *s.value))
	}
	if m.Places != nil && len(m.Places) == 0 {
		problems = append(problems, fault.Invalid("matches.places", "matches.places is empty; give the points of each place, such as [25, 18, 15]"))
	}
	problems = append(problems, input.Length("matches.places", len(m.Places), MaxRaceMembers))
	for i, points := range m.Places {
		problems = append(problems, anyAmount.check(input.Item("matches.places", i), points))
	}
	if m.Best != 0 {
		problems = append(problems, input.Range("matches.best", m.Best, 1, maxBestMatches))
	}
	return cmp.Or(problems...)
}

// checkOwnSettings refuses a field that belongs to another system, and would be ignored.
func checkOwnSettings(m *laureltype.MatchRules) error {
	own := systemOf(m)
	refuse := func(name string) error {
		return fault.Invalid("matches."+name, "matches.%s does not go with system %s; leave it out", name, own.name)
	}
	taken := lists.Map(own.settings(m), func(s setting) string { return s.name })
	for _, other := range systems {
		for _, s := range other.settings(m) {
			if !s.value.IsZero() && !slices.Contains(taken, s.name) {
				return refuse(s.name)
			}
		}
	}
	switch {
	case own.style == match.Ladder && m.Places != nil:
		return refuse("places")
	case own.style == match.Ladder && m.Best != 0:
		return refuse("best")
	}
	return nil
}

func matchConflicts(r *laureltype.Rules) []conflict {
	not := func(found bool, rule string) conflict {
		return conflict{found, rule, "matches cannot go with " + rule + "; leave one out"}
	}
	return []conflict{
		not(r.Operator != "", "operator"),
		not(len(r.Tiebreaks) > 0, "tiebreaks"),
		not(r.Shards > 1, "shards"),
		not(r.Capacity != 0, "capacity"),
		not(r.Log != 0, "log"),
		not(r.Rollup, "rollup"),
		not(r.TotalOf != "", "total_of"),
		not(r.Leagues != nil, "leagues"),
		{slices.ContainsFunc(r.Periods, isWindow), "periods", "matches cannot go with a rolling window in periods; leave one out"},
		{r.Type != laureltype.TypeDecimal, "type", `matches imply type "decimal"; leave type out`},
		{len(r.Teams) > 0 && r.Matches.System != laureltype.SystemPoints, "teams", `teams need matches with system "points", since ratings do not add up; leave one out`},
	}
}

func checkMatchLocks(old, next *laureltype.Rules) error {
	was, is := clonePointer(old.Matches), clonePointer(next.Matches)
	if was != nil && is != nil {
		is.MinMatches = was.MinMatches
	}
	if !reflect.DeepEqual(was, is) {
		return errLocked("matches", "matches is locked, but for its min_matches; send it as it is, or make a new board")
	}
	return nil
}

func scoringOf(r *laureltype.Rules) *match.Scoring {
	own := systemOf(r.Matches)
	return &match.Scoring{
		System: own.compile(r.Matches), Style: own.style, Best: r.Matches.Best, Teams: teamNames(r), Decimals: r.Decimals,
		IsLowerBetter: r.Order == laureltype.OrderAsc,
	}
}

// matchColumns are those that break a tie in points. [match.Scoring.Entry] fills them in, and replies do not show them.
func matchColumns(r *laureltype.Rules) []laureltype.Tiebreak {
	if r.Matches == nil {
		return nil
	}
	switch systemOf(r.Matches) {
	case leagueSystem:
		goals := laureltype.Tiebreak{Order: laureltype.OrderDesc, Type: laureltype.TypeDecimal, Decimals: match.GoalDecimals}
		return []laureltype.Tiebreak{goals, goals}
	case seriesSystem:
		return slices.Repeat([]laureltype.Tiebreak{{Order: laureltype.OrderDesc, Type: laureltype.TypeInteger}}, match.CountedPlaces)
	}
	return nil
}

// HasMatches reports whether the board is made of matches.
func (s *Set) HasMatches() bool { return s.Rules.Matches != nil }

// CheckMatches refuses a call about matches on a board that has none.
func (s *Set) CheckMatches() error {
	if !s.HasMatches() {
		return fault.Invalid("", `the board takes scores, not matches; make a new one with the rule matches, such as {"system": "elo"}`)
	}
	return nil
}

// RefuseOnMatches is for a call that would change an entry directly.
func (s *Set) RefuseOnMatches(call string) error {
	if s.HasMatches() {
		return fault.Invalid("", "the board's entries are worked out from its matches, so %s cannot change them; enter, amend or delete a match", call)
	}
	return nil
}
