package suite

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/store"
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

const clans = `"operator": "sum", "segments": ["clan"], "teams": {"clan": {}}`

func inClan(member, clan, day string) string {
	return fmt.Sprintf(`{"member": %q, "score": 1, "segments": {"clan": %q}, "at": "2026-03-%sT09:00:00Z"}`, member, clan, day)
}

func TestWritesToOtherPeriodsGoOnDuringAClear(t *testing.T) {
	for name, periods := range map[string]string{"by table": `"day"`, "by entry": `"day", "last:2d"`} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, ctx := embeddedSite(t), t.Context()
			victim, other := s.server(), s.server()
			b := other.create("b", `{`+clans+`, "periods": [`+periods+`]}`)
			b.send(inClan("ana", "x", "26"), inClan("cheat", "x", "26"), inClan("gone", "y", "26"))
			victim.tap.crashAfter(jobRecorded)
			refused(t, victim.Board("b").Clear(ctx, laurel.Scope{Period: "2026-03-26"}), laurel.ErrUnavailable)

			b.send(inClan("ana", "x", "27"), inClan("popped", "x", "27"))
			must(b.SubmitBatch(ctx, []laurel.Submission{score("bo", 5)}))(t)
			must(b.Correct(ctx, "ana", parsed[laurel.Correction](t, `{"score": 3}`), laurel.View{}))(t)
			must(b.Like(ctx, "ana", "bo", ""))(t)
			must(b.Pop(ctx, laurel.PopQuery{FromBottom: true}))(t)
			must(b.Remove(ctx, "gone", laurel.Scope{}))(t)
			succeed(t, other.Member("cheat").Ban(ctx))
			b.shows("2026-03-26", "1 ana 1") // so none of them has waited for the clear

			must(b.SubmitBatch(ctx, []laurel.Submission{score("bo", 1), parsed[laurel.Submission](t, inClan("late", "z", "26"))}))(t)
			b.shows("2026-03-26", "1 late 1")
			b.shows("day", "1 bo 6, 2 ana 3")
			equal(t, damageIn(t, other), nil)
		})
	}
}

func TestClearingAPeriodOfManySegmentsTakesFewWrites(t *testing.T) {
	for name, rules := range map[string]string{
		"teams":  clans + `, "periods": ["day"]`,
		"window": clans + `, "periods": ["day", "last:2d"]`,
		"total":  `"segments": ["clan"], "total_of": "clan", "periods": ["day"]`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, ctx := embeddedSite(t), t.Context()
			clearer, other := s.server(), s.server()
			b := other.create("b", `{`+rules+`}`)
			var scores []laurel.Submission
			for _, name := range numbered("m", 600) {
				scores = append(scores, parsed[laurel.Submission](t, inClan(name, name, "26")))
			}
			anasClans := numbered("z", 30)
			for _, clan := range anasClans {
				scores = append(scores, parsed[laurel.Submission](t, inClan("ana", clan, "26")))
			}
			must(b.SubmitBatch(ctx, scores))(t)

			// Before each drop, a removal from one segment has the member's total worked out again from the others.
			var writes atomic.Int64
			clearer.tap.before.Store(new(func(batch store.Batch) bool {
				clan := anasClans[int(writes.Add(1))%len(anasClans)]
				return len(batch.Drops) == 0 || errOf(b.Remove(ctx, "ana", laurel.Scope{Segment: "clan:" + clan})) == nil
			}))
			succeed(t, clearer.Board("b").Clear(ctx, laurel.Scope{Period: "2026-03-26"}))
			equal(t, writes.Load() < 50, true)
			equal(t, s.traces(" period/"), nil)
		})
	}
}
