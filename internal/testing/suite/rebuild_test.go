package suite

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/lists"
)

// tryRebuild takes the rules to change as a JSON object.
func (b board) tryRebuild(change string) error {
	return errOf(b.Rebuild(b.t.Context(), func(rules *laurel.Rules) error { return json.Unmarshal([]byte(change), rules) }))
}

func (b board) rebuild(change string) {
	b.t.Helper()
	succeed(b.t, b.tryRebuild(change))
}

// generations counts the generations of boards that have any row.
func (s *site) generations() int {
	names := map[string]bool{}
	for _, row := range s.rows() {
		if name, _, _ := strings.Cut(row, "#"); strings.HasPrefix(name, "board/") {
			names[name] = true
		}
	}
	return len(names)
}

func TestARebuildKeepsAllButTheOrder(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		ctx, db := t.Context(), s.server()
		b := db.create("b", `{`+everyTable+`}`)
		for _, member := range []string{"ana", "bo", "cheat", "outlaw", "cy"} {
			b.fill(member)
		}
		b.add("ana", 4)
		b.add("cy", 8)
		succeed(t, b.Ban(ctx, "cheat"))
		succeed(t, db.Member("outlaw").Ban(ctx))
		pop := laurel.PopQuery{View: laurel.View{Period: "all"}, ID: "prize"}
		must(b.Pop(ctx, pop))(t)
		before := must(b.Entry(ctx, "ana", laurel.View{Likes: true}))(t)
		cursor := must(b.Entries(ctx, laurel.PageQuery{Limit: 1}))(t).NextCursor

		refused(t, b.tryPut(`{`+everyTable+`, "order": "asc"}`), laurel.ErrRuleLocked, "rebuild=true")
		b.rebuild(`{"order": "asc", "ties": "member_desc", "type": "decimal", "shards": 3, "title": "Put right"}`)

		b.shows("day", "1 bo 1, 2 ana 5, 3 cy 9")
		equal(t, must(b.Entry(ctx, "ana", laurel.View{Likes: true}))(t).Entry, before.Entry)
		equal(t, b.send(`{"member": "bo", "score": 1, "id": "r"}`).Duplicate, true)
		equal(t, scoresOf(b.send(`{"member": "bo", "score": 0.5, "actor": "fan"}`)), "2026-03-27=1 all=1")
		refused(t, errOf(b.Entries(ctx, laurel.PageQuery{Cursor: cursor})), laurel.ErrInvalid, "cursor")
		equal(t, s.generations(), 1)
		equal(t, damageIn(t, db), nil)

		b.rebuild(`{"shards": 1, "type": "float"}`)
		equal(t, lineup(must(b.Pop(ctx, pop))(t).Entries), "1 cy 9")
		succeed(t, b.Unban(ctx, "cheat"))
		b.shows("all", "1 cheat 1, 2 bo 1, 3 ana 5")
	})
}

func TestARebuildThatAScoreDoesNotFitChangesNothing(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db, other := s.server(), s.server()
		b := db.create("b", `{"type": "decimal", "segments": ["city"]}`)
		b.send(`{"member": "ana", "score": 9007199254740993}`, `{"member": "bo", "score": 1.25, "segments": {"city": "oslo"}}`, `{"member": "bo", "score": 2}`)
		rows := s.rows()
		refused(t, b.tryRebuild(`{"type": "integer"}`), laurel.ErrInvalid, "1.25", `"bo"`, "city:oslo")
		refused(t, b.tryRebuild(`{"decimals": 1}`), laurel.ErrInvalid, "1.25")
		refused(t, b.tryRebuild(`{"decimals": 9}`), laurel.ErrInvalid, "9007199254740993")
		refused(t, b.tryRebuild(`{"type": "float"}`), laurel.ErrInvalid, "9007199254740993")
		equal(t, s.rows(), rows)

		must(b.Remove(t.Context(), "bo", laurel.Scope{}))(t)
		db.tap.interpose("boards", func() { other.board("b").send(`{"member": "late", "score": 0.5}`) })
		refused(t, b.tryRebuild(`{"type": "integer"}`), laurel.ErrInvalid, `"late"`)
		b.send(`{"member": "cy", "score": 0.75}`)
		b.shows("", "1 ana 9007199254740993, 2 cy 0.75, 3 late 0.5")
		equal(t, s.generations(), 1)
	})
}

