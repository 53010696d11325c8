package transfer

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/spelling"
	"github.com/laurelrank/laurel/internal/tabular"
)

// maxNamesSurveyed is above any board's number of tiebreaks or segments. It bounds what a file of odd keys can cost.
const maxNamesSurveyed = 16

// survey is what must be known of a whole file before its first row can be read: how each column writes its
// numbers and dates, and what kind of board would hold them.
type survey struct {
	rows, dated int
	numbers     []*numberColumn // the score, then the tiebreaks
	segments    []string
	dates       spelling.Evidence
	dateOrder   spelling.Reading
}

type numberColumn struct {
	slot
	evidence     spelling.Evidence
	point, comma extent // of its values, under each decimal mark
	mark         spelling.Reading
}

func (s *fileSource) surveyRows(ctx context.Context, progress Progress) error {
	s.numberColumn(s.slots[roleScore])
	for _, slot := range s.slots {
		s.notice(slot)
	}
	for row, err := range s.table.Rows() {
		if err != nil {
			return err
		}
		if err := context.Cause(ctx); err != nil {
			return err
		}
		s.readFields(row)
		for _, f := range s.fields {
			s.notice(f.slot)
			s.weigh(row.Line, f)
		}
		s.rows++
		progress("Reading", s.rows, -1)
	}
	return s.settle()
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

func (s *fileSource) weigh(line int, f field) {
	switch f.role {
	case roleAt:
		s.dated++
		s.dates.Note(line, f.Text, spelling.DateReadings(f.Text))
	case roleScore, roleTiebreak:
		column := s.numberColumn(f.slot)
		column.evidence.Note(line, f.Text, s.marksAllowed(f.Cell))
		if s.board.missing {
			column.point.add(readNumber(f.Cell, spelling.DecimalPoint))
			column.comma.add(readNumber(f.Cell, spelling.DecimalComma))
		}
	}
}

func (s *fileSource) marksAllowed(cell tabular.Cell) spelling.Reading {
	allowed := spelling.NumberReadings(cell.Text)
	switch {
	case cell.Kind == tabular.Number:
		return allowed & spelling.DecimalPoint
	case allowed == spelling.DecimalPoint|spelling.DecimalComma && strings.Contains(cell.Text, ".") && s.table.Separator != ';':
		return 0 // 1.234 means what it says, except in the semicolon files of those who write decimal commas
	}
	return allowed
}

func (s *fileSource) settle() (err error) {
	for _, column := range s.numbers {
		if column.mark = s.layout.DecimalMark; column.mark != 0 {
			continue
		}
		if column.mark, err = column.evidence.Settle(spelling.DecimalPoint); err != nil {
			return fmt.Errorf("column %s: %w; pass --decimal-mark point if a thousand is 1,000.0 or --decimal-mark comma if it is 1.000,0",
				tabular.Quote(column.column), err)
		}
	}
	if s.dateOrder = s.layout.DateOrder; s.dateOrder == 0 {
		if s.dateOrder, err = s.dates.Settle(spelling.DayFirst); err != nil {
			return fmt.Errorf("column %s: %w; pass --date-order dmy, mdy or ymd", tabular.Quote(s.slots[roleAt].column), err)
		}
	}
	return nil
}

// fit completes the rules of a board that is yet to be made.
func (v *survey) fit(rules *laurel.Rules) error {
	rules.Segments = v.segments
	for _, column := range v.numbers {
		values := column.point
		if column.mark == spelling.DecimalComma {
			values = column.comma
		}
		kind, decimals := values.fit()
		if kind == laurel.TypeFloat && values.rounded != "" {
			return fmt.Errorf("column %s needs type float, which would round %s; to accept that, make the board first", tabular.Quote(column.column), values.rounded)
		}
		if column.role == roleTiebreak {
			rules.Tiebreaks = append(rules.Tiebreaks, laurel.Tiebreak{Name: column.name, Type: kind, Decimals: decimals})
			continue
		}
		if rules.Type, rules.Decimals = kind, decimals; values.clock {
			rules.Format = laurel.FormatTime
		}
	}
	return nil
}

func readNumber(cell tabular.Cell, mark spelling.Reading) (string, bool) {
	if cell.Kind == tabular.Number {
		return cell.Text, true
	}
	return spelling.Number(cell.Text, mark)
}
