package suite

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/testing/testenv"
	"github.com/laurelrank/laurel/internal/value/lists"
)

const (
	fridayID = "2026-03-27"

	// prized begins the rules of a board that closes Friday at [fridayCloses].
	prized = `{"periods": ["day"], "close_after": "1h", "tiers": [{"name": "gold", "percent": 40}, {"name": "rest"}]`

	fivePlaced = "1 a 5 gold, 2 b 4 gold, 3 c 3 rest, 4 d 2 rest, 5 e 1 rest"
)

func placeFive(b board) {
	for i, member := range []string{"a", "b", "c", "d", "e"} {
		b.add(member, 5-i)
	}
}

func (b board) makeFinals(period string) laurel.Finals {
	b.t.Helper()
	return must(b.MakeFinals(b.t.Context(), period))(b.t)
}

func (b board) finals(period, tier string) []laurel.Final {
	b.t.Helper()
	return walk(b.t, 2, func(p laurel.Paging) (laurel.List[laurel.Final], error) {
		page, err := b.Finals(b.t.Context(), period, laurel.FinalsQuery{Paging: p, Tier: tier})
		return laurel.List[laurel.Final]{Items: page.Entries, NextCursor: page.NextCursor}, err
	})
}

// showsFinals requires Friday's finals to read as want: "1 ana 30 gold claimed, 2 bo 20".
func (b board) showsFinals(want string) {
	b.t.Helper()
	equal(b.t, finalLineup(b.finals(fridayID, "")), want)
}

func finalLineup(finals []laurel.Final) string {
	return strings.Join(lists.Map(finals, func(f laurel.Final) string {
		text := strings.TrimSpace(lineup([]laurel.Entry{f.Entry}) + " " + f.Tier)
		if !f.ClaimedAt.IsZero() {
			text += " claimed"
		}
		return text
	}), ", ")
}

// finalsListener notes each finals.ready.
type finalsListener struct {
	mu     sync.Mutex
	events []laurel.FinalsReady
}

func (l *finalsListener) listen(o *laurel.Options) {
	o.OnFinalsReady = func(_ context.Context, event laurel.FinalsReady) error {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.events = append(l.events, event)
		return nil
	}
}

func TestFinalsChangeOnlyByErasureAndKeep(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		ctx, db := t.Context(), s.server()
		b := db.create("b", prized+`, "shards": 3, "ties": "member_desc"}`)
		placeFive(b)
		b.add("cheat", 99)
		s.setClock(fridayCloses.Add(-time.Microsecond))
		refused(t, errOf(b.MakeFinals(ctx, fridayID)), laurel.ErrPeriodOpen, "2026-03-28T01:00:00Z")
		s.setClock(fridayCloses)
		refused(t, errOf(b.Finals(ctx, fridayID, laurel.FinalsQuery{})), laurel.ErrFinalsNotFound)
		refused(t, errOf(b.Claim(ctx, fridayID, "a", "x")), laurel.ErrFinalsNotFound)
		succeed(t, b.Ban(ctx, "cheat"))
		made := b.makeFinals("day-1")
		equal(t, []any{made.Total, made.MadeAt, made.Tiers[0].Count}, []any{5, fridayCloses, 2})
		b.showsFinals(fivePlaced)

		s.advance(time.Minute)
		succeed(t, b.Unban(ctx, "cheat"))
		succeed(t, b.Ban(ctx, "a"))
		must(b.Correct(ctx, "e", laurel.Correction{Score: laurel.Int(50)}, laurel.View{Period: fridayID}))(t)
		must(b.Remove(ctx, "b", laurel.Scope{}))(t)
		must(b.Update(ctx, func(r *laurel.Rules) error { r.Tiers = nil; return nil }))(t)
		succeed(t, b.Clear(ctx, laurel.Scope{Period: fridayID}))
		succeed(t, b.Clear(ctx, laurel.Scope{}))
		equal(t, b.makeFinals(fridayID), made)
		b.showsFinals(fivePlaced)
		equal(t, finalLineup(b.finals(fridayID, "rest")), "3 c 3 rest, 4 d 2 rest, 5 e 1 rest")
		refused(t, errOf(b.Finals(ctx, fridayID, laurel.FinalsQuery{Tier: "tin"})), laurel.ErrInvalid, "gold")

		succeed(t, db.Member("b").Erase(ctx))
		b.showsFinals("1 a 5 gold, 3 c 3 rest, 4 d 2 rest, 5 e 1 rest")
		equal(t, damageIn(t, db), nil)

		must(b.Update(ctx, func(r *laurel.Rules) error { r.Keep = map[laurel.PeriodKind]int{"day": 0}; return nil }))(t)
		db.runJobs()
		refused(t, errOf(b.Finals(ctx, fridayID, laurel.FinalsQuery{})), laurel.ErrPeriodNotFound)
		equal(t, s.traces("period/"), nil)
	})
}

