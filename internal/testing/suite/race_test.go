package suite

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/laurelrank/laurel"
)

const callers, callsEach = 12, 10

// shared makes a board, and returns it as two servers see it.
func (s *site) shared(id, rules string) [2]board {
	return [2]board{s.server().create(id, rules), s.server().board(id)}
}

// hammer spreads callers over both servers. Each makes the same numbered calls.
func hammer(t *testing.T, boards [2]board, call func(b board, caller, n int) error) {
	t.Helper()
	concurrently(t, callers, func(caller int) error {
		for n := range callsEach {
			if err := call(boards[caller%2], caller, n); err != nil {
				return err
			}
		}
		return nil
	})
}

func TestIncrementsAddUpExactly(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		for i, rules := range []string{`"shards": 1`, `"shards": 4`, `"capacity": 2`} {
			boards := s.shared(fmt.Sprint("b", i), `{"operator": "sum", "periods": ["all", "day"], `+rules+`}`)
			hammer(t, boards, func(b board, _, n int) error {
				if n%2 == 0 {
					return errOf(b.Submit(t.Context(), score("hot", 3)))
				}
				return errOf(b.SubmitBatch(t.Context(), []laurel.Submission{score("hot", 1), score("warm", 1), score("hot", 2)}))
			})
			boards[0].shows("all", "1 hot 360, 2 warm 60")
			boards[1].shows("day", "1 hot 360, 2 warm 60")
		}
	})
}

func TestRacedRetriesCountOnce(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		boards := s.shared("b", `{"operator": "sum"}`)
		var applied atomic.Int64
		hammer(t, boards, func(b board, _, n int) error {
			sub := score("ana", []int{5, -5, 1}[n%3])
			sub.ID = fmt.Sprint(n)
			receipt, err := b.Submit(t.Context(), sub)
			if !receipt.Duplicate {
				applied.Add(1)
			}
			return err
		})
		equal(t, applied.Load(), callsEach)
		boards[0].shows("", "1 ana 8")
	})
}

// A row that comes back to the same bytes passes its guard, so the retry id needs a guard of its own.
func TestARetryIsNoticedThoughTheRowCameBack(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		slow := s.server()
		b, quick := slow.create("b", `{"operator": "sum"}`), s.server().board("b")
		const at = `{"member": "ana", "at": "2026-03-27T09:00:00Z", `
		b.send(at + `"score": 1}`)
		slow.tap.interpose("rank", func() { quick.send(at+`"score": 5, "id": "up"}`, at+`"score": -5, "id": "down"}`) })
		equal(t, b.send(at+`"score": 5, "id": "up"}`).Duplicate, true)
		b.shows("", "1 ana 1")
		equal(t, must(slow.Activity(t.Context()))(t).GuardConflicts, 1)
	})
}

func TestRateLimitsAndActorsAreExactAcrossServers(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		limited := s.shared("limited", `{"operator": "sum", "rate_limit": {"count": 25, "per": "1m"}}`)
		hammer(t, limited, func(b board, _, _ int) error {
			if _, err := b.Submit(t.Context(), score("ana", 1)); !errors.Is(err, laurel.ErrRateLimited) {
				return err
			}
			return nil
		})
		limited[0].shows("", "1 ana 25")

		votes := s.shared("votes", `{"operator": "sum"}`)
		hammer(t, votes, func(b board, _, n int) error {
			return errOf(b.Submit(t.Context(), laurel.Submission{Member: "ana", Score: laurel.Int(1), Actor: fmt.Sprint(n)}))
		})
		votes[0].shows("", "1 ana 10")
	})
}

