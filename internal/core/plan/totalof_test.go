package plan_test

import (
	"testing"
	"time"

	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/laureltype"
)

const totalOfLevels = `"segments": ["level"], "total_of": "level"`

func TestTheWholeBoardAddsUpTheBestOfEachPart(t *testing.T) {
	b := newBoard(t, totalOfLevels)
	b.submit("ana 10", in("level:1"), b.ago(time.Hour))
	equal(t, b.submit("ana 1, ana 3", in("level:2")).results, "all 11>13, all level:2 1>3")
	equal(t, b.entry("", "ana").At, b.now.UnixMicro())

	b.remove("ana", plan.Removal{Segment: "level:2"})
	b.shows("", "ana 10")
	equal(t, b.entry("", "ana").At, b.now.Add(-time.Hour).UnixMicro())
	b.remove("ana", plan.Removal{Segment: "level:1"})
	b.shows("", "")
}

func TestAPartThatWouldOverflowTheTotalIsRefused(t *testing.T) {
	b := newBoard(t, totalOfLevels)
	b.submit("ana 9223372036854775807", in("level:1"))
	refused(t, errOf(b.trySubmit("ana 1", in("level:2"))), laureltype.ErrOutOfRange)
}

func TestATotalThatIsPastItsLimitMayStillBeLowered(t *testing.T) {
	b := newBoard(t, totalOfLevels)
	b.submit("ana -10", in("level:1"))
	b.submit("ana 9223372036854775807", in("level:2"))
	b.submit("ana 5", in("level:3"))
	b.remove("ana", plan.Removal{Segment: "level:1"})
	b.correct("all level:3", "ana 4")
	b.shows("", "ana 9223372036854775807")
	b.correct("all level:2", "ana 1")
	b.shows("", "ana 5")
}

func TestClearingAPartTakesItOutOfTheTotal(t *testing.T) {
	equal(t, newBoard(t, `"capacity": 1`).ClearsByEntry(""), false)
	b := newBoard(t, totalOfLevels)
	equal(t, b.ClearsByEntry(""), false)
	equal(t, b.ClearsByEntry("level:1"), true)
	b.submit("ana 10", in("level:1"))
	b.submit("ana 1", in("level:2"))
	b.do(func(w *plan.Writer) error {
		return w.Clear(plan.Removal{Segment: "level:1"}, b.ranking("all level:1"), "ana")
	})
	b.shows("", "ana 1")
}

func TestOnlyAPartMayBeCorrected(t *testing.T) {
	b := newBoard(t, totalOfLevels)
	succeed(t, b.CheckSource(b.ranking("all level:1")))
	refused(t, b.CheckSource(b.ranking("all")), laureltype.ErrInvalid)
}

func TestWhereLowerIsBetterMorePartsRankFirst(t *testing.T) {
	b := newBoard(t, totalOfLevels+`, "order": "asc"`)
	b.submit("ana 30, bo 20", in("level:1"))
	b.submit("ana 30", in("level:2"))
	b.shows("", "ana 60, bo 20")
	b.submit("bo 35", in("level:2"))
	b.shows("", "bo 55, ana 60")
	b.remove("bo", plan.Removal{Segment: "level:1"})
	b.shows("", "ana 60, bo 35")
	equal(t, []int64{b.entry("", "ana").Extra, b.entry("", "bo").Extra}, []int64{2, 1})
}
