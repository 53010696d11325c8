package suite

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
)

func TestAScoreFindsItsPeriods(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	s.setClock(instant("2027-06-01T00:00:00Z"))
	db := s.server()
	for i, test := range []struct{ rules, submission, want string }{
		{`"periods": ["hour"], "timezone": "Asia/Kolkata"`, `"at": "2026-03-27T14:59:59.999999Z"`, "2026-03-27T14Z 2026-03-27T14:00:00Z 1h0m0s"},
		{`"periods": ["day"], "timezone": "Asia/Seoul"`, `"at": "2026-03-27T15:00:00Z"`, "2026-03-28 2026-03-27T15:00:00Z 24h0m0s"},
		{`"periods": ["day"], "timezone": "Europe/Berlin"`, `"at": "2026-03-29T12:00:00Z"`, "2026-03-29 2026-03-28T23:00:00Z 23h0m0s"},
		{`"periods": ["day"], "day_start": "04:00"`, `"at": "2026-03-27T03:59:00Z"`, "2026-03-26 2026-03-26T04:00:00Z 24h0m0s"},
		{`"periods": ["day"]`, `"at": "2026-03-27T16:00:00Z", "timezone": "Asia/Seoul"`, "2026-03-28 2026-03-28T00:00:00Z 24h0m0s"},
		{`"periods": ["week"]`, `"at": "2027-01-01T00:00:00Z"`, "2026-W53 2026-12-28T00:00:00Z 168h0m0s"},
		{`"periods": ["week"], "week_start": "sunday"`, `"at": "2026-03-29T00:00:00Z"`, "2026-W14 2026-03-29T00:00:00Z 168h0m0s"},
		{`"periods": ["month"]`, `"at": "2026-02-28T23:00:00Z"`, "2026-02 2026-02-01T00:00:00Z 672h0m0s"},
		{`"periods": ["year"], "day_start": "04:00"`, `"at": "2027-01-01T03:00:00Z"`, "2026 2026-01-01T04:00:00Z 8760h0m0s"},
		{`"periods": ["all", "day"]`, `"period": "day-1"`, "2027-05-31 2027-05-31T00:00:00Z 24h0m0s"},
	} {
		b := db.create(fmt.Sprint("b", i), "{"+test.rules+"}")
		results := b.send(`{"member": "ana", "score": 1, ` + test.submission + `}`).Results
		p := results[0].Period
		equal(t, len(results), 1)
		equal(t, fmt.Sprint(p.ID, " ", p.StartsAt.Format(time.RFC3339), " ", p.EndsAt.Sub(p.StartsAt)), test.want)
		b.shows(p.ID, "1 ana 1")
	}
}

func TestARetryThatCrossesMidnightIsAnsweredFromItsOwnDay(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		b := s.server().create("b", `{"operator": "sum", "periods": ["day", "all"], "close_after": "0s"}`)
		const retried = `{"member": "ana", "score": 5, "id": "match-1"}`
		s.setClock(instant("2026-03-27T23:59:59Z"))
		b.send(retried, `{"member": "ana", "score": 2}`)
		s.advance(2 * time.Second)
		again := b.send(retried)
		equal(t, scoresOf(again), "2026-03-27=7 all=7")
		equal(t, []bool{again.Duplicate, again.Results[0].Period.Closed, again.Results[0].Changed}, []bool{true, true, false})
		b.shows("day", "")
		equal(t, b.send(`{"member": "bo", "score": 1, "id": "match-1"}`).Duplicate, false)
	})
}

func TestACursorStaysInItsDay(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		b := s.server().create("b", `{"periods": ["day"]}`)
		b.send(`{"member": "ana", "score": 2}`, `{"member": "bo", "score": 1}`)
		cursor := must(b.Entries(t.Context(), laurel.PageQuery{Limit: 1}))(t).NextCursor
		s.advance(day)
		b.add("cy", 0)
		for _, period := range []string{"", "day", "2026-03-27"} {
			page := must(b.Entries(t.Context(), laurel.PageQuery{View: laurel.View{Period: period}, Cursor: cursor}))(t)
			equal(t, page.Period.ID+": "+lineup(page.Entries), "2026-03-27: 2 bo 1")
		}
	})
}

