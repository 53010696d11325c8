package suite

import (
	"testing"

	"github.com/laurelrank/laurel"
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
