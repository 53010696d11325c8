package transfer_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/transfer"
)

var (
	plainly = transfer.Import{}
	byName  = transfer.Layout{}
)

func TestASheetThatGrowsAddsOnlyItsNewRows(t *testing.T) {
	r := newRig(t)
	r.board("b", laurel.Rules{Operator: laurel.OperatorSum, Type: laurel.TypeDecimal})
	const sheet = "Order,member,score\n1,lamp,\"$1,059.80\"\n1,mug,$23.985\n"
	byOrder := transfer.Layout{ID: "order"}
	_, err := r.try(sheet, plainly, byOrder)
	r.wantSaid(err, "line 3", "--round")

	rounding := transfer.Import{Round: true}
	r.load(sheet, rounding, byOrder)
	if got := r.load(sheet+"2,lamp,($29.90)\n", rounding, byOrder); got != (transfer.Summary{Applied: 1, Repeated: 2}) {
		t.Errorf("summary %+v", got)
	}
	r.wantRanking("b", whole, "lamp=1029.9", "mug=23.99")

	_, err = r.try("Order,member,score\n3,mug,5 €\n4,mug,$1\n5,cup,$1\n4,mug,$2\n,cup,$1\n", rounding, byOrder)
	r.wantSaid(err, "4 bad rows of 5", `line 2, column "score": "5 €" is in € and line 3 in $`,
		`line 3: the member "mug" has the id "4" on line 5 too`, `line 5: the member "mug" has the id "4" on line 3 too`, `line 6, column "order"`)
}

func TestTheOperatorIsGivenOrChecked(t *testing.T) {
	r := newRig(t)
	const content = "member,score\na,1\na,2\n"
	r.load(content, transfer.Import{Operator: laurel.OperatorSum}, byName)
	r.wantRanking("b", whole, "a=3")
	r.wantWarnings()
	_, err := r.try(content, transfer.Import{Operator: laurel.OperatorBest}, byName)
	r.wantSaid(err, "has the operator sum")
}

func TestOrdinaryFilesAreTaken(t *testing.T) {
	r := newRig(t)
	for board, c := range map[string]struct{ content, want string }{
		"units":  {"member,score\na,1h02m03s\nb,59m58.5s\nc,59m\n", "c=3540 b=3598.5 a=3723"},
		"chess":  {"member,score\na,5½\nb,6\nc,½\n", "b=6 a=5.5 c=0.5"},
		"money":  {"member,score\na,\"$1,059\"\nb,$7\n", "a=1059 b=7"},
		"array":  {`[{"member":"a","score":1},{"member":"b","score":1}]`, "a=1 b=1"},
		"empty":  {"", ""},
		"none":   {"[ ]", ""},
		"header": {"rank,member,score,at,name\n", ""},
	} {
		r.load(c.content, transfer.Import{Board: board}, byName)
		r.wantRanking(board, whole, append([]string(nil), strings.Fields(c.want)...)...)
	}
	r.load(`[{"member":"a","score":1},{"member":"a","score":1}]`, transfer.Import{Operator: laurel.OperatorSum}, byName)
	r.wantRanking("b", whole, "a=2")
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
	content, err := book.WriteToBuffer()
	r.must(err)
	_, err = r.try(content.String(), plainly, byName)
	r.wantSaid(err, "2 bad rows", "line 4", "is in €", `line 5, column "member": the formula "=A2" has no saved result`)

	r.load(content.String(), transfer.Import{SkipBadRows: true}, byName)
	if got := r.entries("b", whole)[0].At.Format(time.DateOnly); got != "2026-03-27" {
		t.Errorf("day 44646 of a 1904 workbook is read as %s", got)
	}
}

// wantWarnings compares the last import's warnings, each as its code and lines.
func (r *rig) wantWarnings(want ...string) {
	r.Helper()
	var got []string
	for _, warning := range r.report.Warnings {
		got = append(got, fmt.Sprint(warning.Code, warning.Lines))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		r.Errorf("(-want +got):\n%s%q", diff, r.notices)
	}
}