func TestACappedBoardHoldsExactlyItsBest(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		boards := s.shared("b", `{"capacity": 4}`)
		hammer(t, boards, func(b board, caller, n int) error {
			points := (caller*callsEach + n) * 37 % (callers * callsEach) // each of 0 to 119, once
			receipt, err := b.Submit(t.Context(), score(fmt.Sprint("m", points%30), points))
			if err == nil && *receipt.Results[0].Total > 4 {
				return fmt.Errorf("the ranking held %d entries", *receipt.Results[0].Total)
			}
			return err
		})
		boards[0].shows("", "1 m29 119, 2 m28 118, 3 m27 117, 4 m26 116")
		equal(t, len(s.traces(" period/")), 4)
	})
}

func TestPopsNeverShareAnEntry(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		boards, tasks := s.shared("b", `{}`), numbered("task", callers*callsEach*2)
		var scores []laurel.Submission
		for i, task := range tasks {
			scores = append(scores, score(task, i%7))
		}
		must(boards[0].SubmitBatch(t.Context(), scores))(t)
		var mu sync.Mutex
		var popped []string
		hammer(t, boards, func(b board, _, n int) error {
			page, err := b.Pop(t.Context(), laurel.PopQuery{Count: 2, FromBottom: n%4 == 0})
			mu.Lock()
			defer mu.Unlock()
			for _, e := range page.Entries {
				popped = append(popped, e.Member)
			}
			return err
		})
		slices.Sort(popped)
		equal(t, popped, tasks)
		boards[0].shows("", "")
	})
}

func TestHangingUpMidWriteLeavesRanksAgreeingWithScores(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		b := db.create("b", `{"operator": "sum", "periods": ["all", "day"]}`)
		b.add("bo", 5)
		ctx, hangUp := context.WithCancel(t.Context())
		left := make(chan struct{})
		db.tap.interpose("rank", func() { hangUp(); <-left })
		_, err := b.Submit(ctx, laurel.Submission{Member: "ana", Score: laurel.Int(7), ID: "r"})
		close(left)
		refused(t, err, laurel.ErrUnavailable)

		equal(t, b.send(`{"member": "ana", "score": 7, "id": "r"}`).Duplicate, true)
		b.shows("all", "1 ana 7, 2 bo 5")
		b.shows("day", "1 ana 7, 2 bo 5")
	})
}

func TestAServerWithOldRulesCatchesUpBeforeItWrites(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		boards := s.shared("b", `{"shards": 2}`)
		admin, stale := boards[0], boards[1]
		stale.add("ana", 50)

		admin.put(`{"shards": 2, "max_score": 60}`)
		refused(t, errOf(stale.Submit(t.Context(), score("bo", 70))), laurel.ErrOutOfRange)

		admin.put(`{"shards": 2, "periods": ["all", "day"]}`)
		equal(t, must(stale.SubmitBatch(t.Context(), []laurel.Submission{score("bo", 1), score("cy", 2)}))(t).Accepted, 2)
		admin.shows("day", "1 cy 2, 2 bo 1")

		succeed(t, admin.Delete(t.Context()))
		admin.put(`{"order": "asc"}`)
		stale.shows("", "")
		stale.send(`{"member": "ana", "score": 2}`, `{"member": "bo", "score": 1}`)
		admin.shows("", "1 bo 1, 2 ana 2")

		succeed(t, admin.Delete(t.Context()))
		refused(t, errOf(stale.Submit(t.Context(), score("ana", 1))), laurel.ErrBoardNotFound)
		equal(t, s.traces("board/"), nil)
	})
}

func TestAWriteInFlightMeetsTheNewRules(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		slow := s.server()
		b, admin := slow.create("b", `{}`), s.server().board("b")
		b.add("ana", 2)
		slow.tap.interpose("rank", func() { admin.put(`{"capacity": 1}`) })
		b.add("bo", 3)
		b.shows("", "1 bo 3")

		slow.tap.interpose("rank", func() { succeed(t, admin.Delete(t.Context())) })
		refused(t, errOf(b.Submit(t.Context(), score("cy", 4))), laurel.ErrBoardNotFound)
		equal(t, s.traces("board/"), nil)
	})
}

