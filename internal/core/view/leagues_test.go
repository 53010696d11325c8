package view_test

import (
	"fmt"
	"testing"

	"github.com/laurelrank/laurel/laureltype"
)

func TestALeagueShowsTheGroupAndThenItsOutcome(t *testing.T) {
	f := newFixture(t, `"periods": ["day"], "leagues": {"size": 3, "divisions": [{"name": "low", "promote": 1}, {"name": "top", "demote": 1}]}`)
	leagueOf := func(member string) laureltype.League {
		return must(f.engine.League(t.Context(), "b", member, laureltype.LeagueQuery{}))(t)
	}
	f.submit("ana 1, bo 3, cy 2, di 9")
	group := leagueOf("ana").Group
	equal(t, lineup(group.Entries), "1 bo 3, 2 cy 2, 3 ana 1")
	equal(t, each(group.Entries, func(e laureltype.Entry) string { return string(e.Zone) }), "promote, , ")
	equal(t, leagueOf("nobody"), laureltype.League{Member: "nobody", Division: "low"})

	f.advance(day)
	checkOutcomes := func() {
		for member, want := range map[string]string{"bo": "1 in league:low-1, promoted: top", "cy": "2 in league:low-1, stayed: low"} {
			league := leagueOf(member)
			equal(t, fmt.Sprintf("%d in %s, %s: %s", league.Last.Rank, league.Last.Segment, league.Last.Outcome, league.Division), want)
			equal(t, league.Group, nil)
		}
	}
	checkOutcomes()
	succeed(t, f.engine.Jobs.Drain(t.Context())) // which writes them down
	checkOutcomes()
}

func TestASettledGroupKeepsItsZones(t *testing.T) {
	f := newFixture(t, `"periods": ["day"], "ranks": "dense", "leagues": {"size": 4, "divisions": [{"name": "low", "promote": 2}, {"name": "top"}]}`)
	zones := func() string {
		group := f.page(laureltype.PageQuery{View: laureltype.View{Period: "2026-03-27", Segment: "league:low-1"}})
		return each(group.Entries, func(e laureltype.Entry) string { return fmt.Sprint(e.Rank, " ", e.Member, " ", e.Zone) })
	}
	f.submit("ana 9, bo 9, cy 5, di 0")
	equal(t, zones(), "1 ana promote, 1 bo promote, 2 cy , 3 di ") // by competition rank, cy is third
	f.advance(day)
	f.ban("ana")
	equal(t, zones(), "1 bo promote, 2 cy , 3 di ")
}
