package files_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/importer"
	"github.com/laurelrank/laurel/internal/files/sheet"
	"github.com/laurelrank/laurel/internal/files/tabular"
)

const twoOrders = "order,member,score\n1,ana,10\n2,bo,8\n"

// byRowAndByID runs a test with rows that have no ids, and with rows that have.
func byRowAndByID(t *testing.T, test func(*rig, sheet.Layout)) {
	t.Parallel()
	for name, layout := range map[string]sheet.Layout{"rows": byName, "ids": {ID: "order"}} {
		t.Run(name, func(t *testing.T) { test(newRig(t), layout) })
	}
}

func TestASheetCountsOnceHoweverLateAndRevivesNothing(t *testing.T) {
	byRowAndByID(t, func(r *rig, layout sheet.Layout) {
		r.board("b", laurel.Rules{Operator: laurel.OperatorSum, Log: laurel.Duration(time.Hour)})
		r.load(twoOrders+"\nProvisional\n", plainly, layout)
		_, err := r.db.Board("b").Void(r.Context(), "ana", laurel.VoidQuery{Since: r.now().Add(-time.Minute)})
		r.must(err)
		r.must(r.db.Member("bo").Erase(r.Context()))
		r.skew.Store(int64(1000 * time.Hour))

		r.load(strings.ReplaceAll(twoOrders, "\n", ",\r\n"), plainly, layout)
		r.wantRanking("b", whole)
		for _, want := range []importer.Summary{{Applied: 2, Repeated: 2, LeftOut: 1}, {Repeated: 4, LeftOut: 1}} {
			if got := r.load(twoOrders+"3,ana,6\n4,cy,10\n\nFinal\n", plainly, layout); got != want {
				r.Errorf("got %+v, want %+v", got, want)
			}
		}
		r.wantRanking("b", whole, "cy=10", "ana=6")
	})
}

func TestIDsHoldInAnyOrderAndAnyFile(t *testing.T) {
	r := newRig(t)
	r.board("b", sums)
	byOrder := sheet.Layout{ID: "order"}
	r.load(twoOrders, plainly, byOrder)
	r.skew.Store(int64(1000 * time.Hour))
	const sorted = "order,member,score\n3,ana,1\n2,bo,8\n1,ana,10\n"
	if got := r.load(sorted, importer.Import{DryRun: true}, byOrder); got.Repeated != 2 || r.report.Ranks[0].Score != laurel.Int(11) {
		t.Errorf("the dry run gives %+v and %+v", got, r.report.Ranks)
	}
	r.load(sorted, plainly, byOrder)
	r.wantRanking("b", whole, "ana=11", "bo=8")
}

func TestSheetsThatOnlyBeginAlikeBothCount(t *testing.T) {
	r := newRig(t)
	r.board("b", sums)
	r.load(twoOrders, plainly, byName)
	r.load("order,member,score\n1,ana,10\n2,bo,1\n", plainly, byName)
	r.wantRanking("b", whole, "ana=20", "bo=9")

	book := excelize.NewFile()
	for _, name := range []string{"May", "June"} {
		_, err := book.NewSheet(name)
		r.must(err)
		r.must(book.SetSheetRow(name, "A1", &[]any{"member", "score"}))
		r.must(book.SetSheetRow(name, "A2", &[]any{"ana", 100}))
	}
	content, err := book.WriteToBuffer()
	r.must(err)
	for _, name := range []string{"May", "June", "june"} {
		file, err := tabular.Spool(t.Context(), strings.NewReader(content.String()), tabular.Options{Sheet: name})
		r.must(err)
		defer file.Close()
		_, err = r.job(plainly).FromFile(t.Context(), file, byName)
		r.must(err)
	}
	r.wantRanking("b", whole, "ana=220", "bo=9")
}

// cutOff has an import end after its second batch has been applied, but before it hears so.
func (r *rig) cutOff(content string, im importer.Import, layout sheet.Layout) {
	r.Helper()
	r.onBatch(2, func(w http.ResponseWriter, serve func()) {
		serve()
		w.WriteHeader(http.StatusTeapot)
	})
	_, err := r.try(content, im, layout)
	r.wantSaid(err, "run the same command again")
	r.skew.Add(int64(1000 * time.Hour))
}