func TestARebuildIsFinishedAfterACrash(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		atEveryCrash(t, s, jobRecorded, `{"operator": "sum", "periods": ["day", "last:2d"], "segments": ["city"], "shards": 2}`,
			func(b board) {
				fillTwo(b)
				b.add("ana", 1)
			},
			func(_ server, b board) error {
				return b.tryRebuild(`{"order": "asc", "shards": 1, "teams": {"city": {}}}`)
			},
			func(b board) {
				b.shows("last:2d", "1 bo 1, 2 ana 2")
				equal(t, lineup(b.page(laurel.View{By: "city"}).Entries), "1 x 2, 2 y 2")
				b.add("cy", 0)
				equal(t, s.generations(), 1)
			})
	})
}

func TestReadsGoOnDuringARebuildAndWritesDoNot(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		ctx, db, other := t.Context(), s.server(), s.server()
		other.engine.RebuildPatience = 0
		b, same := db.create("b", `{"segments": ["city"]}`), other.board("b")
		b.send(`{"member": "ana", "score": 2, "segments": {"city": "oslo"}}`, `{"member": "bo", "score": 1}`)
		same.shows("", "1 ana 2, 2 bo 1")
		db.tap.interpose("rank", func() {
			refused(t, errOf(same.Submit(ctx, score("cy", 3))), laurel.ErrUnavailable, "being rebuilt")
			refused(t, same.tryPut(`{"segments": ["city"], "title": "New"}`), laurel.ErrUnavailable, "being rebuilt")
			same.shows("", "1 ana 2, 2 bo 1")
		})
		b.rebuild(`{"order": "asc"}`)
		equal(t, must(same.Segments(ctx, "", laurel.Paging{}))(t).Items, []laurel.SegmentTotal{{Segment: "city:oslo", Total: 1}})
		same.shows("", "1 bo 1, 2 ana 2")
	})
}

func TestNoWriteIsLostToARebuild(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		const writers, each = 4, 40
		b, same := s.server().create("b", `{"operator": "sum"}`), s.server().board("b")
		concurrently(t, writers+1, func(caller int) (err error) {
			for i := 0; i < each && err == nil; i++ {
				if caller < writers {
					err = errOf(same.Submit(t.Context(), score(cast[i%4], 1)))
				} else if i < 4 {
					err = b.tryRebuild(fmt.Sprintf(`{"shards": %d, "ties": "member"}`, 2+i%2))
				}
			}
			return err
		})
		b.shows("", "1 B 40, 2 a 40, 3 ab 40, 4 é 40")
	})
}

func TestARunnerThatOnlySeemedDeadSpoilsNothing(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		slow, other := s.server(), s.server()
		b := other.create("b", `{"operator": "latest"}`)
		b.add("ana", 1)
		slow.tap.interpose("rank", func() {
			s.advance(time.Minute)
			other.runJobs()
			b.add("ana", 7)
		})
		slow.board("b").rebuild(`{"shards": 2}`)
		b.shows("", "1 ana 7")
		equal(t, s.generations(), 1)
	})
}

func TestARebuildWhoseWriteIsLostStartsAgain(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	db := s.server()
	b := db.create("b", `{}`)
	for members := range slices.Chunk(numbered("m", 2500), 1000) { // more than one write takes
		must(b.SubmitBatch(t.Context(), lists.Map(members, func(member string) laurel.Submission { return score(member, 1) })))(t)
	}
	lossy := &losingStore{Store: s.store}
	err := board{must(openOver(t.Context(), s.store, lossy, s.options()))(t).Board("b"), t}.tryRebuild(`{"order": "asc"}`)
	refused(t, err, laurel.ErrUnavailable, "finished in the background")
	s.advance(time.Minute)
	db.runJobs()
	equal(t, must(b.Info(t.Context()))(t).Order, laurel.OrderAsc)
	equal(t, b.page(laurel.View{}).Total, 2500)
}

// losingStore acknowledges the first large write and loses it, as a master does that fails over.
type losingStore struct {
	store.Store
	hasLost atomic.Bool
}

