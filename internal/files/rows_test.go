package files_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/importer"
	"github.com/laurelrank/laurel/internal/files/sheet"
)

var (
	plainly = importer.Import{}
	byName  = sheet.Layout{}
)

func TestASheetThatGrowsAddsOnlyItsNewRows(t *testing.T) {
	r := newRig(t)
	r.board("b", laurel.Rules{Operator: laurel.OperatorSum, Type: laurel.TypeDecimal})
	const orders = "Order,member,score\n1,lamp,\"$1,059.80\"\n1,mug,$23.985\n"
	byOrder := sheet.Layout{ID: "order"}
	_, err := r.try(orders, plainly, byOrder)
	r.wantSaid(err, "line 3", "--round")

	rounding := importer.Import{Round: true}
	r.load(orders, rounding, byOrder)
	if got := r.load(orders+"2,lamp,($29.90)\n", rounding, byOrder); got != (importer.Summary{Applied: 1, Repeated: 2}) {
		t.Errorf("summary %+v", got)
	}
	r.wantRanking("b", whole, "lamp=1029.9", "mug=23.99")

	_, err = r.try("Order,member,score\n3,mug,5 €\n4,mug,$1\n5,cup,$1\n4,mug,$2\n,cup,$1\n", rounding, byOrder)
	r.wantSaid(err, "4 bad rows of 5", `line 2, column "score": "5 €" is in € and line 3 in $`,
		`line 3: the member "mug" has the id "4" on line 5 too`, `line 5: the member "mug" has the id "4" on line 3 too`, `line 6, column "order"`)
}

func TestRulesAreGivenOrChecked(t *testing.T) {
	r := newRig(t)
	const content = "member,score\na,1\na,2\n"
	r.load(content, importer.Import{Operator: laurel.OperatorSum}, byName)
	r.wantRanking("b", whole, "a=3")
	_, err := r.try(content, importer.Import{Operator: laurel.OperatorBest}, byName)
	r.wantSaid(err, "has the operator sum")
	_, err = r.try(content, importer.Import{Order: laurel.OrderAsc}, byName)
	r.wantSaid(err, "has the order desc")

	r.load("member,score\na,1\n", importer.Import{Board: "golf", Order: laurel.OrderAsc, Ranks: laurel.RanksDense, Title: "Golf"}, byName)
	if rules := r.report.Rules; rules.Order != laurel.OrderAsc || rules.Ranks != laurel.RanksDense || rules.Title != "Golf" {
		t.Errorf("the board got %+v", rules)
	}
	_, err = r.try("member,score\na,1\n", importer.Import{Board: "new", Title: strings.Repeat("x", 1000)}, byName)
	r.wantSaid(err, "title")
	_, err = r.try("member,score\na,1\n", importer.Import{Board: "new", NoNewBoard: true}, byName)
	r.wantSaid(err, "no board")
}

func TestOrdinaryFilesAreTaken(t *testing.T) {
	r := newRig(t)
	for board, c := range map[string]struct{ content, want string }{
		"units":   {"member,score\na,1h02m03s\nb,59m58.5s\nc,59m\n", "c=3540 b=3598.5 a=3723"},
		"chess":   {"member,score\na,5½\nb,6\nc,½\n", "b=6 a=5.5 c=0.5"},
		"money":   {"member,score\na,\"$1,059\"\nb,$7\n", "a=1059 b=7"},
		"array":   {`[{"member":"a","score":1},{"member":"b","score":1}]`, "a=1 b=1"},
		"percent": {"member;score\na;71,5 %\nb;64%\n", "a=71.5 b=64"},
		"empty":   {"", ""},
		"none":    {"[ ]", ""},
		"header":  {"rank,member,score,at,name\n", ""},
	} {
		r.load(c.content, importer.Import{Board: board}, byName)
		r.wantRanking(board, whole, append([]string(nil), strings.Fields(c.want)...)...)
	}
	r.load(`[{"member":"a","score":1},{"member":"a","score":1}]`, importer.Import{Operator: laurel.OperatorSum}, byName)
	r.wantRanking("b", whole, "a=2")
}

