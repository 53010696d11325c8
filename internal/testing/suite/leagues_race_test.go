package suite

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

// seating returns the entries of each of today's groups, and fails if a member is in two or a group has more than three.
func (b board) seating() map[string][]laurel.Entry {
	b.t.Helper()
	const period, size = "day", 3
	groups, seats := map[string][]laurel.Entry{}, map[string]string{}
	for _, s := range must(b.Segments(b.t.Context(), period, laurel.Paging{Limit: 1000}))(b.t).Items {
		groups[s.Segment] = b.page(laurel.View{Period: period, Segment: s.Segment}).Entries
		if s.Total > size {
			b.t.Fatalf("%s has %d members", s.Segment, s.Total)
		}
		for _, e := range groups[s.Segment] {
			if other := seats[e.Member]; other != "" {
				b.t.Fatalf("%s is in %s and in %s", e.Member, other, s.Segment)
			}
			seats[e.Member] = s.Segment
		}
	}
	return groups
}

// promised is the division that each member of the lowest one is headed for, by their zone.
func promised(groups map[string][]laurel.Entry) map[string]string {
	divisions := map[string]string{}
	for _, entries := range groups {
		for _, e := range entries {
			divisions[e.Member] = "bronze"
			if e.Zone == laurel.ZonePromote {
				divisions[e.Member] = "silver"
			}
		}
	}
	return divisions
}

func TestARushOnTwoServersSeatsEachMemberOnceAndFillsOneGroupAtATime(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		for _, shards := range []int{1, 3} {
			boards := s.shared(fmt.Sprint("b", shards), dailyLeagues(fmt.Sprintf(`"shards": %d,`, shards)))
			hammer(t, boards, func(b board, caller, n int) error { // each member scores on both servers at once
				return errOf(b.Submit(t.Context(), score(fmt.Sprint(caller/2, "-", n), 1)))
			})
			seated, unfilled := 0, 0
			for _, entries := range boards[0].seating() {
				seated += len(entries)
				if len(entries) < 3 {
					unfilled++
				}
				for _, e := range entries {
					equal(t, e.Score, laurel.Int(2))
				}
			}
			equal(t, seated, callers/2*callsEach)
			equal(t, unfilled <= shards, true)
		}
	})
}

func TestTheLastSeatGoesToOneServer(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		slow, quick := s.server(), s.server()
		b := quick.create("b", dailyLeagues(""))
		b.finish("ana", "bo")
		slow.tap.interpose("vacancies", func() { b.add("cy", 0) })
		equal(t, groupOf(slow.board("b").add("dee", 9)), "bronze-2")
		equal(t, b.groups("day"), "bronze-1: ana+ bo cy, bronze-2: dee+")
	})
}

func TestAScoreInFlightAtTheTurnChangesNoOutcomeThatWasShown(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		slow, b := s.server(), s.server().create("b", dailyLeagues(""))
		b.finish("ana", "bo")
		const outcomes = "ana silver (1 promoted), bo bronze (2 stayed)"
		var shown string
		slow.tap.interpose("league:", func() {
			s.setClock(saturday)
			shown = b.careers("ana", "bo")
		})
		equal(t, scoresOf(slow.board("b").add("bo", 99)), "2026-03-28=99 2026-03-28=99")
		equal(t, []string{shown, b.careers("ana", "bo")}, []string{outcomes, outcomes})
	})
}

func TestAServerWhoseClockIsBehindSeatsNobodyInAPeriodThatHasEnded(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		behind := s.server(func(o *laurel.Options) { o.Now = func() time.Time { return s.now().Add(-time.Second) } })
		b := s.server().create("b", dailyLeagues(""))
		b.finish("ana", "bo")
		behind.board("b").add("bo", 0)
		s.setClock(saturday)
		b.add("newcomer", 1)
		for _, member := range []string{"bo", "late"} {
			refused(t, errOf(behind.board("b").Submit(t.Context(), score(member, 99))), laurel.ErrNoOpenPeriod)
		}
		equal(t, behind.board("b").careers("ana", "bo"), "ana silver (1 promoted), bo bronze (2 stayed)")
	})
}

