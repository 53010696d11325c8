package suite

import (
	"testing"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

// rowsOf is a batch in which each member has one point, under their own id.
func rowsOf(info laurel.ImportInfo, members ...string) laurel.ImportBatch {
	batch := laurel.ImportBatch{ImportInfo: info}
	for _, member := range members {
		batch.Scores = append(batch.Scores, laurel.Submission{Member: member, Score: laurel.Int(1), ID: "row-" + member})
	}
	return batch
}

func (b board) imports(info laurel.ImportInfo, members ...string) laurel.ImportReceipt {
	b.t.Helper()
	return must(b.SubmitImport(b.t.Context(), rowsOf(info, members...)))(b.t)
}

var (
	begunFile    = laurel.ImportInfo{Digest: "f", Rows: 3, Mode: laurel.ImportByRow, State: laurel.ImportBegun}
	completeFile = laurel.ImportInfo{Digest: "f", Rows: 3, Mode: laurel.ImportByRow, State: laurel.ImportComplete}
	ownIDs       = laurel.ImportInfo{Mode: laurel.ImportByID}
)

func TestACompleteImportKeepsOnlyItsDigest(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		b := s.server().create("b", `{"operator": "sum", "shards": 3, "ties": "member", "log": "1h"}`)
		b.imports(begunFile, "ana", "bo")
		s.advance(100 * day)
		equal(t, b.imports(completeFile, "cy", "bo", "ana").Repeated, []int{1, 2})
		equal(t, s.traces(" imported/"), nil)
		equal(t, s.traces(" retries "), nil)

		equal(t, b.imports(begunFile, "ana", "bo", "cy").Duplicates, 3)
		equal(t, must(b.Imports(t.Context(), laurel.Paging{}))(t).Items, []laurel.ImportInfo{completeFile})
		b.shows("all", "1 ana 1, 2 bo 1, 3 cy 1")
	})
}

func TestARowThatRacesTheEndOfItsImportCountsOnce(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		slow, other := s.server(), s.server()
		b := slow.create("b", `{"operator": "sum"}`)
		b.imports(begunFile)
		slow.tap.interpose("imported/file/f", func() { other.board("b").imports(completeFile, "ana") })
		equal(t, b.imports(begunFile, "ana").Duplicates, 1)
		b.shows("all", "1 ana 1")
	})
}

func TestErasureReachesTheMarksOfImports(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		b := db.create("b", `{"shards": 2}`)
		b.imports(begunFile, "ana", "bo")
		b.imports(ownIDs, "ana", "bo")
		succeed(t, db.Member("ana").Erase(t.Context()))
		equal(t, s.traces("ana"), nil)
		equal(t, b.imports(ownIDs, "bo").Duplicates, 1)
	})
}

func TestImportsAreRememberedThroughABackup(t *testing.T) {
	db := embeddedSite(t).server()
	b, members := db.create("b", `{"operator": "sum", "shards": 2}`), numbered("m", 10)
	unfinished := laurel.ImportInfo{Digest: "g"}
	for _, info := range []laurel.ImportInfo{completeFile, unfinished, ownIDs} {
		b.imports(info, members...)
	}
	file := backupOf(t, db)
	onBothTargets(t, func(t *testing.T, location string) {
		succeed(t, restoreFrom(t.Context(), location, file, &laurel.RestoreOptions{Shards: map[string]int{"b": 5}}))
		b := board{openRestored(t, location, laurel.Options{}).Board("b"), t}
		for _, info := range []laurel.ImportInfo{begunFile, unfinished, ownIDs} {
			equal(t, b.imports(info, members...).Duplicates, len(members))
		}
	})
}

func TestImportsAreRememberedThroughTheSQLRecord(t *testing.T) {
	t.Parallel()
	record, folder := recordDB{t, testenv.Postgres(t).URL}, t.TempDir()
	srv := record.open(t.TempDir())
	b := srv.create("b", `{"operator": "sum"}`)
	b.imports(begunFile, "ana")
	b.imports(ownIDs, "ana")
	awaitCopied(srv)
	b.imports(completeFile, "bo")
	awaitCopied(srv)
	succeed(t, srv.Close())

	succeed(t, laurel.RestoreRecord(t.Context(), folder, record.url, nil))
	b = record.open(folder).board("b")
	equal(t, b.imports(begunFile, "ana", "bo").Duplicates+b.imports(ownIDs, "ana").Duplicates, 3)
}

func TestAScoreInASegmentAloneIsSoundAndCanBeVoided(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		srv := s.server()
		b := srv.create("b", `{"segments": ["city"], "teams": {"city": {}}, "log": "1h", "periods": ["all", "day", "last:2d"]}`)
		inOslo := parsed[laurel.Submission](t, `{"member": "ana", "score": 5, "id": "x", "segments": {"city": "oslo"}}`)
		batch := laurel.ImportBatch{ImportInfo: laurel.ImportInfo{Mode: laurel.ImportSegments}, Scores: []laurel.Submission{inOslo}}
		must(b.SubmitImport(t.Context(), batch))(t)
		b.shows("all", "")
		equal(t, lineup(b.page(laurel.View{By: "city"}).Entries), "1 oslo 5")
		equal(t, damageIn(t, srv), nil)

		equal(t, must(b.Void(t.Context(), "ana", laurel.VoidQuery{IDs: []string{"x"}}))(t), 1)
		equal(t, lineup(b.page(laurel.View{Segment: "city:oslo"}).Entries), "")
	})
}

func TestABadImportNamesItsField(t *testing.T) {
	b := embeddedSite(t).server().create("b", `{}`)
	for field, info := range map[string]laurel.ImportInfo{
		"digest is missing": {Mode: laurel.ImportByRow}, "digest": {Digest: "a b"}, "again": {Digest: "f", Again: "a b"},
		"mode": {Digest: "f", Mode: "all"}, "state": {Digest: "f", State: "over"}, "rows": {Digest: "f", Rows: -1},
	} {
		refused(t, errOf(b.SubmitImport(t.Context(), rowsOf(info, "ana"))), laurel.ErrInvalid, field)
	}
	receipt := must(b.SubmitImport(t.Context(), laurel.ImportBatch{ImportInfo: completeFile, Scores: []laurel.Submission{score("ana", 1)}}))(t)
	equal(t, len(receipt.Rejected), 1)
	equal(t, must(b.Imports(t.Context(), laurel.Paging{}))(t).Items[0].State, laurel.ImportPartial)
}
