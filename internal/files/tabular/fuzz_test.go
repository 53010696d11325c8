package tabular

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

// readAnything reads a file that may be anything, and checks what holds of any table.
func readAnything(t *testing.T, content string) {
	file, err := Spool(t.Context(), strings.NewReader(content), Options{})
	must(t, err)
	defer file.Close()
	byPosition := []Column{{Name: "#1+#3", Required: true, Joins: true}, {Name: "#2", Required: true, IsValue: func(text string) bool { return text == "1" }}}
	for _, columns := range [][]Column{memberAndScore, byPosition} {
		table, err := file.Table(columns)
		if err != nil {
			continue
		}
		line := 1
		for row, err := range table.Rows() {
			if err != nil {
				break
			}
			if row.Line < line || row.Fault == nil && len(row.Cells) != len(columns) {
				t.Fatalf("after line %d comes %+v", line, row)
			}
			line = row.Line
		}
	}
}

func FuzzText(f *testing.F) {
	for _, seed := range []string{
		"Cup\n\nmember;score\n\"a\"\"\n\";1\r\nb;2;\n", "member\tscore\ra\t1", `{"member":"a","score":1}` + "\n{}",
		`[{"member":"a","score":1},2]`, `{"x":{"rows":[{"member":"a","score":1}]},"y":[]}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(readAnything)
}

// Whatever encoding/csv writes is read back, and a defused text is restored.
func FuzzCells(f *testing.F) {
	f.Add(`Lee, "J"`, "x;=1")
	f.Add("two\nlines", "'＝")
	f.Fuzz(func(t *testing.T, member, score string) {
		if got := Restore(Defuse(member)); got != member {
			t.Fatalf("%q is restored as %q", member, got)
		}
		isOdd := func(r rune) bool { return r != '\n' && unicode.IsControl(r) }
		if !utf8.ValidString(member) || !utf8.ValidString(score) || strings.ContainsFunc(member+score, isOdd) || trim(member) == "" {
			return
		}
		var content bytes.Buffer
		must(t, csv.NewWriter(&content).WriteAll([][]string{{"member", "score"}, {member, score}}))
		got, err := read(t, content.String(), Options{})
		if want := []string{fmt.Sprintf("2: %s|%s", trim(member), trim(score))}; err != nil || !slices.Equal(got, want) {
			t.Fatalf("%q gives %q, %v", content.String(), got, err)
		}
	})
}

// The parts are fuzzed, and not the archive, whose checksums would refuse nearly every change.
func FuzzWorkbook(f *testing.F) {
	f.Add(goodRow+`<row r="4"><c r="B4" s="1"><f>A1</f><v>1e15</v></c><c t="s"><v>0</v></c></row></sheetData>`+
		`<mergeCells><mergeCell ref="A2:A4"/></mergeCells></worksheet>`, `[h]:mm;"x"0%[$€-407]`, `<r><t>_xD83D__xDE00_</t></r>`)
	f.Fuzz(func(t *testing.T, rest, format, text string) {
		parts := sheetParts(rest)
		parts["xl/styles.xml"] = `<styleSheet><numFmts><numFmt numFmtId="164" formatCode='` + format + `'/></numFmts>` +
			`<cellXfs><xf/><xf numFmtId="164"/></cellXfs></styleSheet>`
		parts["xl/sharedStrings.xml"] = "<sst><si>" + text + "</si></sst>"
		readAnything(t, zipped(t, parts))
	})
}
