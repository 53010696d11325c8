package suite

import (
	"testing"
	"time"

	"github.com/laurelrank/laurel"
)

func TestAnIDMayHaveAShorterWindowThanTheBoards(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		b := db.create("b", `{"operator": "sum", "retry_window": "1h", "log": "2h"}`)
		const (
			short = `{"member": "ana", "score": 1, "id": "short", "retry_window": "15m"}`
			long  = `{"member": "ana", "score": 10, "id": "long", "retry_window": "9h"}`
		)
		first := b.send(long, short)
		s.advance(15*time.Minute - time.Microsecond)
		db.runJobs()
		again := b.send(`{"member": "ana", "score": 1, "id": "short"}`)
		equal(t, []any{again.Duplicate, again.Ref}, []any{true, first.Ref})

		s.advance(time.Microsecond)
		equal(t, []bool{b.send(short).Duplicate, b.send(long).Duplicate}, []bool{false, true})
		s.advance(30 * time.Minute)
		db.runJobs()
		equal(t, len(s.traces(" retries ")), 1)
		s.advance(15 * time.Minute)
		db.runJobs()
		equal(t, s.traces(" retries "), nil)
		refused(t, errOf(b.try(`{"member": "ana", "score": 1, "retry_window": "-1s"}`)), laurel.ErrInvalid, "retry_window")
	})
}

func TestAShortIDIsStoredOnlyIfItsSubmissionWrote(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		const worse, missesTheCut = `{"member": "ana", "score": 1, "id": "x", "retry_window": "10m"}`, `{"member": "bo", "score": 1, "id": "x", "retry_window": "10m"}`
		b := db.create("b", `{"capacity": 1}`)
		b.add("ana", 5)
		b.send(worse, missesTheCut)
		equal(t, s.traces(" retries "), nil)

		// Without its id, a retry would count against the limit a second time.
		limited := db.create("limited", `{"rate_limit": {"count": 2, "per": "1m"}}`)
		limited.add("ana", 5)
		equal(t, limited.send(worse, worse).Duplicate, true)
	})
}

func (b board) pops(q laurel.PopQuery, want string) laurel.Page {
	b.t.Helper()
	page := must(b.Pop(b.t.Context(), q))(b.t)
	equal(b.t, lineup(page.Entries), want)
	return page
}

func TestAPopWithAnIDCanBeAskedAgain(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		b, other := db.create("b", `{"periods": ["day"], "ties": "member_desc"}`), s.server().board("b")
		b.send(`{"member": "ana", "score": 3, "data": {"car": "red"}}`, `{"member": "bo", "score": 2}`, `{"member": "cy", "score": 1}`)
		x := laurel.PopQuery{ID: "x", Count: 2}
		first := b.pops(x, "1 ana 3, 2 bo 2")
		equal(t, other.pops(x, "1 ana 3, 2 bo 2"), first)
		b.shows("day", "1 cy 1")

		s.advance(day - time.Second)
		db.runJobs()
		b.add("di", 4)
		equal(t, b.pops(x, "1 ana 3, 2 bo 2").Period.ID, first.Period.ID)
		succeed(t, db.Member("ana").Erase(t.Context()))
		equal(t, s.traces("red"), nil)
		b.pops(x, "2 bo 2")

		s.advance(time.Second)
		b.pops(x, "1 di 4")
		equal(t, len(s.traces(" popped ")), 1)
		s.advance(day)
		db.runJobs()
		equal(t, s.traces(" pop"), nil)
	})
}

func TestAnEmptyPopIsRememberedUnlessItsWindowIsShort(t *testing.T) {
	onBothStores(t, func(_ *testing.T, s *site) {
		b := s.server().create("b", `{}`)
		long, short := laurel.PopQuery{ID: "long"}, laurel.PopQuery{ID: "short", RetryWindow: laurel.Duration(time.Minute)}
		b.pops(long, "")
		b.pops(short, "")
		b.add("ana", 1)
		b.pops(long, "")
		b.pops(short, "1 ana 1")
		b.pops(short, "1 ana 1")
		s.advance(time.Minute)
		b.pops(short, "")
	})
}

func TestPopsWithOneIDTakeOnceAcrossServers(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		b := s.server().create("b", `{}`)
		b.add("ana", 2)
		b.add("bo", 1)
		boards := []board{b, s.server().board("b")}
		concurrently(t, 8, func(caller int) error { return errOf(boards[caller%2].Pop(t.Context(), laurel.PopQuery{ID: "x"})) })
		b.shows("all", "1 bo 1")
	})
}
