package plan_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
)

const twoDivisions = `"periods": ["day"], "leagues": {"size": 2, "idle": "demote",
	"divisions": [{"name": "low", "promote": 1}, {"name": "top", "demote": 1}]}`

// closeDays moves the clock on, and closes the days that have ended.
func (b *board) closeDays(count time.Duration) {
	b.advance(count * day)
	b.changeProgress(func(p *rules.Progress) { p.Closed = b.ClosedBy(b.now) })
}

func TestGroupsFillInOrderOfArrival(t *testing.T) {
	b := newBoard(t, twoDivisions)
	b.submit("nobody 1", `"only_existing": true`)
	b.submit("ana 1, ana 2, bo 3, cy 4")
	b.shows("day league:low-1", "bo 3, ana 2")
	b.shows("day league:low-2", "cy 4")
}

func TestTheNextSeatFollowsFromTheLastOutcome(t *testing.T) {
	b := newBoard(t, twoDivisions)
	b.submit("ana 2, bo 1, cy 2, di 1, idle 1")
	b.closeDays(1)
	b.submit("bo 1, ana 1, cy 2")
	b.shows("day league:top-1", "cy 2, ana 1")
	b.shows("day league:low-1", "bo 1")

	b.do(func(w *plan.Writer) error { return w.Assign("di", 1) })
	b.closeDays(1)
	b.submit("ana 2, idle 1, cy 2, di 1")
	b.shows("day league:top-1", "cy 2, di 1")
	b.shows("day league:low-1", "ana 2, idle 1")
}

func TestScoresWaitForTheClosingAndADuplicateKeepsItsGroup(t *testing.T) {
	b := newBoard(t, twoDivisions)
	b.submit("ana 2", `"id": "x"`)
	b.advance(14 * time.Hour)
	waitsFor[plan.Settling](t, errOf(b.trySubmit("bo 1")))
	b.closeDays(0)
	equal(t, b.submit("ana 2", `"id": "x"`), receipt{duplicate: true, results: "2026-03-27 2>2, 2026-03-27 league:low-1 2>2"})
}

func TestAClosedGroupIsFrozenUntilItIsSettled(t *testing.T) {
	const group = "day-1 league:low-1"
	b := newBoard(t, twoDivisions)
	b.submit("ana 2, bo 1")
	b.closeDays(1)
	frozen := waitsFor[plan.Settling](t, b.tryCorrect(group, "bo 9"))

	ranked := b.RankGroup(b.ranking(group), b.stored.listed(b.ranking(group).Table, store.Span{}))
	b.do(func(w *plan.Writer) error {
		w.NoteSettled(frozen.Period, frozen.Group)
		return w.Settle(frozen.Period, ranked)
	})
	b.correct(group, "bo 9")
	b.submit("ana 1, bo 1")
	b.shows("day league:top-1", "ana 1")
}

func TestOnlyTheRemovalThatErasesAMemberTakesTheirSeat(t *testing.T) {
	b := newBoard(t, twoDivisions)
	b.submit("ana 1")
	b.do(func(w *plan.Writer) error { return w.BeginRemoval("ana", plan.Removal{Call: "erasure"}) })
	isSeatedAfter := func(call string) bool {
		b.do(func(w *plan.Writer) error {
			w.EraseRest("ana", call)
			return nil
		})
		return b.stored[cell{layout.Seats, "ana"}].Exists()
	}
	equal(t, isSeatedAfter("an earlier erasure"), true)
	equal(t, isSeatedAfter("erasure"), false)
}

func TestEachShardOpensGroupsWithNumbersOfItsOwn(t *testing.T) {
	for _, member := range []string{"ana", "bo", "cy", "di"} {
		b := newBoard(t, twoDivisions+`, "shards": 3`)
		b.submit(member + " 1")
		b.shows(fmt.Sprint("day league:low-", layout.Shard(member, 3)+1), member+" 1")
	}
}

func TestABannedPlayerTakesNoSeat(t *testing.T) {
	b := newBoard(t, twoDivisions)
	b.setBan("cheat", true)
	for _, score := range []string{"ana 1", "cheat 9", "bo 2", "cheat 9"} {
		b.playerSubmits(score)
	}
	b.setBan("cheat", false)
	b.shows("day", "cheat 9, bo 2, ana 1")
	b.shows("day league:low-1", "bo 2, ana 1")
	b.shows("day league:low-2", "")
	b.playerSubmits("cheat 3")
	b.shows("day league:low-2", "cheat 3")
}
