package tabular

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// headerSearchRows is how far down a file its header may be.
const headerSearchRows = 100

// Kind is what a file says that a cell holds.
type Kind uint8

// The kinds of cell. Delimited files have only Text.
const (
	Text   Kind = iota // as someone typed it
	Number             // a JSON number, or a workbook's, with a decimal point and no grouping
	JSON               // an object or an array
)

// Cell is one value. A workbook's dates come as ISO 8601 text, and its durations as h:mm:ss.fff.
type Cell struct {
	Text string
	Kind Kind
}

// Row holds one cell for each column that was asked for, in that order.
type Row struct {
	Line  int    // where the row starts, as an editor or a spreadsheet counts
	Cells []Cell // valid until the next row is read; nil if there is a Fault
	Fault error  // why this row cannot be split into cells; later rows still can
}

// Column is a column to look for.
type Column struct {
	Name     string
	Required bool
	Flag     string // how a user names another column in its place
	Object   bool   // only JSON counts; a column of anything else under this name is someone's own
}

// Table is the rows under a header.
type Table struct {
	// Header is the names of all the file's columns; JSON Lines has none.
	Header []string
	// Separator stands between the cells of a delimited file, and is 0 in other formats.
	Separator rune

	rows iter.Seq2[Row, error]
}

// Rows reads the rows that are not blank, from the first, each time it is called. An error ends them.
func (t *Table) Rows() iter.Seq2[Row, error] { return t.rows }

// Quote shows a user's text in a message: shortened, and with control characters escaped.
func Quote(text string) string {
	const longest = 80
	count := 0
	for i := range text {
		if count++; count > longest {
			return strconv.Quote(text[:i]) + "…"
		}
	}
	return strconv.Quote(text)
}

// trim removes padding, including the invisible kinds that come with pasted text.
func trim(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' })
}

// fold makes "Lap Time" and "lap_time" the same name.
func fold(name string) string {
	words := strings.FieldsFunc(trim(name), func(r rune) bool { return unicode.IsSpace(r) || r == '_' || r == '-' })
	return strings.ToLower(strings.Join(words, " "))
}

// locate returns the position of a column among names, or -1. An exact name wins over one that differs in case.
func locate(column Column, names []string) (int, error) {
	for _, spelling := range []func(string) string{trim, fold} {
		wanted := spelling(column.Name)
		matches := func(name string) bool { return spelling(name) == wanted }
		first := slices.IndexFunc(names, matches)
		if first < 0 {
			continue
		}
		if slices.ContainsFunc(names[first+1:], matches) {
			return first, fmt.Errorf("two columns are named %s; rename one", Quote(column.Name))
		}
		return first, nil
	}
	return -1, nil
}

// header is a row that may name the columns.
type header struct {
	line  int
	names []string

	columns   []Column
	positions []int // of each of the columns, or -1
	missing   []Column
	clash     error
}

func newHeader(line int, names []string, columns []Column) header {
	h := header{line: line, names: names, columns: columns, positions: make([]int, len(columns))}
	for i, column := range columns {
		position, err := locate(column, names)
		if err != nil && !column.Object {
			h.clash = fmt.Errorf("line %d: %w", line, err)
		}
		if h.positions[i] = position; position < 0 && column.Required {
			h.missing = append(h.missing, column)
		}
	}
	return h
}

func (h header) complete() bool { return h.names != nil && len(h.missing) == 0 }

// likelier reports whether h looks more like the header than other, such as a title, does.
func (h header) likelier(other header) bool {
	if other.names == nil || h.names == nil {
		return h.names != nil
	}
	if len(h.missing) != len(other.missing) {
		return len(h.missing) < len(other.missing)
	}
	return len(h.labels()) > len(other.labels())
}

func (h header) labels() []string {
	return slices.DeleteFunc(slices.Clone(h.names), func(name string) bool { return name == "" })
}

// problem says why the table cannot be read under this header, if it cannot.
func (h header) problem() error {
	if h.complete() {
		return h.clash
	}
	if h.names == nil {
		return fmt.Errorf("there is no header in the first %d rows", headerSearchRows)
	}
	var wanted, flags []string
	for _, column := range h.missing {
		wanted, flags = append(wanted, column.Name), append(flags, column.Flag)
	}
	return fmt.Errorf("there is no column named %s; line %d has %s; choose with %s",
		quoteAll(wanted, " or "), h.line, quoteAll(h.labels(), ", "), strings.Join(slices.Compact(flags), " and "))
}

// pick fills wanted with the cells under the wanted columns.
func (h header) pick(wanted, cells []Cell) []Cell {
	for i, position := range h.positions {
		wanted[i] = Cell{}
		if position >= 0 && position < len(cells) && (cells[position].Kind == JSON || !h.columns[i].Object) {
			wanted[i] = cells[position]
		}
	}
	return wanted
}

// findHeader returns the first row that has the required columns, or else the one that comes nearest.
func findHeader(rows iter.Seq2[Row, error], columns []Column) (header, error) {
	var best header
	seen := 0
	for row, err := range rows {
		if err != nil {
			return best, err
		}
		if row.Fault == nil {
			names := make([]string, len(row.Cells))
			for i, cell := range row.Cells {
				names[i] = cell.Text
			}
			if candidate := newHeader(row.Line, names, columns); candidate.likelier(best) {
				best = candidate
			}
		}
		if seen++; best.complete() || seen == headerSearchRows {
			break
		}
	}
	return best, nil
}

func blank(cells []Cell) bool {
	return !slices.ContainsFunc(cells, func(cell Cell) bool { return cell.Text != "" })
}

func quoteAll(texts []string, separator string) string {
	const most = 40
	quoted := make([]string, 0, most+1)
	for _, text := range texts[:min(len(texts), most)] {
		quoted = append(quoted, Quote(text))
	}
	if len(texts) > most {
		quoted = append(quoted, "…")
	}
	return strings.Join(quoted, separator)
}
