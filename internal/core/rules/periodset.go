package rules

import (
	"maps"
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/value/calendar"
)

// PeriodSet is a set of periods that only grows. Adding one adds all the earlier ones of its kind, except that seasons
// are named one by one, since their dates can change.
type PeriodSet struct {
	Through map[string]time.Time `json:"through,omitempty"` // by kind: every period that has ended by then
	Seasons []string             `json:"seasons,omitempty"`
}

// Has reports whether a period is in the set.
func (s PeriodSet) Has(p calendar.Period) bool {
	if p.Kind == calendar.Season {
		return slices.Contains(s.Seasons, p.ID)
	}
	through, found := s.Through[p.Kind.String()]
	return found && !p.End.After(through)
}

// With returns the set with a period added, and leaves s as it is.
func (s PeriodSet) With(p calendar.Period) PeriodSet {
	switch {
	case s.Has(p):
	case p.Kind == calendar.Season:
		s.Seasons = append(slices.Clip(s.Seasons), p.ID)
	default:
		through := map[string]time.Time{}
		maps.Copy(through, s.Through)
		through[p.Kind.String()] = p.End
		s.Through = through
	}
	return s
}

// IsEmpty reports whether the set has no period.
func (s PeriodSet) IsEmpty() bool { return len(s.Through) == 0 && len(s.Seasons) == 0 }

// Equal reports whether two sets hold the same periods.
func (s PeriodSet) Equal(other PeriodSet) bool {
	return maps.EqualFunc(s.Through, other.Through, time.Time.Equal) && slices.Equal(s.Seasons, other.Seasons)
}