func TestFinalsHoldWhatTheRankingShowed(t *testing.T) {
	t.Parallel()
	for _, rules := range []string{
		`"ranks": "dense", "tiebreaks": [{"name": "x"}], "operator": "sum", "tiers": [{"name": "top", "rank": 2}]`,
		`"ranks": "competition", "shards": 4, "tiers": [{"name": "top", "score": 5}, {"name": "next", "percent": 70}]`,
		`"operator": "decay", "half_life": "6h", "tiers": [{"name": "top", "score": 1}]`,
		`"capacity": 600, "format": "time"`,
	} {
		s := embeddedSite(t)
		b := s.server().create("b", `{"periods": ["day"], "close_after": "1h", `+rules+`}`)
		var scores []laurel.Submission
		for i, member := range numbered("m", 700) {
			scores = append(scores, laurel.Submission{Member: member, Score: laurel.Int(int64(1 + i%7)), Data: []byte(`{"n":1.50}`)})
		}
		equal(t, must(b.SubmitBatch(t.Context(), scores))(t).Accepted, 700)
		s.setClock(fridayCloses)
		shown := b.page(laurel.View{Period: fridayID}).Entries
		b.makeFinals(fridayID)
		s.advance(day)
		page := must(b.Finals(t.Context(), fridayID, laurel.FinalsQuery{Paging: laurel.Paging{Limit: 1000}}))(t)
		equal(t, lists.Map(page.Entries, func(f laurel.Final) laurel.Entry { return f.Entry }), shown)
	}
}

func TestModerationWaitsForFinalsAndScoresDoNot(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		ctx, maker := t.Context(), s.server()
		b := maker.create("b", prized+`, "shards": 3}`)
		placeFive(b)
		s.setClock(fridayCloses)

		db := s.server()
		other := db.board("b")
		changes := []func(context.Context) error{
			func(ctx context.Context) error { return other.Ban(ctx, "a") },
			func(ctx context.Context) error { return errOf(other.Remove(ctx, "b", laurel.Scope{})) },
			func(ctx context.Context) error {
				return errOf(other.Correct(ctx, "e", laurel.Correction{Score: laurel.Int(9)}, laurel.View{Period: fridayID}))
			},
			func(ctx context.Context) error { return other.Clear(ctx, laurel.Scope{Period: fridayID}) },
		}
		var waiting errgroup.Group
		maker.tap.interpose("finals", func() {
			other.add("today", 1)
			concurrently(t, len(changes), func(i int) error {
				impatient, cancel := context.WithTimeout(ctx, 200*time.Millisecond)
				defer cancel()
				if changes[i](impatient) == nil {
					return fmt.Errorf("change %d did not wait", i)
				}
				return nil
			})
			waiting.Go(func() error { return other.Ban(ctx, "c") })
			testenv.Eventually(t, "the ban to begin", func() bool { return slices.Contains(must(other.Bans(ctx, laurel.Paging{}))(t).Items, "c") })
		})
		b.makeFinals(fridayID)
		succeed(t, waiting.Wait())
		b.showsFinals(fivePlaced)
		refused(t, errOf(b.Entry(ctx, "c", laurel.View{Period: fridayID})), laurel.ErrEntryNotFound)
	})
}

