// Package sheet reads the rows of a table as results for a board: members, scores, times, segments and names. It says
// which rules would fit them, and what it doubts. It calls no server and writes nothing.
package sheet

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/export"
	"github.com/laurelrank/laurel/internal/files/tabular"
)

// Board is the rules that rows are read for. A missing board has only those that were asked for, until
// [Sheet.Survey] has fitted the rest.
type Board struct {
	laurel.Rules
	Missing bool
}

// Options say how to read a file.
type Options struct {
	Layout
	Board        Board
	Also         laurel.Segments // that every row counts in
	Round        bool            // to the places that the board has
	MergeSimilar bool            // take a member or segment that is spelled nearly like an earlier one for that one
}

// Sheet is a file's table. It is read once by [Sheet.Survey], and can then be read any number of times by [Sheet.Rows].
type Sheet struct {
	Options
	Chosen []ChosenColumn

	table    *tabular.Table
	slots    []slot
	clock    boardClock
	exported bool // a CSV or xlsx export
	survey
	findings

	fields  []field // of the row being read
	failure error
}

// Row is a result, or the reason why a row is none.
type Row struct {
	Place      tabular.Place
	Submission laurel.Submission
	Profile    *laurel.Profile

	// NoResult is set for somebody who did not finish, whose Submission has no score, and for a note below the table.
	NoResult bool
	Fault    error // says where it is, too

	// In a file of matches: which of its row's sides this is, and whether it took part though it has NoResult.
	Side       int
	Unfinished bool

	// Cells are all that the row has, in use or not. They are valid until the next row is read.
	Cells []tabular.Cell

	holdsRows bool // see [tabular.Row]
}

// Open finds the columns. If someone must choose them, the error is a [tabular.ChoiceError].
func Open(file *tabular.File, opts Options) (*Sheet, error) {
	columns, slots, err := opts.plan(opts.Board)
	if err != nil {
		return nil, err
	}
	table, err := file.Table(columns)
	if err != nil {
		return nil, err
	}
	s := &Sheet{Options: opts, table: table, slots: slots, exported: !table.JSON && export.IsHeader(table.Names)}
	s.Chosen = settleSlots(slots, table, s.exported)
	s.clock, err = newBoardClock(opts.Board.Rules)
	return s, err
}

// Outline shows the file to somebody who is choosing its columns.
func (s *Sheet) Outline() tabular.Outline { return s.table.Outline }

// Identity tells apart the results that one file can hold: those of another sheet, or of other columns of members or scores.
func (s *Sheet) Identity() string {
	return fmt.Sprintf("%q %v %v", s.table.Sheet, s.table.Positions[roleMember], s.table.Positions[roleScore])
}

// byHand reports whether the file may have been through a spreadsheet, with the marks that that leaves.
func (s *Sheet) byHand() bool { return !s.table.JSON && !s.exported }

// Rows yields every row that is not blank, once for each of its sides. If it ends early, [Sheet.Err] says why.
func (s *Sheet) Rows() iter.Seq[Row] {
	return func(yield func(Row) bool) {
		sum, index := 0.0, 0
		for row, err := range s.results() {
			if s.failure = err; err != nil {
				return
			}
			r := s.read(row, index)
			index++
			if r.Fault == nil && !r.NoResult && s.byHand() {
				score, _ := strconv.ParseFloat(r.Submission.Score.String(), 64) // a time counts as 0
				if isTotal(r.Submission.Member, score, sum) {
					r.Fault = s.slots[roleMember].at(r.Place, fmt.Errorf("%s is the sum of the rows above, not a member", tabular.Quote(r.Submission.Member)))
				}
				sum += score
			}
			if !yield(r) {
				return
			}
		}
	}
}

// Err is why the last reading of the rows ended early, if it did.
func (s *Sheet) Err() error { return s.failure }

var totalLabel = regexp.MustCompile(`(?i)^((grand )?totals?|sum):?$`)

func isTotal(label string, score, sum float64) bool {
	return sum != 0 && math.Abs(score-sum) <= math.Abs(sum)*1e-6 && totalLabel.MatchString(label)
}

// readFields does not take the rank in a JSON export for a segment of that name.
func (s *Sheet) readFields(row tabular.Row) {
	s.fields = slices.DeleteFunc(appendFields(s.fields[:0], s.slots, row.Cells), func(f field) bool {
		return f.role == roleSegment && f.name == "rank" && !f.stated && s.table.JSON && f.Kind == tabular.Number
	})
}

func (s *Sheet) read(row tabular.Row, index int) Row {
	r := Row{Place: row.Place, Cells: row.Whole, holdsRows: row.HoldsRows, Side: index % max(len(s.Sides), 1)}
	if s.end.isNote(row, index) {
		r.NoResult = true
		return r
	}
	if row.Fault != nil {
		r.Fault = fmt.Errorf("%s: %w", row.Place, row.Fault)
		return r
	}
	r.NoResult, r.Unfinished = isNoResult(row.Cells[roleScore]), s.isUnfinished(row)
	s.readFields(row)
	for _, f := range s.fields {
		if r.NoResult && f.role == roleScore {
			continue
		}
		if err := s.fill(&r, f); err != nil && (!r.NoResult || r.Unfinished) {
			r.Fault = f.at(row.Place, err)
			return r
		}
	}
	for name, values := range s.Also {
		addSegment(&r.Submission, name, values...)
	}
	if s.MergeSimilar {
		s.respell(&r.Submission)
	}
	if twin := s.roster.twinOf(index); twin > 0 {
		r.Fault = fmt.Errorf("%s: the member %s has the id %s on line %d too; give each row an id of its own",
			r.Place, tabular.Quote(r.Submission.Member), tabular.Quote(r.Submission.ID), twin)
	}
	return r
}

func addSegment(s *laurel.Submission, name string, values ...string) {
	if s.Segments == nil {
		s.Segments = laurel.Segments{}
	}
	s.Segments[name] = append(s.Segments[name], values...)
}

// Blame places the board's refusal of the row just yielded. It finds the column of the field with which the refusal
// begins, and adds the value as the file has it.
func (s *Sheet) Blame(r Row, refusal error) error {
	detail := refusal.Error()
	about := func(subject string) bool {
		return strings.HasPrefix(detail, subject+" ") || strings.HasPrefix(detail, subject+":")
	}
	for _, f := range s.fields {
		shown := tabular.Quote(f.Text)
		subject := f.subject()
		if f.role == roleSegment {
			subject += " " + shown
		}
		if !about(subject) {
			continue
		}
		if !strings.Contains(detail, shown) {
			refusal = fmt.Errorf("%s: %w", shown, refusal)
		}
		return f.at(r.Place, refusal)
	}
	for _, slot := range s.slots {
		if slot.role == roleTiebreak && about(slot.subject()) {
			return slot.at(r.Place, errNoValue)
		}
	}
	return fmt.Errorf("%s: %w", r.Place, refusal)
}

var errNoValue = errors.New("there is no value")
