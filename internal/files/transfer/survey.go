package transfer

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/spelling"
	"github.com/laurelrank/laurel/internal/files/tabular"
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
	times       timeShapes
	roster      roster
}

func (s *fileSource) surveyRows(ctx context.Context, progress Progress) error {
	defer s.roster.sorter.Close()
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
		listed := rosterRow{index: s.rows, line: row.Line}
		for _, f := range s.fields {
			s.notice(f.slot)
			s.weigh(row.Line, f)
			switch f.role {
			case roleMember:
				listed.member = f.Text
			case roleID:
				listed.id = f.Text
			}
		}
		if err := s.roster.add(listed); err != nil {
			return err
		}
		s.rows++
		progress("Reading", s.rows, -1)
	}
	if err := s.roster.compare(ctx, s.rows); err != nil {
		return err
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
		column.noteCurrency(line, currencyOf(f.Cell))
		if f.role == roleScore && (s.board.missing || s.board.Format == laurel.FormatTime) {
			s.times.add(f.Cell)
		}
		if s.board.missing && !spelling.MayBeMetres(f.Text) {
			column.point.add(readNumber(f.Cell, spelling.DecimalPoint))
			column.comma.add(readNumber(f.Cell, spelling.DecimalComma))
		}
	}
}

func (s *fileSource) settle() (err error) {
	for _, column := range s.numbers {
		slices.SortStableFunc(column.currencies, func(a, b currencyUse) int { return b.rows - a.rows })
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
	rules.Operator, rules.Order = cmp.Or(rules.Operator, laurel.OperatorBest), laurel.OrderDesc
	for _, name := range v.segments {
		if !slices.Contains(rules.Segments, name) {
			rules.Segments = append(rules.Segments, name)
		}
	}
	for _, column := range v.numbers {
		values := column.point
		if column.mark == spelling.DecimalComma {
			values = column.comma
		}
		values.fractional = values.fractional || len(column.currencies) > 0 && values.places > 0 // $5.00 makes room for cents
		kind, decimals := values.fit()
		if kind == laurel.TypeFloat && values.rounded != "" {
			return fmt.Errorf("column %s needs type float, which would round %s; to accept that, make the board first", tabular.Quote(column.column), values.rounded)
		}
		if column.role == roleTiebreak {
			rules.Tiebreaks = append(rules.Tiebreaks, laurel.Tiebreak{Name: column.name, Order: laurel.OrderDesc, Type: kind, Decimals: decimals})
			continue
		}
		if rules.Type, rules.Decimals = kind, decimals; values.clock {
			rules.Format, rules.Order = laurel.FormatTime, laurel.OrderAsc
		}
	}
	return nil
}
