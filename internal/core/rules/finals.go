package rules

import (
	"time"

	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/laureltype"
)

var finalsAfter = feature{
	used:         func(r *laureltype.Rules) bool { return r.FinalsAfter != nil },
	fillDefaults: func(r *laureltype.Rules) { r.FinalsAfter = clonePointer(r.FinalsAfter) },
	check: func(r *laureltype.Rules) error {
		if *r.FinalsAfter < 0 {
			return fault.Invalid("finals_after", "finals_after is %s; use 0s or more", *r.FinalsAfter)
		}
		return nil
	},
	conflicts: func(r *laureltype.Rules) []conflict {
		neverCloses := r.CloseAfter == nil && r.Leagues == nil
		return []conflict{{neverCloses, "finals_after", "finals_after needs close_after or leagues, since without them no period closes"}}
	},
}

// finalsDelay is how long after its end a period's finals are made, if they are made unasked.
func (s *Set) finalsDelay() (delay time.Duration, isSet bool) {
	if s.Rules.FinalsAfter == nil {
		return 0, false
	}
	const longest = 100 * 365 * 24 * time.Hour // keeps the sum from overflowing
	closeDelay, _ := s.CloseDelay()
	return min(closeDelay, longest) + min(time.Duration(*s.Rules.FinalsAfter), longest), true
}

// AreFinalsDue reports whether finals_after has passed for a period that is closed for good, and still kept.
func (s *Set) AreFinalsDue(p *Period, now time.Time) bool {
	delay, isSet := s.finalsDelay()
	return isSet && s.Progress.Closed.Has(p.Period) && !p.End.After(now.Add(-delay)) && !s.IsExpired(p, now)
}

// Finalizing is the [Work] of making the finals of the period that [Progress] names.
type Finalizing struct{}

func (Finalizing) String() string { return "a period's finals are being made" }

// AwaitFinals holds back, with a [WaitError], work that would disturb finals while they are being made.
func (s *Set) AwaitFinals() error {
	if s.Progress.Finalizing == "" {
		return nil
	}
	return WaitFor(Finalizing{})
}