func TestRowsWithoutAResultAreLeftOutAndCounted(t *testing.T) {
	r := newRig(t)
	const table = "member,score,club\na,41:07,x\nb,DNF\nc,dns\nd,Dsq\ne,DQ\nf,wd\ng,CUT\nh,n/a\ni,-\nj,—\nk,,x\nl,42:00\n"
	for i, notes := range []string{"Provisional\n", "\nProvisional, subject to appeal\n", ",,\nPrinted,27 March 2026\n", ",Timing by Acme\n", "\nAcme, Inc, Main Street, Oslo\n"} {
		board := fmt.Sprint("b", i)
		if got := r.load(table+notes, importer.Import{Board: board}, byName); got != (importer.Summary{Applied: 2, LeftOut: 11}) {
			t.Errorf("%q gives %+v", notes, got)
		}
		r.wantRanking(board, whole, "a=2467", "l=2520")
	}
	for _, typo := range []string{"m,soon\n", "\nm,4x:00\n", "\nm,1,234,x\n", "\nm,#N/A\n", "\nm,soon\nn,43:00\n", "m,E\n"} {
		_, err := r.try(table+typo, plainly, byName)
		r.wantSaid(err, "1 bad row")
	}
	_, err := r.try("member,score\na,\n", plainly, byName)
	r.wantSaid(err, "no row has a result")
	_, err = r.try("member,score\na,1.41.07\n", plainly, byName)
	r.wantSaid(err, "1:41:07 or 1:41.07")
}

func TestJoinedColumns(t *testing.T) {
	r := newRig(t)
	layout := sheet.Layout{Member: "name+bib", Name: "name+last", Segments: []sheet.Mapping{{Name: "class", Column: "sex+age"}}}
	r.load("bib,name,last,sex,age,score\n1,Ana,Ruiz,F,40,5\n2,Ana,Berg,F,,4\n", plainly, layout)
	r.wantRanking("b", laurel.View{Segment: "class:F 40"}, "Ana 1=5")
	r.wantRanking("b", laurel.View{Segment: "class:F"}, "Ana 2=4")
	r.wantNames("b", "Ana Ruiz", "Ana Berg")
}

func TestWhatOnlyLooksLikeAValueIsBad(t *testing.T) {
	r := newRig(t)
	_, err := r.try("member,score\n#N/A,1\na,#DIV/0!\nb,7.5m\nc,1\n", plainly, byName)
	r.wantSaid(err, "3 bad rows", `"#N/A" is a spreadsheet's error`, `"7.5m" is not a number`)
	_, err = r.try("member,score\na,1.234 €\n", plainly, byName)
	r.wantSaid(err, "--decimal-mark")

	book := excelize.NewFile()
	r.must(book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: new(true)}))
	r.must(book.SetSheetRow("Sheet1", "A1", &[]any{"member", "score", "at"}))
	for i, code := range []string{`"$"0.00`, `[$$-409]0.00`, `0.00 [$€-407]`} {
		r.must(book.SetSheetRow("Sheet1", fmt.Sprint("A", i+2), &[]any{fmt.Sprint("m", i), 5, 44646}))
		style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &code})
		r.must(err)
		r.must(book.SetCellStyle("Sheet1", fmt.Sprint("B", i+2), fmt.Sprint("B", i+2), style))
	}
	r.must(book.SetCellFormula("Sheet1", "A5", "A2"))
	r.must(book.SetCellValue("Sheet1", "B5", 1))
	r.must(book.SetSheetRow("Sheet1", "A6", &[]any{int64(1e15), 1}))
	content, err := book.WriteToBuffer()
	r.must(err)
	_, err = r.try(content.String(), plainly, byName)
	r.wantSaid(err, "3 bad rows", "a spreadsheet has rounded", "line 4", "is in €", `line 5, column "member": the formula "=A2" has no saved result`)

	r.load(content.String(), importer.Import{SkipBadRows: true}, byName)
	if got := r.entries("b", whole)[0].At.Format(time.DateOnly); got != "2026-03-27" {
		t.Errorf("day 44646 of a 1904 workbook is read as %s", got)
	}
}

func TestAnImportCountsTheRowsThatChangedNothing(t *testing.T) {
	r := newRig(t)
	r.load("member,score\nana,10\nbo,10\n", plainly, byName)
	got := r.load("member,score\nana,9\nbo,11\n", plainly, byName)
	if got != (importer.Summary{Applied: 2, Unchanged: 1}) || !strings.Contains(r.report.Outcome(), "(1 changed nothing)") {
		t.Errorf("summary %+v: %s", got, r.report.Outcome())
	}
}
