package plan_test

import (
	"strings"
	"testing"
	"time"

	"github.com/laurelrank/laurel/laureltype"
)

const lastThreeDays = `"periods": ["day", "last:3d"]`

func threeDaysOfScores(t *testing.T, operator string) *board {
	t.Helper()
	b := newBoard(t, lastThreeDays+`, "operator": "`+operator+`"`)
	b.turnWindows(true)
	b.submit("ana 1000", b.ago(3*day))
	b.submit("ana 100, old 50", b.ago(2*day))
	b.submit("ana 10", b.ago(day))
	b.submit("ana 1")
	return b
}

func TestAWindowCombinesItsDaysAndMovesOn(t *testing.T) {
	for operator, want := range map[string][3]string{
		"sum": {"ana 111, old 50", "ana 11", "ana 3"}, "best": {"ana 100, old 50", "ana 10", "ana 2"},
	} {
		b := threeDaysOfScores(t, operator)
		b.shows("last:3d", want[0])
		b.advance(day)
		b.turnWindows(true, "ana", "old")
		b.shows("last:3d", want[1])
		b.correct("day-2", "ana 2")
		b.shows("last:3d", want[2])
	}
}

func TestAScoreDuringABuildIsAnsweredInFullAndCountedOnce(t *testing.T) {
	for elapsed, want := range map[time.Duration]string{day: "2026-03-28 ->5, last:3d 11>16", 2 * day: "2026-03-29 ->5, last:3d 1>6"} {
		b := threeDaysOfScores(t, "sum")
		b.advance(elapsed)
		b.turnWindows(false)
		equal(t, b.submit("ana 5").results, want)
		b.turnWindows(true, "ana", "old")
		b.shows("last:3d", "ana "+want[strings.LastIndex(want, ">")+1:])
	}
}

func TestAWindowOfFloatsDoesNotDrift(t *testing.T) {
	b := newBoard(t, lastThreeDays+`, "operator": "sum", "type": "float"`)
	b.turnWindows(true)
	b.submit("ana 1e20", b.ago(2*day))
	b.submit("ana 0.1")
	b.advance(day)
	b.turnWindows(true, "ana")
	b.shows("last:3d", "ana 0.1")
}

func TestAScoreThatWouldOverflowTheRunningWindowIsRefused(t *testing.T) {
	b := newBoard(t, lastThreeDays+`, "operator": "sum"`)
	b.turnWindows(true)
	b.submit("ana 9223372036854775807", b.ago(day))
	refused(t, errOf(b.trySubmit("ana 1")), laureltype.ErrOutOfRange)
}
