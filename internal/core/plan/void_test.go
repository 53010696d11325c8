package plan_test

import (
	"testing"
	"time"

	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/laureltype"
)

const logged = `"log": "168h"`

func TestAVoidLeavesWhatTheOtherScoresAloneWouldHave(t *testing.T) {
	for operator, want := range map[string][2]string{
		"best": {"ana 9", "ana 3"}, "latest": {"ana 3", "ana 3"}, "first": {"ana 9", "ana 3"}, "sum": {"ana 12", "ana 3"},
	} {
		b := newBoard(t, logged+`, "operator": "`+operator+`"`)
		b.submit("ana 5", `"id": "a"`)
		b.submit("ana 9", `"id": "b"`)
		b.submit("ana 3", `"id": "c"`)
		equal(t, b.void("ana", "a"), 1)
		b.shows("", want[0])
		equal(t, b.void("ana", "a", "b"), 1)
		b.shows("", want[1])
		b.void("ana", "c")
		b.shows("", "")
	}
}

func TestAVoidBringsBackNothingThatWasRemoved(t *testing.T) {
	b := newBoard(t, logged+`, "operator": "sum"`)
	b.submit("ana 1, bo 1")
	b.submit("ana 10, bo 10", `"id": "x"`)
	b.remove("ana", plan.Removal{})
	b.remove("bo", plan.Removal{})
	b.submit("ana 100")
	b.void("ana", "x")
	b.void("bo", "x")
	b.shows("", "ana 100")
}

func TestACorrectionNeedsAnEntryAndOutlastsAVoid(t *testing.T) {
	b := newBoard(t, logged+`, "operator": "sum"`)
	refused(t, b.tryCorrect("", "ana 7"), laureltype.ErrEntryNotFound)
	b.submit("ana 50", `"id": "x"`)
	b.correct("", "ana 7", `"data": {"v":1}`)
	b.submit("ana 1")
	b.void("ana", "x")
	b.shows("", "ana 8")
	equal(t, b.entry("", "ana").Data, `{"v":1}`)
}

func TestAScoreForExistingEntriesGoesWithTheOneThatMadeTheEntry(t *testing.T) {
	b := newBoard(t, logged)
	b.submit("ana 1", `"id": "x"`)
	b.submit("ana 5", `"only_existing": true`)
	b.void("ana", "x")
	b.shows("", "")
}

func TestADuplicateIsGivenTheItemOfItsFirstTry(t *testing.T) {
	b := newBoard(t, logged)
	other, first := b.submit("ana 1"), b.submit("ana 2", `"id": "x"`)
	equal(t, first.serial, other.serial+1) // the clock has not moved
	b.advance(time.Hour)
	equal(t, b.submit("ana 2", `"id": "x"`).serial, first.serial)
}

func TestPruningTakesTheOldestItems(t *testing.T) {
	b := newBoard(t, logged+`, "operator": "sum"`)
	b.submit("ana 1", `"id": "old"`)
	kept := b.submit("ana 10", `"id": "new"`)
	succeed(t, errOf(run(b, func(w *plan.Writer) (bool, error) { return w.PruneLog("ana", kept.serial), nil })))
	equal(t, b.void("ana", "old", "new"), 1)
	b.shows("", "ana 1")
}

func TestAVoidReadsALogThatEndsExactlyWithAPage(t *testing.T) {
	b := newBoard(t, logged+`, "operator": "sum"`)
	b.submit("ana 1000", `"id": "x"`)
	for range 127 {
		b.submit("ana 1")
	}
	equal(t, b.void("ana", "x"), 1)
	b.shows("", "ana 127")
}
