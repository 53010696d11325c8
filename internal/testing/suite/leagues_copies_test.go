package suite

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

func TestLeaguesGoOnAfterABackupAndResharding(t *testing.T) {
	t.Parallel()
	for _, shards := range [][2]int{{1, 1}, {1, 4}, {4, 1}, {3, 2}} {
		s := embeddedSite(t)
		db, members := s.server(), numbered("m", 20)
		b := db.create("b", dailyLeagues(fmt.Sprintf(`"shards": %d,`, shards[0])))
		b.finish(members...)
		s.setClock(saturday) // Friday is left unsettled
		b.finish(members[:10]...)
		b.place("gold", "placed")

		next := resharded(t, s, db, shards[1])
		copied := next.server()
		restored := copied.board("b")
		for _, member := range append(members, "placed") {
			equal(t, restored.league(member), b.league(member))
		}
		equal(t, damageIn(t, copied), nil)

		before := restored.seating()
		scores := make([]laurel.Submission, 0, 60)
		for i, member := range slices.Concat(members, numbered("new", 40)) {
			scores = append(scores, score(member, i))
		}
		equal(t, must(restored.SubmitBatch(t.Context(), scores))(t).Accepted, 60)
		after := restored.seating()
		for group, entries := range before {
			equal(t, restored.league(entries[0].Member).Group.Segment, group)
			if strings.Contains(group, "bronze") {
				equal(t, len(after[group]), 3)
			}
		}

		next.advance(day)
		for group, entries := range after {
			for _, e := range entries {
				restored.add(e.Member, 1)
				last := restored.league(e.Member).Last
				equal(t, []any{last.Segment, last.Rank}, []any{group, e.Rank})
			}
		}
		equal(t, damageIn(t, copied), nil)
	}
}

func testRecordOfLeagues(t *testing.T, r recordDB) {
	s := &site{}
	s.setClock(friday)
	db := openRestored(t, testenv.Redis(t).URL, laurel.Options{Record: r.url, Now: s.now})
	b := db.create("b", dailyLeagues(""))
	b.finish("ana", "bo", "forget-me")
	s.setClock(saturday)
	b.finish("bo", "cy")
	b.place("gold", "dee")
	succeed(t, db.Member("forget-me").Erase(t.Context()))
	awaitCopied(db)
	equal(t, r.query(`SELECT member, score FROM laurel_entries WHERE segment = 'league:bronze-1' ORDER BY period, member`),
		[]string{"ana 3", "bo 2", "bo 2", "cy 1"})

	folder := t.TempDir()
	succeed(t, laurel.RestoreRecord(t.Context(), folder, r.url, nil))
	restored := openRestored(t, folder, laurel.Options{Now: s.now}).board("b")
	equal(t, restored.careers("ana", "bo", "dee", "forget-me"), "ana silver (1 promoted), bo bronze (2 stayed), dee gold, forget-me bronze")
	restored.add("x", 0)
	restored.add("y", 1)
	equal(t, restored.groups("day"), "bronze-1: bo+ cy x, bronze-2: y+")
}

func TestAReadOnlyServerShowsOutcomesThatNobodyHasSettled(t *testing.T) {
	t.Parallel()
	s := redisSite(t)
	s.server().create("b", dailyLeagues("")).finish("ana", "bo")
	s.setClock(saturday.Add(time.Minute))
	before := s.rows()
	b := s.server(func(o *laurel.Options) { o.ReadOnly = true }).board("b")
	equal(t, b.careers("ana", "bo"), "ana silver (1 promoted), bo bronze (2 stayed)")
	equal(t, s.rows(), before)
}

func TestCheckFindsAndRepairsSeats(t *testing.T) {
	t.Parallel()
	seat := plan.Seat{Period: "2026-03-27", Group: plan.Group{Number: 2}}
	undercounted := plan.Vacancies{Period: seat.Period, Highest: 1, Open: []plan.OpenGroup{{Group: plan.Group{Number: 1}, Taken: 1}}}
	for name, test := range map[string]struct {
		damage store.Edit
		leaves string
	}{
		"a lost seat":    {store.Delete(layout.Seats, "bo"), "bronze-1: ana+ bo x, bronze-2: y+"},
		"two seats":      {store.Set(layout.Seats, "bo", plan.Career{Seat: seat}.Content()), "bronze-1: ana+ x, bronze-2: bo+ y"},
		"lost vacancies": {store.Delete(layout.Vacancies, "bronze"), "bronze-1: ana+ bo, bronze-2: x+ y"},
		"too few taken":  {store.Set(layout.Vacancies, "bronze", undercounted.Content()), "bronze-1: ana+ bo x, bronze-2: y+"},
	} {
		t.Run(name, func(t *testing.T) {
			s := embeddedSite(t)
			db := s.server()
			b := db.create("b", dailyLeagues(""))
			b.send(`{"member": "ana", "score": 99}`, `{"member": "bo", "score": 8}`)
			equal(t, damageIn(t, db), nil)
			partition := must(db.engine.Catalog.Load(t.Context(), "b"))(t).Partition(0)
			must(store.Apply(t.Context(), s.store, partition, test.damage))(t)

			equal(t, strings.Contains(strings.Join(damageIn(t, db), "\n"), `segment "league:bronze-1": the seat of`), true)
			must(db.Repair(t.Context()))(t)
			equal(t, damageIn(t, db), nil)
			b.finish("bo", "x", "y")
			equal(t, b.groups("day"), test.leaves)
		})
	}
}

func TestARepairGivesNoSeatToAMemberWhoIsErasedMeanwhile(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	db, eraser := s.server(), s.server()
	db.create("b", dailyLeagues("")).finish("ana", erased)
	partition := must(db.engine.Catalog.Load(t.Context(), "b"))(t).Partition(0)
	must(store.Apply(t.Context(), s.store, partition, store.Delete(layout.Seats, erased)))(t)

	db.tap.interpose(layout.Seats.Name, func() { succeed(t, eraser.Member(erased).Erase(t.Context())) })
	must(db.Repair(t.Context()))(t)
	equal(t, s.traces(erased), nil)
}