func (s *losingStore) Write(ctx context.Context, p store.Partition, batch store.Batch) (store.Outcome, error) {
	if s.hasLost.Load() || len(slices.Concat(batch.Changes...)) < 1000 {
		return s.Store.Write(ctx, p, batch)
	}
	s.hasLost.Store(true)
	return store.Outcome{Applied: []bool{true}}, nil
}

func TestABoardThatIsDeletedDuringARebuildLeavesNothing(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		b := db.create("b", `{}`)
		b.add("ana", 1)
		db.tap.interpose("rank", func() { succeed(t, s.server().board("b").Delete(t.Context())) })
		refused(t, b.tryRebuild(`{"shards": 2}`), laurel.ErrBoardNotFound)
		equal(t, s.generations(), 0)
	})
}

func TestBansAndErasuresFollowABoardThroughARebuild(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		ctx, db, other := t.Context(), s.server(), s.server()
		b, same := db.create("b", `{`+everyTable+`}`), other.board("b")
		entangle(db, b)
		b.fill("cheat")

		db.tap.interpose("rank", func() { same.rebuild(`{"shards": 2}`) })
		succeed(t, b.Ban(ctx, "cheat"))
		b.shows("day", "1 bo 2, 2 "+erased+" 1")

		db.tap.interpose("actors", func() { same.rebuild(`{"shards": 3}`) }) // whose rows are deleted without the fence
		succeed(t, db.Member(erased).Erase(ctx))
		equal(t, s.traces(erased), nil)
	})
}

func TestABackupTakenAroundARebuildHasTheWholeBoard(t *testing.T) {
	t.Parallel()
	ctx, s := t.Context(), embeddedSite(t)
	db := s.server()
	b := db.create("b", `{"segments": ["city"]}`)
	b.send(`{"member": "ana", "score": 2, "segments": {"city": "oslo"}}`, `{"member": "bo", "score": 1}`)
	restored := func(file []byte) board {
		folder := t.TempDir()
		succeed(t, restoreFrom(ctx, folder, file, nil))
		return openRestored(t, folder, laurel.Options{}).board("b")
	}

	var within []byte
	db.tap.interpose("rank", func() { within = backupOf(t, s.server()) })
	tapped := &scanTap{Store: s.store, countdown: 2, meanwhile: func() { b.rebuild(`{"order": "asc"}`) }}
	across := backupOf(t, server{rigged: must(openOver(ctx, s.store, tapped, s.options()))(t)})

	restored(across).shows("", "1 bo 1, 2 ana 2")
	asItWas := restored(within)
	asItWas.add("cy", 3)
	asItWas.shows("", "1 cy 3, 2 ana 2, 3 bo 1")
}

func testRecordOfARebuild(t *testing.T, r recordDB) {
	ctx, folder := t.Context(), t.TempDir()
	srv := r.open(folder)
	b := srv.create("b", `{}`)
	b.send(`{"member": "ana", "score": 2}`, `{"member": "bo", "score": 1}`)
	awaitCopied(srv)

	// From here on, PostgreSQL refuses to record a board whose shards it does not all have.
	r.query(`CREATE FUNCTION check_whole() RETURNS trigger LANGUAGE plpgsql AS $$
		DECLARE definition jsonb := convert_from(NEW.value, 'UTF8')::jsonb;
		BEGIN
			IF (SELECT count(*) FROM laurel_rows r JOIN laurel_partitions p ON p.id = r.partition_id
				WHERE p.name = 'board/b/' || (definition->>'generation') AND r.member IS NOT NULL) <> 2 THEN
				RAISE 'the board is not whole';
			END IF;
			RETURN NEW;
		END $$;
		CREATE TRIGGER whole BEFORE INSERT ON laurel_rows FOR EACH ROW WHEN (NEW.table_name = 'boards') EXECUTE FUNCTION check_whole()`)
	b.rebuild(`{"order": "asc", "type": "decimal", "shards": 20}`) // more than one transaction takes
	awaitCopied(srv)
	equal(t, r.entries(), []string{"b ana 2", "b bo 1"})
	succeed(t, srv.Close())
	r.query(`DROP TRIGGER whole ON laurel_rows`)

	target := t.TempDir()
	succeed(t, laurel.RestoreRecord(ctx, target, r.url, nil))
	r.open(target).board("b").shows("", "1 bo 1, 2 ana 2")
}

