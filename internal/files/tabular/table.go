package tabular

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// Kind is what a file says that a cell holds.
type Kind uint8

// The kinds of cell. Delimited files have only Text.
const (
	Text         Kind = iota // as someone typed it
	Number                   // a JSON number, or a workbook's, with a decimal point and no grouping
	JSON                     // an object or an array
	Failed                   // a workbook's error, such as #N/A
	Uncalculated             // a formula whose result was not saved
)

// Cell is one value. A workbook's dates come as ISO 8601 text, and its durations as h:mm:ss.fff.
type Cell struct {
	Text     string
	Kind     Kind
	Rounded  bool   // a workbook's number of over 15 digits, of which a spreadsheet keeps only the first 15
	Currency string // that a workbook shows its number in

	continued bool // it is merged with the cell above
}

// Place is where a row starts.
type Place struct {
	Line int // as an editor or a spreadsheet counts
	Item int // from 1 in a JSON array, whose rows may share a line; otherwise 0
}

func (p Place) String() string {
	if p.Item > 0 {
		return fmt.Sprintf("line %d, item %d", p.Line, p.Item)
	}
	return fmt.Sprintf("line %d", p.Line)
}

// Row holds one cell for each column that was asked for, in that order.
type Row struct {
	Place
	Cells []Cell // valid until the next row is read; with a Fault, a guess or nil
	Whole []Cell // all that the row has, asked for or not; likewise
	Fault error  // why this row cannot be split into cells; later rows still can

	// HoldsRows means that a quoted cell has lines which look like rows, as between two ditto marks.
	HoldsRows bool
}

// Column is a column to look for.
type Column struct {
	Name     string // or "#1" for the first, unless a column has that name
	Alias    string // a name that wins over Name
	Required bool
	Flag     string // how a user names another column in its place
	Joins    bool   // Name may be several, as in "first+last", whose cells are joined by a space
	Object   bool   // only JSON counts; a column of anything else under this name is someone's own

	// IsValue tells the column's values from a heading. It decides whether a file has a header at all, where the
	// required columns are all given by position.
	IsValue func(text string) bool
}

// Table is the rows under a header.
type Table struct {
	Outline

	// Positions has, for each column that was asked for, its index in Names: none if it is missing, and
	// several if it joins them.
	Positions [][]int
	// HeaderLine is the line of the header, or 0 if there is none.
	HeaderLine int
	// Guessed is set if no name showed whether the first row is a header.
	Guessed bool
	// JSON is set if the rows are objects, each with keys of its own.
	JSON bool
	// Separator stands between the cells of a delimited file, and is 0 in other formats.
	Separator rune
	// SerialOffset is to be added to the [SerialDate] of a plain number: some workbooks count days from 1904.
	SerialOffset time.Duration

	rows iter.Seq2[Row, error]
}

// Rows reads the rows that are not blank, from the first, each time it is called. An error ends them.
func (t *Table) Rows() iter.Seq2[Row, error] { return t.rows }

// Quote shows a user's text in a message: shortened, and with control characters escaped.
func Quote(text string) string {
	if short, cut := shorten(text); cut {
		return strconv.Quote(short) + "…"
	}
	return strconv.Quote(text)
}

func shorten(text string) (short string, cut bool) {
	const longest = 80
	count := 0
	for i := range text {
		if count++; count > longest {
			return text[:i], true
		}
	}
	return text, false
}

// trim removes padding, including the invisible kinds that come with pasted text.
func trim(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' })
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
