package suite

import (
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

const threeDays = `{"operator": "sum", "periods": ["day", "last:3d"], "segments": ["city"], "shards": 2}`

// fillThreeDays leaves "1 ana 111, 2 old 50, 3 bo 20" in the window, and "1 bo 20, 2 ana 11" in the next.
func fillThreeDays(s *site, b board) {
	b.addAgo(s, "ana", 100, 2*day)
	b.addAgo(s, "ana", 10, day)
	b.addAgo(s, "old", 50, 2*day)
	b.send(`{"member": "ana", "score": 1}`, `{"member": "bo", "score": 20, "segments": {"city": "x"}}`)
}

func writesToAFrame(batch store.Batch) bool {
	for _, change := range batch.Changes {
		for _, edit := range change {
			if edit.Write && strings.HasPrefix(edit.Table.Name, "period/window/") {
				return true
			}
		}
	}
	return false
}

func TestTheNextWindowIsFinishedAfterACrash(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		atEveryCrash(t, s, jobRecorded, threeDays,
			func(b board) { fillThreeDays(s, b) },
			func(victim server, _ board) error {
				s.setClock(instant("2026-03-27T23:00:00Z"))
				return victim.RunDueJobs(t.Context())
			},
			func(b board) {
				b.shows("last:3d", "1 ana 111, 2 old 50, 3 bo 20")
				s.setClock(instant("2026-03-28T00:00:00Z"))
				reader := s.server(func(o *laurel.Options) { o.ReadOnly = true }) // which cannot build it
				reader.board(b.ID()).shows("last:3d", "1 bo 20, 2 ana 11")
			})
	})
}

func TestAWriteThatOvertakesTheBuildIsKept(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		builder, other := s.server(), s.server()
		b := other.create("b", threeDays)
		fillThreeDays(s, b)
		s.setClock(instant("2026-03-27T23:00:00Z"))
		builder.tap.interpose("period/window/", func() {
			b.add("ana", 1000)
			must(b.Remove(t.Context(), "bo", laurel.Scope{Period: "day"}))(t)
		})
		builder.runJobs()
		s.advance(time.Hour)
		b.shows("last:3d", "1 ana 1011")
		other.isSound()
	})
}

func TestAScoreOnADayThatTheBuildHasRuledOutIsKept(t *testing.T) {
	onBothStores(t, func(_ *testing.T, s *site) {
		builder, other := s.server(), s.server()
		b := other.create("b", threeDays)
		b.add("ana", 1)
		s.advance(2 * day) // so there is no window to take over from
		other.engine.WindowPatience = 0
		builder.tap.interpose("period/window/", func() { b.addAgo(s, "ana", 10, day) })
		builder.runJobs()
		b.shows("last:3d", "1 ana 11")
		other.isSound()
	})
}

func TestABuildGuardsOnlyTheDaysThatAMemberScoredOn(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	db := s.server()
	b := db.create("b", `{"operator": "sum", "periods": ["day", "last:30d"]}`)
	b.addAgo(s, "ana", 10, 5*day)
	b.add("ana", 1)
	s.advance(2 * day)
	var days []string
	db.tap.before.Store(new(func(batch store.Batch) bool {
		for _, edit := range slices.Concat(batch.Changes...) {
			if writesToAFrame(batch) && strings.HasPrefix(edit.Table.Name, "period/day/") {
				days = append(days, edit.Table.Name)
			}
		}
		return true
	}))
	db.runJobs()
	b.shows("last:30d", "1 ana 11")
	equal(t, len(days), 2)
}