func TestAStalledCopyUndoesNoClaimAndNoErasure(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		stalled, other := s.server(), s.server()
		b := stalled.create("b", prized+`}`)
		placeFive(b)
		s.setClock(fridayCloses)
		stalled.tap.interpose("finals-entries", func() {
			s.advance(time.Minute)
			other.runJobs()
			must(other.board("b").Claim(t.Context(), fridayID, "a", "x"))(t)
			succeed(t, other.Member("b").Erase(t.Context()))
		})
		b.makeFinals(fridayID)
		b.showsFinals("1 a 5 gold claimed, 3 c 3 rest, 4 d 2 rest, 5 e 1 rest")
	})
}

func TestFinalsComeByThemselvesThroughACrashAtAnyWrite(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		for writes, crashed := 0, true; crashed; writes++ {
			var heard finalsListener
			victim, survivor := s.server(heard.listen), s.server(heard.listen)
			s.setClock(friday)
			b := survivor.create("b", prized+`, "finals_after": "1m", "shards": 2}`)
			placeFive(b)
			s.setClock(fridayCloses.Add(time.Minute - time.Microsecond))
			survivor.runJobs()
			refused(t, errOf(b.Finals(t.Context(), fridayID, laurel.FinalsQuery{})), laurel.ErrFinalsNotFound)

			s.advance(time.Microsecond)
			died := victim.tap.crashAfter(writes)
			_ = victim.RunDueJobs(t.Context()) // fails, or leaves jobs half done
			if crashed = died.Load(); crashed {
				s.advance(time.Minute)
				survivor.runJobs()
			}
			b.showsFinals(fivePlaced)
			equal(t, slices.CompactFunc(heard.events, func(a, b laurel.FinalsReady) bool { return a.ID == b.ID })[0].Finals, b.makeFinals(fridayID))
			succeed(t, b.Ban(t.Context(), "a"))
			succeed(t, b.Delete(t.Context()))
		}
	})
}

func TestFinalsReadyWaitsForAProcessThatListensForIt(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	var closings listener
	var heard finalsListener
	deaf := s.server(closings.listen)
	b := deaf.create("b", prized+`, "finals_after": "0s"}`)
	placeFive(b)
	s.advance(day)
	placeFive(b)
	s.advance(day)
	deaf.runJobs()
	s.advance(time.Hour)
	s.server(heard.listen).runJobs()
	periods := lists.Map(heard.events, func(e laurel.FinalsReady) string { return e.Finals.Period.ID })
	equal(t, slices.Sorted(slices.Values(periods)), []string{fridayID, "2026-03-28"})
	equal(t, len(closings.events), 2)
}

func TestAPrizeIsClaimedOnce(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		ctx, servers := t.Context(), []server{s.server(), s.server(), s.server()}
		b := servers[0].create("b", prized+`, "shards": 2}`)
		placeFive(b)
		s.setClock(fridayCloses)
		concurrently(t, 3, func(i int) error { return errOf(servers[i].board("b").MakeFinals(ctx, fridayID)) })
		claim := func(i int) error { return errOf(servers[i%3].board("b").Claim(ctx, fridayID, "a", fmt.Sprint(i))) }
		equal(t, succeeding(t, 24, laurel.ErrAlreadyClaimed, claim), 1)
		equal(t, succeeding(t, 24, laurel.ErrAlreadyClaimed, claim), 1)

		servers[0].tap.interpose("finals-entries", func() { must(servers[1].board("b").Claim(ctx, fridayID, "b", "first"))(t) })
		refused(t, errOf(b.Claim(ctx, fridayID, "b", "second")), laurel.ErrAlreadyClaimed)
		refused(t, errOf(b.Claim(ctx, fridayID, "c", "")), laurel.ErrInvalid, "id")
		refused(t, errOf(b.Claim(ctx, fridayID, "nobody", "x")), laurel.ErrEntryNotFound)
		b.showsFinals("1 a 5 gold claimed, 2 b 4 gold claimed, 3 c 3 rest, 4 d 2 rest, 5 e 1 rest")
	})
}

