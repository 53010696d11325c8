package tabular

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"iter"
	"math"
	"regexp"
	"slices"
	"strings"
)

var jsonInside = regexp.MustCompile(`^\[?\s*\{\s*"`)

// delimitedTable takes as the separator the one under which the header has the columns.
func (f *File) delimitedTable(columns []Column) (*Table, error) {
	var (
		best      header
		separator rune
		failure   error
	)
	candidates := ",;\t|"
	if byPosition(columns) {
		candidates = "\t;|," // any of them may split a row, and a comma is the likeliest to be part of a value
	}
	for _, candidate := range candidates {
		found, err := findHeader(f.records(candidate), columns)
		failure = cmp.Or(failure, err)
		if found.likelier(best) {
			best, separator = found, candidate
		}
		if best.complete() {
			break
		}
	}
	if !best.complete() && failure != nil {
		return nil, failure
	}
	if !best.complete() && slices.ContainsFunc(best.names, jsonInside.MatchString) {
		return nil, fmt.Errorf("line %d is JSON, but the file does not begin with an object or an array of them; remove what comes before", best.line)
	}
	table, err := best.table(best.outline(f.records(cmp.Or(separator, ','))))
	if err != nil {
		return nil, err
	}
	table.Separator, table.rows = separator, rowsUnder(best, f.records(separator))
	return table, nil
}

func rowsUnder(h header, records iter.Seq2[Row, error]) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		wanted, narrowest := make([]Cell, len(h.positions)), math.MaxInt
		for row, err := range records {
			if err == nil && row.Line <= h.above {
				continue
			}
			if row.Cells != nil {
				narrowest = min(narrowest, len(row.Cells))
				if h.overflows(row.Cells, narrowest) {
					row.Fault = fmt.Errorf("the row has %d cells and the header %d, the last being %s; put quotes around a value that holds the separator",
						len(row.Cells), len(h.names), Quote(row.Cells[len(row.Cells)-1].Text))
				}
				row.Whole, row.Cells = row.Cells, h.pick(wanted, row.Cells)
			}
			if !yield(row, err) {
				return
			}
		}
	}
}

// overflows reports whether an unquoted separator, as in 1,234, may have pushed cells out of their columns. What
// spills over can be blank, from a last column that is optional, but a separator that ends every row is harmless.
func (h header) overflows(cells []Cell, narrowest int) bool {
	if len(cells) <= len(h.names) {
		return false
	}
	return !blank(cells[len(h.names):]) || len(cells) > narrowest && len(h.names) > 2
}

// records yields every row that is not blank, with all of its cells.
func (f *File) records(separator rune) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		s := splitter{lines: f.lines(), separator: separator, buffer: bufio.NewReader(nil)}
		var cells []Cell
		for line, ok := s.lines.next(); ok; line, ok = s.lines.next() {
			row := Row{Place: Place{Line: s.lines.number}}
			fields, err := s.fields(line)
			if s.lines.err != nil {
				break
			}
			cells = cells[:0]
			for _, field := range fields {
				cells = append(cells, Cell{Text: trim(field)})
			}
			switch {
			case err != nil:
				row.Fault = fmt.Errorf(`%s has text after a closing quote; write a quote inside quotes as ""`, Quote(line))
			case blank(cells):
				continue
			default:
				row.Cells = cells
				row.HoldsRows = s.lines.number > row.Line && holdsRows(fields, separator)
			}
			if !yield(row, nil) {
				return
			}
		}
		if s.lines.err != nil {
			yield(Row{}, s.lines.err)
		}
	}
}

// holdsRows reports whether a later line of a field has as many separators as the whole record.
func holdsRows(fields []string, separator rune) bool {
	isRow := func(line string) bool { return strings.Count(line, string(separator)) >= max(len(fields)-1, 1) }
	return slices.ContainsFunc(fields, func(field string) bool {
		return slices.ContainsFunc(strings.Split(field, "\n")[1:], isRow)
	})
}

// splitter hands encoding/csv one record at a time. Left to read on by itself, it would hold the rest of a file in
// memory after an unclosed quote, and with LazyQuotes take those rows for one cell without a word.
type splitter struct {
	lines     *lines
	separator rune
	buffer    *bufio.Reader
}

var spaceAfterQuote = regexp.MustCompile(`" +([,;\t|]|$)`)

// fields splits the record that starts with line.
func (s *splitter) fields(line string) ([]string, error) {
	if !strings.Contains(line, `"`) {
		return strings.SplitN(line, string(s.separator), maxColumns), nil // the last takes any more, to bound the memory
	}
	fields, err := s.parse(line, false)
	if errors.Is(err, csv.ErrBareQuote) {
		return s.parse(line, true)
	}
	if err == nil {
		return fields, nil
	}

	first := s.lines.number
	record, closed := s.closeQuote(line)
	if fields, err = s.parse(record, false); err != nil {
		fields, err = s.parse(spaceAfterQuote.ReplaceAllString(record, `"$1`), false)
	}
	if !closed || err != nil && s.lines.number > first {
		s.lines.err = cmp.Or(s.lines.err,
			fmt.Errorf("line %d opens a quote that is not closed within its row, or within the limit of %s: %s", first, maxLineText, Quote(line)))
	}
	return fields, err
}

// closeQuote adds lines to a record until its quotes pair up.
func (s *splitter) closeQuote(line string) (string, bool) {
	record, quotes := []byte(line), strings.Count(line, `"`)
	for quotes%2 == 1 {
		more, ok := s.lines.next()
		if !ok || len(record)+len(more) > maxLineBytes {
			return "", false
		}
		record = append(append(record, '\n'), more...)
		quotes += strings.Count(more, `"`)
	}
	return string(record), true
}

func (s *splitter) parse(record string, bareQuotes bool) ([]string, error) {
	s.buffer.Reset(strings.NewReader(record))
	reader := csv.NewReader(s.buffer)
	reader.Comma, reader.LazyQuotes = s.separator, bareQuotes
	reader.TrimLeadingSpace = s.separator != '\t' // it would eat the tabs around an empty cell
	return reader.Read()
}