func TestALongBuildHoldsUpNoSubmission(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		builder, other := s.server(), s.server()
		b := other.create("b", threeDays)
		fillThreeDays(s, b)
		s.advance(2 * day)

		stalled, resume := make(chan struct{}), make(chan struct{})
		stall := sync.OnceFunc(func() { close(stalled); <-resume })
		builder.tap.before.Store(new(func(batch store.Batch) bool {
			if writesToAFrame(batch) {
				stall()
			}
			return true
		}))
		var building sync.WaitGroup
		building.Go(func() { _ = builder.RunDueJobs(t.Context()) }) // the last read tells whether it worked
		<-stalled

		other.engine.WindowPatience = 0
		refused(t, errOf(b.Entries(t.Context(), laurel.PageQuery{View: laurel.View{Period: "last:3d"}})), laurel.ErrUnavailable, "last:3d")
		inWindow := b.add("ana", 5).Results[1]
		equal(t, []any{inWindow.Score, inWindow.Rank, inWindow.Total}, []any{laurel.Int(6), 0, (*int)(nil)})
		equal(t, scoresOf(b.add("bo", 0)), "2026-03-29=0 last:3d=20")

		close(resume)
		building.Wait()
		b.shows("last:3d", "1 bo 20, 2 ana 6")
	})
}

func TestASubmissionReadsAsMuchWhateverTheWindowsLength(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	db := s.server()
	rowsUsed := func(id, operator, window string) (rows int) {
		s.setClock(instant("2026-03-27T23:00:00Z"))
		b := db.create(id, `{"operator": "`+operator+`", "type": "float", "periods": ["day", "`+window+`"]}`)
		db.runJobs()
		b.addAgo(s, "ana", 5, day)
		db.tap.before.Store(new(func(batch store.Batch) bool {
			rows += len(batch.Changes[0]) // each row that was read is guarded
			return true
		}))
		defer db.tap.before.Store(nil)
		b.send(`{"member": "ana", "score": 0.1, "data": {"v": 1}}`, `{"member": "ana", "score": 7.3, "data": {"v": 2}}`, `{"member": "new", "score": 1}`)
		return rows
	}
	for _, operator := range []string{"sum", "best"} {
		equal(t, rowsUsed(operator+"90", operator, "last:90d"), rowsUsed(operator+"3", operator, "last:3d"))
	}
}

func TestDoctorMendsAWindow(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		b := db.create("b", threeDays)
		fillThreeDays(s, b)
		stored := must(db.engine.Catalog.Load(t.Context(), "b"))(t)
		running := stored.Frames[0].Whole
		wrong := must(store.GetRow(t.Context(), s.store, stored.LaneOf("old").Partition, running, "old"))(t).Content
		for member, row := range map[string]store.Content{"bo": wrong, "ghost": wrong, "ana": {}} {
			must(store.Apply(t.Context(), s.store, stored.LaneOf(member).Partition, store.Set(running, member, row)))(t)
		}
		s.setClock(instant("2026-03-27T23:00:00Z"))
		db.runJobs() // so the next is built from a damaged one

		found := strings.Join(damageIn(t, db), "\n")
		for _, member := range []string{"ana", "bo", "ghost"} {
			equal(t, strings.Contains(found, `period "last:3d": the entry of "`+member), true)
		}
		must(db.Repair(t.Context()))(t)
		db.isSound()
		b.shows("last:3d", "1 ana 111, 2 old 50, 3 bo 20")
		s.advance(time.Hour)
		b.shows("last:3d", "1 bo 20, 2 ana 11")
	})
}

// checkRestoredWindow opens a store that was restored from fillThreeDays, first at the same time and then a day later.
func checkRestoredWindow(t *testing.T, location string) {
	for i, want := range []string{"1 ana 111, 2 old 50, 3 bo 20", "1 bo 20, 2 ana 11"} {
		s := &site{t: t, location: location}
		s.setClock(friday.Add(time.Duration(i) * day))
		s.store = must(openStore(t.Context(), location, s.options()))(t)
		db := s.server()
		db.runJobs()
		db.board("b").shows("last:3d", want)
		equal(t, lineup(db.board("b").page(laurel.View{Period: "last:3d", Segment: "city:x"}).Entries), "1 bo 20")
		db.isSound()
		succeed(t, s.store.Close())
	}
}

func TestAWindowIsRestoredAndResharded(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	db := s.server()
	fillThreeDays(s, db.create("b", threeDays))
	file := backupOf(t, db)
	for _, location := range []string{t.TempDir(), testenv.Redis(t).URL} {
		succeed(t, restoreFrom(t.Context(), location, file, &laurel.RestoreOptions{Shards: map[string]int{"b": 5}}))
		checkRestoredWindow(t, location)
	}
}
