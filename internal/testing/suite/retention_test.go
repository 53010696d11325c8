package suite

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
)

// fill gives the board's current periods a row in every kind of table.
func (b board) fill(member string) {
	b.t.Helper()
	b.send(`{"member": "` + member + `", "score": 1, "id": "r", "actor": "fan", "segments": {"city": ["x", "y"]}, "data": {"a": 1}}`)
	must(b.Like(b.t.Context(), member, "fan", ""))(b.t)
}

const everyTable = `"operator": "sum", "periods": ["day", "all"], "segments": ["city"], "retry_window": "1h", "rate_limit": {"count": 9, "per": "1h"}`

func TestRetentionDeletesOldPeriodsWholeAndNothingElse(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		kept, b := db.create("kept", `{`+everyTable+`, "ranks": "dense"}`), db.create("b", `{`+everyTable+`, "shards": 3, "keep": {"day": 1}}`)
		for range 2 {
			for _, member := range cast {
				b.fill(member)
			}
			kept.fill("ana")
			succeed(t, b.Ban(t.Context(), "a"))
			succeed(t, b.Unban(t.Context(), "a"))
			db.runJobs()
			s.advance(day)
		}
		succeed(t, b.Ban(t.Context(), "a"))
		doomed := func(line string) bool {
			return strings.Contains(line, "board/b/") && strings.Contains(line, "2026-03-27")
		}
		before := s.traces("period/")
		equal(t, slices.ContainsFunc(before, doomed), true)

		old := laurel.PageQuery{View: laurel.View{Period: "2026-03-27"}}
		refused(t, errOf(b.Entries(t.Context(), old)), laurel.ErrPeriodNotFound)
		db.runJobs()
		equal(t, slices.Sorted(slices.Values(s.traces("period/"))), slices.Sorted(slices.Values(slices.DeleteFunc(before, doomed))))

		b.put(`{` + everyTable + `, "shards": 3}`)
		refused(t, errOf(b.Entries(t.Context(), old)), laurel.ErrPeriodNotFound)
		equal(t, scoresOf(b.send(`{"member": "late", "score": 1, "at": "2026-03-27T12:00:00Z"}`)), "all=1")
	})
}

func TestAWriteInFlightCannotReviveADeletedPeriod(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		slow, sweeper := s.server(), s.server()
		b := slow.create("b", `{"periods": ["day"], "keep": {"day": 0}}`)
		b.add("ana", 1)
		slow.tap.interpose("rank", func() {
			s.advance(day)
			sweeper.runJobs()
		})
		refused(t, errOf(b.try(`{"member": "bo", "score": 1, "period": "2026-03-27"}`)), laurel.ErrNoOpenPeriod)
		equal(t, s.traces("period/"), nil)
	})
}

func TestSeasonsPastKeepAreDeleted(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		b := db.create("b", `{"periods": ["season"], "keep": {"season": 0}, "seasons": [
			{"name": "z", "starts_at": "2026-03-01T00:00:00Z", "ends_at": "2026-03-28T00:00:00Z"},
			{"name": "a", "starts_at": "2026-03-29T00:00:00Z", "ends_at": "2026-04-01T00:00:00Z"}]}`)
		b.add("ana", 1)
		s.advance(day)
		db.runJobs()
		b.shows("season", "1 ana 1")
		s.advance(day)
		b.add("bo", 1)
		db.runJobs()
		equal(t, s.traces("period/season/season:z"), nil)
		b.shows("season", "1 bo 1")
	})
}

func TestADeletedBoardLeavesNothing(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		db.create("doomed.not", `{`+everyTable+`}`).fill("ana")
		db.runJobs()
		before := slices.Sorted(slices.Values(s.traces("")))
		for _, rules := range []string{`"shards": 3`, `"ranks": "dense", "capacity": 5`} {
			b := db.create("doomed", `{`+everyTable+`, `+rules+`}`)
			for _, member := range cast[:4] {
				b.fill(member)
			}
			succeed(t, b.Ban(t.Context(), "a"))
			succeed(t, b.Delete(t.Context()))
			equal(t, slices.Sorted(slices.Values(s.traces(""))), before)
		}
	})
}

func TestRetryIDsAndArrivalsArePrunedWhenTheirWindowsEnd(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		b := db.create("b", `{"operator": "sum", "retry_window": "1h", "rate_limit": {"count": 1000, "per": "45m"}}`)
		var scores []laurel.Submission
		for _, id := range numbered("r", 520) {
			scores = append(scores, laurel.Submission{Member: "ana", Score: laurel.Int(1), ID: id})
		}
		must(b.SubmitBatch(t.Context(), scores))(t)
		remain := func(after time.Duration, retries, rates int) {
			t.Helper()
			s.advance(after)
			db.runJobs()
			equal(t, []int{len(s.traces(" retries ")), len(s.traces(" rates "))}, []int{retries, rates})
		}
		s.advance(30 * time.Minute)
		b.send(`{"member": "bo", "score": 1, "id": "r"}`)
		remain(0, 521, 2)
		remain(30*time.Minute, 1, 1)
		equal(t, b.send(`{"member": "bo", "score": 1, "id": "r"}`).Duplicate, true)
		remain(30*time.Minute, 0, 0)
		equal(t, scoresOf(b.send(`{"member": "bo", "score": 1, "id": "r"}`)), "all=2")
	})
}

func TestLoweringCapacityTrimsAtOnce(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		b := s.server().create("b", `{}`)
		members := numbered("m", 1100)
		for part := range slices.Chunk(members, 1000) {
			var scores []laurel.Submission
			for _, member := range part {
				scores = append(scores, score(member, 1))
			}
			must(b.SubmitBatch(t.Context(), scores))(t)
		}
		must(b.Like(t.Context(), members[1099], "fan", ""))(t)
		b.put(`{"capacity": 2}`)
		b.shows("", "1 m00000 1, 2 m00001 1")
		equal(t, len(s.traces(" period/")), 2)
	})
}
