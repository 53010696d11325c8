package suite

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
)

var saturday = instant("2026-03-28T00:00:00Z")

func TestMembersAreSeatedInOrderOfArrivalAndMoveWhenThePeriodEnds(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		b := s.server().create("b", dailyLeagues(""))
		equal(t, b.league("ana"), laurel.League{Member: "ana", Division: "bronze"})
		b.place("silver", "x", "y", "z")
		b.finish("ana", "bo", "cy", "dee", "x", "y", "z")
		equal(t, b.groups("day"), "bronze-1: ana+ bo cy, bronze-2: dee+, silver-1: x+ y z-")
		equal(t, *b.league("y").Group, b.page(laurel.View{Segment: "league:silver-1"}))
		equal(t, zones(b.page(laurel.View{}).Entries), "ana bo cy dee x y z")

		s.setClock(saturday.Add(-time.Microsecond))
		equal(t, b.careers("ana"), "ana bronze")
		s.setClock(saturday)
		equal(t, b.league("z"), laurel.League{Member: "z", Division: "bronze", Last: &laurel.LeagueResult{
			Period:   laurel.Period{ID: "2026-03-27", StartsAt: saturday.Add(-day), EndsAt: saturday, Closed: true},
			Division: "silver", Segment: "league:silver-1", Rank: 3, Outcome: laurel.OutcomeDemoted,
		}})
		b.finish("z", "y", "x", "ana", "bo")
		equal(t, b.groups("day"), "bronze-1: z+ bo, gold-1: x, silver-1: y+ ana")
		equal(t, b.careers("ana", "bo", "dee", "x"), "ana silver (1 promoted), bo bronze (2 stayed), dee silver (1 promoted), x gold (1 promoted)")
	})
}

func TestZonesGoByRankInTheGroupWhereverItsEntriesAreRead(t *testing.T) {
	t.Parallel()
	db := embeddedSite(t).server()
	b := db.create("b", dailyLeagues(`"ranks": "competition",`))
	b.place("silver", "ana", "bo", "cy", "x", "y", "z")
	b.finish("ana", "bo", "cy")
	b.send(`{"member": "x", "score": 5}`, `{"member": "y", "score": 5}`, `{"member": "z", "score": 5}`)
	equal(t, b.groups("day"), "silver-1: ana+ bo cy-, silver-2: x+ y+ z+")

	ctx, group := t.Context(), laurel.View{Segment: "league:silver-1"}
	must(db.Member("bo").SetFriends(ctx, []string{"cy"}))(t)
	equal(t, must(b.Entry(ctx, "cy", group))(t).Zone, laurel.ZoneDemote)
	equal(t, zones(must(b.Around(ctx, "cy", laurel.AroundQuery{View: group, Radius: 1}))(t).Entries), "bo cy-")
	equal(t, zones(must(b.Lookup(ctx, []string{"bo", "cy"}, group))(t).Entries), "bo cy-")
	equal(t, zones(must(b.Friends(ctx, "bo", laurel.FriendsQuery{View: group}))(t).Entries), "bo cy-")
	equal(t, must(b.History(ctx, "ana", laurel.HistoryQuery{Segment: group.Segment}))(t).Items[0].Zone, laurel.ZonePromote)
}

func TestPromotionWinsWhereTheZonesOverlap(t *testing.T) {
	t.Parallel()
	b := embeddedSite(t).server().create("b", `{"periods": ["day"], "leagues": {"size": 3, "divisions": [
		{"name": "low"}, {"name": "mid", "promote": 2, "demote": 2}, {"name": "top"}]}}`)
	b.place("mid", "ana", "bo", "cy")
	b.finish("ana", "bo", "cy")
	equal(t, b.groups("day"), "mid-1: ana+ bo+ cy-")
}

func TestOnlyTheRunningPeriodOfALeagueTakesScores(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	b := s.server().create("b", dailyLeagues(`"segments": ["league"],`))
	s.setClock(saturday.Add(-time.Minute))
	for fields, naming := range map[string]string{
		`"period": "day"`: "period", `"timezone": "Asia/Seoul"`: "timezone", `"segments": {"league": "gold-1"}`: "league",
	} {
		refused(t, errOf(b.try(`{"member": "ana", "score": 1, `+fields+`}`)), laurel.ErrInvalid, naming, "leagues")
	}
	for _, at := range []string{"2026-03-26T23:59:59Z", "2026-03-28T00:00:00Z"} {
		refused(t, errOf(b.try(`{"member": "ana", "score": 1, "at": "`+at+`"}`)), laurel.ErrNoOpenPeriod)
	}
	equal(t, b.league("ana").Group, nil)
	equal(t, groupOf(b.send(`{"member": "ana", "score": 1, "at": "2026-03-27T00:00:00Z"}`)), "bronze-1")
}

