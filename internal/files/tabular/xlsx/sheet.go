package xlsx

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"
)

// Type is what a cell holds.
type Type uint8

// The types of cell.
const (
	Text Type = iota
	Number
	Error        // such as #N/A
	Uncalculated // a formula without a saved result; the value is the formula
)

// Cell is a value as stored. The zero Cell is blank.
type Cell struct {
	Value  string
	Type   Type
	Format Format // of a Number

	Continued bool // it is the value of a merged cell that begins in an earlier row
}

// Row is a row of a sheet. Its cells are valid until the next is read.
type Row struct {
	Number int // from 1
	Cells  []Cell
}

// Rows yields the rows that a sheet stores. An error ends them.
func (w *Workbook) Rows(sheet Sheet) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		merges, err := w.mergesOf(sheet)
		if err != nil {
			yield(Row{}, err)
			return
		}
		var row Row
		merged := filler{ahead: merges, open: map[int]openMerge{}}
		err = w.each(sheet.part, func(p *part, start xml.StartElement) error {
			if start.Name.Local != "row" {
				return nil
			}
			if err := w.readRow(p, start, &row); err != nil {
				return err
			}
			if err := merged.fill(&row); err != nil {
				return err
			}
			if !yield(row, nil) {
				return errStop
			}
			return nil
		})
		if err != nil && !errors.Is(err, errStop) {
			yield(Row{}, fmt.Errorf("near row %d: %w", max(row.Number, 1), err))
		}
	}
}

// readRow replaces the row before with the one that begins at start.
func (w *Workbook) readRow(p *part, start xml.StartElement, row *Row) error {
	number, err := strconv.Atoi(cmp.Or(attribute(start, "r"), strconv.Itoa(row.Number+1)))
	if err != nil || number <= row.Number {
		return errors.New("the rows are out of order")
	}
	row.Number, row.Cells = number, row.Cells[:0]
	held := 0
	return children(p, func(child xml.StartElement) error {
		if child.Name.Local != "c" {
			return p.skip()
		}
		column := len(row.Cells) + 1
		if name := attribute(child, "r"); name != "" {
			if column, _, err = excelize.CellNameToCoordinates(name); err != nil {
				return err
			}
		}
		if column <= len(row.Cells) || column > excelize.MaxColumns {
			return errors.New("the cells are out of order")
		}
		row.Cells = append(row.Cells, make([]Cell, column-len(row.Cells))...)
		row.Cells[column-1], err = w.readCell(p, child)
		if held += len(row.Cells[column-1].Value); held > maxItemBytes { // each use of a shared string is a copy
			return errTooMany("bytes in a row", maxItemBytes)
		}
		return err
	})
}

func (w *Workbook) readCell(p *part, start xml.StartElement) (Cell, error) {
	var value, formula string
	var hasValue, hasFormula bool
	err := children(p, func(child xml.StartElement) (err error) {
		switch child.Name.Local {
		case "v":
			hasValue = true
			value, err = text(p)
			value = unescape(value)
		case "is":
			hasValue = true
			value, err = richText(p)
		case "f":
			hasFormula = true
			formula, err = text(p)
		default:
			err = p.skip()
		}
		return err
	})
	kind := attribute(start, "t")
	isText := kind == "str" || kind == "inlineStr"
	switch {
	case err != nil:
		return Cell{}, err
	case hasFormula && value == "" && (!hasValue || !isText): // a formula may well give empty text
		return Cell{Value: formula, Type: Uncalculated}, nil
	case hasFormula && value == "0" && w.awaitsCalculation: // XlsxWriter stores 0 in place of each result
		return Cell{Value: formula, Type: Uncalculated}, nil
	case value == "":
		return Cell{}, nil
	case isText:
		return Cell{Value: value}, nil
	}
	return w.typed(kind, strings.TrimSpace(value), attribute(start, "s"))
}

func (w *Workbook) typed(kind, value, style string) (Cell, error) {
	switch kind {
	case "s":
		shared, err := w.shared.at(value)
		return Cell{Value: shared}, err
	case "e":
		return Cell{Value: value, Type: Error}, nil
	case "b":
		truth, err := strconv.ParseBool(value)
		return Cell{Value: strings.ToUpper(strconv.FormatBool(truth))}, err
	case "d": // ISO 8601
		return Cell{Value: value}, nil
	}
	cell := Cell{Value: value, Type: Number}
	if i, err := strconv.ParseUint(style, 10, 31); err == nil && int(i) < len(w.formats) {
		cell.Format = w.formats[i]
	}
	return cell, nil
}

var escaped = regexp.MustCompile(`(_x[0-9A-Fa-f]{4}_)+`)

// unescape reads the form in which a workbook keeps characters that XML cannot hold. Each escape is a unit of UTF-16,
// so an emoji takes two.
func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escaped.ReplaceAllStringFunc(text, func(run string) string {
		var units []uint16
		for ; run != ""; run = run[len("_x0000_"):] {
			unit, _ := strconv.ParseUint(run[2:6], 16, 16)
			units = append(units, uint16(unit))
		}
		return string(utf16.Decode(units))
	})
}
