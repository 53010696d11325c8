package sheet

import (
	"slices"
	"strings"

	"github.com/laurelrank/laurel/internal/files/spelling"
	"github.com/laurelrank/laurel/internal/files/tabular"
)

// noResults are what a list of results has in place of a score.
var noResults = []string{"DNF", "DNS", "DSQ", "DQ", "WD", "CUT", "N/A"}

const dashes = "-‐‑‒–—−"

func isNoResult(score tabular.Cell) bool {
	text := strings.Trim(score.Text, dashes)
	return text == "" || len(text) <= 3 && slices.ContainsFunc(noResults, func(word string) bool { return strings.EqualFold(word, score.Text) })
}

// isEven reports whether a score is golf's mark for level par.
func isEven(text string) bool { return text == "E" || text == "e" }

// tableEnd finds the notes below a table, such as "Results are provisional". A last row whose score is mistyped must
// not pass for one, so a note has a single cell, or an empty line sets it off from the table.
type tableEnd struct {
	rows      int // up to the last that looks like a result
	setOff    int // the index of the first later row that follows an empty line, or 0
	lastLine  int
	emptyRuns int // of lines, within the table
}

func (e *tableEnd) add(row tabular.Row, index int, isResult bool) {
	followsGap := index > 0 && row.Line > e.lastLine+1
	e.lastLine = row.Line
	switch {
	case isResult || looksLikeResult(row):
		e.rows, e.setOff = index+1, 0
		if followsGap {
			e.emptyRuns++
		}
	case followsGap && e.setOff == 0 && 2*e.emptyRuns < e.rows: // or the whole file is double-spaced
		e.setOff = index
	}
}

func (e *tableEnd) isNote(row tabular.Row, index int) bool {
	switch {
	case index < e.rows || e.rows == 0:
		return false
	case e.setOff > 0 && index >= e.setOff:
		return true
	}
	return filledCells(row) == 1
}

// isSetOff reports whether an empty line has come between the last result and the next row.
func (e *tableEnd) isSetOff(next tabular.Row) bool {
	return e.setOff > 0 || e.rows > 0 && next.Line > e.lastLine+1
}

// looksLikeResult is true of a row whose score is wrong, but is meant for one.
func looksLikeResult(row tabular.Row) bool {
	if row.Cells == nil {
		return true
	}
	score := row.Cells[roleScore]
	if score.Kind != tabular.Text || spreadsheetError.MatchString(score.Text) {
		return true
	}
	_, isDate := spelling.ParseDate(score.Text, spelling.DayFirst)
	return strings.IndexAny(score.Text, "0123456789") == 0 && !isDate
}