func TestANewCalendarKeepsEachEntrysPeriod(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		b := db.create("b", `{"operator": "latest", "periods": ["day", "week", "season"], "rollup": true,
			"seasons": [{"name": "spring", "starts_at": "2026-03-22T00:00:00Z", "ends_at": "2026-04-01T00:00:00Z"}]}`)
		b.send(`{"member": "ana", "score": 1, "at": "2026-03-22T20:00:00Z"}`, `{"member": "ana", "score": 10}`) // a Sunday, and Friday
		b.rebuild(`{"timezone": "Asia/Seoul", "week_start": "sunday"}`)
		b.shows("2026-03-22", "1 ana 1")
		b.shows("week", "1 ana 11")
		b.shows("week-1", "")
		b.shows("season", "1 ana 10") // in Seoul that Sunday began before the season
		equal(t, damageIn(t, db), nil)

		closing := db.create("closing", `{"periods": ["day"], "close_after": "0s"}`)
		closing.rebuild(`{"timezone": "Pacific/Pago_Pago"}`) // where it is still Thursday, which has closed
		refused(t, errOf(closing.Submit(t.Context(), score("ana", 1))), laurel.ErrNoOpenPeriod)
		s.advance(time.Hour)
		equal(t, scoresOf(closing.add("ana", 1)), "2026-03-27=1")
	})
}

func TestARebuildChangesNoOutcomeAndKeepsEverySeat(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		b := db.create("b", dailyLeagues(``))
		b.finish("ana", "bo", "cy")
		s.advance(day) // and no job has settled the group
		b.rebuild(`{"order": "asc"}`)
		equal(t, b.careers("ana", "cy"), "ana silver (1 promoted), cy bronze (3 stayed)")
		equal(t, b.page(laurel.View{Period: "day-1", Segment: "league:bronze-1"}).Entries[2].Zone, laurel.ZonePromote)

		b.finish("bo", "cy")
		b.rebuild(`{"shards": 3}`)
		equal(t, []string{groupOf(b.add("bo", 1)), groupOf(b.add("cy", 1))}, []string{"bronze-1", "bronze-1"})
		s.advance(day)
		equal(t, b.careers("cy", "bo"), "cy silver (1 promoted), bo bronze (2 stayed)")
		equal(t, damageIn(t, db), nil)
	})
}

func TestAnImportedTotalCountsOnceThroughARebuild(t *testing.T) {
	t.Parallel()
	b := embeddedSite(t).server().create("b", `{"operator": "sum"}`)
	importTotal := func(total int64) {
		row := laurel.Submission{Member: "ana", Score: laurel.Int(total), ID: "steps"}
		must(b.SubmitImport(t.Context(), laurel.ImportBatch{ImportInfo: laurel.ImportInfo{Mode: laurel.ImportTotals}, Scores: []laurel.Submission{row}}))(t)
	}
	importTotal(5)
	b.rebuild(`{"type": "decimal", "shards": 3}`)
	importTotal(7)
	b.shows("", "1 ana 7")
}

func TestACounterRisesFromItsLastReadingThroughARebuild(t *testing.T) {
	t.Parallel()
	b := embeddedSite(t).server().create("b", `{"operator": "sum", "counter": true}`)
	b.add("ana", 100)
	b.rebuild(`{"type": "decimal", "shards": 3}`)
	equal(t, scoresOf(b.add("ana", 107)), "all=7")
}

func TestARebuildPlaysMatchesAgainUnderNewTeamsAndDays(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		b := db.create("b", `{"matches": {"system": "points", "places": [5, 3]}, "periods": ["day"], "segments": ["car"]}`)
		must(b.PutMatch(t.Context(), "m", parsed[laurel.Match](t, `{"at": "2026-03-26T20:00:00Z", "sides": [
			{"member": "ana", "place": 1, "segments": {"car": "red"}}, {"member": "bo", "place": 2, "segments": {"car": "blue"}}]}`)))(t)
		b.rebuild(`{"teams": {"car": {}}, "timezone": "Asia/Seoul", "ties": "member_desc"}`)
		b.shows("2026-03-26", "")
		b.shows("2026-03-27", "1 ana 5, 2 bo 3")
		equal(t, lineup(b.page(laurel.View{By: "car"}).Entries), "1 red 5, 2 blue 3")
		equal(t, damageIn(t, db), nil)
	})
}
