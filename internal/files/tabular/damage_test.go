package tabular

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"
)

// withSheet returns a workbook whose sheet has a header, then the given XML.
func withSheet(t *testing.T, rest string) string {
	t.Helper()
	empty := saved(t, excelize.NewFile())
	from, err := zip.NewReader(strings.NewReader(empty), int64(len(empty)))
	must(t, err)
	var content bytes.Buffer
	to := zip.NewWriter(&content)
	for _, part := range from.File {
		if part.Name != "xl/worksheets/sheet1.xml" {
			must(t, to.Copy(part))
			continue
		}
		sheet, err := to.Create(part.Name)
		must(t, err)
		_, err = io.WriteString(sheet, `<worksheet><sheetData><row><c t="str"><v>member</v></c><c t="str"><v>score</v></c></row>`+rest)
		must(t, err)
	}
	must(t, to.Close())
	return content.String()
}

const (
	goodRow  = `<row><c t="inlineStr"><is><r><t>a</t></r><r><t>na</t></r><rPh><t>アナ</t></rPh></is></c><c><v>1</v></c></row>`
	sheetEnd = `</sheetData></worksheet>`
)

func TestADamagedSheetIsNotReadInPart(t *testing.T) {
	for name, rest := range map[string]string{
		"bad text":       `<row><c t="str"><v>R&D</v></c></row>` + goodRow + sheetEnd,
		"cut short":      "",
		"unclosed cell":  `<row><c><v>1</v></row>` + sheetEnd,
		"missing string": `<row><c t="s"><v>7</v></c></row>` + sheetEnd,
		"rows repeat":    `<row r="2"><c><v>1</v></c></row>` + sheetEnd,
		"cells repeat":   `<row><c r="A3"><v>1</v></c><c r="A3"><v>2</v></c></row>` + sheetEnd,
	} {
		if rows, err := read(t, withSheet(t, goodRow+rest), Options{}); err == nil || !strings.Contains(err.Error(), "near row") {
			t.Errorf("%s gives %q, %v", name, rows, err)
		}
	}
}

func TestCellsWithoutAValueAreToldApart(t *testing.T) {
	file, err := Spool(t.Context(), strings.NewReader(withSheet(t, goodRow+
		`<row><c t="e"><f>X1</f><v>#REF!</v></c><c><f>B2*2</f><v/></c></row>`+
		`<row><c t="str"><f>A2</f></c><c><f>B2*2</f><v>2</v></c></row>`+
		`<row><c t="str"><f>IF(1,"")</f><v></v></c></row>`+sheetEnd)), Options{})
	must(t, err)
	defer file.Close()
	table, err := file.Table(memberAndScore)
	must(t, err)
	var got []Cell
	for row, err := range table.Rows() {
		must(t, err)
		got = append(got, row.Cells...)
	}
	want := []Cell{
		{Text: "ana"}, {Text: "1", Kind: Number},
		{Text: "#REF!", Kind: Failed}, {Text: "=B2*2", Kind: Uncalculated},
		{Text: "=A2", Kind: Uncalculated}, {Text: "2", Kind: Number},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestColumnsByPosition(t *testing.T) {
	isValue := func(text string) bool { return text != "" && strings.Trim(text, "0123456789,") == "" }
	for _, c := range []struct{ content, member, score, want string }{
		{",score\nana,5\n", "#1", "score", "header 1: ana=5"},
		{"member\nana,5\n", "member", "#2", "header 1: ana=5"},
		{"x,#1,score\n7,ana,5\n", "#1", "score", "header 1: ana=5"},
		{"Cup\nwho,pts\nana,5\n", "#1", "#2", "header 2: ana=5"},
		{"Cup,\nana,5\nbo,6\n", "#1", "#2", "header 0: ana=5 bo=6"},
		{"ana;5,5\n", "#1", "#2", "header 0: ana=5,5"},
	} {
		file, err := Spool(t.Context(), strings.NewReader(c.content), Options{})
		must(t, err)
		defer file.Close()
		table, err := file.Table([]Column{{Name: c.member, Required: true}, {Name: c.score, Required: true, IsValue: isValue}})
		must(t, err)
		got := []string{fmt.Sprintf("header %d:", table.HeaderLine)}
		for row, err := range table.Rows() {
			must(t, errors.Join(err, row.Fault))
			got = append(got, row.Cells[0].Text+"="+row.Cells[1].Text)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%q gives %s; want %s", c.content, got, c.want)
		}
	}
}