func TestAScoreThatCountsNowhereTakesNoSeat(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	b := s.server().create("b", dailyLeagues(`"max_score": 10, "rate_limit": {"count": 1, "per": "48h"},`))
	first := b.send(`{"member": "ana", "score": 1, "id": "match"}`)
	s.setClock(saturday)

	again := b.send(`{"member": "ana", "score": 1, "id": "match"}`)
	equal(t, []string{scoresOf(again), groupOf(again)}, []string{scoresOf(first), "bronze-1"})
	refused(t, errOf(b.try(`{"member": "ana", "score": 1}`)), laurel.ErrRateLimited)
	refused(t, errOf(b.try(`{"member": "bo", "score": 11}`)), laurel.ErrOutOfRange)
	equal(t, groupOf(b.send(`{"member": "cy", "score": 1, "only_existing": true}`)), "")
	for _, member := range []string{"ana", "bo", "cy"} {
		equal(t, b.league(member).Group, nil)
	}
	b.finish("x", "y", "z")
	equal(t, b.groups("day"), "bronze-1: x+ y z")
}

func TestTheFirstBatchOfAPeriodKeepsItsOrder(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	b := s.server().create("b", dailyLeagues(""))
	b.add("ana", 1)
	s.setClock(saturday)
	bonus := score("bo", 10)
	bonus.OnlyExisting = true
	must(b.SubmitBatch(t.Context(), []laurel.Submission{score("bo", 1), bonus}))(t)
	b.shows("day", "1 bo 11")
}

func TestASeatIsKeptThroughARemovalABanAndAClearOfItsRanking(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		b := s.server().create("b", dailyLeagues(""))
		b.finish("ana", "bo", "cy")
		must(b.Remove(t.Context(), "ana", laurel.Scope{}))(t)
		succeed(t, b.Ban(t.Context(), "bo"))
		equal(t, zones(b.league("ana").Group.Entries), "cy+")
		hidden := must(b.Correct(t.Context(), "bo", laurel.Correction{Score: laurel.Int(9)}, laurel.View{Segment: "league:bronze-1"}))(t)
		equal(t, hidden.Zone, "")
		equal(t, groupOf(b.add("dee", 1)), "bronze-2")
		succeed(t, b.Clear(t.Context(), laurel.Scope{Period: "day"}))
		equal(t, groupOf(b.add("cy", 1)), "bronze-1")
		equal(t, groupOf(b.add("bo", 9)), "bronze-1")

		s.setClock(saturday)
		succeed(t, b.Unban(t.Context(), "bo"))
		equal(t, b.careers("ana", "bo", "cy", "dee"), "ana bronze (0 stayed), bo bronze (0 stayed), cy silver (1 promoted), dee bronze (0 stayed)")
	})
}

// Each of these is the first thing to happen after the period's end, so nothing has been settled yet.
func TestNothingThatHappensLaterChangesAnOutcome(t *testing.T) {
	const past, group = "2026-03-27", "league:silver-1"
	onBothStores(t, func(t *testing.T, s *site) {
		db, ctx := s.server(), t.Context()
		for name, test := range map[string]struct {
			change func(b board) error
			leaves string
		}{
			"ban":    {func(b board) error { return b.Ban(ctx, "ana") }, "silver-1: bo cy-"},
			"remove": {func(b board) error { return errOf(b.Remove(ctx, "ana", laurel.Scope{})) }, "silver-1: bo cy-"},
			"void":   {func(b board) error { return errOf(b.Void(ctx, "ana", laurel.VoidQuery{Since: friday})) }, "silver-1: bo cy-"},
			"pop": {func(b board) error {
				return errOf(b.Pop(ctx, laurel.PopQuery{View: laurel.View{Period: past, Segment: group}}))
			}, "silver-1: bo cy-"},
			"correct": {func(b board) error {
				return errOf(b.Correct(ctx, "cy", laurel.Correction{Score: laurel.Int(9)}, laurel.View{Period: past, Segment: group}))
			}, "silver-1: cy- ana+ bo"},
			"clear-period": {func(b board) error { return b.Clear(ctx, laurel.Scope{Period: past}) }, ""},
			"clear-group":  {func(b board) error { return b.Clear(ctx, laurel.Scope{Segment: group}) }, ""},
			"rules": {func(b board) error {
				return b.tryPut(`{"operator": "sum", "periods": ["day"], "log": "72h", "leagues": {"size": 9, "divisions": [
					{"name": "bronze"}, {"name": "silver", "promote": 3}, {"name": "gold"}]}}`)
			}, "silver-1: ana+ bo cy-"},
		} {
			t.Log(name)
			s.setClock(friday)
			b := db.create(name, dailyLeagues(`"log": "72h",`))
			b.place("silver", "ana", "bo", "cy")
			b.finish("ana", "bo", "cy")
			s.setClock(saturday)
			succeed(t, test.change(b))
			equal(t, b.groups(past), test.leaves)
			for range 2 {
				equal(t, b.careers("ana", "bo", "cy"), "ana gold (1 promoted), bo silver (2 stayed), cy bronze (3 demoted)")
				db.runJobs()
			}
			succeed(t, b.Delete(ctx))
		}
	})
}

