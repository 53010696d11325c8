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
}

// Row is a row of a sheet. Its cells are valid until the next is read.
type Row struct {
	Number int // from 1
	Cells  []Cell
}

// Rows yields the rows that a sheet stores. An error ends them.
func (w *Workbook) Rows(sheet Sheet) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		var row Row
		err := w.each(sheet.part, "row", func(decoder *xml.Decoder, start xml.StartElement) error {
			if err := w.readRow(decoder, start, &row); err != nil {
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
func (w *Workbook) readRow(decoder *xml.Decoder, start xml.StartElement, row *Row) error {
	number, err := strconv.Atoi(cmp.Or(attribute(start, "r"), strconv.Itoa(row.Number+1)))
	if err != nil || number <= row.Number {
		return errors.New("the rows are out of order")
	}
	row.Number, row.Cells = number, row.Cells[:0]
	return children(decoder, func(child xml.StartElement) error {
		if child.Name.Local != "c" {
			return decoder.Skip()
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
		row.Cells[column-1], err = w.readCell(decoder, child)
		return err
	})
}

func (w *Workbook) readCell(decoder *xml.Decoder, start xml.StartElement) (Cell, error) {
	var value, formula string
	var hasValue, hasFormula bool
	err := children(decoder, func(child xml.StartElement) (err error) {
		switch child.Name.Local {
		case "v":
			hasValue = true
			value, err = text(decoder)
		case "is":
			hasValue = true
			value, err = richText(decoder)
		case "f":
			hasFormula = true
			formula, err = text(decoder)
		default:
			err = decoder.Skip()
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
	case value == "":
		return Cell{}, nil
	case isText:
		return Cell{Value: unescape(value)}, nil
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

// sharedStrings are the texts that cells refer to by number, end to end.
type sharedStrings struct {
	all  strings.Builder
	ends []uint32
}

func (w *Workbook) readSharedStrings(part string) error {
	if part == "" {
		return nil
	}
	s := &w.shared
	return w.each(part, "si", func(decoder *xml.Decoder, _ xml.StartElement) error {
		item, err := richText(decoder)
		s.all.WriteString(unescape(item))
		s.ends = append(s.ends, uint32(s.all.Len()))
		if s.all.Len()+4*len(s.ends) > maxSharedBytes {
			return fmt.Errorf("%w: its distinct texts are over the limit of %d MiB", ErrTooLarge, maxSharedBytes>>20)
		}
		return err
	})
}

func (s *sharedStrings) at(index string) (string, error) {
	i, err := strconv.Atoi(index)
	if err != nil || i < 0 || i >= len(s.ends) {
		return "", errors.New("a cell's text is missing")
	}
	var start uint32
	if i > 0 {
		start = s.ends[i-1]
	}
	return s.all.String()[start:s.ends[i]], nil
}

var escaped = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

// unescape reads the form in which a workbook keeps characters that XML cannot hold.
func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escaped.ReplaceAllStringFunc(text, func(match string) string {
		code, _ := strconv.ParseUint(match[2:6], 16, 16)
		return string(rune(code))
	})
}
