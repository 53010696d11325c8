package rules_test

import (
	"testing"
	"time"

	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/laureltype"
)

func TestAPeriodClosesItsDelayAfterItEnds(t *testing.T) {
	set := create(t, `"periods": ["day", "all"], "close_after": "1h"`)
	today, closing := period(t, set, "day"), instant("2026-03-28T01:00:00Z")
	equal(t, set.IsClosed(today, closing.Add(-time.Microsecond)), false)
	equal(t, set.IsClosed(today, closing), true)
	equal(t, set.ClosedBy(closing.Add(-time.Microsecond)).Has(today.Period), false)
	equal(t, set.ClosedBy(closing).Has(today.Period), true)
	equal(t, set.IsClosed(period(t, set, "all"), closing), false)
	equal(t, create(t, `"periods": ["day"]`).IsClosed(today, closing), false)
}

func TestNeitherNewRulesNorTheClockOpenAPeriodAgain(t *testing.T) {
	set := change(t, create(t, `"periods": ["day"], "close_after": "1h"`), `"periods": ["day"]`, friday)
	equal(t, set.IsClosed(period(t, set, "day-1"), friday.Add(-day)), true)
	equal(t, set.IsClosed(period(t, set, "day"), friday.Add(7*day)), false)
}

func TestKeepCountsThePeriodsBeforeTheRunningOne(t *testing.T) {
	set := create(t, `"periods": ["day", "week"], "keep": {"day": 2}`)
	succeed(t, errOf(set.Kept("day-2", friday)))
	succeed(t, errOf(set.Kept("week-50", friday)))
	refused(t, errOf(set.Kept("day-3", friday)), laureltype.ErrPeriodNotFound, "period")

	set = withProgress(t, set, rules.Progress{Deleted: rules.PeriodSet{}.With(period(t, set, "day-2").Period)})
	refused(t, errOf(set.Kept("day-2", friday)), laureltype.ErrPeriodNotFound, "period")
}

func TestTheNextDeadlineIsTheFirstMomentWithWorkToDo(t *testing.T) {
	const latest = "2027-01-01T00:00:00Z"
	for given, want := range map[string]string{
		`"periods": ["day"]`:                                                      latest,
		`"periods": ["day"], "keep": {"day": 1}`:                                  "2026-03-28T00:00:00Z",
		`"periods": ["day"], "close_after": "1h"`:                                 "2026-03-28T01:00:00Z",
		`"periods": ["day"], "close_after": "11h"`:                                "2026-03-27T11:00:00Z",
		`"periods": ["day", "last:3d"]`:                                           "2026-03-27T21:00:00Z",
		`"periods": ["season"], "close_after": "1h", "seasons": [` + spring + `]`: "2026-04-01T01:00:00Z",
	} {
		equal(t, create(t, given).NextDeadline(friday, instant(latest)).UTC(), instant(want))
	}
}

func TestASetOfPeriodsHoldsEarlierDaysButNotEarlierSeasons(t *testing.T) {
	set := create(t, `"periods": ["day", "week", "season"], "seasons": [`+spring+`,`+summer+`]`)
	first := rules.PeriodSet{}.With(period(t, set, "day-3").Period)
	grown := first.With(period(t, set, "day-1").Period).With(period(t, set, "day-9").Period).With(period(t, set, "season:summer").Period)
	for name, want := range map[string]bool{"day": false, "day-1": true, "day-2": true, "week-1": false, "season:summer": true, "season:spring": false} {
		equal(t, grown.Has(period(t, set, name).Period), want)
	}
	equal(t, first.Has(period(t, set, "day-1").Period), false)
	equal(t, first.Equal(grown), false)
}

func TestMovesAreFollowedFromTheFirstWholeInterval(t *testing.T) {
	isFollowed := func(set *rules.Set, at time.Time) bool {
		_, followed := set.Interval(at)
		return followed
	}
	set := create(t, `"movement": "day"`)
	equal(t, isFollowed(set, friday), false)
	equal(t, isFollowed(set, friday.Add(day)), true)

	later := friday.Add(5 * day)
	equal(t, isFollowed(change(t, set, `"movement": "day", "title": "New"`, later), later), true)
	equal(t, isFollowed(change(t, set, `"movement": "hour"`, later), later), false)
}