func TestRollupSumsDaysThatSyncInAnyOrder(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		b := s.server().create("b", `{"operator": "latest", "rollup": true, "periods": ["day", "week", "month"]}`)
		s.setClock(instant("2026-04-02T00:00:00Z"))
		var syncs []laurel.Submission
		for days := range 4 { // Sunday 29 March to Wednesday 1 April, which end on 1, 10, 100 and 1,000 steps
			for hour, steps := range []int{7777, 3, int(math.Pow10(days))} {
				sync := score("ana", steps)
				sync.At = time.Date(2026, 3, 29+days, 8+hour, 0, 0, 0, time.UTC)
				syncs = append(syncs, sync, sync)
			}
		}
		for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(len(syncs)) {
			must(b.Submit(t.Context(), syncs[i]))(t)
		}
		for period, steps := range map[string]string{"2026-W13": "1", "2026-W14": "1110", "2026-03": "111", "2026-04": "1000"} {
			b.shows(period, "1 ana "+steps)
		}
	})
}

func TestAnActorCountsOncePerMemberAndPeriod(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		b := s.server().create("b", `{"operator": "sum", "periods": ["day", "all"]}`)
		const visit = `{"member": "home", "score": 1, "actor": "ana"}`
		equal(t, scoresOf(b.send(visit, visit)), "2026-03-27=1 all=1")
		equal(t, scoresOf(b.send(`{"member": "shop", "score": 1, "actor": "ana"}`)), "2026-03-27=1 all=1")
		s.advance(day)
		equal(t, scoresOf(b.send(visit)), "2026-03-28=1 all=1")
		equal(t, scoresOf(b.send(`{"member": "home", "score": 1, "actor": "bo"}`)), "2026-03-28=2 all=2")
	})
}

func TestAnActorIsNotUsedUpByASubmissionThatTouchedNothing(t *testing.T) {
	t.Parallel()
	b := embeddedSite(t).server().create("b", `{"operator": "sum"}`)
	b.send(`{"member": "home", "score": 1, "actor": "ana", "only_existing": true}`)
	equal(t, scoresOf(b.send(`{"member": "home", "score": 1, "actor": "ana"}`)), "all=1")
}

func TestDecayAgreesWithTheDirectSumOverYears(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db, random := s.server(), rand.New(rand.NewPCG(3, 4))
		for i, halfLife := range []time.Duration{time.Minute, 6 * time.Hour, 200 * day} {
			b := db.create(fmt.Sprint("b", i), fmt.Sprintf(`{"operator": "decay", "half_life": "%s", "shards": %d}`, halfLife, i+1))
			var sent []laurel.Submission
			for range 6 {
				s.advance(time.Duration(200+random.IntN(200)) * day)
				for n := range 30 {
					age := time.Duration(random.Float64() * 8 * float64(halfLife))
					sent = append(sent, laurel.Submission{Member: cast[n%6], Score: laurel.Float(math.Exp(random.Float64() * 9)), At: s.now().Add(-age)})
				}
				equal(t, must(b.SubmitBatch(t.Context(), sent[len(sent)-30:]))(t).Accepted, 30)
				s.advance(halfLife / 3)

				want := map[string]float64{}
				for _, sub := range sent {
					want[sub.Member] += sub.Score.Float64() * math.Exp2(-s.now().Sub(sub.At).Seconds()/halfLife.Seconds())
				}
				checkDecayed(t, b, want)
			}
		}
	})
}

// checkDecayed also requires ranks and bounds to agree with the scores as they are shown.
func checkDecayed(t *testing.T, b board, want map[string]float64) {
	t.Helper()
	entries := b.page(laurel.View{}).Entries
	equal(t, len(entries), len(want))
	for i, e := range entries {
		if off := math.Log2(e.Score.Float64() / want[e.Member]); math.Abs(off) > 0.001 {
			t.Fatalf("%s has %s, want %g within a thousandth of a half-life", e.Member, e.Score, want[e.Member])
		}
		equal(t, must(b.RankOf(t.Context(), e.Score, laurel.View{}))(t).Rank, i+1)
		equal(t, must(b.Entries(t.Context(), laurel.PageQuery{GTE: e.Score}))(t).Entries, entries[:i+1])
		equal(t, must(b.Entries(t.Context(), laurel.PageQuery{LT: e.Score}))(t).Entries, entries[i+1:])
		equal(t, must(b.Entries(t.Context(), laurel.PageQuery{GT: laurel.Int(0), LTE: e.Score}))(t).Entries, entries[i:])
	}
}