func TestServersThatRaceAfterTheTurnMoveEachMemberOnce(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		servers, ctx := [2]server{s.server(), s.server()}, t.Context()
		boards := [2]board{servers[0].create("b", dailyLeagues(`"shards": 2,`)), servers[1].board("b")}
		members := numbered("m", callers*callsEach/2)
		boards[0].finish(members...)
		want := promised(boards[0].seating())

		s.setClock(saturday)
		hammer(t, boards, func(b board, caller, n int) error {
			member := members[(caller*callsEach+n)%len(members)]
			switch {
			case n == callsEach/2:
				return servers[caller%2].RunDueJobs(ctx)
			case (caller+n)%3 == 0:
				return errOf(b.Remove(ctx, member, laurel.Scope{Period: "day-1"}))
			case (caller+n)%3 == 1:
				return errOf(b.Submit(ctx, score(member, 1)))
			}
			league, err := b.League(ctx, member, laurel.LeagueQuery{})
			if err == nil && league.Division != want[member] {
				return fmt.Errorf("%s was shown in %s", member, league.Division)
			}
			return err
		})
		boards[0].seating()
		equal(t, boards[1].divisionsOf(want), want)
		equal(t, damageIn(t, servers[0]), nil)
	})
}

// divisionsOf returns the division of each member that a map has.
func (b board) divisionsOf(members map[string]string) map[string]string {
	b.t.Helper()
	divisions := map[string]string{}
	for member := range members {
		divisions[member] = b.league(member).Division
	}
	return divisions
}

// resharded copies a server's store to a new site, in which board "b" has another number of shards.
func resharded(t *testing.T, s *site, from server, shards int) *site {
	t.Helper()
	folder := t.TempDir()
	succeed(t, restoreFrom(t.Context(), folder, backupOf(t, from), &laurel.RestoreOptions{Shards: map[string]int{"b": shards}}))
	next := (&site{t: t, location: folder}).start()
	next.setClock(s.now())
	return next
}

// settleThroughCrash has a server die after some writes of settling board "b", and reports whether it came to that.
// Winners are then removed, which would change the outcome of any group that was left half settled.
func settleThroughCrash(t *testing.T, s *site, members []string, writes int) (crashed bool) {
	t.Helper()
	survivor, victim := s.server(), s.server()
	b := survivor.board("b")
	survivor.runJobs()
	want := promised(b.seating())
	equal(t, len(want), len(members))

	s.setClock(saturday)
	died := victim.tap.crashAfter(writes)
	_ = victim.RunDueJobs(t.Context()) // fails, or leaves jobs half done
	for _, member := range members[:len(members)/2] {
		if want[member] == "silver" {
			must(b.Remove(t.Context(), member, laurel.Scope{}))(t)
		}
	}
	equal(t, b.divisionsOf(want), want)
	s.advance(time.Minute)
	survivor.runJobs()
	equal(t, s.traces("period/"), nil)
	equal(t, b.divisionsOf(want), want)
	for _, member := range members {
		equal(t, strings.HasPrefix(groupOf(b.add(member, 1)), want[member]), true)
	}
	return died.Load()
}

func TestSettlingSurvivesACrashAtAnyWrite(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db, members := s.server(), numbered("m", 12)
		for writes, crashed := 0, true; crashed; writes++ {
			s.setClock(friday)
			b := db.create("b", dailyLeagues(`"shards": 2, "keep": {"day": 0},`))
			b.finish(members...)
			crashed = settleThroughCrash(t, s, members, writes)
			equal(t, crashed || writes > 5, true)
			succeed(t, b.Delete(t.Context()))
		}
	})
}

func TestSettlingGroupsThatReshardingScatteredSurvivesACrashAtAnyWrite(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	s := embeddedSite(t)
	db, members := s.server(), numbered("m", 12)
	db.create("b", dailyLeagues(`"keep": {"day": 0},`)).finish(members...)
	for writes, crashed := 0, true; crashed; writes++ {
		crashed = settleThroughCrash(t, resharded(t, s, db, 3), members, writes)
	}
}

func TestCheckFindsNothingInLeaguesThatAreInUse(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		b := db.create("b", dailyLeagues(`"shards": 2,`))
		checking, done := context.WithCancel(t.Context())
		var found []laurel.Finding
		concurrently(t, 2, func(caller int) (err error) {
			if caller == 0 {
				defer done()
				for i := 0; i < 100 && err == nil; i++ {
					_, err = b.Submit(t.Context(), score(fmt.Sprint("m", i%20), 1))
					s.advance(time.Hour)
				}
			}
			for caller == 1 && checking.Err() == nil && err == nil {
				var findings []laurel.Finding
				findings, err = db.Check(t.Context())
				found = append(found, findings...)
			}
			return err
		})
		for _, finding := range found {
			if finding.Damage {
				t.Error(finding.Detail)
			}
		}
	})
}
