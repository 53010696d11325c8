package suite

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
)

// tierSizes writes tiers as "gold 10 to 4200", with the cutoff last.
func tierSizes(tiers []laurel.TierCount) string {
	var texts []string
	for _, tier := range tiers {
		text := fmt.Sprint(tier.Name, " ", tier.Count)
		if !tier.Cutoff.IsZero() {
			text += " to " + tier.Cutoff.String()
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, ", ")
}

func (b board) showsTiers(want string) {
	b.t.Helper()
	equal(b.t, tierSizes(must(b.Tiers(b.t.Context(), laurel.View{}))(b.t).Tiers), want)
}

// fillWith gives each of some members the score for their number, from 1.
func (b board) fillWith(members int, scoreOf func(n int) int) {
	var scores []laurel.Submission
	for i, member := range numbered("m", members) {
		scores = append(scores, score(member, scoreOf(i+1)))
	}
	must(b.SubmitBatch(b.t.Context(), scores))(b.t)
}

func TestAPercentageIsTheDecimalThatWasWritten(t *testing.T) {
	t.Parallel()
	b := embeddedSite(t).server().create("b", `{}`)
	b.fillWith(1000, func(n int) int { return n })
	for percent, want := range map[string]string{"0.7": "7 to 994", "1.1": "11 to 990", "0.71": "8 to 993", "1e-30": "1 to 1000", "100": "1000 to 1"} {
		b.put(`{"tiers": [{"name": "top", "percent": ` + percent + `}]}`)
		b.showsTiers("top " + want)
	}
}

func TestTiesSplitOrStayTogetherAsRanksSays(t *testing.T) {
	onBothStores(t, func(_ *testing.T, s *site) {
		for ranks, want := range map[string]string{
			"ordinal": "top 70 to 94, rest 930 to 1", "competition": "top 70 to 94, rest 930 to 1", "dense": "top 700 to 31, rest 300 to 1",
		} {
			b := s.server().create(ranks, `{"ranks": "`+ranks+`", "tiers": [{"name": "top", "rank": 70}, {"name": "rest"}]}`)
			b.fillWith(1000, func(n int) int { return (n + 9) / 10 })
			b.showsTiers(want)
		}
		rules := `{"ranks": "competition", "tiers": [{"name": "top", "rank": 71}, {"name": "rest"}]}`
		s.server().create("competition", rules).showsTiers("top 80 to 93, rest 920 to 1")
	})
}

func TestADecayingEntryFallsOutOfItsTier(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	b := s.server().create("b", `{"operator": "decay", "half_life": "1h", "tiers": [{"name": "hot", "score": 30}, {"name": "cold"}]}`)
	b.send(`{"member": "old", "score": 100, "at": "2026-03-27T08:00:00Z"}`)
	equal(t, b.send(`{"member": "new", "score": 40, "at": "2026-03-27T10:00:00Z"}`).Results[0].Tier, "hot")
	b.showsTiers("hot 1 to 40, cold 1 to 25")
	s.advance(time.Hour)
	b.showsTiers("hot 0, cold 2 to 12.5")
	equal(t, must(b.Entry(t.Context(), "new", laurel.View{}))(t).Tier, "cold")
}

func TestEveryCallThatShowsAnEntryShowsItsTier(t *testing.T) {
	t.Parallel()
	ctx, db := t.Context(), embeddedSite(t).server()
	b := db.create("b", `{"segments": ["clan"], "tiers": [{"name": "gold", "percent": 50}, {"name": "rest"}]}`)
	fillClans(b)

	equal(t, must(b.Correct(ctx, "bo", laurel.Correction{Score: laurel.Int(99)}, laurel.View{}))(t).Tier, "gold")
	equal(t, must(db.Member("ana").Entries(ctx, laurel.MemberEntriesQuery{}))(t).Items[0].Tier, "rest")
	var tiers []string
	for _, entry := range must(b.Rankings(ctx, "ana", laurel.RankingsQuery{}))(t).Rankings {
		tiers = append(tiers, entry.Tier)
	}
	equal(t, tiers, []string{"rest", "gold"})
	tiers = nil
	for entry, err := range b.All(ctx, laurel.View{}) {
		tiers = append(tiers, must(entry, err)(t).Tier)
	}
	equal(t, tiers, []string{"gold", "gold", "rest"})
}

func TestAClosedPeriodIsAnnouncedWithItsTiers(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		var heard listener
		db := s.server(heard.listen)
		b := db.create("b", `{"periods": ["day"], "close_after": "1h", "shards": 2,
			"tiers": [{"name": "legend", "score": 900}, {"name": "gold", "percent": 50}, {"name": "rest"}]}`)
		b.fillWith(300, func(n int) int { return n })
		s.setClock(fridayCloses)
		db.runJobs()
		equal(t, len(heard.events), 1)
		equal(t, tierSizes(heard.events[0].Tiers), "legend 0, gold 150 to 151, rest 150 to 1")
		equal(t, heard.events[0].Standings.Entries[0].Tier, "gold")
	})
}
