package suite

import (
	"fmt"
	"math"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

const campaign = `{"segments": ["level"], "total_of": "level", "log": "1h"}`

func atLevel(level, member string, n int64) laurel.Submission {
	return laurel.Submission{Member: member, Score: laurel.Int(n), Segments: laurel.Segments{"level": {level}}}
}

func (b board) plays(level, member string, n int64) laurel.Receipt {
	b.t.Helper()
	return must(b.Submit(b.t.Context(), atLevel(level, member, n)))(b.t)
}

// fillLevels leaves "1 ana 60, 2 bo 55".
func fillLevels(b board) {
	b.plays("1", "ana", 50)
	b.plays("2", "ana", 10)
	b.plays("2", "bo", 55)
}

func TestATotalFollowsVoidsCorrectionsAndClears(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		ctx, db := t.Context(), s.server()
		b := db.create("b", campaign)
		fillLevels(b)
		before := b.page(laurel.View{})
		s.advance(time.Second)
		record, newLevel, newcomer := b.plays("1", "ana", 900), b.plays("3", "ana", 7), b.plays("1", "cy", 1)
		must(b.Void(ctx, "ana", laurel.VoidQuery{Refs: []string{record.Ref, newLevel.Ref}}))(t)
		must(b.Void(ctx, "cy", laurel.VoidQuery{Refs: []string{newcomer.Ref}}))(t)
		equal(t, b.page(laurel.View{}), before)

		lower := laurel.Correction{Score: laurel.Int(20)}
		refused(t, errOf(b.Correct(ctx, "ana", lower, laurel.View{})), laurel.ErrInvalid, "segment")
		must(b.Correct(ctx, "ana", lower, laurel.View{Segment: "level:1"}))(t)
		b.shows("", "1 bo 55, 2 ana 30")

		succeed(t, b.Clear(ctx, laurel.Scope{Segment: "level:2"}))
		b.shows("", "1 ana 20")
		db.isSound()
		succeed(t, b.Clear(ctx, laurel.Scope{Period: "all"}))
		b.shows("", "")
		equal(t, s.traces("period/"), nil)
	})
}

func TestEachSubmissionToATotalNamesOnePart(t *testing.T) {
	t.Parallel()
	b := embeddedSite(t).server().create("b", campaign)
	for _, segments := range []string{`{}`, `{"level": []}`, `{"level": ["1", "2"]}`} {
		refused(t, errOf(b.try(`{"member": "ana", "score": 1, "segments": `+segments+`}`)), laurel.ErrInvalid, "segments.level")
	}
}

func TestOnlyWhatAddsToATotalIsRefusedForOverflow(t *testing.T) {
	t.Parallel()
	ctx, db := t.Context(), embeddedSite(t).server()
	b := db.create("b", `{"operator": "latest", "segments": ["level"], "total_of": "level"}`)
	b.plays("1", "ana", -10)
	b.plays("2", "ana", math.MaxInt64)
	b.plays("3", "ana", 9)
	refused(t, errOf(b.Submit(ctx, atLevel("4", "ana", 2))), laurel.ErrOutOfRange, "total")
	refused(t, errOf(b.Correct(ctx, "ana", laurel.Correction{Score: laurel.Int(11)}, laurel.View{Segment: "level:3"})), laurel.ErrOutOfRange, "total")
	equal(t, b.page(laurel.View{Segment: "level:4"}).Total, 0)

	must(b.Remove(ctx, "ana", laurel.Scope{Segment: "level:1"}))(t)
	b.shows("", "1 ana 9223372036854775807")
	b.plays("3", "ana", 8) // still too large, but less so
	db.isSound()
	b.plays("2", "ana", 1)
	b.shows("", "1 ana 9")
}

func TestATotalOfFloatsDoesNotDrift(t *testing.T) {
	t.Parallel()
	b := embeddedSite(t).server().create("b", `{"operator": "latest", "type": "float", "segments": ["level"], "total_of": "level"}`)
	b.send(`{"member": "ana", "score": 0.1, "segments": {"level": ["1"]}}`,
		`{"member": "ana", "score": 1e17, "segments": {"level": ["2"]}}`, `{"member": "ana", "score": 0, "segments": {"level": ["2"]}}`)
	b.shows("", "1 ana 0.1")
}

func TestATotalAddsUpExactlyAcrossServers(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		boards := s.shared("b", `{"segments": ["level"], "total_of": "level", "shards": 2}`)
		hammer(t, boards, func(b board, caller, n int) error {
			level := fmt.Sprint(caller)
			if n == callsEach/2 {
				return errOf(b.Remove(t.Context(), "ana", laurel.Scope{Segment: "level:" + level}))
			}
			return errOf(b.Submit(t.Context(), atLevel(level, "ana", int64(100-n))))
		})
		boards[0].shows("", fmt.Sprint("1 ana ", callers*(100-callsEach/2-1)))
	})
}

