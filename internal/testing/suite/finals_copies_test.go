package suite

import (
	"testing"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
)

func TestPrizesSurviveReshardingAndErasureReachesThem(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	ctx, db := t.Context(), s.server()
	b := db.create("b", prized+`, "operator": "sum", "counter": true, "tournament": {"attempts": 2}, "shards": 2}`)
	for _, reading := range []int{100, 103} {
		for _, member := range []string{"ana", "bo", erased} {
			b.add(member, reading)
		}
	}
	s.setClock(fridayCloses)
	b.add("ana", 110)
	b.makeFinals(fridayID)
	must(b.Claim(ctx, fridayID, "ana", "x"))(t)

	next := resharded(t, s, db, 5)
	copied := next.server()
	restored := copied.board("b")
	equal(t, damageIn(t, copied), nil)
	equal(t, restored.finals(fridayID, ""), b.finals(fridayID, ""))
	refused(t, errOf(restored.Claim(ctx, fridayID, "ana", "y")), laurel.ErrAlreadyClaimed)
	must(restored.Claim(ctx, fridayID, "bo", "y"))(t)
	receipt := restored.add("ana", 111)
	equal(t, []any{scoresOf(receipt), *receipt.AttemptsLeft}, []any{"2026-03-28=8", 0})

	succeed(t, db.Member(erased).Erase(ctx))
	equal(t, s.traces(erased), nil)
}

func testRecordOfPrizes(t *testing.T, r recordDB) {
	ctx, live, folder := t.Context(), r.open(t.TempDir()), t.TempDir()
	rules := func(end string) string {
		return `{"operator": "sum", "counter": true, "tournament": {"attempts": 3}, "close_after": "0s", "periods": ["season"],
			"seasons": [{"name": "one", "starts_at": "2020-01-01T00:00:00Z", "ends_at": "` + end + `-01-01T00:00:00Z"}]}`
	}
	b := live.create("b", rules("2999"))
	b.add("ana", 5)
	b.add(erased, 5)
	b.put(rules("2021"))
	b.makeFinals("season:one")
	must(b.Claim(ctx, "season:one", "ana", "x"))(t)
	succeed(t, live.Member(erased).Erase(ctx))
	awaitCopied(live)

	succeed(t, laurel.RestoreRecord(ctx, folder, r.url, nil))
	restored := openRestored(t, folder, laurel.Options{}).board("b")
	equal(t, finalLineup(restored.finals("season:one", "")), "1 ana 0 claimed")
	refused(t, errOf(restored.Claim(ctx, "season:one", "ana", "y")), laurel.ErrAlreadyClaimed)
	entrants := must(restored.Entrants(ctx, "", laurel.Paging{}))(t)
	equal(t, []int{entrants.Total, *entrants.Entrants[0].AttemptsLeft}, []int{1, 2})
}

func TestFinalsThatABackupCaughtHalfMadeAreMadeAfresh(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	maker := s.server()
	b := maker.create("b", prized+`, "shards": 3}`)
	placeFive(b)
	s.setClock(fridayCloses)
	maker.tap.before.Store(new(func(store.Batch) bool { return len(s.traces("finals-entries")) == 0 }))
	refused(t, errOf(b.MakeFinals(t.Context(), fridayID)), laurel.ErrUnavailable)

	restored := resharded(t, s, s.server(), 2).server().board("b")
	refused(t, errOf(restored.Finals(t.Context(), fridayID, laurel.FinalsQuery{})), laurel.ErrFinalsNotFound)
	succeed(t, restored.Ban(t.Context(), "a"))
	restored.makeFinals(fridayID)
	restored.showsFinals("1 b 4 gold, 2 c 3 gold, 3 d 2 rest, 4 e 1 rest")
}

func TestFinalsOutlastARebuild(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	b := s.server().create("b", prized+`}`)
	placeFive(b)
	s.setClock(fridayCloses)
	b.makeFinals(fridayID)
	must(b.Claim(t.Context(), fridayID, "e", "x"))(t)
	must(b.Rebuild(t.Context(), func(r *laurel.Rules) error {
		r.Order, r.Type, r.Ties, r.Shards = laurel.OrderAsc, laurel.TypeFloat, laurel.TiesMemberDesc, 3
		return nil
	}))(t)
	b.showsFinals(fivePlaced + " claimed")
	refused(t, errOf(b.Claim(t.Context(), fridayID, "e", "y")), laurel.ErrAlreadyClaimed)
}

func TestDoctorReadsThePrizeTables(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	db := s.server()
	b := db.create("b", prized+`, "operator": "sum", "counter": true, "tournament": {}}`)
	b.add("ana", 1)
	s.setClock(fridayCloses)
	b.makeFinals(fridayID)
	stored := must(db.engine.Catalog.Load(t.Context(), "b"))(t)
	tables := must(stored.Named(fridayID, s.now()))(t).Tables
	for _, table := range []store.Table{layout.Readings, tables.Entrants(), tables.Finals(), tables.FinalsSummary()} {
		must(store.Apply(t.Context(), s.store, stored.Partition(0), store.Put(table, "ana", "not a row")))(t)
	}
	equal(t, len(damageIn(t, db)), 4)
}