func TestDecayShowsRoundNumbersAndFadesToZero(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	b := s.server().create("b", `{"operator": "decay", "half_life": "1h"}`)
	equal(t, scoresOf(b.add("old", 100)), "all=100")
	s.advance(2 * time.Hour)
	b.add("new", 30)
	b.shows("", "1 new 30, 2 old 25")
	s.advance(3 * time.Second)
	b.shows("", "1 new 30, 2 old 25")
	s.advance(365 * day)
	b.shows("", "1 new 0, 2 old 0")
	equal(t, must(b.Stats(t.Context(), 0, laurel.View{}))(t).Histogram, []laurel.Bucket{{From: laurel.Int(0), To: laurel.Int(0), Count: 2}})
	equal(t, scoresOf(b.add("old", 7)), "all=7")
}

func TestSeasonsAreAddedEndedAndLocked(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		var heard listener
		db := s.server(heard.listen)
		b := db.create("b", `{"operator": "sum", "periods": ["season"], "close_after": "1h"}`)
		setSeasons := func(seasons ...laurel.Season) error {
			return errOf(b.Update(t.Context(), func(r *laurel.Rules) error { r.Seasons = seasons; return nil }))
		}
		missing := func(period string) {
			t.Helper()
			refused(t, errOf(b.Entries(t.Context(), laurel.PageQuery{View: laurel.View{Period: period}})), laurel.ErrPeriodNotFound)
		}
		missing("season")
		refused(t, errOf(b.Submit(t.Context(), score("ana", 1))), laurel.ErrNoOpenPeriod)

		winter := laurel.Season{Name: "winter", StartsAt: friday, EndsAt: friday.Add(90 * day)}
		succeed(t, setSeasons(winter))
		equal(t, scoresOf(b.add("ana", 1)), "season:winter=1")
		missing("season:spring")

		s.advance(day)
		winter.EndsAt = s.now()
		spring := laurel.Season{Name: "spring", StartsAt: s.now().Add(day), EndsAt: s.now().Add(2 * day)}
		succeed(t, setSeasons(spring, winter))
		refused(t, errOf(b.Submit(t.Context(), score("ana", 1))), laurel.ErrNoOpenPeriod)
		b.send(`{"member": "ana", "score": 2, "at": "2026-03-28T09:59:59Z"}`)
		b.shows("season", "1 ana 3")

		s.advance(day)
		equal(t, scoresOf(b.add("bo", 5)), "season:spring=5")
		b.shows("season-1", "1 ana 3")
		refused(t, setSeasons(spring), laurel.ErrRuleLocked, "winter")
		winter.EndsAt = winter.EndsAt.Add(time.Hour)
		refused(t, setSeasons(spring, winter), laurel.ErrRuleLocked, "closed")

		db.runJobs()
		equal(t, heard.standings(), []string{"season:winter: 1 ana 3"})
		var ids []string
		for _, p := range walk(t, 1, func(p laurel.Paging) (laurel.List[laurel.Period], error) { return b.Periods(t.Context(), "", "", p) }) {
			ids = append(ids, p.ID)
		}
		equal(t, ids, []string{"season:spring", "season:winter"})
	})
}

func TestADayOlderThanAKindOfPeriodIsRolledUpWhole(t *testing.T) {
	onBothStores(t, func(_ *testing.T, s *site) {
		b := s.server().create("b", `{"operator": "latest", "rollup": true, "periods": ["day"]}`)
		b.send(`{"member": "ana", "score": 1000, "at": "2026-03-26T10:00:00Z"}`)
		b.put(`{"operator": "latest", "rollup": true, "periods": ["day", "week"]}`)
		b.shows("week", "1 ana 1000")
		b.add("ana", 10)
		b.shows("week", "1 ana 1010")
		b.send(`{"member": "ana", "score": 900, "at": "2026-03-26T11:00:00Z"}`)
		b.shows("week", "1 ana 910")
		b.send(`{"member": "ana", "score": 800, "at": "2026-03-26T12:00:00Z"}`)
		b.shows("week", "1 ana 810")
	})
}
