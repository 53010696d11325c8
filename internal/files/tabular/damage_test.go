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
)

// sheetParts returns the parts of a workbook whose sheet has a header, then the given XML.
func sheetParts(rest string) map[string]string {
	return map[string]string{
		"_rels/.rels": `<Relationships><Relationship Type="officeDocument" Target="xl/workbook.xml"/></Relationships>`,
		"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="1" Target="sheet.xml"/>` +
			`<Relationship Id="2" Type="styles" Target="styles.xml"/><Relationship Id="3" Type="sharedStrings" Target="sharedStrings.xml"/></Relationships>`,
		"xl/workbook.xml":      `<workbook><sheets><sheet name="Module1" state="veryHidden" id=""/><sheet name="S" id="1"/></sheets></workbook>`,
		"xl/styles.xml":        "<styleSheet/>",
		"xl/sharedStrings.xml": "<sst/>",
		"xl/sheet.xml":         `<worksheet><sheetData><row><c t="str"><v>member</v></c><c t="str"><v>score</v></c></row>` + rest,
	}
}

func zipped(t *testing.T, parts map[string]string) string {
	t.Helper()
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	for name, text := range parts {
		part, err := archive.CreateHeader(&zip.FileHeader{Name: name})
		must(t, err)
		_, err = io.WriteString(part, text)
		must(t, err)
	}
	must(t, archive.Close())
	return content.String()
}

func withSheet(t *testing.T, rest string) string { return zipped(t, sheetParts(rest)) }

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

func TestWhatWouldFillTheMemoryIsRefused(t *testing.T) {
	with := func(name, text string) map[string]string {
		parts := sheetParts(sheetEnd)
		parts[name] = text
		return parts
	}
	manyParts := sheetParts(sheetEnd)
	for i := range 5000 {
		manyParts[fmt.Sprintf("%0200d", i)] = ""
	}
	for want, parts := range map[string]map[string]string{
		"nested more than 32": sheetParts(strings.Repeat("<a>", 40)),
		"tags are nested":     sheetParts("<row><c>" + strings.Repeat("<a>", 40)),
		"a tag or a text":     sheetParts("<row" + strings.Repeat(` a=""`, 60_000) + "/>" + sheetEnd),
		"a row or a text":     sheetParts("<row>" + strings.Repeat("<c><v>"+strings.Repeat("1", 100_000)+"</v></c>", 50) + "</row>" + sheetEnd),
		"131072 styles":       with("xl/styles.xml", "<styleSheet><cellXfs>"+strings.Repeat("<xf/>", 140_000)+"</cellXfs></styleSheet>"),
		"list of parts":       manyParts,
	} {
		if _, err := read(t, zipped(t, parts), Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want %q", err, want)
		}
	}
}

func TestAMergedCellReachesAllItsRowsButIsOneResult(t *testing.T) {
	const item = `<row><c/><c/><c t="str"><v>a second item</v></c></row>`
	got, err := read(t, withSheet(t, goodRow+item+`<row><c/><c><v>2</v></c></row><row><c/><c><v>3</v></c></row></sheetData>`+
		`<mergeCells><mergeCell ref="B2:B3"/><mergeCell ref="A2:A4"/></mergeCells></worksheet>`), Options{})
	if want := []string{"2: ana|1", "4: ana|2", "5: |3"}; err != nil || !cmp.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestEscapedCharacters(t *testing.T) {
	got, err := read(t, withSheet(t, `<row><c t="str"><v>bo_xD83D__xDE00_</v></c><c t="str"><v>_x005F_x0041_</v></c></row>`+sheetEnd), Options{})
	if want := []string{"2: bo😀|_x0041_"}; err != nil || !cmp.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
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
	if diff := cmp.Diff(want, got, cmp.AllowUnexported(Cell{})); diff != "" {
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
		{"first,last,score\nAna,Ruiz,5\n,Bo,6\n", "last + First", "score", "header 1: Ruiz Ana=5 Bo=6"},
		{"a,b,a+b,score\nx,y,z,5\n", "a+b", "score", "header 1: z=5"},
		{"Ana,Ruiz,5\n", "#1+#2", "#3", "header 0: Ana Ruiz=5"},
		{"ana;5,5\n", "#1", "#2", "header 0: ana=5,5"},
	} {
		file, err := Spool(t.Context(), strings.NewReader(c.content), Options{})
		must(t, err)
		defer file.Close()
		table, err := file.Table([]Column{{Name: c.member, Required: true, Joins: true}, {Name: c.score, Required: true, IsValue: isValue}})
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

func TestSharedTextsNeedNotFitInMemory(t *testing.T) {
	withTexts := func(rows string) string {
		parts := sheetParts(rows + sheetEnd)
		filler := strings.Repeat("<si><t>"+strings.Repeat("x", 100_000)+"</t></si>", 30)
		parts["xl/sharedStrings.xml"] = "<sst><si><t>ana</t></si>" + filler + "<si><t>bo</t></si></sst>"
		return zipped(t, parts)
	}
	got, err := read(t, withTexts(`<row><c t="s"><v>31</v></c><c t="s"><v>0</v></c></row>`), Options{})
	if want := []string{"2: bo|ana"}; err != nil || !cmp.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
	_, err = read(t, withTexts("<row>"+strings.Repeat(`<c t="s"><v>1</v></c>`, 50)+"</row>"), Options{})
	if err == nil || !strings.Contains(err.Error(), "bytes in a row") {
		t.Errorf("a row that repeats a long text gives %v", err)
	}
}
