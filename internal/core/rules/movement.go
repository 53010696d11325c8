package rules

import (
	"time"

	"github.com/laurelrank/laurel/internal/value/calendar"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/laureltype"
)

var movement = feature{
	used: func(r *laureltype.Rules) bool { return r.Movement != "" },
	check: func(r *laureltype.Rules) error {
		return input.Choice("movement", r.Movement, laureltype.PeriodHour, laureltype.PeriodDay, laureltype.PeriodWeek, laureltype.PeriodMonth)
	},
	conflicts: func(r *laureltype.Rules) []conflict {
		return []conflict{
			{r.Capacity != 0, "movement", "movement cannot go with capacity, which forgets entries; leave one out"},
			{r.Ranks == laureltype.RanksDense, "movement", `movement cannot go with ranks "dense"; leave one out`},
			{r.Operator == laureltype.OperatorDecay, "movement", `movement cannot go with operator "decay"; leave one out`},
		}
	},
	noteChange: func(old, next *laureltype.Rules, progress *Progress, now time.Time) {
		if next.Movement != old.Movement {
			progress.MovementSince = now.UTC()
		}
	},
}

// Interval returns the hour, day, week or month of the rule movement that holds an instant, and whether the board
// tracks moves in it. An interval that began before the rule was set is not tracked, since its first moves are unknown.
func (s *Set) Interval(at time.Time) (interval calendar.Period, isFollowed bool) {
	kind, _ := calendar.ParseKind(string(s.Rules.Movement))
	if s.Rules.Movement == "" {
		return interval, false
	}
	interval, exists := s.Calendar.At(kind, at, nil)
	return interval, exists && interval.Start.After(s.Progress.MovementSince)
}

// HasMovement reports whether a ranking is of a sort in which the rule movement follows moves.
func (s *Set) HasMovement(r Ranking) bool { return r.Period.Kind <= calendar.Season && r.By == "" }
