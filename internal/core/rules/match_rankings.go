package rules

import (
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/core/match"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/laureltype"
)

// Fixture is a match in one of the rankings that it counts in.
type Fixture struct {
	Ranking
	*match.Heat
}

// periodsAt returns the periods that hold an instant and have not been deleted, in the board's order.
func (s *Set) periodsAt(at int64) (periods []*Period) {
	for _, kind := range s.Kinds {
		if p, ok := s.Calendar.At(kind, time.UnixMicro(at), nil); ok && !s.Progress.Deleted.Has(p) {
			periods = append(periods, s.Period(p))
		}
	}
	return periods
}

// PeriodsOf returns the periods that a match counts in. They follow from its time, so a kind or a season that the board
// gains later has it too.
func (s *Set) PeriodsOf(m *match.Match) []*Period {
	return slices.DeleteFunc(s.periodsAt(m.At), func(p *Period) bool { return m.IsLeftOut(p.Tables, "") })
}

// FixturesOf returns the rankings that a match counts in: by period, and in each the whole board first. A nil match
// has none.
func (s *Set) FixturesOf(m *match.Match) (fixtures []Fixture) {
	if m == nil {
		return nil
	}
	return s.FixturesIn(m, s.PeriodsOf(m)...)
}

// FixturesIn is [Set.FixturesOf] for some periods that hold the match's time.
func (s *Set) FixturesIn(m *match.Match, periods ...*Period) (fixtures []Fixture) {
	heats := s.Scoring.Heats(m)
	for _, p := range periods {
		for i := range heats {
			if segment := heats[i].Segment; !m.IsLeftOut(p.Tables, segment) {
				fixtures = append(fixtures, Fixture{s.Ranking(p, segment), &heats[i]})
			}
		}
	}
	return fixtures
}

// Admit leaves a match out of the periods that are closed or past keeping, unless the match that it replaces counted
// there. It fails if no period is left.
func (s *Set) Admit(m, replaced *match.Match, now time.Time) error {
	var counted []*Period
	if replaced != nil {
		counted = s.PeriodsOf(replaced)
	}
	periods := s.periodsAt(m.At)
	m.LeftOut = nil
	for _, p := range periods {
		isShut := s.IsClosed(p, now) || s.IsExpired(p, now)
		if isShut && !slices.ContainsFunc(counted, func(other *Period) bool { return other.ID == p.ID }) {
			m.LeftOut = append(m.LeftOut, match.Scope{Period: p.Tables})
		}
	}
	if len(m.LeftOut) == len(periods) {
		return fault.New(laureltype.ErrNoOpenPeriod,
			"no period of the board takes this match: each that it falls in is closed or no longer kept, or no season holds it")
	}
	return nil
}

// IsProvisional reports whether a row is the entry of a member who has played too few matches to be ranked.
func (s *Set) IsProvisional(row store.Content) bool {
	if !s.HasMatches() || !row.Exists() {
		return false
	}
	entry, _ := s.Codec.Decode(row.Value) // damage is reported wherever the entry itself is read
	return entry.Extra < int64(s.Rules.Matches.MinMatches)
}
