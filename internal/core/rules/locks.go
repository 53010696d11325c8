package rules

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/laureltype"
)

// Change compiles the rules that are to follow these. It refuses a change that would alter the meaning of what is
// stored, and what the old rules have closed by now stays closed.
func (s *Set) Change(next laureltype.Rules, now time.Time) (*Set, error) {
	next = WithDefaults(next)
	progress, err := s.checkChange(&next, now)
	if err := cmp.Or(err, checkRebuildLocks(&s.Rules, &next)); err != nil {
		return nil, err
	}
	return compileChange(&s.Rules, next, progress, now)
}

// checkChange refuses what not even a rebuild may change, and returns the progress up to now. The locks come before the
// conflicts, since someone who changes a locked rule needs to hear that.
func (s *Set) checkChange(next *laureltype.Rules, now time.Time) (Progress, error) {
	progress := s.Progress
	progress.Closed = s.ClosedBy(now)
	if err := checkFields(next); err != nil {
		return progress, err
	}
	return progress, checkLocks(&s.Rules, next, progress.Closed, now)
}

// Create compiles the rules of a new board.
func Create(first laureltype.Rules, now time.Time) (*Set, error) {
	first = WithDefaults(first)
	if err := checkFields(&first); err != nil {
		return nil, err
	}
	return compileChange(&laureltype.Rules{}, first, Progress{}, now)
}

func compileChange(old *laureltype.Rules, next laureltype.Rules, progress Progress, now time.Time) (*Set, error) {
	if err := checkTogether(&next); err != nil {
		return nil, err
	}
	for _, feature := range features {
		if feature.noteChange != nil {
			feature.noteChange(old, &next, &progress, now)
		}
	}
	return Compile(next, progress)
}

func checkLocks(old, next *laureltype.Rules, closed PeriodSet, now time.Time) error {
	var problems []error
	if old.Operator == laureltype.OperatorDecay || next.Operator == laureltype.OperatorDecay {
		problems = append(problems, locked("operator", old.Operator, next.Operator), locked("half_life", old.HalfLife, next.HalfLife))
	}
	for _, feature := range features {
		if feature.checkLocks != nil {
			problems = append(problems, feature.checkLocks(old, next))
		}
		if feature.checkTiming != nil {
			problems = append(problems, feature.checkTiming(old, next, now))
		}
	}
	problems = append(problems, grown("segments", old.Segments, next.Segments), grown("periods", old.Periods, next.Periods))
	if !slices.Equal(old.Tiebreaks, next.Tiebreaks) {
		problems = append(problems, errLocked("tiebreaks", "tiebreaks are locked; send them as they are, or make a new board"))
	}
	return cmp.Or(append(problems, checkSeasonLocks(old.Seasons, next.Seasons, closed))...)
}

func checkSeasonLocks(old, next []laureltype.Season, closed PeriodSet) error {
	for _, was := range old {
		i := slices.IndexFunc(next, func(s laureltype.Season) bool { return s.Name == was.Name })
		if i < 0 {
			return errLocked("seasons", "seasons only grows, and %s is missing; keep it in the list", fault.Quote(was.Name))
		}
		moved := !next[i].StartsAt.Equal(was.StartsAt) || !next[i].EndsAt.Equal(was.EndsAt)
		if moved && closed.Has(seasonPeriod(was)) {
			return errLocked("seasons", "season %s is closed, so its dates are locked; add a new season", fault.Quote(was.Name))
		}
	}
	return nil
}

func locked[T comparable](field string, was, is T) error {
	if was != is {
		return errLocked(field, "%s is locked at %v and cannot become %v; send it as it is, or make a new board", field, orNone(was), orNone(is))
	}
	return nil
}

func orNone(value any) string { return cmp.Or(fmt.Sprint(value), "none") }

func grown[T ~string](field string, was, is []T) error {
	for _, item := range was {
		if !slices.Contains(is, item) {
			return errLocked(field, "%s only grows, and %q is missing; keep it in the list", field, item)
		}
	}
	return nil
}

func errLocked(field, format string, args ...any) error {
	return fault.In(field, laureltype.ErrRuleLocked, format, args...)
}
