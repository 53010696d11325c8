package plan_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/laureltype"
)

func (b *board) tryJoin(member string, extra *int) (plan.Entrant, error) {
	b.t.Helper()
	return run(b, func(w *plan.Writer) (plan.Entrant, error) { return w.Join(b.ranking("").Period, member, extra) })
}

// join returns the attempts that the member has left.
func (b *board) join(member string, extra *int) int {
	b.t.Helper()
	entrant, err := b.tryJoin(member, extra)
	succeed(b.t, err)
	return *b.AttemptsLeft(entrant)
}

func (b *board) leave(member string) {
	b.t.Helper()
	b.do(func(w *plan.Writer) error { return w.Leave(b.ranking("").Period, member) })
}

func TestAttemptsAreCountedByPeriod(t *testing.T) {
	b := newBoard(t, `"periods": ["week"], "tournament": {"attempts": 2}, "log": "720h"`)
	b.submit("ana 5", `"id": "x"`)
	equal(t, b.submit("ana 5", `"id": "x"`).duplicate, true)
	b.submit("ana 1") // which changes no entry
	refused(t, errOf(b.trySubmit("ana 9")), laureltype.ErrNoAttemptsLeft)
	equal(t, b.submit("ana 5", `"id": "x"`).duplicate, true)

	equal(t, b.void("ana", "x"), 1)
	b.remove("ana", plan.Removal{})
	b.leave("ana")
	refused(t, errOf(b.trySubmit("ana 9")), laureltype.ErrNoAttemptsLeft)

	equal(t, []int{b.join("ana", new(1)), b.join("ana", new(1)), b.join("ana", nil)}, []int{1, 1, 1})
	b.submit("ana 3")
	equal(t, b.join("ana", new(0)), 0)

	b.advance(3 * day)
	b.submit("ana 7, ana 8")
	b.shows("week", "ana 8")
	b.shows("week-1", "ana 3")
}

func TestARefusedSubmissionCostsNoAttempt(t *testing.T) {
	b := newBoard(t, `"tournament": {"attempts": 2}, "rate_limit": {"count": 1, "per": "1m"}`)
	b.submit("ana 1")
	refused(t, errOf(b.trySubmit("ana 2")), laureltype.ErrRateLimited)
	equal(t, b.join("ana", nil), 1)
}

func TestOnlyEntrantsTakePart(t *testing.T) {
	b := newBoard(t, `"tournament": {"attempts": 3, "join": true, "limit": 2}`)
	refused(t, errOf(b.trySubmit("ana 1")), laureltype.ErrNotEntered)
	b.join("ana", nil)
	b.join("bo", nil)
	b.join("bo", nil)
	refused(t, errOf(b.tryJoin("cy", nil)), laureltype.ErrFull)

	b.submit("bo 4")
	b.leave("bo")
	refused(t, errOf(b.trySubmit("bo 5")), laureltype.ErrNotEntered)
	b.join("cy", nil)
	refused(t, errOf(b.tryJoin("bo", nil)), laureltype.ErrFull)
	b.leave("cy")
	equal(t, b.join("bo", nil), 2)
	b.shows("", "bo 4")
}

func TestAFirstScoreTakesAPlace(t *testing.T) {
	b := newBoard(t, `"periods": ["day"], "tournament": {"limit": 2}, "leagues": {"divisions": [{"name": "tin"}]}`)
	b.submit("ana 1, bo 2, ana 3")
	refused(t, errOf(b.trySubmit("cy 9")), laureltype.ErrFull)
	b.shows("day league:tin-1", "ana 3, bo 2")
}

func TestACounterAddsItsRises(t *testing.T) {
	b := newBoard(t, `"operator": "sum", "counter": true, "periods": ["day"], "type": "decimal", "decimals": 1`)
	b.submit("ana 1000.5", b.ago(time.Hour))
	b.shows("", "ana 0")
	b.submit("ana 1008")
	b.submit("ana 1002", b.ago(day))
	b.shows("day-1", "")
	b.submit("ana 70, ana 90", `"source": "phone"`)
	b.shows("", "ana 27.5")
	b.submit("ana 500, ana 501")
	b.shows("", "ana 528.5")

	b.submit("ana 10", `"operator": "latest"`)
	b.submit("ana 503")
	b.shows("", "ana 12")
}

func TestVoidingAReadingTakesOffItsRise(t *testing.T) {
	b := newBoard(t, `"operator": "sum", "counter": true, "log": "1h"`)
	for _, reading := range []string{"100", "150", "170", "170"} {
		b.submit("ana "+reading, fmt.Sprintf(`"id": %q`, reading))
	}
	b.void("ana", "150")
	b.shows("", "ana 20")
	b.submit("ana 171")
	b.shows("", "ana 21")
}

func TestAMemberHasSixteenSources(t *testing.T) {
	b := newBoard(t, `"operator": "sum", "counter": true`)
	for i := range 16 {
		b.submit("ana 1", fmt.Sprintf(`"source": "s%d"`, i))
	}
	refused(t, errOf(b.trySubmit("ana 1", `"source": "more"`)), laureltype.ErrInvalid)
	b.submit("ana 3", `"source": "s15"`)
	b.shows("", "ana 2")
}

func TestAPeriodStandsStillForItsFinals(t *testing.T) {
	b := newBoard(t, `"periods": ["day"], "close_after": "0s"`)
	b.submit("ana 1")
	b.advance(day)
	b.changeProgress(func(p *rules.Progress) { p.Finalizing = "2026-03-27" })
	b.submit("ana 2")
	waitsFor[rules.Finalizing](t, b.tryCorrect("day-1", "ana 5"))
	b.correct("day", "ana 5")
}

func TestTheFirstClaimWins(t *testing.T) {
	b := newBoard(t, `"periods": ["day"]`)
	p := b.ranking("").Period
	row, err := (&plan.Final{Final: laureltype.Final{Entry: laureltype.Entry{Rank: 2, Member: "ana", Score: laureltype.Int(7), At: b.now}}, Place: 3}).Content()
	succeed(t, err)
	equal(t, row, store.Listing("\x80\x00\x00\x00\x00\x00\x00\x03"+`{"rank":2,"score":7,"at":"2026-03-27T10:00:00Z"}`))
	b.stored[cell{p.Tables.Finals(), "ana"}] = row
	claim := func(member, id string) (plan.Final, error) {
		return run(b, func(w *plan.Writer) (plan.Final, error) { return w.Claim(p, member, id) })
	}

	first, err := claim("ana", "x")
	succeed(t, err)
	equal(t, []any{first.Member, first.Rank, first.Place, first.ClaimedAt}, []any{"ana", 2, 3, b.now})
	b.advance(time.Hour)
	refused(t, errOf(claim("ana", "y")), laureltype.ErrAlreadyClaimed)
	refused(t, errOf(claim("bo", "x")), laureltype.ErrEntryNotFound)
	again, err := claim("ana", "x")
	succeed(t, err)
	equal(t, again, first)
}
