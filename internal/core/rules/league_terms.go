package rules

import (
	"iter"
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/value/calendar"
	"github.com/laurelrank/laurel/laureltype"
)

// A period is judged by the leagues rule as it stood when the period ended: its terms. So a change of the rule alters
// neither an outcome that has yet to be written down, nor what past idleness has cost.

// PastTerms are the terms of the periods that ended by an instant, but after the instant of the previous PastTerms.
type PastTerms struct {
	Until time.Time `json:"until"`
	laureltype.Leagues
}

// maxPastTerms bounds a board's definition. Periods before the oldest terms that are kept are judged by those.
const maxPastTerms = 64

// pastTermsWith adds to the past terms those that s replaces now, if they differ and any period has ended under them.
func (s *Set) pastTermsWith(was *laureltype.Leagues, now time.Time) []PastTerms {
	is, past, until := s.Rules.Leagues, s.Progress.PastTerms, s.closedUntil(now)
	isSame := was.Size == is.Size && was.Idle == is.Idle && slices.Equal(was.Divisions, is.Divisions)
	if isSame || len(past) > 0 && s.countEnded(past[len(past)-1].Until, until, 1) == 0 {
		return past
	}
	past = append(slices.Clip(past), PastTerms{until.UTC(), *was})
	return past[max(0, len(past)-maxPastTerms):]
}

func (s *Set) termsOf(p *Period) *laureltype.Leagues {
	for i := range s.Progress.PastTerms {
		if past := &s.Progress.PastTerms[i]; !p.End.After(past.Until) {
			return &past.Leagues
		}
	}
	return s.Rules.Leagues
}

// Zone returns the zone, if any, of an entry in one of a division's groups in a period. On a dense board, rank must be
// its competition rank.
func (s *Set) Zone(p *Period, division, rank int, score int64) laureltype.Zone {
	terms := s.termsOf(p)
	hasScored := score > 0 || s.Rules.Order == laureltype.OrderAsc
	switch {
	case rank == 0: // the entry is not listed
		return ""
	case division >= len(terms.Divisions): // a season has been ended as of a time before the division was added
		return ""
	case rank <= terms.Divisions[division].Promote && hasScored:
		return laureltype.ZonePromote
	case terms.Divisions[division].Demote > 0 && rank > terms.Size-terms.Divisions[division].Demote:
		return laureltype.ZoneDemote
	}
	return ""
}

// IdleCost returns how many divisions, up to most, a member has lost by now who has had no seat since a period.
func (s *Set) IdleCost(since *Period, now time.Time, most int) (cost int) {
	current := PastTerms{s.closedUntil(now), *s.Rules.Leagues}
	from := since.End
	for _, terms := range append(slices.Clip(s.Progress.PastTerms), current) {
		if !terms.Until.After(from) {
			continue
		}
		if terms.Idle == laureltype.IdleDemote {
			cost += s.countEnded(from, terms.Until, most-cost)
		}
		from = terms.Until
	}
	return cost
}

// closedUntil is now, or later if a server whose clock is ahead has already closed a period that ends later.
func (s *Set) closedUntil(now time.Time) time.Time {
	for p := range s.periodsEndingAfter(now) {
		if !s.Progress.Closed.Has(p) {
			break
		}
		now = p.End
	}
	return now
}

// countEnded counts, up to most, the periods that end after one instant and by another.
func (s *Set) countEnded(after, by time.Time, most int) (count int) {
	for p := range s.periodsEndingAfter(after) {
		if count == most || p.End.After(by) {
			break
		}
		count++
	}
	return count
}

// periodsEndingAfter yields periods of the board's one kind, oldest first.
func (s *Set) periodsEndingAfter(t time.Time) iter.Seq[calendar.Period] {
	return func(yield func(calendar.Period) bool) {
		for {
			p, found := s.Calendar.Next(s.Kinds[0], t)
			if !found || !yield(p) {
				return
			}
			t = p.End
		}
	}
}