func TestWarnings(t *testing.T) {
	r := newRig(t)
	cities := transfer.Layout{Segments: []transfer.Mapping{{Name: "city", Column: "city"}}}
	for i, c := range []struct {
		content string
		layout  transfer.Layout
		want    []string
	}{
		{"member,score\na,28:49\nb,29.10\nc,30:02\nd,29:10:00\n", byName, []string{"odd_times[3 5]"}},
		{"member,score\na,2:09:43\nb,2:11\n", byName, []string{"odd_times[3]"}},
		{"member,score\na,29.10\nb,28:49\nc,29:10\nd,31:00\ne,0:00\n", byName, []string{"odd_times[2 6]"}},
		{"member,score\na,00:28:49\nb,00:00:00\n", byName, []string{"odd_times[3]"}},
		{"member,score\na,28:49\nb,1:02\nc,29:10\nd,31:00\n", byName, []string{"odd_times[3]"}},
		{"member,score\na,00:29:30\nb,00:45:00\nc,01:01:00\nd,01:05:00\ne,01:20:00\n", byName, nil},
		{"member,score,club\nana,1,Oslo\nbo,2,\"\ncy,3,Lima\ndi,4,\"\n", byName, []string{"rows_in_a_cell[3]"}},
		{"member,score,club\nana,1,\"Main Street\nOslo, Norway\"\n", byName, nil},
		{"member,score\na,59.8\nb,1:02.3\nc,1:03\n", byName, nil},
		{"member,score\na,59:58\nb,1:02:03\n", byName, nil},
		{"member,score\na,1h02m03s\nb,+5.2s\nc,+ 1:04\n", byName, []string{"gap_times[3 4]"}},
		{"member,score,city\na,1,Oslo\nb,1,Rome\nc,1,oslo\nd,1,Oslo\n", cities, []string{"similar_segments[4]"}},
		{"member,score\nZoë,1\nb,1\nZOE\u0308,1\n", byName, []string{"similar_members[4]"}},
		{"member,score\nb,1\na,1\nb,2\na,2\n", byName, []string{"repeated_members[4 5]"}},
		{"member,score,at\na,1,2026-01-01\nb,1,\n", byName, []string{"undated_rows[3]"}},
		{"a,DNF\nb,1\n", transfer.Layout{Member: "#1", Score: "#2"}, []string{"header_guessed[1]"}},
	} {
		r.load(c.content, transfer.Import{Board: fmt.Sprint("b", i)}, c.layout)
		r.wantWarnings(c.want...)
	}
	r.load("member,score,city\na,1,Oslo\nb,1,oslo\nc,1,ROME\n", transfer.Import{Board: "b11"}, byName)
	r.wantWarnings("similar_segments[4]")
}

func TestReplacedNamesAreCounted(t *testing.T) {
	r := newRig(t)
	wantName := func(want string) {
		t.Helper()
		if profile, err := r.api.Member("1").Profile(t.Context()); err != nil || profile.Name != want {
			t.Errorf("the name is %q, %v; want %s", profile.Name, err, want)
		}
	}
	r.load("member,score,name\n1,5,Ana\n2,5,Bo\n", plainly, byName)
	r.wantWarnings()
	const next = "member,score,name\n1,5,Cy\n2,5,Bo\n3,5,Di\n"
	r.load(next, transfer.Import{NoNames: true}, byName)
	r.wantWarnings()
	r.load(next, transfer.Import{DryRun: true}, byName)
	r.wantWarnings("names_replaced[2]")
	wantName("Ana")
	if got := r.load(next, plainly, byName); got.NamesReplaced != 1 || !strings.Contains(r.notices[0], "--no-names") {
		t.Errorf("summary %+v, notices %q", got, r.notices)
	}
	wantName("Cy")
}

func TestADryRunRanksAsTheImportWouldAndWritesNothing(t *testing.T) {
	r := newRig(t)
	var content strings.Builder
	content.WriteString("member,score,name\n")
	for i := range 300 {
		fmt.Fprintf(&content, "m%d,%d,N\n", i*7%61, i%4)
	}
	r.load(content.String(), transfer.Import{DryRun: true, Operator: laurel.OperatorSum}.InHeatsOf(50), byName)
	_, boardErr := r.api.Board("b").Info(t.Context())
	_, profileErr := r.api.Member("m0").Profile(t.Context())
	if !errors.Is(boardErr, laurel.ErrBoardNotFound) || !errors.Is(profileErr, laurel.ErrMemberNotFound) {
		t.Errorf("after a dry run, the board gives %v and a profile %v", boardErr, profileErr)
	}
	dry := r.report

	r.load(content.String(), transfer.Import{Operator: laurel.OperatorSum}, byName)
	anyTime := cmp.Comparer(func(time.Time, time.Time) bool { return true })
	if diff := cmp.Diff(r.entries("b", whole)[:10], dry.Ranks, numbersEqual, anyTime); diff != "" {
		t.Errorf("(-import +dry run):\n%s", diff)
	}
	if got, want := transfer.Describe(*dry.Rules), transfer.Describe(*r.report.Rules); got != want {
		t.Errorf("the dry run foresaw %s; the board is %s", got, want)
	}
}

func TestAnImportCountsTheRowsThatChangedNothing(t *testing.T) {
	r := newRig(t)
	r.load("member,score\nana,10\nbo,10\n", plainly, byName)
	got := r.load("member,score\nana,9\nbo,11\n", plainly, byName)
	if got != (transfer.Summary{Applied: 2, Unchanged: 1}) || !strings.Contains(got.String(), "(1 changed nothing)") {
		t.Errorf("summary %#v: %s", got, got)
	}
}
