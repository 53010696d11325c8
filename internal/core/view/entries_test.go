package view_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/laurelrank/laurel/laureltype"
)

const (
	fiveScores = "ana 50, bo 40, cy 40, di 20, ed 10"
	decaying   = `"operator": "decay", "half_life": "1h"`
)

func TestTiesAreRankedInTheBoardsStyle(t *testing.T) {
	for style, want := range map[string]string{
		"ordinal":     "3 cy 40, 4 di 20",
		"competition": "2 cy 40, 4 di 20",
		"dense":       "2 cy 40, 3 di 20",
	} {
		f := newFixture(t, `"ranks": "`+style+`"`)
		f.submit(fiveScores)
		f.shows(laureltype.PageQuery{Offset: 2, Limit: 2}, want)
	}
}

func TestCursorsWalkARankingFromEitherEnd(t *testing.T) {
	onShards(t, ``, func(t *testing.T, f *fixture) {
		f.submit(fiveScores)
		walk := func(fromBottom bool) string {
			return pagesOf(t, 2, func(p laureltype.Paging) (string, string) {
				page := f.page(laureltype.PageQuery{Limit: p.Limit, Cursor: p.Cursor, FromBottom: fromBottom})
				equal(t, page.Total, 5)
				return lineup(page.Entries), page.NextCursor
			})
		}
		equal(t, walk(false), "1 ana 50, 2 bo 40 | 3 cy 40, 4 di 20 | 5 ed 10")
		equal(t, walk(true), "5 ed 10, 4 di 20 | 3 cy 40, 2 bo 40 | 1 ana 50")
	})
}

func TestACursorStaysInItsPeriodAndIsGoodForNoOtherQuery(t *testing.T) {
	f := newFixture(t, `"periods": ["day", "week"], "segments": ["city"]`)
	f.submit("ana 2, bo 1")
	next := f.page(laureltype.PageQuery{Limit: 1}).NextCursor
	f.advance(day)
	f.shows(laureltype.PageQuery{Cursor: next, View: laureltype.View{Period: "day"}}, "2 bo 1")

	for _, other := range []laureltype.PageQuery{
		{View: laureltype.View{Period: "2026-03-28"}}, {View: laureltype.View{Period: "week"}},
		{View: laureltype.View{Segment: "city:x"}}, {FromBottom: true},
	} {
		other.Cursor = next
		refused(t, errOf(f.Entries(t.Context(), "b", other)), laureltype.ErrInvalid, "cursor")
	}
	refused(t, errOf(f.Entries(t.Context(), "b", laureltype.PageQuery{Cursor: next, Offset: 1})), laureltype.ErrInvalid, "offset")
}

func TestBoundsAreAboutScoresWhicheverWayTheBoardRuns(t *testing.T) {
	n := laureltype.Text
	for _, order := range []string{"asc", "desc"} {
		f := newFixture(t, `"order": "`+order+`"`)
		f.submit(fiveScores)
		for q, want := range map[laureltype.PageQuery]int{
			{GTE: n("40")}: 3, {GT: n("40")}: 1, {LTE: n("40")}: 4, {LT: n("40")}: 2,
			{GTE: n("40.5")}: 1, {LT: n("40.5")}: 4, {GT: n("10"), LT: n("50")}: 3,
			{GTE: n("40"), GT: n("10")}: 3, {LTE: n("20"), LT: n("50")}: 2, {GT: n("40"), LT: n("20")}: 0,
		} {
			page := f.page(q)
			equal(t, []int{len(page.Entries), *page.Matched, page.Total}, []int{want, want, 5})
		}
	}
}

func TestAScoreWouldRankBehindThoseThatBeatIt(t *testing.T) {
	for order, ranks := range map[string]map[string]int{
		"desc": {"99": 1, "40": 2, "39.5": 4, "0": 6},
		"asc":  {"99": 6, "40": 3, "40.5": 5, "0": 1},
	} {
		f := newFixture(t, `"order": "`+order+`"`)
		f.submit(fiveScores)
		for score, want := range ranks {
			equal(t, must(f.RankOf(t.Context(), "b", laureltype.Text(score), laureltype.View{}))(t), laureltype.ScoreRank{Rank: want, Total: 5})
		}
	}
}