func TestAMembersFinalsSpanBoardsAndPeriods(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	db := s.server()
	const rules = `{"periods": ["week", "all", "day"], "close_after": "0s", "finals_after": "0s", "shards": 2}`
	boards := []board{db.create("golf", rules), db.create("go", rules), db.create("open", `{}`)}
	for range 2 {
		for _, b := range boards {
			b.add("ana", 1)
		}
		s.advance(day)
	}
	boards[0].add("bo", 1)
	s.advance(day)
	db.runJobs()
	must(boards[1].Claim(t.Context(), fridayID, "ana", "x"))(t)

	listed := func(limit int, q laurel.MemberFinalsQuery) string {
		finals := walk(t, limit, func(p laurel.Paging) (laurel.List[laurel.BoardFinal], error) {
			q.Paging = p
			return db.Member("ana").Finals(t.Context(), q)
		})
		return strings.Join(lists.Map(finals, func(f laurel.BoardFinal) string { return f.Board + " " + f.Period.ID }), ", ")
	}
	const onGolf = "golf 2026-W13, golf 2026-03-28, golf 2026-03-27"
	for limit := 1; limit <= 7; limit++ {
		equal(t, listed(limit, laurel.MemberFinalsQuery{}), "go 2026-W13, go 2026-03-28, go 2026-03-27, "+onGolf)
		equal(t, listed(limit, laurel.MemberFinalsQuery{Unclaimed: true}), "go 2026-W13, go 2026-03-28, "+onGolf)
		equal(t, listed(limit, laurel.MemberFinalsQuery{Prefix: "gol"}), onGolf)
	}
}

func TestFinalsHaveALeaguesSettledOutcomes(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	b := s.server().create("b", `{"periods": ["day"], "leagues": {"size": 3, "divisions": [{"name": "low", "promote": 1}, {"name": "high"}]}}`)
	placeFive(b)
	s.advance(day)
	succeed(t, b.Ban(t.Context(), "a")) // too late to change who goes up
	b.makeFinals(fridayID)
	equal(t, lists.Map(b.finals(fridayID, ""), func(f laurel.Final) string { return fmt.Sprint(f.Rank, " ", f.Member, " ", *f.League) }), []string{
		"1 b {low league:low-1 2 stayed}", "2 c {low league:low-1 3 stayed}", "3 d {low league:low-2 1 promoted}", "4 e {low league:low-2 2 stayed}",
	})
}

func (b board) tryMatch(id, winner, loser string) error {
	sides := fmt.Sprintf(`{"sides": [{"member": %q, "score": 1}, {"member": %q, "score": 0}]}`, winner, loser)
	return errOf(b.PutMatch(b.t.Context(), id, parsed[laurel.Match](b.t, sides)))
}

func TestFinalsHaveAllOfAnAmendmentOrNone(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	victim, db := s.server(), s.server()
	b := db.create("b", `{"periods": ["day"], "close_after": "1h", "matches": {"system": "points"}}`)
	succeed(t, b.tryMatch("m", "ana", "bo"))
	s.setClock(fridayCloses)
	victim.tap.before.Store(new(func(batch store.Batch) bool { return !writesEntryOrLog(batch) })) // the match is stored, and no entry follows
	refused(t, victim.board("b").tryMatch("m", "bo", "ana"), laurel.ErrUnavailable)
	s.advance(time.Minute)
	b.makeFinals(fridayID)
	succeed(t, b.tryMatch("m", "ana", "bo"))
	b.showsFinals("1 bo 3, 2 ana 0")
	equal(t, b.finals(fridayID, "")[0].Record.Won, 1)
}

func TestAFullStoreGivesFinalsUpAndHoldsNothingBack(t *testing.T) {
	t.Parallel()
	s := redisSite(t)
	db := s.server()
	b := db.create("b", prized+`}`)
	placeFive(b)
	s.setClock(fridayCloses)
	db.tap.interpose("finals-entries", func() { s.redis.Do("CONFIG", "SET", "maxmemory", "1") })
	refused(t, errOf(b.MakeFinals(t.Context(), fridayID)), laurel.ErrUnavailable, "room")
	must(b.Remove(t.Context(), "e", laurel.Scope{}))(t)
	equal(t, s.traces("/finals"), nil)

	s.redis.Do("CONFIG", "SET", "maxmemory", "0")
	equal(t, b.makeFinals(fridayID).Total, 4)
}
