package tabular

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const (
	headerSearchRows = 100   // how far down a file its header may be
	maxColumns       = 16384 // as in a spreadsheet
)

// SameName reports whether two names would be taken for one column's.
func SameName(a, b string) bool { return fold(a) == fold(b) }

// fold makes "Lap Time" and "lap_time" the same name.
func fold(name string) string {
	words := strings.FieldsFunc(trim(name), func(r rune) bool { return unicode.IsSpace(r) || r == '_' || r == '-' })
	return strings.ToLower(strings.Join(words, " "))
}

// locateAll returns the positions of a column's parts among names, or none if any is missing. A heading that has a plus
// in it wins over joining.
func (c Column) locateAll(names []string) (positions []int, _ error) {
	if position, err := c.locate(names); position >= 0 {
		return []int{position}, err
	}
	for _, part := range c.parts() {
		position, err := part.locate(names)
		if position < 0 {
			return nil, nil
		}
		if positions = append(positions, position); err != nil {
			return positions, err
		}
	}
	return positions, nil
}

// parts returns the columns that a column joins, or else the column itself.
func (c Column) parts() (parts []Column) {
	if !c.Joins {
		return []Column{c}
	}
	for name := range strings.SplitSeq(c.Name, "+") {
		parts = append(parts, Column{Name: trim(name)})
	}
	return parts
}

// locate returns the position of a column among names, or -1. An exact name wins over one that differs in case.
func (c Column) locate(names []string) (int, error) {
	if position := slices.Index(names, c.Alias); position >= 0 && c.Alias != "" {
		return position, nil
	}
	for _, spelling := range []func(string) string{trim, fold} {
		wanted := spelling(c.Name)
		matches := func(name string) bool { return spelling(name) == wanted }
		first := slices.IndexFunc(names, matches)
		if first < 0 {
			continue
		}
		if slices.ContainsFunc(names[first+1:], matches) {
			return first, fmt.Errorf(`two columns are named %s; rename one, or choose it by position, as in "#%d"`, Quote(c.Name), first+1)
		}
		return first, nil
	}
	return c.position(), nil
}

// position returns the index that a name such as "#1" stands for, or -1.
func (c Column) position() int {
	digits, found := strings.CutPrefix(c.Name, "#")
	n, err := strconv.Atoi(digits)
	if !found || err != nil || n < 1 || n > maxColumns {
		return -1
	}
	return n - 1
}

// byPosition reports whether no name can show which row is the header.
func byPosition(columns []Column) bool {
	isNamed := func(c Column) bool { return c.position() < 0 }
	return !slices.ContainsFunc(columns, func(c Column) bool { return c.Required && slices.ContainsFunc(c.parts(), isNamed) })
}

// header is a row that may name the columns.
type header struct {
	line    int
	above   int // the last line that holds no values: line, or the one before if this row is no header after all
	guessed bool
	names   []string

	columns   []Column
	positions [][]int // as in [Table]
	missing   []Column
	clash     error
}

func newHeader(line int, names []string, columns []Column) header {
	h := header{line: line, above: line, names: names, columns: columns, positions: make([][]int, len(columns))}
	for i, column := range columns {
		positions, err := column.locateAll(names)
		if err != nil && !column.Object {
			h.clash = fmt.Errorf("line %d: %w", line, err)
		}
		h.positions[i] = positions
		if positions == nil && column.Required {
			h.missing = append(h.missing, column)
		}
		for _, position := range positions { // a last column may have no name
			h.names = append(h.names, make([]string, max(position+1-len(h.names), 0))...)
		}
	}
	return h
}

// guessHeader judges a row by its shape: a title is too narrow, and a first row of values leaves the columns unnamed.
func guessHeader(line int, cells []string, columns []Column) header {
	h := newHeader(line, cells, columns)
	h.guessed = true
	for i, column := range columns {
		if column.IsValue == nil || h.positions[i] == nil {
			continue
		}
		position := h.positions[i][0]
		text := h.names[position]
		if column.IsValue(text) && len(cells) > 1 {
			h = newHeader(line, make([]string, len(cells)), columns)
			h.above, h.guessed = line-1, true
			break
		}
		if len(cells) < 2 || position >= len(cells) || text == "" && len(h.labels()) < 2 {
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
	if h.hasNumber() != other.hasNumber() && len(h.labels()) > 1 && len(other.labels()) > 1 && len(h.names) == len(other.names) {
		return other.hasNumber() // a row of values has more cells filled than a header in which a name is left out
	}
	return len(h.labels()) > len(other.labels())
}

func (h header) labels() []string {
	return slices.DeleteFunc(slices.Clone(h.names), func(name string) bool { return name == "" })
}

func (h header) hasNumber() bool {
	return slices.ContainsFunc(h.labels(), func(name string) bool { return unicode.IsDigit(rune(name[0])) })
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
	return fmt.Errorf(`there is no column named %s; line %d has %s; choose with %s, by name or by position, as in "#1"`,
		quoteAll(wanted, " or "), h.line, quoteAll(h.labels(), ", "), strings.Join(slices.Compact(flags), " and "))
}

// pick fills wanted with the cells under the wanted columns.
func (h header) pick(wanted, cells []Cell) []Cell {
	for i, positions := range h.positions {
		wanted[i] = Cell{}
		for _, position := range positions {
			if position < len(cells) && (cells[position].Kind == JSON || !h.columns[i].Object) {
				wanted[i] = join(wanted[i], cells[position])
			}
		}
	}
	return wanted
}

// join puts a space between two cells. If either is no plain value, that one is the result, so that it is refused.
func join(a, b Cell) Cell {
	isPlain := func(c Cell) bool { return c.Kind <= Number && !c.Rounded }
	switch {
	case a.Text == "", !isPlain(b):
		return b
	case b.Text == "", !isPlain(a):
		return a
	}
	return Cell{Text: a.Text + " " + b.Text, continued: a.continued && b.continued}
}

// findHeader returns the first row that has the required columns, or else the one that comes nearest.
func findHeader(rows iter.Seq2[Row, error], columns []Column) (header, error) {
	judge := newHeader
	if byPosition(columns) {
		judge = guessHeader
	}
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
			if candidate := judge(row.Line, names, columns); candidate.likelier(best) {
				best = candidate
			}
		}
		if seen++; best.complete() || seen == headerSearchRows {
			break
		}
	}
	return best, nil
}