func TestEachRowCountsOnceWhereverAnImportIsCutOff(t *testing.T) {
	byRowAndByID(t, func(r *rig, layout sheet.Layout) {
		r.board("b", laurel.Rules{Operator: laurel.OperatorSum, Shards: 2})
		var content strings.Builder
		content.WriteString("order,member,score\n")
		for i := range 2100 {
			fmt.Fprintf(&content, "%d,a,1\n", i)
		}
		r.cutOff(content.String(), plainly, layout)
		content.WriteString("last,a,1\n")
		r.load(content.String(), plainly, layout)
		r.wantRanking("b", whole, "a=2101")

		again := importer.Import{Again: true}
		r.cutOff(content.String(), again, layout)
		r.load(content.String(), again, layout)
		r.wantRanking("b", whole, "a=4202")
		r.load(content.String(), plainly, layout)
		r.load(content.String(), again, layout)
		r.wantRanking("b", whole, "a=6303")
	})
}

func TestASkippedRowIsAddedByALaterRun(t *testing.T) {
	byRowAndByID(t, func(r *rig, layout sheet.Layout) {
		r.board("b", sums)
		const content = "order,member,score\n1,ana,1\n2,ana,10.2\n3,ana,100\n4,ana,1000.2\n"
		r.load(content, importer.Import{SkipBadRows: true}, layout)
		r.wantRanking("b", whole, "ana=101")
		for range 2 {
			r.load(content, importer.Import{Round: true}, layout)
			r.wantRanking("b", whole, "ana=1111")
		}
	})
}

func TestAFileIsForgottenOnceNothingIsLeftOfIt(t *testing.T) {
	byRowAndByID(t, func(r *rig, layout sheet.Layout) {
		for i, c := range []struct {
			periods         []laurel.PeriodKind
			imported, clear string
			applied         int
		}{
			{[]laurel.PeriodKind{"day", "all"}, "", "", 2},
			{[]laurel.PeriodKind{"day", "all"}, "day-1", "2026-06-14", 2},
			{[]laurel.PeriodKind{"day", "all"}, "day-1", "day", 0},
			{[]laurel.PeriodKind{"day", "all"}, "", "day", 0},
			{[]laurel.PeriodKind{"day"}, "", "day", 2},
			{[]laurel.PeriodKind{"all"}, "", "all", 2},
		} {
			im := importer.Import{Board: fmt.Sprint("b", i), Period: c.imported}
			r.board(im.Board, laurel.Rules{Operator: laurel.OperatorSum, Periods: c.periods, Shards: 2})
			r.load(twoOrders, im, layout)
			r.must(r.db.Board(im.Board).Clear(r.Context(), laurel.Scope{Period: c.clear}))
			if got := r.load(twoOrders, im, layout); got.Applied != c.applied {
				r.Errorf("%+v gives %+v", c, got)
			}
		}
	})
}

func TestACorrectedSheetReplacesTheOld(t *testing.T) {
	byRowAndByID(t, func(r *rig, layout sheet.Layout) {
		r.board("b", laurel.Rules{Operator: laurel.OperatorSum, Segments: []string{"cup"}, Periods: []laurel.PeriodKind{"day", "all"}})
		allTime, replace := laurel.View{Period: "all"}, importer.Import{Replace: true}
		r.load(twoOrders, plainly, layout)
		for content, want := range map[string]string{"order,member,score\n1,ana,soon\n": "bad", "order,member,score\n": "only empty the board"} {
			_, err := r.try(content, replace, layout)
			r.wantSaid(err, want)
		}
		_, err := r.try(twoOrders, importer.Import{Replace: true, Segments: laurel.Segments{"cup": {"x"}}}, layout)
		r.wantSaid(err, "--segment")
		r.load("order,member,score\n1,cy,1\n", importer.Import{Replace: true, DryRun: true}, layout)
		r.wantRanking("b", whole, "ana=10", "bo=8")

		const corrected = "order,member,score\n1,ana,7\n2,Bo,8\n"
		r.load(corrected, replace, layout)
		r.load(corrected, replace, layout)
		r.load(corrected, plainly, layout)
		r.wantRanking("b", allTime, "Bo=8", "ana=7")

		r.load("order,member,score\n1,ana,9\n", importer.Import{Replace: true, Period: "day"}, layout)
		r.wantRanking("b", whole, "ana=9")
		r.wantRanking("b", allTime, "Bo=8", "ana=7")
	})
}

