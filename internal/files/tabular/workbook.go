package tabular

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"slices"
	"strings"

	"github.com/laurelrank/laurel/internal/files/tabular/xlsx"
)

func (f *File) workbookTable(columns []Column) (*Table, error) {
	book, err := xlsx.Open(f.bytes(), f.opened.Size())
	if err != nil {
		return nil, unreadable(err)
	}
	f.closers = append(f.closers, book)
	sheet, h, err := f.chooseSheet(book, columns)
	var outline Outline
	if sheet.Name != "" {
		outline = h.outline(f.sheetRows(book, sheet))
	}
	outline.Sheet = sheet.Name
	for _, each := range book.Sheets {
		outline.Sheets = append(outline.Sheets, each.Name)
	}
	if choice, ok := errors.AsType[*ChoiceError](err); ok {
		choice.Outline = outline
	}
	if err != nil {
		return nil, err
	}
	table, err := h.table(outline)
	if err != nil {
		return nil, fmt.Errorf("sheet %s: %w", Quote(sheet.Name), err)
	}
	table.SerialOffset = serialOffset(book)
	table.rows = func(yield func(Row, error) bool) {
		wanted := make([]Cell, len(columns))
		for row, err := range f.sheetRows(book, sheet) {
			if err == nil && row.Line <= h.above {
				continue
			}
			row.Whole, row.Cells = row.Cells, h.pick(wanted, row.Cells)
			if err == nil && continuesRow(columns, row.Cells) {
				continue
			}
			if !yield(row, err) {
				return
			}
		}
	}
	return table, nil
}

// continuesRow reports whether all the cells that must be there are merged with those above. The row then only adds
// details to the one above, as the items of an order do, and must not count again.
func continuesRow(columns []Column, cells []Cell) bool {
	for i, column := range columns {
		if column.Required && !cells[i].continued {
			return false
		}
	}
	return true
}

func unreadable(cause error) error {
	if _, isTheDisks := errors.AsType[*fs.PathError](cause); isTheDisks {
		return cause
	}
	if errors.Is(cause, xlsx.ErrOpenDocument) {
		return fmt.Errorf("%w; save it as .xlsx or CSV", cause)
	}
	if errors.Is(cause, xlsx.ErrTooLarge) {
		return fmt.Errorf("%w; save the sheet as CSV", cause)
	}
	return fmt.Errorf("the file is not a readable xlsx workbook (%s); save it again as .xlsx or CSV", Quote(cause.Error()))
}

// chooseSheet returns the named sheet, or else the only visible one that has the columns.
func (f *File) chooseSheet(book *xlsx.Workbook, columns []Column) (chosen xlsx.Sheet, best header, err error) {
	var all, fitting []string
	for _, sheet := range book.Sheets {
		all = append(all, sheet.Name)
	}
	sheets := slices.DeleteFunc(slices.Clone(book.Sheets), func(sheet xlsx.Sheet) bool {
		if f.sheet != "" {
			return !strings.EqualFold(sheet.Name, f.sheet)
		}
		return sheet.Hidden
	})
	if len(sheets) == 0 {
		return chosen, best, &ChoiceError{error: fmt.Errorf("there is no sheet named %s; choose with --sheet from %s", Quote(f.sheet), quoteAll(all, ", "))}
	}

	chosen = sheets[0]
	for _, sheet := range sheets {
		found, err := findHeader(f.sheetRows(book, sheet), columns)
		if err != nil {
			return chosen, best, err
		}
		if found.complete() {
			fitting = append(fitting, sheet.Name)
		}
		if found.likelier(best) {
			best, chosen = found, sheet
		}
	}
	if len(fitting) > 1 {
		err = &ChoiceError{error: fmt.Errorf("the sheets %s all have the columns; choose one with --sheet", quoteAll(fitting, ", "))}
	}
	return chosen, best, err
}

// sheetRows yields the rows of a sheet that are not blank, with all of their cells.
func (f *File) sheetRows(book *xlsx.Workbook, sheet xlsx.Sheet) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		if err := f.unchanged(); err != nil {
			yield(Row{}, err)
			return
		}
		var cells []Cell
		for row, err := range book.Rows(sheet) {
			if err != nil {
				yield(Row{}, unreadable(err))
				return
			}
			cells = cells[:0]
			filled := false
			for _, stored := range row.Cells {
				cell := trueValue(book, stored)
				cell.continued = stored.Continued
				cells, filled = append(cells, cell), filled || cell.Text != "" && !cell.continued
			}
			if filled && !yield(Row{Place: Place{Line: row.Number}, Cells: cells}, nil) {
				return
			}
		}
	}
}
