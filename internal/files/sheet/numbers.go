package sheet

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/spelling"
	"github.com/laurelrank/laurel/internal/files/tabular"
	"github.com/laurelrank/laurel/internal/value/number"
)

// numberColumn is what is known of the score's column, or a tiebreak's.
type numberColumn struct {
	slot
	evidence     spelling.Evidence
	point, comma extent // of its values, under each decimal mark
	mark         spelling.Reading
	currencies   []currencyUse // the commonest first, once the survey is over
}

type currencyUse struct {
	currency   string
	line, rows int
}

func currencyOf(cell tabular.Cell) string { return cmp.Or(cell.Currency, spelling.Currency(cell.Text)) }

func (c *numberColumn) noteCurrency(line int, currency string) {
	i := slices.IndexFunc(c.currencies, func(use currencyUse) bool { return use.currency == currency })
	switch {
	case i >= 0:
		c.currencies[i].rows++
	case currency != "" && len(c.currencies) < maxNamesSurveyed:
		c.currencies = append(c.currencies, currencyUse{currency, line, 1})
	}
}

func readNumber(cell tabular.Cell, mark spelling.Reading) (string, bool) {
	if cell.Kind == tabular.Number {
		return cell.Text, true
	}
	return spelling.Number(cell.Text, mark)
}

// pointCurrencies are written with a decimal point wherever they are at home.
var pointCurrencies = []string{"$", "US$", "USD", "£", "GBP", "¥", "円", "元", "₩", "원", "₹"}

func (s *Sheet) marksAllowed(cell tabular.Cell) spelling.Reading {
	allowed := spelling.NumberReadings(cell.Text)
	switch {
	case cell.Kind == tabular.Number:
		return allowed & spelling.DecimalPoint
	case allowed != spelling.DecimalPoint|spelling.DecimalComma:
		return allowed
	case s.table.Separator == ';': // as those who write decimal commas save their files
		return allowed
	}
	currency := currencyOf(cell)
	if slices.Contains(pointCurrencies, currency) || currency == "" && strings.Contains(cell.Text, ".") {
		return 0 // 1.234 and $1,234 mean what they say, unless another row shows otherwise
	}
	return allowed
}

var dottedTime = regexp.MustCompile(`^\d\d?\.\d\d\.\d\d$`)

func (s *Sheet) number(f field) (laurel.Number, error) {
	if f.role == roleScore && s.toPar && isEven(f.Text) {
		return laurel.Int(0), nil
	}
	column := s.numberColumn(f.slot)
	text, ok := readNumber(f.Cell, column.mark)
	holds := s.holder(f.slot)
	switch {
	case !ok && spelling.NumberReadings(f.Text) != 0:
		return laurel.Number{}, fmt.Errorf("%s is not a number under the --decimal-mark given", tabular.Quote(f.Text))
	case !ok && dottedTime.MatchString(f.Text):
		return laurel.Number{}, fmt.Errorf("%s may be hours, or minutes with hundredths; write it like 1:41:07 or 1:41.07", tabular.Quote(f.Text))
	case !ok, !holds.Clock && spelling.MayBeMetres(f.Text):
		return laurel.Number{}, fmt.Errorf("%s is not a number, or a time like 2:09:43", tabular.Quote(f.Text))
	case !holds.Clock && strings.Contains(text, ":"):
		return laurel.Number{}, fmt.Errorf("%s is a time, which only the score of a board with the format time can be", tabular.Quote(f.Text))
	}
	if len(column.currencies) > 1 {
		usual, currency := column.currencies[0], currencyOf(f.Cell)
		if currency != "" && currency != usual.currency {
			return laurel.Number{}, fmt.Errorf("%s is in %s and line %d in %s; a column has one currency",
				tabular.Quote(f.Text), currency, usual.line, usual.currency)
		}
	}
	if _, err := holds.Parse(text); err == nil || holds.Kind == number.Float {
		return laurel.Text(text), nil
	}
	rounded := spelling.Round(text, holds.Decimals)
	if _, err := holds.Parse(rounded); err == nil && !s.Round {
		return laurel.Number{}, fmt.Errorf("%s has more decimal places than the board's %d; mend it, or pass --round", tabular.Quote(f.Text), holds.Decimals)
	}
	if s.Round {
		text = rounded
	}
	return laurel.Text(text), nil // the board's rules say what else is wrong with it
}

// holder returns the board's column for a slot. A tiebreak that the board lacks takes any number, until the rules
// are asked.
func (s *Sheet) holder(of slot) number.Column {
	kind, decimals := s.Board.Type, s.Board.Decimals
	if of.role == roleTiebreak {
		i := slices.IndexFunc(s.Board.Tiebreaks, func(t laurel.Tiebreak) bool { return t.Name == of.name })
		if i < 0 {
			return number.Column{Kind: number.Float}
		}
		kind, decimals = s.Board.Tiebreaks[i].Type, s.Board.Tiebreaks[i].Decimals
	}
	column := number.Column{Clock: of.role == roleScore && s.Board.Format == laurel.FormatTime}
	switch kind {
	case laurel.TypeDecimal:
		column.Kind, column.Decimals = number.Decimal, decimals
	case laurel.TypeFloat:
		column.Kind = number.Float
	}
	return column
}
