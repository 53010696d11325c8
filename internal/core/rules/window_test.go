package rules_test

import (
	"strings"
	"testing"

	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

// threeDays returns a board with the window last:3d, whose frames that end on some days are live and ready.
func threeDays(t *testing.T, lastDays ...string) *rules.Set {
	t.Helper()
	frames := lists.Map(lastDays, func(last string) rules.FrameState {
		return rules.FrameState{Window: "last:3d", Last: last, Tag: "tag", Ready: true}
	})
	return withProgress(t, create(t, `"periods": ["day", "last:3d"]`), rules.Progress{Frames: frames})
}

func TestAWindowIsMadeOfTodayAndTheDaysBefore(t *testing.T) {
	set := threeDays(t, "2026-03-27")
	window := period(t, set, "last:3d")
	equal(t, idsOf(window.Frame.Parts), "2026-03-25 2026-03-26 2026-03-27")
	for name, want := range map[string]bool{"2026-03-24": false, "2026-03-25": true, "2026-03-27": true, "2026-03-28": false} {
		equal(t, window.Frame.Holds(period(t, set, name)), want)
	}
	equal(t, set.IsHeldByWindow(period(t, set, "2026-03-24")), false)
	equal(t, set.IsHeldByWindow(period(t, set, "2026-03-25")), true)
}

func TestAWindowCannotBeReadUntilItIsBuilt(t *testing.T) {
	set := threeDays(t, "2026-03-27")
	succeed(t, errOf(set.Kept("last:3d", friday)))
	refused(t, errOf(set.Kept("last:3d", friday.Add(day))), laureltype.ErrUnavailable, "")
	equal(t, set.FrameToBuild(friday), nil)
	equal(t, set.FrameToBuild(friday.Add(day)).Frame.Last, "2026-03-28")
}

func TestAFrameIsLiveFromThreeHoursBeforeItsDayToAMinuteAfter(t *testing.T) {
	today, both := threeDays(t, "2026-03-27"), threeDays(t, "2026-03-27", "2026-03-28")
	due := func(set *rules.Set, now string) string {
		return strings.Join(lists.Map(set.FramesDue(instant(now)), func(f rules.FrameState) string { return f.Last }), " ")
	}
	equal(t, due(today, "2026-03-27T20:59:59Z"), "2026-03-27")
	equal(t, due(today, "2026-03-27T21:00:00Z"), "2026-03-27 2026-03-28")
	equal(t, due(both, "2026-03-27T20:59:30Z"), "2026-03-27 2026-03-28") // another server's clock is ahead
	equal(t, due(both, "2026-03-28T00:00:59Z"), "2026-03-27 2026-03-28")
	equal(t, due(both, "2026-03-28T00:01:00Z"), "2026-03-28")
	equal(t, due(today, "2026-03-28T12:00:00Z"), "2026-03-27 2026-03-28") // the next is built from it
}

func TestOnlyTheRunningFrameIsShown(t *testing.T) {
	set := threeDays(t, "2026-03-28", "2026-03-27")
	running, next := set.Frames[0], set.Frames[1]
	equal(t, set.IsShown(running, friday), true)
	equal(t, set.IsShown(next, friday), false)
	equal(t, set.IsShown(period(t, threeDays(t), "last:3d"), friday), false) // its day has come, but it is not live
	equal(t, next.Frame.Previous == running, true)
}

func TestTheTablesOfARetiredFrameAreKnownAsExpired(t *testing.T) {
	before, after := threeDays(t, "2026-03-27"), threeDays(t, "2026-03-28")
	for set, isExpired := range map[*rules.Set]bool{before: false, after: true} {
		stored, err := set.Stored(before.Frames[0].Tables)
		succeed(t, err)
		equal(t, stored.Whole, before.Frames[0].Whole)
		equal(t, set.IsExpired(stored, friday), isExpired)
		equal(t, set.WindowsAreDue(friday), isExpired)
	}
}
