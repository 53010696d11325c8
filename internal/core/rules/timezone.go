package rules

import (
	"cmp"
	"time"

	"github.com/laurelrank/laurel/laureltype"
)

// Viewed is [Set.Kept] for the period of a view. The view's time zone, if any, decides which day, week, month or year
// is the current one.
func (s *Set) Viewed(view laureltype.View, now time.Time) (*Period, error) {
	if view.Timezone == "" {
		return s.Kept(view.Period, now)
	}
	zone, err := LoadZone(view.Timezone)
	if err != nil {
		return nil, err
	}
	name := cmp.Or(view.Period, string(s.Rules.Periods[0]))
	return s.Kept(s.Calendar.Localize(name, now, zone), now)
}
