package tabular

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// A workbook is read into memory, so both of its sizes are bounded.
const (
	maxWorkbookBytes = 64 << 20
	maxUnpackedBytes = 256 << 20
)

func (f *File) workbookTable(ctx context.Context, columns []Column) (*Table, error) {
	book, err := f.openWorkbook()
	if err != nil {
		return nil, err
	}
	defer book.Close()

	sheet, h, err := book.chooseSheet(f.sheet, columns)
	if err != nil {
		return nil, err
	}
	var rows []Row // kept, because parsing a sheet is slow and the caller makes several passes
	for row, err := range book.rows(sheet) {
		if err = errors.Join(err, context.Cause(ctx)); err != nil {
			return nil, err
		}
		if row.Line > h.line {
			rows = append(rows, Row{Line: row.Line, Cells: h.pick(make([]Cell, len(columns)), row.Cells)})
		}
	}
	return &Table{Header: h.names, rows: func(yield func(Row, error) bool) {
		for _, row := range rows {
			if !yield(row, nil) {
				return
			}
		}
	}}, nil
}

type workbook struct {
	*excelize.File
	from1904 bool // its dates count from 1904, as old Macs had it
}

func (f *File) openWorkbook() (*workbook, error) {
	if f.opened.Size() > maxWorkbookBytes {
		return nil, fmt.Errorf("the workbook is larger than the limit of %d MiB; save the sheet as CSV, which has no limit", maxWorkbookBytes>>20)
	}
	archive, err := zip.NewReader(f.bytes(), f.opened.Size())
	if err != nil {
		return nil, unreadable(err)
	}
	var unpacked uint64
	for _, part := range archive.File {
		if unpacked += min(part.UncompressedSize64, maxUnpackedBytes+1); unpacked > maxUnpackedBytes {
			return nil, fmt.Errorf("the workbook unpacks to more than the limit of %d MiB; save the sheet as CSV, which has no limit", maxUnpackedBytes>>20)
		}
	}
	file, err := excelize.OpenReader(f.bytes(), excelize.Options{UnzipSizeLimit: maxUnpackedBytes})
	if err != nil {
		return nil, unreadable(err)
	}
	properties, err := file.GetWorkbookProps()
	if err == nil && file.SheetCount == 0 {
		err = errors.New("it has no sheets")
	}
	if err != nil {
		return nil, errors.Join(unreadable(err), file.Close())
	}
	book := &workbook{File: file, from1904: properties.Date1904 != nil && *properties.Date1904}
	book.simplifyFormats()
	return book, nil
}

func unreadable(cause error) error {
	return fmt.Errorf("the file is not a readable xlsx workbook (%s); save it again as .xlsx or CSV", Quote(cause.Error()))
}

// chooseSheet returns the named sheet, or else the only visible one that has the columns.
func (w *workbook) chooseSheet(name string, columns []Column) (string, header, error) {
	sheets := slices.DeleteFunc(w.GetSheetList(), func(sheet string) bool {
		if name != "" {
			return !strings.EqualFold(sheet, name)
		}
		visible, err := w.GetSheetVisible(sheet)
		return err == nil && !visible
	})
	if len(sheets) == 0 {
		return "", header{}, fmt.Errorf("there is no sheet named %s; choose with --sheet from %s", Quote(name), quoteAll(w.GetSheetList(), ", "))
	}

	var (
		best    header
		chosen  = sheets[0]
		fitting []string
	)
	for _, sheet := range sheets {
		found, err := findHeader(w.rows(sheet), columns)
		if err != nil {
			return "", header{}, err
		}
		if found.complete() {
			fitting = append(fitting, sheet)
		}
		if found.likelier(best) {
			best, chosen = found, sheet
		}
	}
	if len(fitting) > 1 {
		return "", header{}, fmt.Errorf("the sheets %s all have the columns; choose one with --sheet", quoteAll(fitting, ", "))
	}
	if err := best.problem(); err != nil {
		return "", header{}, fmt.Errorf("sheet %s: %w", Quote(chosen), err)
	}
	return chosen, best, nil
}

// rows yields the rows of a sheet that are not blank. The streaming reader tells neither a cell's type nor its
// format, so the sheet is read twice in step, as stored and as shown, and each cell is judged by the two.
func (w *workbook) rows(sheet string) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		if err := w.readRows(sheet, func(row Row) bool { return yield(row, nil) }); err != nil {
			yield(Row{}, unreadable(err))
		}
	}
}

func (w *workbook) readRows(sheet string, yield func(Row) bool) error {
	stored, err := w.Rows(sheet)
	if err != nil {
		return err
	}
	defer stored.Close()
	shown, err := w.Rows(sheet)
	if err != nil {
		return err
	}
	defer shown.Close()

	var cells []Cell
	for line := 1; stored.Next() && shown.Next(); line++ {
		values, storedErr := stored.Columns(excelize.Options{RawCellValue: true})
		texts, shownErr := shown.Columns(excelize.Options{})
		if err := errors.Join(storedErr, shownErr); err != nil {
			return err
		}
		cells = cells[:0]
		for i, value := range values {
			text := value
			if i < len(texts) {
				text = texts[i]
			}
			cells = append(cells, w.cell(value, text))
		}
		if !blank(cells) && !yield(Row{Line: line, Cells: cells}) {
			return nil
		}
	}
	return stored.Error()
}
