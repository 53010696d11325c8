package view_test

import (
	"fmt"
	"testing"

	"github.com/laurelrank/laurel/laureltype"
)

// With fiveScores, "elite" is empty: all who meet its condition are in the tier before it.
const fourTiers = `"tiers": [{"name": "top", "percent": 40}, {"name": "elite", "rank": 1}, {"name": "fair", "score": 20}, {"name": "rest"}]`

func tierOf(e laureltype.Entry) string { return e.Tier }

func TestLabelsCountsAndFiltersAgreeOnTiers(t *testing.T) {
	onShards(t, fourTiers, func(t *testing.T, f *fixture) {
		f.submit(fiveScores)
		equal(t, each(f.page(laureltype.PageQuery{}).Entries, tierOf), "top, top, fair, fair, rest")
		equal(t, must(f.Entry(t.Context(), "b", "bo", laureltype.View{}))(t).Tier, "top")

		counts := must(f.Tiers(t.Context(), "b", laureltype.View{}))(t)
		equal(t, each(counts.Tiers, func(c laureltype.TierCount) string { return fmt.Sprint(c.Count, "/", c.Cutoff) }), "2/40, 0/, 2/20, 1/10")

		f.shows(laureltype.PageQuery{Tier: "elite"}, "")
		f.shows(laureltype.PageQuery{Tier: "fair", Limit: 1}, "3 cy 40")
		f.shows(laureltype.PageQuery{Tier: "fair", Limit: 1, FromBottom: true}, "4 di 20")
		f.shows(laureltype.PageQuery{Tier: "fair", GT: laureltype.Int(20)}, "3 cy 40")
		equal(t, *f.page(laureltype.PageQuery{Tier: "fair", Limit: 1}).Matched, 2)
		refused(t, errOf(f.Entries(t.Context(), "b", laureltype.PageQuery{Tier: "none"})), laureltype.ErrInvalid, "tier")
	})
}

func TestAmongAFewTheTierIsStillThatOfTheWholeRanking(t *testing.T) {
	f := newFixture(t, fourTiers)
	f.submit(fiveScores)
	equal(t, each(must(f.Lookup(t.Context(), "b", []string{"bo"}, laureltype.View{}))(t).Entries, tierOf), "top")
	equal(t, each(must(f.Lookup(t.Context(), "b", []string{"di", "ed"}, laureltype.View{}))(t).Entries, tierOf), "fair, rest")
}

func TestABoardWithoutTiersRefusesToFilterByOne(t *testing.T) {
	refused(t, errOf(newFixture(t, ``).Entries(t.Context(), "b", laureltype.PageQuery{Tier: "top"})), laureltype.ErrInvalid, "tier")
}
