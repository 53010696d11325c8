package xlsx

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// merge is a cell that covers several rows. A sheet stores its value in the first of them alone.
type merge struct{ column, firstRow, lastRow int }

// mergesOf returns a sheet's merges by their first row. A sheet lists them after its rows, so this takes a pass of its
// own.
func (w *Workbook) mergesOf(sheet Sheet) ([]merge, error) {
	if w.mergedPart == sheet.part {
		return w.merges, nil
	}
	var merges []merge
	if w.mentions(sheet.part, "mergeCell") {
		err := w.each(sheet.part, func(_ *part, start xml.StartElement) error {
			if m, ok := parseMerge(start); ok {
				merges = append(merges, m)
			}
			if len(merges) > maxMerges {
				return errTooMany("merged cells", maxMerges)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	slices.SortFunc(merges, func(a, b merge) int { return a.firstRow - b.firstRow })
	w.mergedPart, w.merges = sheet.part, merges
	return merges, nil
}

func parseMerge(start xml.StartElement) (merge, bool) {
	if start.Name.Local != "mergeCell" {
		return merge{}, false
	}
	from, to, _ := strings.Cut(attribute(start, "ref"), ":")
	column, firstRow, fromErr := excelize.CellNameToCoordinates(from)
	_, lastRow, toErr := excelize.CellNameToCoordinates(to)
	return merge{column, firstRow, lastRow}, fromErr == nil && toErr == nil && lastRow > firstRow
}

// mentions reports whether any tag of a part has a word in it, which is far quicker to find out than to parse the
// part. Damage is left for the parser to find.
func (w *Workbook) mentions(name, word string) bool {
	content, err := w.unpack(name)
	if err != nil {
		return false
	}
	defer content.Close()
	for tags, wanted := bufio.NewReader(content), []byte(word); ; {
		tag, err := tags.ReadSlice('<')
		if bytes.Contains(tag, wanted) {
			return true
		}
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return false
		}
	}
}

// filler carries the values of merged cells down to the other rows that they cover.
type filler struct {
	ahead []merge
	open  map[int]openMerge // by column
}

type openMerge struct {
	cell    Cell
	lastRow int
}

func (f *filler) fill(row *Row) error {
	held := 0
	for column, m := range f.open {
		if m.lastRow < row.Number {
			delete(f.open, column)
			continue
		}
		row.Cells = append(row.Cells, make([]Cell, max(column-len(row.Cells), 0))...)
		row.Cells[column-1] = m.cell
		held += len(m.cell.Value)
	}
	if held > maxItemBytes {
		return errTooMany("bytes in a row", maxItemBytes)
	}
	for ; len(f.ahead) > 0 && f.ahead[0].firstRow <= row.Number; f.ahead = f.ahead[1:] {
		if m := f.ahead[0]; m.firstRow == row.Number && m.column <= len(row.Cells) {
			cell := row.Cells[m.column-1]
			cell.Continued = true
			f.open[m.column] = openMerge{cell, m.lastRow}
		}
	}
	return nil
}
