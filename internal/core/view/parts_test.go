package view_test

import (
	"fmt"
	"testing"

	"github.com/laurelrank/laurel/laureltype"
)

func TestScoresAreComparedOnlyAmongThoseWithTheMostParts(t *testing.T) {
	const tour = `"order": "asc", "segments": ["stage"], "total_of": "stage", "tiers": [{"name": "fast", "score": 50}, {"name": "rest"}]`
	onShards(t, tour, func(t *testing.T, f *fixture) {
		f.submit("ana 20, bo 30, cy 40, quitter 1", `"segments": {"stage": "1"}`)
		f.submit("ana 20, bo 30, cy 40", `"segments": {"stage": "2"}`)

		all := f.page(laureltype.PageQuery{}).Entries
		equal(t, each(all, func(e laureltype.Entry) string { return fmt.Sprint(e.Member, " ", e.Parts, " ", e.Tier) }),
			"ana 2 fast, bo 2 rest, cy 2 rest, quitter 1 rest")
		f.shows(laureltype.PageQuery{LTE: laureltype.Int(60)}, "1 ana 40, 2 bo 60")
		f.shows(laureltype.PageQuery{GT: laureltype.Int(0)}, "1 ana 40, 2 bo 60, 3 cy 80")
		f.shows(laureltype.PageQuery{Tier: "fast"}, "1 ana 40")
		f.shows(laureltype.PageQuery{View: laureltype.View{Segment: "stage:1"}, LT: laureltype.Int(30)}, "1 quitter 1, 2 ana 20")

		equal(t, must(f.RankOf(t.Context(), "b", laureltype.Int(50), laureltype.View{}))(t), laureltype.ScoreRank{Rank: 2, Total: 3})
		stats := must(f.Stats(t.Context(), "b", 1, laureltype.View{}))(t)
		equal(t, fmt.Sprint(stats.Total, stats.Best, stats.Median, stats.Worst, stats.Histogram[0].Count), "3 40 60 80 3")
	})
}
