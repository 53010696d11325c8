package rules

import (
	"time"

	"github.com/laurelrank/laurel/internal/value/calendar"
	"github.com/laurelrank/laurel/laureltype"
)

// CloseDelay is how long after its end a period closes, if the board's periods close at all.
func (s *Set) CloseDelay() (delay time.Duration, closes bool) {
	if s.Rules.CloseAfter == nil {
		return 0, s.Rules.Leagues != nil
	}
	return time.Duration(*s.Rules.CloseAfter), true
}

// IsClosed reports whether a period takes no more scores. It goes by the clock, so that nothing has to run at the
// moment of closing, and by [Progress], so that no later change of the rules or the clock opens a period again.
func (s *Set) IsClosed(p *Period, now time.Time) bool {
	if p.Kind == calendar.All || p.Kind == calendar.Window {
		return false
	}
	delay, closes := s.CloseDelay()
	return closes && !p.End.After(now.Add(-delay)) || s.Progress.Closed.Has(p.Period)
}

// ClosedBy returns the closed periods once [Progress] has caught up with the clock.
func (s *Set) ClosedBy(now time.Time) PeriodSet {
	closed := s.Progress.Closed
	delay, closes := s.CloseDelay()
	if !closes {
		return closed
	}
	latestEnd := now.Add(-delay)
	for _, kind := range s.Kinds {
		if kind == calendar.All || kind == calendar.Season {
			continue
		}
		if last, ok := s.Calendar.Back(kind, latestEnd, 1); ok {
			closed = closed.With(last)
		}
	}
	for _, season := range s.Rules.Seasons {
		if !season.EndsAt.After(latestEnd) {
			closed = closed.With(seasonPeriod(season))
		}
	}
	return closed
}

// IsExpired reports whether a period is past what the board keeps.
func (s *Set) IsExpired(p *Period, now time.Time) bool {
	if p.Kind == calendar.All {
		return false
	}
	if p.Frame != nil {
		return !p.Frame.IsLive()
	}
	keep, limited := s.Rules.Keep[laureltype.PeriodKind(p.Kind.String())]
	if limited && !p.End.After(now) {
		oldest, ok := s.Calendar.Back(p.Kind, now, keep)
		if ok && !p.End.After(oldest.Start) {
			return true
		}
	}
	return s.Progress.Deleted.Has(p.Period)
}

// NextDeadline is the first moment after now at which a period closes, expires or gets its finals, or a window needs
// work, or latest if that is sooner.
func (s *Set) NextDeadline(now, latest time.Time) time.Time {
	var delays []time.Duration
	if s.Rules.Keep != nil {
		delays = append(delays, 0)
	}
	if delay, closes := s.CloseDelay(); closes {
		delays = append(delays, delay)
	}
	if delay, isSet := s.finalsDelay(); isSet {
		delays = append(delays, delay)
	}

	next := latest
	consider := func(due time.Time) {
		if due.After(now) && due.Before(next) {
			next = due
		}
	}
	for _, due := range s.windowDeadlines(now) {
		consider(due)
	}
	for _, delay := range delays {
		for _, kind := range s.Kinds {
			if p, ok := s.Calendar.At(kind, now.Add(-delay), nil); ok {
				consider(p.End.Add(delay))
			}
		}
		for _, season := range s.Rules.Seasons {
			consider(season.StartsAt.Add(delay))
			consider(season.EndsAt.Add(delay))
		}
	}
	return next
}
