package tabular

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"github.com/laurelrank/laurel/internal/files/tabular/xlsx"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func saved(t *testing.T, book *excelize.File) string {
	t.Helper()
	content, err := book.WriteToBuffer()
	must(t, err)
	return content.String()
}

// stored is a number, digit for digit as a spreadsheet writes it.
type stored string

func TestWorkbookCellsKeepTheirTrueValues(t *testing.T) {
	builtIn := func(id int) *excelize.Style { return &excelize.Style{NumFmt: id} }
	custom := func(code string) *excelize.Style { return &excelize.Style{CustomNumFmt: &code} }
	cases := []struct {
		value any
		style *excelize.Style
		want  string
	}{
		{"007", nil, "007"},
		{"1e5", nil, "1e5"},
		{" a/b: ", builtIn(14), "a/b:"},
		{7, custom("000"), "007"},
		{int64(76561198012345678), builtIn(1), "76561198012345678"},
		{stored("1234.5599999999999"), nil, "1234.56"},
		{stored("1.2345678901234568E+17"), nil, "1.2345678901234568E+17"},
		{1234.567, builtIn(3), "1234.567"},
		{-1234.5, custom(`#,##0 "days";[Red](#,##0)`), "-1234.5"},
		{0.125, builtIn(9), "12.5"},
		{0.07, custom("0.0%"), "7"},
		{7, custom(`0"%"`), "7"},
		{46108, builtIn(14), "2026-03-27"},
		{46108.604166666664, custom(`[$-407]dd\.mm\.yy`), "2026-03-27T14:30:00"},
		{7783.0 / 86400, builtIn(21), "2:09:43"},
		{83.456 / 86400, custom("mm:ss.0"), "0:01:23.456"},
		{1.5, custom("[h]:mm"), "36:00:00"},
		{90.0 / 1440, custom("[mm]"), "1:30:00"},
		{95.0 / 86400, custom("[Red][ss]"), "0:01:35"},
		{"a_x000D_b", nil, "a\rb"},
		{true, nil, "TRUE"},
	}
	book := excelize.NewFile()
	must(t, book.SetCellValue("Sheet1", "A1", "Spring cup"))
	must(t, book.SetSheetRow("Sheet1", "B3", &[]string{"Member ", "SCORE"}))
	var want []string
	for i, c := range cases {
		line := 4 + 2*i
		cell := fmt.Sprint("C", line)
		must(t, book.SetCellValue("Sheet1", fmt.Sprint("B", line), "m"))
		if digits, ok := c.value.(stored); ok {
			must(t, book.SetCellDefault("Sheet1", cell, string(digits)))
		} else {
			must(t, book.SetCellValue("Sheet1", cell, c.value))
		}
		if c.style != nil {
			style, err := book.NewStyle(c.style)
			must(t, err)
			must(t, book.SetCellStyle("Sheet1", cell, cell, style))
		}
		want = append(want, fmt.Sprintf("%d: m|%s", line, c.want))
	}
	got, err := read(t, saved(t, book), Options{})
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("error %v, rows (-want +got):\n%s", err, diff)
	}
}

func TestWorkbookDatesFrom1904(t *testing.T) {
	book := excelize.NewFile()
	must(t, book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: new(true)}))
	must(t, book.SetSheetRow("Sheet1", "A1", &[]any{"member", "score"}))
	must(t, book.SetSheetRow("Sheet1", "A2", &[]any{"m", 44646}))
	style, err := book.NewStyle(&excelize.Style{NumFmt: 14})
	must(t, err)
	must(t, book.SetCellStyle("Sheet1", "B2", "B2", style))
	if got, err := read(t, saved(t, book), Options{}); err != nil || !cmp.Equal(got, []string{"2: m|2026-03-27"}) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestChoosingASheet(t *testing.T) {
	book := excelize.NewFile()
	must(t, book.SetCellValue("Sheet1", "A1", "Read me"))
	add := func(sheet string) string {
		_, err := book.NewSheet(sheet)
		must(t, err)
		must(t, book.SetSheetRow(sheet, "A1", &[]any{"member", "score"}))
		must(t, book.SetSheetRow(sheet, "A2", &[]any{sheet, 1}))
		return saved(t, book)
	}
	one, two := add("March"), add("April")
	for _, c := range []struct{ content, sheet, want string }{
		{one, "", "2: March|1"},
		{two, "april", "2: April|1"},
		{two, "", `the sheets "March", "April" all have the columns; choose one with --sheet`},
		{two, "May", `no sheet named "May"; choose with --sheet from "Sheet1", "March", "April"`},
		{two, "Sheet1", `line 1 has "Read me"`},
	} {
		rows, err := read(t, c.content, Options{Sheet: c.sheet})
		if got := fmt.Sprint(rows, err); !strings.Contains(got, c.want) {
			t.Errorf("--sheet %q gives %s; want %s", c.sheet, got, c.want)
		}
	}
}

func TestRefusedWorkbooks(t *testing.T) {
	archive := func(declaredSize uint64) string {
		var content bytes.Buffer
		w := zip.NewWriter(&content)
		_, err := w.CreateRaw(&zip.FileHeader{Name: "part.xml", UncompressedSize64: declaredSize})
		must(t, err)
		must(t, w.Close())
		return content.String()
	}
	whole := saved(t, excelize.NewFile())
	for content, want := range map[string]string{
		archive(xlsx.MaxUnpackedBytes + 1): "more than the limit of 1 GiB",
		archive(0):                         "not a readable xlsx workbook",
		whole[:len(whole)/2]:               "not a readable xlsx workbook",
	} {
		if _, err := read(t, content, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want %q", err, want)
		}
	}
}
