package suite

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
)

// fillAndMove leaves entries, likes, actors, retry ids, logs and moves of "ana" and "bo", an hour after the board was made.
func fillAndMove(s *site, b board) {
	fillTwo(b)
	s.advance(time.Hour)
	b.send(`{"member": "ana", "score": 1, "id": "late", "segments": {"city": ["x", "y"]}}`)
}

func TestAClearIsFinishedAfterACrash(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		atEveryCrash(t, s, jobRecorded, `{`+everyTable+`, "shards": 2, "log": "24h", "movement": "hour"}`,
			func(b board) {
				fillAndMove(s, b)
				succeed(t, b.Ban(t.Context(), "cheat"))
			},
			func(_ server, b board) error { return b.Clear(t.Context(), laurel.Scope{}) },
			func(b board) {
				for _, table := range []string{" period/", " moves/", " log", " retries ", " rates "} {
					equal(t, s.traces(table), nil)
				}
				equal(t, must(b.Bans(t.Context(), laurel.Paging{}))(t).Items, []string{"cheat"})
				equal(t, scoresOf(b.send(`{"member": "ana", "score": 5, "id": "late"}`)), "2026-03-27=5 all=5")
			})
	})
}

func TestAClearThatOthersFollowIsFinishedAfterACrash(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		atEveryCrash(t, s, jobRecorded, threeDays,
			func(b board) { fillThreeDays(s, b) },
			func(_ server, b board) error { return b.Clear(t.Context(), laurel.Scope{Period: "day"}) },
			func(b board) {
				b.shows("day", "")
				b.shows("last:3d", "1 ana 110, 2 old 50")
				equal(t, s.traces(`"bo"`), nil)
			})
	})
}

func TestAWriterFinishesAClearThatWasCutShort(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		victim, survivor := s.server(), s.server()
		victim.create("b", `{"operator": "sum", "shards": 2}`).add("ana", 100)
		victim.tap.crashAfter(jobRecorded)
		refused(t, victim.Board("b").Clear(t.Context(), laurel.Scope{}), laurel.ErrUnavailable)

		b := survivor.board("b")
		b.add("ana", 1)
		s.advance(time.Minute)
		survivor.runJobs() // which must not clear again
		b.shows("", "1 ana 1")
	})
}

func TestAClearDropsTheMovesOfItsRankingsAlone(t *testing.T) {
	for name, periods := range map[string]string{"by table": `"day", "all"`, "by entry": `"day", "all", "last:2d"`} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := embeddedSite(t)
			b := s.server().create("b", `{"operator": "sum", "periods": [`+periods+`], "segments": ["city"], "movement": "hour"}`)
			fillAndMove(s, b)
			hasMoves := func(ranking string) bool {
				return slices.ContainsFunc(s.traces(" moves/"), func(row string) bool { return strings.Contains(row, ranking) })
			}
			equal(t, []bool{hasMoves("2026-03-27/"), hasMoves("city:x"), hasMoves("period/window")}, []bool{true, true, false})

			succeed(t, b.Clear(t.Context(), laurel.Scope{Period: "day"}))
			succeed(t, b.Clear(t.Context(), laurel.Scope{Segment: "city:x"}))
			equal(t, []bool{hasMoves("2026-03-27/"), hasMoves("city:x"), hasMoves("city:y")}, []bool{false, false, true})
			b.add("ana", 1)
			equal(t, b.moves(laurel.View{Period: "day", Compare: laurel.CompareStart}), "ana new")
			equal(t, b.moves(laurel.View{Period: "all", Compare: laurel.CompareStart}), "ana 1@1, bo 2@1")
		})
	}
}