func TestAGroupIsSettledBeforeKeepDeletesIt(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		b := db.create("b", dailyLeagues(`"keep": {"day": 0},`))
		b.finish("ana", "bo", "cy", "dee")
		succeed(t, b.Ban(t.Context(), "dee"))
		s.advance(3 * day)
		db.runJobs()
		equal(t, s.traces("period/"), nil)
		succeed(t, b.Unban(t.Context(), "dee"))
		equal(t, b.careers("ana", "bo", "dee"), "ana silver (1 promoted), bo bronze (2 stayed), dee bronze (0 stayed)")
		equal(t, []string{groupOf(b.add("ana", 1)), groupOf(b.add("dee", 1))}, []string{"silver-1", "bronze-1"})
	})
}

func TestEachWholeIdlePeriodCostsADivisionOnlyUnderTheRule(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	staying := dailyLeagues("")
	demoting := strings.Replace(staying, `"size"`, `"idle": "demote", "size"`, 1)
	b := s.server().create("b", demoting)
	b.place("gold", "ana", "bo", "never-seated")
	b.finish("ana", "bo")
	divisions := func() string {
		return fmt.Sprint(b.league("ana").Division, " ", b.league("bo").Division, " ", b.league("never-seated").Division)
	}

	s.setClock(saturday.Add(day - time.Microsecond))
	equal(t, divisions(), "gold gold gold")
	b.add("bo", 1)
	must(b.Remove(t.Context(), "bo", laurel.Scope{}))(t) // a seat without an entry is not idleness
	s.setClock(saturday.Add(day))
	equal(t, divisions(), "silver gold gold")

	b.put(staying)
	s.advance(5 * day)
	equal(t, divisions(), "silver gold gold")
	b.put(demoting)
	equal(t, divisions(), "silver gold gold")
	s.advance(day)
	equal(t, divisions(), "bronze silver gold")
	s.advance(1000 * day)
	equal(t, b.careers("ana"), "ana bronze (1 stayed)")
	equal(t, []string{groupOf(b.add("bo", 1)), groupOf(b.add("never-seated", 1))}, []string{"bronze-1", "gold-1"})
}

func TestASetDivisionIsThatOfTheNextSeatAlone(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		b := db.create("b", dailyLeagues(""))
		b.finish("ana", "bo")
		b.place("bronze", "ana")
		b.place("gold", "bo")
		equal(t, groupOf(b.add("bo", 0)), "bronze-1")
		equal(t, b.careers("bo"), "bo bronze")
		equal(t, must(b.League(t.Context(), "bo", laurel.LeagueQuery{}))(t).NextDivision, "gold")

		s.setClock(saturday)
		db.runJobs()
		equal(t, b.careers("ana", "bo"), "ana bronze (1 promoted), bo gold (2 stayed)")
		b.finish("ana", "bo")
		s.advance(day)
		equal(t, b.careers("ana", "bo"), "ana silver (1 promoted), bo gold (1 stayed)")
		refused(t, b.SetDivision(t.Context(), "ana", "tin"), laurel.ErrInvalid, "tin", "bronze")
	})
}

func TestErasureForgetsACareerAndLeavesTheOthersTheirOutcomes(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		b := db.create("b", dailyLeagues(""))
		b.finish("forget-me", "bo")
		b.place("gold", "forget-me-too")
		s.setClock(saturday)
		for _, member := range []string{"forget-me", "forget-me-too"} {
			succeed(t, db.Member(member).Erase(t.Context()))
		}
		db.runJobs()
		equal(t, s.traces("forget-me"), nil)
		equal(t, b.careers("forget-me", "bo"), "forget-me bronze, bo bronze (2 stayed)")
	})
}

func TestClearingTheBoardDropsItsDivisions(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		b := s.server().create("b", dailyLeagues(""))
		b.finish("ana", "bo")
		s.setClock(saturday)
		b.finish("ana", "x", "y")
		b.place("gold", "cy")
		succeed(t, b.Clear(t.Context(), laurel.Scope{}))
		equal(t, b.careers("ana", "bo", "cy"), "ana bronze, bo bronze, cy bronze")
		b.finish("ana", "bo", "cy")
		equal(t, b.groups("day"), "bronze-1: ana+ bo cy")
	})
}

func TestAGroupCountsTowardsTheRankingsOfAScoreButNotTheSegmentsOfAMember(t *testing.T) {
	t.Parallel()
	b := embeddedSite(t).server().create("b", dailyLeagues(`"segments": ["tag", "league"], "segments_per_member": 62,`))
	tagged := score("ana", 1)
	tagged.Segments = laurel.Segments{"tag": numbered("t", 63)}
	refused(t, errOf(b.Submit(t.Context(), tagged)), laurel.ErrInvalid, "65 rankings")
	tagged.Segments = laurel.Segments{"tag": numbered("t", 62)}
	equal(t, len(must(b.Submit(t.Context(), tagged))(t).Results), 64)
}
