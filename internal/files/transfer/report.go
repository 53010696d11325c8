package transfer

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/tabular"
)

const (
	maxListed       = 100 // rows that a run names, so that one wrong flag does not flood the terminal
	maxWarningLines = 10
)

// ImportReport is what an import found and did, as far as it came.
type ImportReport struct {
	Board  string `json:"board"`
	DryRun bool   `json:"dry_run"`

	Sheets  []string            `json:"sheets,omitzero"`
	Sheet   string              `json:"sheet,omitzero"`
	Columns []string            `json:"columns"`
	Sample  []tabular.SampleRow `json:"sample"`
	Chosen  []ChosenColumn      `json:"chosen"`

	Rules   *laurel.Rules  `json:"rules,omitzero"` // of a board that was missing
	Created bool           `json:"created"`
	Ranks   []laurel.Entry `json:"ranks,omitzero"` // of a dry run

	Rows int `json:"rows"`
	Summary

	BadRows     []RowProblem    `json:"bad_rows"`
	RefusedRows []RowProblem    `json:"refused_rows"`
	Warnings    []ImportWarning `json:"warnings"`
}

// Summary counts what became of a source's rows.
type Summary struct {
	Applied       int `json:"accepted"`
	Unchanged     int `json:"unchanged"`  // of the applied, those that changed no entry
	Repeated      int `json:"duplicates"` // had been applied by an earlier run
	Bad           int `json:"bad"`
	Refused       int `json:"refused"` // by the server
	NamesReplaced int `json:"names_replaced"`
}

// ChosenColumn says what a column of the file was read as.
type ChosenColumn struct {
	Role     string `json:"role"`
	Name     string `json:"name,omitzero"` // of a segment or a tiebreak
	Position int    `json:"position"`      // from 1
}

// RowProblem is a row that was not written, and why.
type RowProblem struct {
	Line   int    `json:"line"`
	Detail string `json:"detail"`
}

// ImportWarning is about rows that can be imported, but are probably not meant as they were read.
type ImportWarning struct {
	Code   string `json:"code"`
	Detail string `json:"detail"`
	Count  int    `json:"count"`
	Lines  []int  `json:"lines"` // the first few
}

// String is the summary in one line.
func (s Summary) String() string {
	text := "Imported " + count(s.Applied, "row")
	if s.Unchanged > 0 {
		text += " (" + humanize.Comma(int64(s.Unchanged)) + " changed nothing)"
	}
	if s.Repeated > 0 {
		text += ", left " + count(s.Repeated, "row") + " that had been imported before"
	}
	if s.Bad > 0 {
		text += ", skipped " + count(s.Bad, "bad row")
	}
	if s.NamesReplaced > 0 {
		text += ", replaced " + count(s.NamesReplaced, "name")
	}
	return text + "."
}

// Checked sums up a dry run in one line.
func (r ImportReport) Checked() string {
	text := "Would import " + count(r.Rows-r.Bad, "row")
	if r.Bad > 0 {
		text += ", and skip " + count(r.Bad, "bad row")
	}
	return text + ". Nothing was written."
}

// finding gathers the rows that one warning is about.
type finding struct {
	count   int
	lines   []int  // the lowest, ascending
	example string // from the first of them
}

// add calls example only if the row is the first so far, since rows may be met in any order.
func (f *finding) add(line int, example func() string) {
	f.count++
	i := len(f.lines)
	for i > 0 && f.lines[i-1] > line {
		i--
	}
	if i == 0 {
		f.example = example()
	}
	if i < maxWarningLines {
		f.lines = append(f.lines[:i:i], append([]int{line}, f.lines[i:]...)...)
		f.lines = f.lines[:min(len(f.lines), maxWarningLines)]
	}
}

// where lists the lines, as in "lines 2, 5 and 40 more".
func (f *finding) where() string {
	numbers := make([]string, len(f.lines))
	for i, line := range f.lines {
		numbers[i] = strconv.Itoa(line)
	}
	switch more := f.count - len(f.lines); {
	case more > 0:
		return fmt.Sprintf("lines %s and %s more", strings.Join(numbers, ", "), humanize.Comma(int64(more)))
	case f.count == 1:
		return "line " + numbers[0]
	}
	return "lines " + strings.Join(numbers, ", ")
}

// warn reports a finding, if it has any rows, as "where: example; advice".
func (im *Import) warn(code string, f finding, advice string) {
	if f.count > 0 {
		im.addWarning(ImportWarning{code, fmt.Sprintf("%s: %s; %s", f.where(), f.example, advice), f.count, f.lines})
	}
}

func (im *Import) addWarning(warning ImportWarning) {
	im.report.Warnings = append(im.report.Warnings, warning)
	im.Notify("Warning: " + warning.Detail)
}

func (im *Import) showOutline(outline tabular.Outline) {
	r := &im.report
	r.Sheets, r.Sheet, r.Columns, r.Sample = outline.Sheets, outline.Sheet, outline.Names, outline.Sample
}
