package suite

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/store"
)

const seasonalSteps = `{"operator": "latest", "rollup": true, "periods": ["day", "season"], "segments": ["city"], "shards": 2}`

var march = instant("2026-03-01T00:00:00Z")

func marchDay(n int) time.Time { return march.AddDate(0, 0, n) }

// setSeasons gives the board two seasons, from and to some days of March.
func (b board) setSeasons(days [4]int) {
	b.t.Helper()
	must(b.Update(b.t.Context(), func(r *laurel.Rules) error {
		r.Seasons = []laurel.Season{
			{Name: "one", StartsAt: marchDay(days[0]), EndsAt: marchDay(days[1])},
			{Name: "two", StartsAt: marchDay(days[2]), EndsAt: marchDay(days[3])},
		}
		return nil
	}))(b.t)
}

func (b board) walk(day int, steps int64) {
	b.t.Helper()
	s := laurel.Submission{Member: "ana", Score: laurel.Int(steps), At: marchDay(day), Segments: laurel.Segments{"city": {"oslo"}}}
	must(b.Submit(b.t.Context(), s))(b.t)
}

func TestASeasonsTotalIsTheSumOfItsDaysHoweverItsDatesMove(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		b := db.create("b", seasonalSteps)
		dice, steps, seasons := rand.New(rand.NewPCG(1, 1)), map[int]int64{}, [4]int{0, 4, 4, 8}
		b.setSeasons(seasons)
		for range 50 {
			if dice.IntN(3) == 0 {
				for i, shortest := range [4]int{0, 1, 0, 1} {
					seasons[i] = seasons[max(i-1, 0)]*min(i, 1) + shortest + dice.IntN(3)
				}
				b.setSeasons(seasons)
			} else {
				day := dice.IntN(8)
				steps[day] = 1 + dice.Int64N(9000)
				b.walk(day, steps[day])
			}
			for i, season := range []string{"season:one", "season:two"} {
				want := sumOfDays(steps, seasons[2*i], seasons[2*i+1])
				b.shows(season, want)
				equal(t, lineup(b.page(laurel.View{Period: season, Segment: "city:oslo"}).Entries), want)
			}
		}
		equal(t, damageIn(t, db), nil)
	})
}

func sumOfDays(steps map[int]int64, from, to int) string {
	var total int64
	for day := from; day < to; day++ {
		total += steps[day]
	}
	if total == 0 {
		return ""
	}
	return fmt.Sprint("1 ana ", total)
}

func TestASeasonsMoveIsFinishedAfterACrash(t *testing.T) {
	t.Parallel()
	for writes, crashed := 0, true; crashed; writes++ {
		s := embeddedSite(t)
		victim, survivor := s.server(), s.server()
		b := survivor.create("b", seasonalSteps)
		b.setSeasons([4]int{0, 2, 2, 4})
		b.walk(0, 1)
		b.walk(1, 10)
		b.walk(2, 100)

		hasCrashed := victim.tap.crashAfter(writes)
		_, _ = victim.Board("b").Update(t.Context(), func(r *laurel.Rules) error {
			r.Seasons[0].EndsAt, r.Seasons[1].StartsAt = marchDay(1), marchDay(1)
			return nil
		})
		crashed = hasCrashed.Load()
		b.walk(1, 20)
		equal(t, damageIn(t, survivor), nil) // totals that are known to be behind are no damage
		s.advance(time.Hour)
		survivor.runJobs()

		want := [2]string{"1 ana 21", "1 ana 100"}
		if must(b.Info(t.Context()))(t).Seasons[0].EndsAt.Equal(marchDay(1)) {
			want = [2]string{"1 ana 1", "1 ana 120"}
		}
		b.shows("season:one", want[0])
		b.shows("season:two", want[1])
	}
}

func TestWrongMissingAndStrayTotalsAreFoundAndRepaired(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		b := db.create("b", `{"operator": "latest", "rollup": true, "periods": ["day", "week"]}`)
		for i, member := range []string{"wrong", "missing", "right"} {
			b.add(member, 1+i)
		}
		loaded := must(db.engine.Catalog.Load(t.Context(), "b"))(t)
		week := must(loaded.Kept("week", s.now()))(t).Whole
		three := must(store.GetRow(t.Context(), s.store, loaded.Partition(0), week, "right"))(t).Value
		must(store.Apply(t.Context(), s.store, loaded.Partition(0),
			store.Put(week, "wrong", three), store.Put(week, "stray", three), store.Delete(week, "missing")))(t)

		found := damageIn(t, db)
		equal(t, len(found), 3)
		for _, member := range []string{"wrong", "missing", "stray"} {
			equal(t, strings.Contains(strings.Join(found, " "), `"`+member+`"`), true)
		}
		equal(t, len(damageIn(t, db)), 3) // a check changes nothing

		must(db.Repair(t.Context()))(t)
		b.shows("week", "1 right 3, 2 missing 2, 3 wrong 1")
		equal(t, damageIn(t, db), nil)
	})
}

func TestATotalThatHasExpiredBeforeItsDaysIsNoDamage(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	db := s.server()
	b := db.create("b", `{"operator": "latest", "rollup": true, "periods": ["day", "week"], "keep": {"day": 30, "week": 1}}`)
	b.add("ana", 1)
	s.advance(14 * day)
	b.send(`{"member": "ana", "score": 5, "at": "2026-03-27T11:00:00Z"}`)
	b.shows("2026-03-27", "1 ana 5")
	equal(t, damageIn(t, db), nil)
}

func TestNewDataForADayKeepsTheTotalsPlaceInATie(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	b := s.server().create("b", `{"operator": "latest", "rollup": true, "periods": ["day", "week"]}`)
	b.add("zoe", 5)
	b.add("ana", 5)
	s.advance(day)
	b.send(`{"member": "zoe", "score": 0, "data": {"device": "watch"}}`)
	b.shows("week", "1 zoe 5, 2 ana 5")
}