func TestConcurrentUpdatesAreAllKept(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		boards, names := s.shared("b", `{}`), numbered("s", 8)
		concurrently(t, len(names), func(i int) error {
			return errOf(boards[i%2].Update(t.Context(), func(r *laurel.Rules) error {
				r.Segments = append(r.Segments, names[i])
				return nil
			}))
		})
		equal(t, slices.Sorted(slices.Values(must(s.server().Board("b").Info(t.Context()))(t).Segments)), names)
	})
}

func TestRemovalsThatRaceWritesTakeEachFromAllRankingsOrNone(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		servers := [2]server{s.server(), s.server()}
		boards := [2]board{servers[0].create("b", `{"operator": "sum", "periods": ["all", "day"], "segments": ["tag"]}`), servers[1].board("b")}
		hammer(t, boards, func(b board, caller, n int) error {
			switch {
			case caller == 0 && n%2 == 0:
				return errOf(b.Remove(t.Context(), "ana", laurel.Scope{}))
			case caller == 1 && n%4 == 0:
				return servers[1].Member("ana").Erase(t.Context())
			}
			return errOf(b.Submit(t.Context(), laurel.Submission{Member: "ana", Score: laurel.Int(1), Segments: laurel.Segments{"tag": {fmt.Sprint(n)}}}))
		})
		totalOf := func(v laurel.View) (total float64) {
			for _, e := range boards[0].page(v).Entries {
				total += e.Score.Float64()
			}
			return total
		}
		inSegments := 0.0
		for n := range callsEach {
			inSegments += totalOf(laurel.View{Segment: fmt.Sprint("tag:", n)})
		}
		equal(t, totalOf(laurel.View{Period: "all"}), inSegments)
		equal(t, totalOf(laurel.View{Period: "day"}), inSegments)
	})
}

func TestAWriteInFlightMeetsABan(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		slow := s.server()
		b, admin := slow.create("b", `{}`), s.server().board("b")
		slow.tap.interpose("rank", func() { succeed(t, admin.Ban(t.Context(), "ana")) })
		equal(t, b.add("ana", 9).Results[0].Rank, 0)
		b.shows("", "")
		succeed(t, admin.Unban(t.Context(), "ana"))
		b.shows("", "1 ana 9")
	})
}

func TestBansThatRaceLeaveEveryRankingAsTheListSays(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		boards := s.shared("b", `{"operator": "sum", "segments": ["tag"]}`)
		hammer(t, boards, func(b board, caller, n int) error {
			switch caller {
			case 0:
				return b.Ban(t.Context(), "ana")
			case 1:
				return b.Unban(t.Context(), "ana")
			}
			return errOf(b.Submit(t.Context(), laurel.Submission{Member: "ana", Score: laurel.Int(1), Segments: laurel.Segments{"tag": {fmt.Sprint(n)}}}))
		})
		b := boards[0]
		listed := 1 - len(must(b.Bans(t.Context(), laurel.Paging{}))(t).Items)
		equal(t, b.page(laurel.View{}).Total, listed)
		equal(t, len(must(b.Segments(t.Context(), "", laurel.Paging{}))(t).Items), listed*callsEach)
		succeed(t, b.Unban(t.Context(), "ana"))
		b.shows("", "1 ana 100")
	})
}

func TestLikesThatRaceAreCountedOnce(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		boards := s.shared("b", `{"operator": "sum"}`)
		boards[0].add("ana", 0)
		hammer(t, boards, func(b board, _, n int) error {
			return errors.Join(errOf(b.Like(t.Context(), "ana", fmt.Sprintf("fan%05d", n), "")), errOf(b.Submit(t.Context(), score("ana", 1))))
		})
		equal(t, must(boards[0].Likes(t.Context(), "ana", "", laurel.Paging{}))(t), laurel.Likes{Likes: callsEach, Members: numbered("fan", callsEach)})
		boards[0].shows("", "1 ana 120")
	})
}
