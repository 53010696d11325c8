package transfer

import (
	"bufio"
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/xuri/excelize/v2"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/tabular"
)

// An encoder holds back the start of its file, so that a failure before the first rows leaves nothing written.
type encoder interface {
	write(*exportRow) error
	finish() error
	release()
}

func (ex Export) newEncoder(w io.Writer, tiebreaks []laurel.Tiebreak) (encoder, error) {
	if ex.Format == Workbook {
		return newWorkbookEncoder(w, ex.columns(tiebreaks))
	}
	out := buffered{bufio.NewWriterSize(w, 64<<10)}
	if ex.Format == JSONLines {
		return &jsonEncoder{out, jsontext.NewEncoder(out), tiebreaksInOrder(tiebreaks)}, nil
	}
	if ex.BOM {
		_, _ = out.WriteRune('\ufeff') // finish reports a failure
	}
	e := &csvEncoder{buffered: out, csv: csv.NewWriter(out.Writer), columns: ex.columns(tiebreaks)} // shares the buffer
	for _, column := range e.columns {
		e.cells = append(e.cells, column.name)
	}
	return e, e.csv.Write(e.cells)
}

type buffered struct{ *bufio.Writer }

func (b buffered) finish() error { return b.Flush() }
func (buffered) release()        {}

type csvEncoder struct {
	buffered
	csv     *csv.Writer
	columns []exportColumn
	cells   []string
}

func (e *csvEncoder) write(row *exportRow) error {
	for i, column := range e.columns {
		if e.cells[i] = column.value(row); !column.isNumber {
			e.cells[i] = tabular.Defuse(e.cells[i])
		}
	}
	return e.csv.Write(e.cells)
}

type jsonEncoder struct {
	buffered
	json    *jsontext.Encoder
	options json.Options
}

func (e *jsonEncoder) write(row *exportRow) error { return json.MarshalEncode(e.json, row, e.options) }

// tiebreaksInOrder lists tiebreaks in the board's order, which is how a board made by an import learns it.
func tiebreaksInOrder(tiebreaks []laurel.Tiebreak) json.Options {
	return json.WithMarshalers(json.MarshalToFunc(func(out *jsontext.Encoder, values map[string]laurel.Number) error {
		if err := out.WriteToken(jsontext.BeginObject); err != nil {
			return err
		}
		for _, tiebreak := range tiebreaks {
			if err := out.WriteToken(jsontext.String(tiebreak.Name)); err != nil {
				return err
			}
			if err := json.MarshalEncode(out, values[tiebreak.Name]); err != nil {
				return err
			}
		}
		return out.WriteToken(jsontext.EndObject)
	}))
}

// maxWorkbookRows is what a sheet has room for under its header.
const maxWorkbookRows = excelize.TotalRows - 1

var errWorkbookFull = invalid("a sheet holds 1,048,575 rows under its header, and the export has more; pass --limit, or --format csv")

type workbookEncoder struct {
	w       io.Writer
	book    *excelize.File
	sheet   *excelize.StreamWriter
	columns []exportColumn
	cells   []any
	rows    int
}

func newWorkbookEncoder(w io.Writer, columns []exportColumn) (_ encoder, err error) {
	e := &workbookEncoder{w: w, book: excelize.NewFile(), columns: columns}
	if e.sheet, err = e.book.NewStreamWriter(e.book.GetSheetName(0)); err != nil {
		return nil, err
	}
	for _, column := range columns {
		e.cells = append(e.cells, column.name)
	}
	return e, e.sheet.SetRow("A1", e.cells)
}

func (e *workbookEncoder) write(row *exportRow) error {
	if e.rows++; e.rows > maxWorkbookRows {
		return errWorkbookFull
	}
	for i, column := range e.columns {
		e.cells[i] = workbookValue(column.value(row), column.isNumber)
	}
	return e.sheet.SetRow("A"+strconv.Itoa(e.rows+1), e.cells)
}

// workbookValue leaves a number as text if a spreadsheet, which works to 15 digits, would round it.
func workbookValue(text string, isNumber bool) any {
	if text == "" {
		return nil
	}
	if !isNumber {
		return text
	}
	mantissa, _, _ := strings.Cut(text, "e")
	digits := strings.TrimLeft(strings.Replace(mantissa, ".", "", 1), "-0")
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || len(digits) > 15 {
		return text
	}
	return value
}

func (e *workbookEncoder) finish() error {
	if err := e.sheet.Flush(); err != nil {
		return err
	}
	return e.book.Write(e.w)
}

func (e *workbookEncoder) release() { _ = e.book.Close() } // it only removes temporary files
