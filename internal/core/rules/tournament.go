package rules

import (
	"cmp"
	"time"

	"github.com/laurelrank/laurel/internal/value/calendar"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/laureltype"
)

const (
	maxAttempts = 1_000_000
	maxEntrants = 1<<31 - 1

	// maxPeriodsAhead bounds the rows that a player can make by joining periods to come.
	maxPeriodsAhead = 100
)

var tournament = feature{
	used:         func(r *laureltype.Rules) bool { return r.Tournament != nil },
	fillDefaults: func(r *laureltype.Rules) { r.Tournament = clonePointer(r.Tournament) },
	check: func(r *laureltype.Rules) error {
		return cmp.Or(
			checkOptional("tournament.attempts", r.Tournament.Attempts, maxAttempts),
			checkOptional("tournament.limit", r.Tournament.Limit, maxEntrants))
	},
	conflicts: func(r *laureltype.Rules) []conflict {
		return []conflict{
			{len(r.Periods) != 1, "tournament", `tournament needs exactly one kind in periods; use one such as ["week"] or ["season"]`},
			{r.Tournament.Limit != 0 && r.Shards > 1, "tournament.limit", "tournament.limit cannot go with shards; leave one out"},
		}
	},
}

// entrantLimit is the part of a tournament that makes newcomers share a row.
var entrantLimit = feature{
	used:       func(r *laureltype.Rules) bool { return r.Tournament != nil && r.Tournament.Limit != 0 },
	sharesRows: true,
}

func checkOptional(field string, value, most int) error {
	if value == 0 {
		return nil
	}
	return input.Range(field, value, 1, most)
}

// HasTournament reports whether the board keeps entrants.
func (s *Set) HasTournament() bool { return s.Rules.Tournament != nil }

// EntrantsPeriod finds the period that a call about entrants means. Between seasons, the empty name is the next one.
func (s *Set) EntrantsPeriod(name string, now time.Time) (*Period, error) {
	if !s.HasTournament() {
		return nil, fault.Invalid("", "the board has no entrants; add the rule tournament to it")
	}
	if name == "" && s.Kinds[0] == calendar.Season {
		if coming, found := s.Calendar.Next(calendar.Season, now); found {
			return s.Period(coming), nil
		}
	}
	return s.Kept(name, now)
}

// CheckJoining checks a request to join, and returns the period that it is for.
func (s *Set) CheckJoining(j laureltype.Joining, now time.Time) (*Period, error) {
	p, err := s.EntrantsPeriod(j.Period, now)
	if err != nil {
		return nil, err
	}
	hasEnded := p.Kind != calendar.All && !p.End.After(now)
	switch {
	case hasEnded || s.IsClosed(p, now):
		return nil, fault.In("period", laureltype.ErrNoOpenPeriod, "period %s has ended; join the running one, or a later one", fault.Quote(p.ID))
	case j.ByPlayer && s.isFarAhead(p, now):
		return nil, fault.Invalid("period", "period %s is more than %d periods ahead; join it nearer the time", fault.Quote(p.ID), maxPeriodsAhead)
	case j.ExtraAttempts == nil:
		return p, nil
	}
	return p, input.Range("extra_attempts", *j.ExtraAttempts, 0, maxAttempts)
}

func (s *Set) isFarAhead(p *Period, now time.Time) bool {
	earlier, found := s.Calendar.Back(p.Kind, p.Start, maxPeriodsAhead)
	return found && earlier.Start.After(now)
}
