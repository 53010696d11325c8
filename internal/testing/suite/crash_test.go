package suite

import (
	"fmt"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
)

// The writes after which some work has begun, and must be finished.
const (
	jobRecorded  = 1
	memberMarked = 2
)

// atEveryCrash has a server die once some work has begun, then one write later, and so on until the work gets
// through. After each crash another server takes over, and the outcome is checked.
func atEveryCrash(t *testing.T, s *site, begun int, rules string, prepare func(board), work func(server, board) error, check func(board)) {
	t.Helper()
	survivor := s.server()
	for writes := begun; ; writes++ {
		s.setClock(friday)
		victim := s.server()
		b := survivor.create(fmt.Sprint("b", writes), rules)
		prepare(b)
		survivor.runJobs()
		crashed := victim.tap.crashAfter(writes)
		if err := work(victim, victim.board(b.ID())); !crashed.Load() {
			succeed(t, err)
			equal(t, writes > 2, true)
			check(b)
			return
		}
		for range 2 { // one job may leave another behind it
			s.advance(time.Minute)
			survivor.runJobs()
		}
		check(b)
		_ = b.Delete(t.Context()) // the work may have deleted it
	}
}

func fillTwo(b board) {
	b.fill("ana")
	b.fill("bo")
}

func TestABanIsFinishedAfterACrash(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		atEveryCrash(t, s, memberMarked, `{`+everyTable+`}`, fillTwo,
			func(_ server, b board) error { return b.Ban(t.Context(), "ana") },
			func(b board) {
				b.shows("day", "1 bo 1")
				equal(t, lineup(b.page(laurel.View{Period: "all", Segment: "city:y"}).Entries), "1 bo 1")
				equal(t, must(b.Bans(t.Context(), laurel.Paging{}))(t).Items, []string{"ana"})
			})
	})
}

func TestARemovalIsFinishedAfterACrash(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		atEveryCrash(t, s, memberMarked, `{`+everyTable+`}`, fillTwo,
			func(_ server, b board) error { return errOf(b.Remove(t.Context(), "ana", laurel.Scope{})) },
			func(b board) {
				b.shows("all", "1 bo 1")
				equal(t, len(s.traces(`likes "ana`)), 0)
				equal(t, scoresOf(b.add("ana", 5)), "2026-03-27=5 all=5")
			})
	})
}

func TestTheJobOfACrashedSweepUndoesNothingThatCameAfter(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		survivor := s.server()
		for writes := jobRecorded; writes <= 4; writes++ {
			b := survivor.create(fmt.Sprint("b", writes), `{}`)
			b.add("ana", 9)
			remover, banner := s.server(), s.server()
			remover.tap.crashAfter(writes)
			refused(t, errOf(remover.board(b.ID()).Remove(t.Context(), "ana", laurel.Scope{})), laurel.ErrUnavailable)
			banner.tap.crashAfter(min(writes, memberMarked))
			refused(t, banner.board(b.ID()).Ban(t.Context(), "ana"), laurel.ErrUnavailable)

			s.advance(time.Minute) // nobody has run the jobs, so the submission finishes the removal itself
			succeed(t, b.Unban(t.Context(), "ana"))
			b.add("ana", 5)
			survivor.runJobs()
			if writes == jobRecorded {
				b.shows("", "1 ana 9")
			} else {
				b.shows("", "1 ana 5")
			}
		}
	})
}

func TestAnErasureIsFinishedAfterACrash(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		atEveryCrash(t, s, jobRecorded, `{`+everyTable+`}`,
			func(b board) { entangle(db, b) },
			func(victim server, _ board) error { return victim.Member(erased).Erase(t.Context()) },
			func(b board) {
				equal(t, s.traces(erased), nil)
				equal(t, s.filesWithErased(), nil)
				equal(t, *must(b.Entry(t.Context(), "bo", laurel.View{Likes: true}))(t).Likes, 1)
			})
	})
}

func TestDeletingABoardIsFinishedAfterACrash(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		atEveryCrash(t, s, jobRecorded, `{`+everyTable+`, "shards": 2}`, fillTwo,
			func(_ server, b board) error { return b.Delete(t.Context()) },
			func(b board) {
				equal(t, s.traces("board/"), nil)
				equal(t, s.traces(" jobs "), nil)
				refused(t, errOf(b.Entries(t.Context(), laurel.PageQuery{})), laurel.ErrBoardNotFound)
			})
	})
}

func TestTrimmingIsFinishedAfterACrash(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		atEveryCrash(t, s, jobRecorded, `{`+everyTable+`}`, fillTwo,
			func(_ server, b board) error { return b.tryPut(`{` + everyTable + `, "capacity": 1}`) },
			func(b board) {
				b.shows("day", "1 ana 1")
				equal(t, lineup(b.page(laurel.View{Period: "all", Segment: "city:y"}).Entries), "1 ana 1")
			})
	})
}

func TestAChangeOfRulesThatWasCutShortBlocksNobody(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		victim := s.server()
		victim.tap.crashAfter(1)
		refused(t, victim.board("b").tryPut(`{"shards": 3}`), laurel.ErrUnavailable)
		b := s.server().board("b")
		b.shows("", "")
		b.add("ana", 1)
		b.shows("", "1 ana 1")
	})
}

func TestClosingSurvivesACrashAtAnyWrite(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		for writes, crashed := 0, true; crashed; writes++ {
			var heard listener
			victim, survivor := s.server(heard.listen), s.server(heard.listen)
			s.setClock(friday)
			b := survivor.create("b", `{"periods": ["day"], "close_after": "1h", "keep": {"day": 0}, "shards": 2}`)
			b.send(`{"member": "ana", "score": 2}`, `{"member": "bo", "score": 1}`)

			s.setClock(fridayCloses)
			died := victim.tap.crashAfter(writes)
			_ = victim.RunDueJobs(t.Context()) // fails, or leaves jobs half done
			crashed = died.Load()
			s.advance(time.Minute)
			survivor.runJobs()

			equal(t, len(heard.events) > 0, true)
			for i, text := range heard.standings() {
				equal(t, text, "2026-03-27: 1 ana 2, 2 bo 1")
				equal(t, heard.events[i], heard.events[0])
			}
			equal(t, append(s.traces("period/"), s.traces("outbox")...), nil)
			succeed(t, b.Delete(t.Context()))
		}
	})
}
