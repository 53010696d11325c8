package sheet

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/spelling"
	"github.com/laurelrank/laurel/internal/files/tabular"
	"github.com/laurelrank/laurel/internal/value/number"
)

const (
	maxDecimals  = 9
	timeDecimals = 3 // a time board's default, kept so that later times may be finer than the file's
)

// extent is what it takes to hold a run of values exactly.
type extent struct {
	clock      bool
	fractional bool // some value is not an int64
	places     int
	largest    float64
	rounded    string // an integer that a float would not give back
}

func (e *extent) add(text string, ok bool) {
	if !ok {
		return
	}
	value, err := number.Column{Kind: number.Float, Clock: true}.Parse(text)
	if err != nil {
		return
	}
	e.clock = e.clock || strings.Contains(text, ":")
	e.largest = max(e.largest, math.Abs(number.ToFloat(value)))
	if whole, err := (number.Column{Kind: number.Integer, Clock: true}).Parse(text); err != nil {
		e.fractional = true
	} else if e.largest >= 1<<53 && number.FormatFloat(float64(whole)) != strconv.FormatInt(whole, 10) {
		e.rounded = text
	}

	// Places count as written, so that prices such as 1.50 make room for 1.25.
	if _, fraction, found := strings.Cut(text, "."); found && !strings.ContainsAny(fraction, "eE") {
		e.places = max(e.places, min(len(fraction), maxDecimals))
	}
	for e.fractional && e.places <= maxDecimals && !holds(number.Column{Kind: number.Decimal, Decimals: e.places}, text) {
		e.places++
	}
}

func holds(column number.Column, text string) bool {
	column.Clock = true
	_, err := column.Parse(text)
	return err == nil
}

// fit returns the narrowest type for the values.
func (e *extent) fit() (kind laurel.NumberType, decimals int) {
	places := e.places
	if e.clock {
		places = max(places, timeDecimals)
	}
	switch {
	case !e.fractional && !e.clock:
		return laurel.TypeInteger, 0
	case places <= maxDecimals && e.largest*math.Pow10(places) < math.MaxInt64:
		return laurel.TypeDecimal, places
	}
	return laurel.TypeFloat, 0
}

// fit completes the rules of a board that is yet to be made.
func (s *Sheet) fit() error {
	rules := &s.Board.Rules
	rules.Operator = cmp.Or(rules.Operator, laurel.OperatorBest)
	for _, name := range s.segments {
		if !slices.Contains(rules.Segments, name) {
			rules.Segments = append(rules.Segments, name)
		}
	}
	for _, column := range s.numbers {
		values := column.point
		if column.mark == spelling.DecimalComma {
			values = column.comma
		}
		values.fractional = values.fractional || len(column.currencies) > 0 && values.places > 0 // $5.00 makes room for cents
		values.clock = values.clock || column.role == roleScore && s.isOfTimes()
		kind, decimals := values.fit()
		if kind == laurel.TypeFloat && values.rounded != "" {
			return fmt.Errorf("column %s needs type float, which would round %s; to accept that, make the board first", tabular.Quote(column.column), values.rounded)
		}
		if column.role == roleTiebreak {
			rules.Tiebreaks = append(rules.Tiebreaks, laurel.Tiebreak{Name: column.name, Order: laurel.OrderDesc, Type: kind, Decimals: decimals})
			continue
		}
		if rules.Type, rules.Decimals = kind, decimals; values.clock {
			rules.Format = laurel.FormatTime
		}
	}
	s.chooseOrder()
	return nil
}
