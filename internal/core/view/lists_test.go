package view_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/laurelrank/laurel/laureltype"
)

func TestPeriodsAndHistoryGoBackThroughWhatIsKept(t *testing.T) {
	onShards(t, `"periods": ["day"], "keep": {"day": 3}, "segments": ["city"]`, func(t *testing.T, f *fixture) {
		for _, scores := range []string{"ana 1", "ana 2, bo 9", "bo 3", "ana 4"} {
			f.submit(scores)
			f.advance(day)
		}
		f.submit("ana 5", `"segments": {"city": "x"}`)
		periods := func(segment string) string {
			return pagesOf(t, 3, func(p laureltype.Paging) (string, string) {
				list := must(f.Periods(t.Context(), "b", "day", segment, p))(t)
				return each(list.Items, func(p laureltype.Period) string { return p.ID }), list.NextCursor
			})
		}
		equal(t, periods(""), "2026-03-31, 2026-03-30, 2026-03-29 | 2026-03-28")
		equal(t, periods("city:x"), "2026-03-31")
		equal(t, pagesOf(t, 2, func(p laureltype.Paging) (string, string) {
			list := must(f.History(t.Context(), "b", "ana", laureltype.HistoryQuery{Paging: p}))(t)
			return each(list.Items, func(e laureltype.PastEntry) string { return line(e.Entry) }), list.NextCursor
		}), "1 ana 5, 1 ana 4 | 2 ana 2")
		inCity := must(f.History(t.Context(), "b", "ana", laureltype.HistoryQuery{Segment: "city:x"}))(t)
		equal(t, len(inCity.Items), 1)
	})
}

func TestSegmentsAndBansAreListedInByteOrder(t *testing.T) {
	onShards(t, `"segments": ["city"]`, func(t *testing.T, f *fixture) {
		f.submit("ana 2, bo 1", `"segments": {"city": ["e", "a"]}`)
		f.submit("cheat 1", `"segments": {"city": ["a", "b", "c"]}`)
		f.submit("ana 1", `"segments": {"city": "d"}`)
		for _, member := range []string{"y", "cheat", "x"} {
			f.ban(member)
		}
		equal(t, pagesOf(t, 2, func(p laureltype.Paging) (string, string) {
			list := must(f.Segments(t.Context(), "b", "", p))(t)
			return fmt.Sprint(list.Items), list.NextCursor
		}), "[{city:a 2} {city:d 1}] | [{city:e 2}]")
		equal(t, pagesOf(t, 2, func(p laureltype.Paging) (string, string) {
			list := must(f.Bans(t.Context(), "b", p))(t)
			return each(list.Items, bannedMember), list.NextCursor
		}), "cheat, x | y")
	})
}

func TestAMembersRankingsAreTheWholeBoardAndThenEachSegment(t *testing.T) {
	f := newFixture(t, `"segments": ["city"]`)
	f.submit("ana 2", `"segments": {"city": ["c", "a"]}`)
	f.submit("bo 3", `"segments": {"city": ["a", "b"]}`)
	rankings := func(hideBanned bool) string {
		return pagesOf(t, 1, func(p laureltype.Paging) (string, string) {
			list := must(f.Rankings(t.Context(), "b", "ana", laureltype.RankingsQuery{Paging: p, HideBanned: hideBanned}))(t)
			return each(list.Rankings, func(e laureltype.SegmentEntry) string { return fmt.Sprintf("%s#%d", e.Segment, e.Rank) }), list.NextCursor
		})
	}
	equal(t, rankings(true), "#2 | city:a#2 | city:c#1")
	f.ban("ana")
	equal(t, rankings(false), "#0 | city:a#0 | city:c#0")
	equal(t, rankings(true), "")
}

func TestALogGoesFromTheNewestItemToTheOldestThatItCovers(t *testing.T) {
	f := newFixture(t, `"log": "4h"`)
	for _, scores := range []string{"ana 1", "ana 2, bo 9", "ana 3", "ana 4"} {
		f.submit(scores)
		f.advance(time.Hour)
	}
	equal(t, pagesOf(t, 2, func(p laureltype.Paging) (string, string) {
		log := must(f.Log(t.Context(), "b", "ana", p))(t)
		return each(log.Items, func(item laureltype.LogItem) string { return item.Score.String() }), log.NextCursor
	}), "4, 3 | 2")
}

func bannedMember(ban laureltype.Ban) string { return ban.Member }

func TestGlobalBansAreListedInByteOrder(t *testing.T) {
	f := newFixture(t, ``)
	for _, member := range []string{"z", "x", "y"} {
		succeed(t, f.engine.BanEverywhere(t.Context(), member, laureltype.BanTerms{}))
	}
	equal(t, pagesOf(t, 2, func(p laureltype.Paging) (string, string) {
		list := must(f.GlobalBans(t.Context(), p))(t)
		return each(list.Items, bannedMember), list.NextCursor
	}), "x, y | z")
}

func TestAMembersRankingsAreFoundOnceAmongMoreSegmentsThanOneReadTakes(t *testing.T) {
	f := newFixture(t, `"segments": ["n"]`)
	for n := range 502 {
		member := "bo"
		if n >= 499 {
			member = "ana"
		}
		f.submit(member+" 1", fmt.Sprintf(`"segments": {"n": "%03d"}`, n))
	}
	found := must(f.Rankings(t.Context(), "b", "ana", laureltype.RankingsQuery{}))(t).Rankings
	equal(t, each(found, func(e laureltype.SegmentEntry) string { return e.Segment }), ", n:499, n:500, n:501")
}

func TestAWindowHasOnePeriodAndNoHistory(t *testing.T) {
	f := newFixture(t, `"periods": ["day", "last:3d"]`)
	f.submit("ana 1")
	periods := must(f.Periods(t.Context(), "b", "last:3d", "", laureltype.Paging{}))(t).Items
	equal(t, each(periods, func(p laureltype.Period) string { return p.ID }), "last:3d")
	equal(t, len(must(f.History(t.Context(), "b", "ana", laureltype.HistoryQuery{Kind: "day"}))(t).Items), 1)
	refused(t, errOf(f.History(t.Context(), "b", "ana", laureltype.HistoryQuery{Kind: "last:3d"})), laureltype.ErrInvalid, "kind")
}
