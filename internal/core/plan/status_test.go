package plan_test

import (
	"testing"
	"time"

	"github.com/laurelrank/laurel/internal/core/plan"
)

func TestABannedMemberKeepsScoringUnseen(t *testing.T) {
	b := newBoard(t, `"operator": "sum"`)
	b.submit("ana 5, bo 3")
	b.setBan("ana", true)
	b.submit("ana 1")
	b.shows("", "bo 3")
	b.setBan("ana", false)
	b.shows("", "ana 6, bo 3")
}

func TestLiftingTheBoardsBanLeavesAGlobalOne(t *testing.T) {
	b := newBoard(t, ``)
	b.submit("ana 5")
	b.do(func(w *plan.Writer) error {
		w.SetGlobalBan("ana", true)
		return nil
	})
	b.setBan("ana", true)
	b.setBan("ana", false)
	b.shows("", "")
}

func TestARemovalTakesWhatItsScopeCovers(t *testing.T) {
	b := newBoard(t, `"periods": ["day", "all"], "segments": ["city"]`)
	b.submit("ana 5, bo 3", in("city:oslo"))
	equal(t, b.remove("ana", plan.Removal{Period: b.ranking("day").Period.Tables, Segment: "city:oslo"}), 1)
	b.shows("day city:oslo", "bo 3")
	equal(t, b.remove("ana", plan.Removal{}), 3)
	b.shows("all", "bo 3")
}

func TestChangesWaitForTheirMembersRemoval(t *testing.T) {
	b := newBoard(t, ``)
	b.submit("ana 5")
	begin := func(call string) error {
		return b.try(func(w *plan.Writer) error { return w.BeginRemoval("ana", plan.Removal{Call: call}) })
	}
	succeed(t, begin("first"))
	b.endRemoval("ana", "another")
	for _, err := range []error{errOf(b.trySubmit("ana 6")), b.tryCorrect("", "ana 6"), begin("second")} {
		equal(t, waitsFor[plan.Removing](t, err), plan.Removing{Member: "ana", Call: "first"})
	}
	b.submit("bo 1")

	b.advance(time.Minute)
	equal(t, waitsFor[plan.Removing](t, errOf(b.trySubmit("ana 6"))).Abandoned, true)
}

func TestAStepOfARemovalThatHasEndedTakesNothing(t *testing.T) {
	b := newBoard(t, ``)
	b.remove("ana", plan.Removal{})
	b.submit("ana 5")
	b.do(func(w *plan.Writer) error { return errOf(w.Remove("ana", "call", b.rankings())) })
	b.shows("", "ana 5")
}

func TestABannedPlayerStartsNoPeriod(t *testing.T) {
	b := newBoard(t, `"operator": "sum", "periods": ["all", "day"]`)
	b.setBan("ana", true)
	b.playerSubmits("ana 1")
	b.playerSubmits("bo 5")
	b.playerSubmits("ana 2")
	b.advance(day)
	b.playerSubmits("ana 4")
	b.setBan("ana", false)
	b.shows("all", "ana 7, bo 5")
	b.shows("day-1", "bo 5, ana 2")
	b.shows("day", "")
}