func TestReplacingLeavesAloneWhatItCouldNotPutBack(t *testing.T) {
	r := newRig(t)
	r.board("b", laurel.Rules{Periods: []laurel.PeriodKind{"day"}, CloseAfter: new(laurel.Duration(time.Hour))})
	r.load(twoOrders, plainly, byName)
	r.skew.Store(int64(48 * time.Hour))
	_, err := r.try(twoOrders, importer.Import{Replace: true, Period: "2026-06-15"}, byName)
	r.wantSaid(err, "is closed")
	_, err = r.try("member,score,at\nana,1,2020-01-01\n", importer.Import{Replace: true}, byName)
	r.wantSaid(err, "could not be put back")
	r.wantRanking("b", laurel.View{Period: "2026-06-15"}, "ana=10", "bo=8")
}

// Boards store these digests, so a change would make every file count again.
func TestAFilesDigestNeverChanges(t *testing.T) {
	r := newRig(t)
	r.load(twoOrders, importer.Import{Period: "2026-06", Segments: laurel.Segments{"cup": {"x"}}}, byName)
	list, err := r.db.Board("b").Imports(t.Context(), laurel.Paging{})
	r.must(err)
	want := laurel.ImportInfo{Digest: "3fe97d4ac7f611987baf9d2be8b3d3a97fa36eb2", Rows: 2, Mode: laurel.ImportByRow, State: laurel.ImportComplete, Period: "2026-06"}
	if len(list.Items) != 1 || list.Items[0] != want {
		t.Errorf("got %+v", list.Items)
	}
}

func TestASheetMayGrowAtItsTopToo(t *testing.T) {
	byRowAndByID(t, func(r *rig, layout sheet.Layout) {
		r.board("b", sums)
		const header = "order,member,score\n"
		rows := "2,bo,8\n1,ana,10\n"
		r.load(header+rows, plainly, layout)
		rows = "4,cy,1.2\n3,ana,100\n" + rows
		r.load(header+rows+"\nProvisional\n", importer.Import{SkipBadRows: true}, layout)
		rows += "5,di,2\n"
		r.load(header+rows, importer.Import{SkipBadRows: true}, layout)
		r.wantRanking("b", whole, "ana=110", "bo=8", "di=2")

		for _, want := range []importer.Summary{{Applied: 2, Repeated: 4}, {Repeated: 6}} {
			if got := r.load(header+"6,bo,20\n"+rows, importer.Import{Round: true}, layout); got != want {
				r.Errorf("got %+v, want %+v", got, want)
			}
		}
		r.wantRanking("b", whole, "ana=110", "bo=28", "di=2", "cy=1")
	})
}

func TestRowsThatASheetHoldsByChanceCount(t *testing.T) {
	r := newRig(t)
	r.board("b", sums)
	for _, rows := range []string{"ana,1\n", "bo,1\nana,1\n", "cy,1\nbo,1\nana,1\ndi,1\n"} {
		r.load("member,score\n"+rows, plainly, byName)
	}
	r.wantRanking("b", whole, "ana=3", "bo=2", "cy=1", "di=1")
}

func TestOnlyAGrownSheetsNewRowsAreDoubted(t *testing.T) {
	r := newRig(t)
	r.board("b", sums)
	const first = "member,score\nAna,10\nana,8\n"
	r.load(first, importer.Import{MergeSimilar: true}, byName)
	r.load(first+"bo,1\n", plainly, byName)
	r.wantRanking("b", whole, "Ana=18", "bo=1")
	_, err := r.try(first+"bo,1\nBo,1\n", plainly, byName)
	r.wantSaid(err, "--merge-similar")
}
