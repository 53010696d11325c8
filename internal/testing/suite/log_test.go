package suite

import (
	"slices"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

// logRows are the stored items and heads of every log.
func (s *site) logRows() []string { return append(s.traces(" log "), s.traces(" log-heads ")...) }

func TestALogIsPrunedOnTime(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		b := db.create("b", `{"operator": "sum", "log": "1h", "shards": 2}`)
		b.send(`{"member": "ana", "score": 1, "id": "old"}`)
		busy := slices.Repeat([]laurel.Submission{score("busy", 1)}, 600) // more than one write prunes
		for _, member := range numbered("m", 200) {                       // and more members than one step does
			busy = append(busy, score(member, -1))
		}
		must(b.SubmitBatch(t.Context(), busy))(t)
		s.advance(30 * time.Minute)
		b.send(`{"member": "ana", "score": 10, "id": "new"}`)

		s.setClock(friday.Add(time.Hour - time.Microsecond))
		db.runJobs()
		equal(t, b.logged("ana"), "10, 1")
		s.advance(time.Microsecond) // no job has run since
		equal(t, b.logged("ana"), "10")
		equal(t, b.voidID("ana", "old"), 0)

		s.advance(10 * time.Minute)
		db.runJobs()
		equal(t, len(s.logRows()), 2)
		equal(t, b.voidID("ana", "new"), 1)
		equal(t, must(b.Entry(t.Context(), "ana", laurel.View{}))(t).Score, laurel.Int(1))

		s.advance(30 * time.Minute)
		db.runJobs()
		equal(t, s.logRows(), nil)
	})
}

func TestALogGoesWithItsRule(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	db := s.server()
	b := db.create("b", loggedSums)
	b.add("ana", 1)
	refused(t, b.tryPut(`{"operator": "sum"}`), laurel.ErrRuleLocked, "log")
	must(b.Update(t.Context(), func(rules *laurel.Rules) error { rules.Log = 0; return nil }))(t)
	s.advance(10 * time.Minute)
	db.runJobs()
	equal(t, s.logRows(), nil)
}

func TestALogIsErasedWithItsMember(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		rules := `{"operator": "sum", "log": "24h", "periods": ["day", "last:2d"], "movement": "hour"}`
		atEveryCrash(t, s, jobRecorded, rules,
			func(b board) {
				s.advance(time.Hour)
				b.send(`{"member": "`+erased+`", "score": 1, "id": "x"}`, `{"member": "`+erased+`", "score": 2}`, `{"member": "bo", "score": 3}`)
				b.voidID(erased, "x")
			},
			func(victim server, _ board) error { return victim.Member(erased).Erase(t.Context()) },
			func(b board) {
				equal(t, s.traces(erased), nil)
				equal(t, s.filesWithErased(), nil)
				equal(t, b.logged("bo"), "3")
			})
		db.isSound()
	})
}

func TestAVoidInFlightBringsBackNothingThatWasErased(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		slow, other := s.server(), s.server()
		other.create("b", loggedSums).send(`{"member": "`+erased+`", "score": 1, "id": "x"}`, `{"member": "`+erased+`", "score": 2}`)
		slow.tap.interpose("log", func() { succeed(t, other.Member(erased).Erase(t.Context())) })
		equal(t, slow.board("b").voidID(erased, "x"), 0)
		equal(t, s.traces(erased), nil)
	})
}

// fillLogs gives each of the cast a record of 5, a cheat of 99 and a voided 500, and returns the cheats' refs.
func fillLogs(db server) map[string]string {
	b, cheats := db.create("b", `{"log": "24h", "ties": "member_desc", "periods": ["day", "last:2d"]}`), map[string]string{}
	for _, member := range cast {
		b.add(member, 5)
		cheats[member] = b.add(member, 99).Ref
		must(b.Void(b.t.Context(), member, laurel.VoidQuery{Refs: []string{b.add(member, 500).Ref}}))(b.t)
	}
	return cheats
}

// checkRestoredLogs voids the cheats of fillLogs in a store that was restored, and lets the logs run out.
func checkRestoredLogs(t *testing.T, location string, cheats map[string]string) {
	s := (&site{t: t, location: location}).start()
	db := s.server()
	db.runJobs()
	b := db.board("b")
	for member, ref := range cheats {
		equal(t, b.logged(member), "500 voided, 99, 5")
		equal(t, must(b.Void(t.Context(), member, laurel.VoidQuery{Refs: []string{ref}}))(t), 1)
		equal(t, must(b.Entry(t.Context(), member, laurel.View{Period: "last:2d"}))(t).Score, laurel.Int(5))
	}
	db.isSound()
	equal(t, len(s.logRows()), 4*len(cast))
	s.advance(day + time.Hour)
	db.runJobs()
	equal(t, s.logRows(), nil)
}

var intoThreeShards = &laurel.RestoreOptions{Shards: map[string]int{"b": 3}}

func TestLogsSurviveABackupAndResharding(t *testing.T) {
	onBothTargets(t, func(t *testing.T, location string) {
		db := embeddedSite(t).server()
		cheats := fillLogs(db)
		succeed(t, restoreFrom(t.Context(), location, backupOf(t, db), intoThreeShards))
		checkRestoredLogs(t, location, cheats)
	})
}

func testRecordOfLogs(t *testing.T, r recordDB) {
	live := openRestored(t, testenv.Redis(t).URL, laurel.Options{Record: r.url, Now: func() time.Time { return friday }})
	live.create("b", loggedSums).add("cleared", 1)
	awaitCopied(live)
	succeed(t, live.Board("b").Clear(t.Context(), laurel.Scope{}))
	awaitCopied(live)
	equal(t, r.entries(), nil)
	succeed(t, live.Board("b").Delete(t.Context()))

	cheats := fillLogs(live)
	awaitCopied(live)
	equal(t, r.query(`SELECT DISTINCT period, score FROM laurel_entries`), []string{"2026-03-27 99"})
	folder := t.TempDir()
	succeed(t, laurel.RestoreRecord(t.Context(), folder, r.url, intoThreeShards))
	checkRestoredLogs(t, folder, cheats)
}
