package rules

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/laureltype"
)

const maxTeamBest = 100

var teams = feature{
	used:         func(r *laureltype.Rules) bool { return len(r.Teams) > 0 },
	sharesRows:   true,
	fillDefaults: fillTeamDefaults,
	check:        checkTeams,
	conflicts:    teamConflicts,
	compile: func(s *Set) error {
		s.teamShapes = map[string]*Shape{}
		for name := range s.Rules.Teams {
			s.teamShapes[name] = teamShapeOf(s.Rules, name)
		}
		return nil
	},
}

func fillTeamDefaults(r *laureltype.Rules) {
	if len(r.Teams) == 0 {
		r.Teams = nil
	}
	r.Teams = maps.Clone(r.Teams)
	for name, team := range r.Teams {
		team.Score = cmp.Or(team.Score, laureltype.TeamSum)
		team.MinMembers = cmp.Or(team.MinMembers, 1)
		r.Teams[name] = team
	}
}

func teamNames(r *laureltype.Rules) []string { return slices.Sorted(maps.Keys(r.Teams)) }

func checkTeams(r *laureltype.Rules) error {
	var problems []error
	for _, name := range teamNames(r) {
		if !slices.Contains(r.Segments, name) {
			return fault.Invalid("teams", "teams names %s, which is not among the board's segments (%s); add it there", fault.Quote(name), fault.List(r.Segments))
		}
		team, path := r.Teams[name], "teams."+name+"."
		problems = append(problems,
			input.Choice(path+"score", team.Score, laureltype.TeamSum, laureltype.TeamAverage),
			input.Range(path+"min_members", team.MinMembers, 1, maxCapacity))
		if team.Best != 0 {
			problems = append(problems, input.Range(path+"best", team.Best, 1, maxTeamBest))
		}
	}
	return cmp.Or(problems...)
}

func teamConflicts(r *laureltype.Rules) []conflict {
	addsTiebreaks := slices.ContainsFunc(teamNames(r), func(name string) bool { return r.Teams[name].Score == laureltype.TeamSum })
	hasFloatTiebreak := slices.ContainsFunc(r.Tiebreaks, func(t laureltype.Tiebreak) bool { return t.Type == laureltype.TypeFloat })
	return []conflict{
		{r.Shards > 1, "teams", "teams cannot go with shards, which would part a team's members; leave one out"},
		{r.Capacity != 0, "teams", "teams cannot go with capacity, which forgets members; leave one out"},
		{r.Operator == laureltype.OperatorDecay, "teams", `teams cannot go with operator "decay"; leave one out`},
		{r.Type == laureltype.TypeFloat, "teams", `teams cannot go with type "float", whose sums are not exact; use "decimal"`},
		{addsTiebreaks && hasFloatTiebreak, "teams", `teams cannot add up tiebreaks of type "float", whose sums are not exact; use "decimal"`},
	}
}

// By returns a board's rules with the columns that its ranking of a segment name's teams has. If the name has
// no teams, they are as they were.
func By(r laureltype.Rules, name string) laureltype.Rules {
	if r.Teams[name].Score == laureltype.TeamAverage {
		r.Type, r.Decimals, r.Tiebreaks, r.Matches = laureltype.TypeFloat, 0, nil, nil
	}
	return r
}

func teamShapeOf(board laureltype.Rules, name string) *Shape {
	r := By(board, name)
	shape := shapeOf(&r)
	shape.Team = new(r.Teams[name])
	if shape.Team.Score == laureltype.TeamSum {
		shape.rankByParts(shape.Team.Best)
	}
	shape.compileTiers(r.Tiers)
	return shape
}

// Teams is a period's ranking of the values of a segment name, which must be in the rule teams.
func (s *Set) Teams(p *Period, by string) Ranking {
	return Ranking{Period: p, By: by, Table: s.teamShapes[by].Table(p.Tables.TeamsName(by))}
}

// TeamOf returns the ranking of teams that a ranking of members counts for, if any, and its team there.
func (s *Set) TeamOf(members Ranking) (teams Ranking, team string, ok bool) {
	by, team, _ := strings.Cut(members.Segment, ":")
	if s.teamShapes[by] == nil {
		return Ranking{}, "", false
	}
	return s.Teams(members.Period, by), team, true
}

// MembersOf is the inverse of [Set.TeamOf].
func (s *Set) MembersOf(teams Ranking, team string) Ranking {
	return s.Ranking(teams.Period, teams.By+":"+team)
}

// ShapeBy is the shape of the rankings of a segment name's teams, or nil if it has none. The empty name stands for
// the rankings of members.
func (s *Set) ShapeBy(by string) *Shape {
	if by == "" {
		return s.Shape
	}
	return s.teamShapes[by]
}

// CheckView checks what picks a ranking within a period: a segment, teams, or neither.
func (s *Set) CheckView(segment, by string) error {
	switch {
	case by == "":
		return s.CheckSegment(segment)
	case segment != "":
		return fault.Invalid("by", "by and segment cannot go together; send by for the teams, or segment for the members of one")
	case s.teamShapes[by] == nil:
		return fault.Invalid("by", "the board has no teams by %s; its teams are by: %s", fault.Quote(by), fault.List(teamNames(&s.Rules)))
	}
	return nil
}

// RefuseTeams refuses a ranking of teams in a call that works only on members.
func RefuseTeams(call, by string) error {
	if by != "" {
		return fault.Invalid("by", "%s is about members, not teams; leave by out", call)
	}
	return nil
}
