package sheet

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/spelling"
	"github.com/laurelrank/laurel/internal/files/tabular"
)

// maxNamesSurveyed is above any board's number of tiebreaks or segments. It bounds what a file of odd keys can cost.
const maxNamesSurveyed = 16

// survey is what must be known of a whole file before its first row can be read: how each column writes its
// numbers and dates, where the table ends, and what kind of board would hold it.
type survey struct {
	rows, dated int
	numbers     []*numberColumn // the score, then the tiebreaks
	segments    []string
	dates       spelling.Evidence
	dateOrder   spelling.Reading
	times       timeShapes
	end         tableEnd
	roster      roster
	spellings   spellings
	ranked      rankedOrder
	memberWords int  // the most that a member with a result has
	toPar       bool // the scores are counted from par, so that E is 0
	firstEven   int  // the line of the first E
}

// OnBoard yields the spellings that a board has, earliest in rank first. It is read only as far as it is needed.
type OnBoard struct {
	Members, Segments iter.Seq2[string, error]
}

// Survey reads the whole file, compares its spellings with the board's, and completes the rules of a missing board.
// It returns the number of rows, and tells progress of each.
func (s *Sheet) Survey(ctx context.Context, onBoard OnBoard, progress func(rows int)) (int, error) {
	defer s.roster.close()
	s.roster.variants = map[string]string{}
	s.spellings = spellings{first: map[string]string{}, onBoard: map[string]bool{}}
	_, heading := s.scoreHeading()
	s.toPar = slices.Contains(strings.Fields(heading), "par")
	s.numberColumn(s.slots[roleScore])
	for _, slot := range s.slots {
		s.notice(slot)
	}

	for row, err := range s.results() {
		if err := cmp.Or(err, context.Cause(ctx)); err != nil {
			return 0, err
		}
		if err := s.surveyRow(row); err != nil {
			return 0, err
		}
		s.rows++
		progress(s.rows)
	}
	if s.table.JSON { // which has no notes
		s.end.rows = s.rows
	}

	if err := s.learn(onBoard); err != nil {
		return 0, err
	}
	if err := cmp.Or(s.compareMembers(ctx), s.roster.findTwins(s.rows), s.settle()); err != nil || !s.Board.Missing {
		return s.rows, err
	}
	return s.rows, s.fit()
}

// surveyRow learns only from rows that have a score, or are in a match without one. Any other is left out, or is bad whatever the rest hold.
func (s *Sheet) surveyRow(row tabular.Row) error {
	var score string
	if row.Cells != nil {
		score = row.Cells[roleScore].Text
	}
	hasScore := isNumber(score) || isEven(score)
	isUnfinished := s.isUnfinished(row) && (score != "" || !s.end.isSetOff(row))
	s.end.add(row, s.rows, hasScore || isUnfinished)
	if isUnfinished {
		member := s.text(field{Cell: row.Cells[roleMember]})
		return s.roster.add(rosterRow{member, s.rows, row.Line}, "", s.MergeSimilar)
	}
	if !hasScore || row.Fault != nil {
		return nil //nolint:nilerr // the fault is the row's, and Rows reports it
	}

	s.toPar = s.toPar || strings.HasPrefix(score, "+") || strings.HasPrefix(score, "-") || strings.HasPrefix(score, "−")
	if s.firstEven == 0 && isEven(score) {
		s.firstEven = row.Line
	}
	if s.Board.Missing && s.ranked.order == "" && s.isRanking() {
		s.ranked.add(row.Whole[0].Text, score)
	}
	s.readFields(row)
	listed, id := rosterRow{index: s.rows, line: row.Line}, ""
	for _, f := range s.fields {
		s.notice(f.slot)
		s.weigh(row.Line, f)
		switch f.role {
		case roleMember:
			listed.member = s.text(f)
		case roleID:
			id = f.Text
		}
	}
	if s.Match != "" {
		s.memberWords = max(s.memberWords, len(strings.Fields(listed.member)))
	}
	return s.roster.add(listed, id, s.MergeSimilar)
}

func (s *Sheet) learn(onBoard OnBoard) error {
	for member, err := range onBoard.Members {
		if err != nil {
			return err
		}
		if err := s.roster.addFromBoard(member); err != nil {
			return err
		}
	}
	if len(s.segments)+len(s.Also) == 0 {
		return nil
	}
	for segment, err := range onBoard.Segments {
		if err != nil {
			return err
		}
		s.spellings.addFromBoard(segment)
	}
	return nil
}

// notice keeps the names of tiebreaks and segments in the order first seen.
func (v *survey) notice(s slot) {
	switch {
	case s.role == roleTiebreak:
		v.numberColumn(s)
	case s.role == roleSegment && len(v.segments) < maxNamesSurveyed && !slices.Contains(v.segments, s.name):
		v.segments = append(v.segments, s.name)
	}
}

func (v *survey) numberColumn(s slot) *numberColumn {
	for _, column := range v.numbers {
		if column.role == s.role && column.name == s.name {
			return column
		}
	}
	column := &numberColumn{slot: s}
	if len(v.numbers) < maxNamesSurveyed {
		v.numbers = append(v.numbers, column)
	}
	return column
}

func (s *Sheet) weigh(line int, f field) {
	switch f.role {
	case roleAt:
		s.dated++
		s.dates.Note(line, f.Text, spelling.DateReadings(f.Text))
	case roleScore, roleTiebreak:
		column := s.numberColumn(f.slot)
		column.evidence.Note(line, f.Text, s.marksAllowed(f.Cell))
		column.noteCurrency(line, currencyOf(f.Cell))
		if f.role == roleScore && (s.Board.Missing || s.Board.Format == laurel.FormatTime) {
			s.times.add(f.Cell)
		}
		if s.Board.Missing && !spelling.MayBeMetres(f.Text) {
			column.point.add(readNumber(f.Cell, spelling.DecimalPoint))
			column.comma.add(readNumber(f.Cell, spelling.DecimalComma))
		}
	}
}

func (s *Sheet) settle() (err error) {
	for _, column := range s.numbers {
		slices.SortStableFunc(column.currencies, func(a, b currencyUse) int { return b.rows - a.rows })
		if column.mark = s.DecimalMark; column.mark != 0 {
			continue
		}
		if column.mark, err = column.evidence.Settle(spelling.DecimalPoint); err != nil {
			return fmt.Errorf("column %s: %w; pass --decimal-mark point if a thousand is 1,000.0 or --decimal-mark comma if it is 1.000,0",
				tabular.Quote(column.column), err)
		}
	}
	if s.dateOrder = s.DateOrder; s.dateOrder == 0 {
		if s.dateOrder, err = s.dates.Settle(spelling.DayFirst); err != nil {
			return fmt.Errorf("column %s: %w; pass --date-order dmy, mdy or ymd", tabular.Quote(s.slots[roleAt].column), err)
		}
	}
	return nil
}