func TestADecayingScoreIsShownAndBoundedAsItIsNow(t *testing.T) {
	f := newFixture(t, decaying)
	f.submit("ana 8")
	f.advance(2 * time.Hour)
	f.submit("bo 4")
	f.shows(laureltype.PageQuery{}, "1 bo 4, 2 ana 2")
	f.shows(laureltype.PageQuery{LT: laureltype.Int(3)}, "2 ana 2")
}

func TestAnEntryComesWithItsPlaceInTheWhole(t *testing.T) {
	onShards(t, ``, func(t *testing.T, f *fixture) {
		f.submit(fiveScores)
		f.ban("ana")
		standing := must(f.Entry(t.Context(), "b", "cy", laureltype.View{}))(t)
		equal(t, []any{line(standing.Entry), standing.Total, standing.TopPercent}, []any{"2 cy 40", 4, 50.0}) // though tied with the first
		for _, unlisted := range []string{"ana", "nobody"} {
			refused(t, errOf(f.Entry(t.Context(), "b", unlisted, laureltype.View{})), laureltype.ErrEntryNotFound, "")
			refused(t, errOf(f.Around(t.Context(), "b", unlisted, laureltype.AroundQuery{})), laureltype.ErrEntryNotFound, "")
		}
	})
}

func TestACappedBoardGivesNoPercentage(t *testing.T) {
	f := newFixture(t, `"capacity": 2`)
	f.submit("ana 1")
	equal(t, must(f.Entry(t.Context(), "b", "ana", laureltype.View{}))(t).TopPercent, 0)
}

func TestNeighboursStopAtAnEndUnlessThePageIsToBeFilled(t *testing.T) {
	onShards(t, ``, func(t *testing.T, f *fixture) {
		f.submit(fiveScores)
		around := func(member string, fill bool) string {
			return lineup(must(f.Around(t.Context(), "b", member, laureltype.AroundQuery{Radius: 1, Fill: fill}))(t).Entries)
		}
		equal(t, around("cy", false), "2 bo 40, 3 cy 40, 4 di 20")
		equal(t, around("ana", false), "1 ana 50, 2 bo 40")
		equal(t, around("ana", true), "1 ana 50, 2 bo 40, 3 cy 40")
		refused(t, errOf(f.Around(t.Context(), "b", "cy", laureltype.AroundQuery{Radius: 101})), laureltype.ErrInvalid, "radius")
	})
}

func TestAWholeRankingIsReadAsItStoodAtTheStart(t *testing.T) {
	onShards(t, ``, func(t *testing.T, f *fixture) {
		f.submit(fiveScores)
		f.ban("bo")
		var entries []laureltype.Entry
		for entry, err := range f.All(t.Context(), "b", laureltype.View{}) {
			succeed(t, err)
			entries = append(entries, entry)
			f.submit("ed 99")
		}
		equal(t, lineup(entries), "1 ana 50, 2 cy 40, 3 di 20, 4 ed 10")
	})
}

func TestStatsSummariseARanking(t *testing.T) {
	for order, want := range map[string]string{"desc": "best 40, median 30, worst 1", "asc": "best 1, median 5, worst 40"} {
		f := newFixture(t, `"order": "`+order+`"`)
		equal(t, must(f.Stats(t.Context(), "b", 2, laureltype.View{}))(t), laureltype.Stats{Histogram: []laureltype.Bucket{}})

		f.submit("a 1, b 2, c 5, d 30, e 35, f 40")
		stats := must(f.Stats(t.Context(), "b", 4, laureltype.View{}))(t)
		equal(t, fmt.Sprintf("best %s, median %s, worst %s", stats.Best, stats.Median, stats.Worst), want)
		equal(t, each(stats.Histogram, func(b laureltype.Bucket) string { return fmt.Sprintf("%s:%d", b.From, b.Count) }), "1:3, 20:2, 40:1")
		equal(t, stats.Total, 6)
	}
}

func TestTheAnswerToAChangeShowsItsRowEvenIfThatIsNoLongerListed(t *testing.T) {
	f := newFixture(t, `"tiers": [{"name": "all"}]`)
	f.submit("ana 1")
	correct := func() laureltype.Standing {
		return must(f.engine.Correct(t.Context(), "b", "ana", &laureltype.Correction{Score: laureltype.Int(7)}, laureltype.View{}))(t)
	}
	equal(t, line(correct().Entry), "1 ana 7")
	f.ban("ana")
	equal(t, line(correct().Entry), "0 ana 7")
	equal(t, correct().Tier, "")
}