func TestAWindowsTotalHasEachLevelsBestFromAnyOfItsDays(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		builder, other := s.server(), s.server()
		b := other.create("b", `{"periods": ["day", "last:3d"], "segments": ["level"], "total_of": "level", "segments_per_member": 2}`)
		fillLevels(b)
		s.advance(2 * day)

		stalled, resume := make(chan struct{}), make(chan struct{})
		stall := sync.OnceFunc(func() { close(stalled); <-resume })
		builder.tap.before.Store(new(func(batch store.Batch) bool {
			if writesToAFrame(batch) {
				stall()
			}
			return true
		}))
		built := make(chan error, 1)
		go func() { built <- builder.RunDueJobs(t.Context()) }()
		<-stalled
		patience := other.engine.WindowPatience
		other.engine.WindowPatience = 0
		whileBuilding := []string{scoresOf(b.plays("2", "ana", 15)), scoresOf(b.plays("3", "ana", 1))}
		other.engine.WindowPatience = patience
		close(resume)
		succeed(t, <-built)

		equal(t, whileBuilding, []string{"2026-03-29=15 2026-03-29=15 last:3d=65 last:3d=15", "2026-03-29=16 2026-03-29=1 last:3d=66 last:3d=1"})
		b.shows("last:3d", "1 ana 66, 2 bo 55")
		s.advance(day)
		b.shows("last:3d", "1 ana 16")
		other.isSound()
	})
}

func TestWrongMissingAndStrayTotalsOfSegmentsAreFoundAndRepaired(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		ctx, db := t.Context(), s.server()
		b := db.create("b", campaign)
		fillLevels(b)
		b.plays("1", "cy", 1)
		b.plays("1", "di", 2)
		loaded := must(db.engine.Catalog.Load(ctx, "b"))(t)
		all := must(loaded.Kept("all", s.now()))(t)
		one := must(store.GetRow(ctx, s.store, loaded.Partition(0), all.Whole, "cy"))(t).Value
		must(store.Apply(ctx, s.store, loaded.Partition(0),
			store.Put(all.Whole, "bo", one), store.Put(all.Whole, "stray", one), store.Delete(all.Whole, "ana"),
			store.Put(loaded.Ranking(all, "level:9").Table, "di", one)))(t) // a part that the index lacks

		found := strings.Join(damageIn(t, db), " ")
		for _, member := range []string{"ana", "bo", "di", "stray"} {
			if !strings.Contains(found, `"`+member+`"`) {
				t.Errorf("no finding names %s: %s", member, found)
			}
		}
		must(db.Repair(ctx))(t)
		b.shows("", "1 ana 60, 2 bo 55, 3 di 3, 4 cy 1")
		db.isSound()
	})
}

func fillCompetitions(db server) {
	fillClans(db.create("war", clanWar))
	fillLevels(db.create("quest", campaign))
}

// checkRestoredCompetitions opens a store that was restored from fillCompetitions, and goes on playing there.
func checkRestoredCompetitions(t *testing.T, location string) {
	db := (&site{t: t, location: location}).start().server()
	war, quest := db.board("war"), db.board("quest")
	war.showsClans("day", "1 owls 80 of 2, 2 foxes 70 of 1")
	war.fights("foxes", "di", 11)
	war.showsClans("all", "1 foxes 81 of 2, 2 owls 80 of 2")

	quest.shows("", "1 ana 60, 2 bo 55")
	must(quest.Remove(t.Context(), "ana", laurel.Scope{Segment: "level:2"}))(t)
	quest.shows("", "1 bo 55, 2 ana 50")
	db.runJobs()
	db.isSound()
}

func TestTeamsAndTotalsAreRestored(t *testing.T) {
	t.Parallel()
	db := embeddedSite(t).server()
	fillCompetitions(db)
	file := backupOf(t, db)
	refused(t, restoreFrom(t.Context(), t.TempDir(), file, &laurel.RestoreOptions{Shards: map[string]int{"war": 2}}), laurel.ErrInvalid, "teams")

	for _, location := range []string{t.TempDir(), testenv.Redis(t).URL} {
		succeed(t, restoreFrom(t.Context(), location, file, &laurel.RestoreOptions{Shards: map[string]int{"quest": 5}}))
		checkRestoredCompetitions(t, location)
	}
}

func testRecordOfCompetitions(t *testing.T, r recordDB) {
	db := openRestored(t, testenv.Redis(t).URL, laurel.Options{Record: r.url, Now: func() time.Time { return friday }})
	fillCompetitions(db)
	awaitCopied(db)
	equal(t, r.query(`SELECT board, member, score FROM laurel_entries WHERE period = 'all' AND segment = '' ORDER BY 1, 2`),
		[]string{"quest ana 60", "quest bo 55", "war ana 50", "war bo 30", "war cy 70"})
	succeed(t, db.Close())

	folder := t.TempDir()
	succeed(t, laurel.RestoreRecord(t.Context(), folder, r.url, &laurel.RestoreOptions{Shards: map[string]int{"quest": 3}}))
	checkRestoredCompetitions(t, folder)
}
