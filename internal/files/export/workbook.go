package export

import (
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/laurelrank/laurel"
)

// maxWorkbookRows is what a sheet has room for under its header.
const maxWorkbookRows = excelize.TotalRows - 1

var errWorkbookFull = invalid("a sheet holds 1,048,575 rows under its header, and the export has more; pass --limit, or --format csv")

type workbookEncoder struct {
	w         io.Writer
	book      *excelize.File
	sheet     *excelize.StreamWriter
	timeStyle int
	columns   []exportColumn
	cells     []any
	rows      int
}

func newWorkbookEncoder(w io.Writer, columns []exportColumn, rules laurel.Rules) (_ encoder, err error) {
	e := &workbookEncoder{w: w, book: excelize.NewFile(), columns: columns}
	if e.sheet, err = e.book.NewStreamWriter(e.book.GetSheetName(0)); err != nil {
		return nil, err
	}
	places := min(rules.Decimals, timePlaces)
	if rules.Type == laurel.TypeFloat {
		places = timePlaces
	}
	timeFormat := strings.TrimSuffix("[h]:mm:ss."+strings.Repeat("0", places), ".")
	if e.timeStyle, err = e.book.NewStyle(&excelize.Style{CustomNumFmt: &timeFormat}); err != nil {
		return nil, err
	}
	const width = 14 // a time that is too wide for its column shows as ####
	if err := e.sheet.SetColWidth(1, len(columns), width); err != nil {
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
		switch text := column.value(row); {
		case text == "":
			e.cells[i] = nil
		case column.kind == textColumn:
			e.cells[i] = textCell(text)
		case column.kind == timeColumn && fitsTimeCell.MatchString(text):
			seconds, _ := strconv.ParseFloat(text, 64)
			e.cells[i] = excelize.Cell{StyleID: e.timeStyle, Value: seconds / (24 * 60 * 60)}
		default:
			e.cells[i] = numberCell(text)
		}
	}
	return e.sheet.SetRow("A"+strconv.Itoa(e.rows+1), e.cells)
}

// A spreadsheet keeps times to the millisecond, and shows no negative ones. Others are written as seconds.
const timePlaces = 3

var fitsTimeCell = regexp.MustCompile(`^\d{1,9}(\.\d{1,3})?$`)

// textCell cuts a text that looks like a workbook's escapes, such as _x0041_, into runs of which none does. Excelize
// escapes them itself, but misses one that shares an underscore with the one before.
func textCell(text string) any {
	if strings.Count(text, "_x") < 2 {
		return text
	}
	var runs []excelize.RichTextRun
	for run := range strings.SplitAfterSeq(text, "_") {
		runs = append(runs, excelize.RichTextRun{Text: run})
	}
	return runs
}

// numberCell leaves a number as text if a spreadsheet, which works to 15 digits, would round it.
func numberCell(text string) any {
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
