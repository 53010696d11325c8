package rules

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/value/calendar"
	"github.com/laurelrank/laurel/laureltype"
)

// wayOut ends the refusal of a change that a rebuild can make.
const wayOut = "send it as it is, or rebuild the board with PATCH ?rebuild=true (laurel board set --rebuild; Rebuild in Go)"

// checkRebuildLocks refuses a change of the locked rules that only a rebuild may make.
func checkRebuildLocks(old, next *laureltype.Rules) error {
	var teams error
	if !maps.Equal(old.Teams, next.Teams) {
		teams = errLocked("teams", "the rule teams is locked; %s", wayOut)
	}
	return cmp.Or(
		untilRebuild("order", old.Order, next.Order),
		untilRebuild("operator", old.Operator, next.Operator),
		untilRebuild("type", old.Type, next.Type),
		untilRebuild("decimals", old.Decimals, next.Decimals),
		untilRebuild("ties", old.Ties, next.Ties),
		untilRebuild("ranks", old.Ranks, next.Ranks),
		untilRebuild("timezone", old.Timezone, next.Timezone),
		untilRebuild("day_start", old.DayStart, next.DayStart),
		untilRebuild("week_start", old.WeekStart, next.WeekStart),
		untilRebuild("shards", old.Shards, next.Shards),
		teams,
	)
}

func untilRebuild[T comparable](field string, was, is T) error {
	if was != is {
		return errLocked(field, "%s is locked at %v and cannot become %v; %s", field, orNone(was), orNone(is), wayOut)
	}
	return nil
}

// NeedsRebuild reports whether rules differ from these in one that only a rebuild may change.
func (s *Set) NeedsRebuild(next laureltype.Rules) bool {
	next = WithDefaults(next)
	return checkRebuildLocks(&s.Rules, &next) != nil
}

// Rebuild is [Set.Change] for a board whose rows are to be stored anew. The result has no frames of windows.
func (s *Set) Rebuild(next laureltype.Rules, now time.Time) (*Set, error) {
	next = WithDefaults(next)
	if next.Type != laureltype.TypeDecimal && next.Decimals == s.Rules.Decimals {
		next.Decimals = 0 // they went with the old type
	}
	progress, err := s.checkChange(&next, now)
	if err != nil {
		return nil, err
	}
	progress = s.progressUnder(calendarOf(&next), progress)
	progress.Frames = nil
	if next.Movement != "" && !KeepsMoves(&s.Rules, &next) {
		progress.MovementSince = now.UTC()
	}
	return compileChange(&s.Rules, next, progress, now)
}

// KeepsLog reports whether a rebuild leaves the log's items fit to be replayed.
func KeepsLog(old, next *laureltype.Rules) bool {
	return old.Log != 0 && next.Log != 0 && old.Operator == next.Operator && sameOrder(old, next)
}

// KeepsMoves reports whether a rebuild leaves the moves of the running interval as true as they were.
func KeepsMoves(old, next *laureltype.Rules) bool {
	return next.Movement != "" && next.Movement == old.Movement && sameOrder(old, next) && SameCalendar(old, next)
}

// sameOrder reports whether an entry is stored as the same bytes under two boards' rules, and ranked alike.
func sameOrder(a, b *laureltype.Rules) bool {
	return scoreColumn(a) == scoreColumn(b) && a.Ties == b.Ties
}

// SameCalendar reports whether two boards' days and weeks begin at the same times.
func SameCalendar(a, b *laureltype.Rules) bool {
	return a.Timezone == b.Timezone && a.DayStart == b.DayStart && a.WeekStart == b.WeekStart
}

// progressUnder restates the progress for another calendar. It names periods by when they end, and must go on naming
// those with the same ids.
func (s *Set) progressUnder(other *calendar.Calendar, progress Progress) Progress {
	for _, set := range []*PeriodSet{&progress.Closed, &progress.Announced, &progress.Deleted} {
		set.Through = maps.Clone(set.Through)
		for name, end := range set.Through {
			kind, _ := calendar.ParseKind(name)
			set.Through[name] = s.endUnder(other, kind, end)
		}
	}
	progress.PastTerms = slices.Clone(progress.PastTerms)
	for i := range progress.PastTerms {
		terms := &progress.PastTerms[i]
		terms.Until = s.endUnder(other, s.Kinds[0], terms.Until)
	}
	return progress
}

// endUnder returns when, by another calendar, the last period ends that has ended by an instant in this one.
func (s *Set) endUnder(other *calendar.Calendar, kind calendar.Kind, t time.Time) time.Time {
	last, found := s.Calendar.Back(kind, t, 1)
	if !found || kind == calendar.Season { // whose dates are instants
		return t
	}
	same, _ := other.Resolve(last.ID, t) // every calendar has the same ids
	return same.End
}
