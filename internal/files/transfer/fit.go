package transfer

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/laurelrank/laurel"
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

// Describe names the rules that an import chooses for a board, which are mostly locked.
func Describe(rules laurel.Rules) string {
	better := map[laurel.Order]string{laurel.OrderAsc: "lower", laurel.OrderDesc: "higher"}
	column := func(kind laurel.NumberType, decimals int, order laurel.Order) string {
		if kind == laurel.TypeDecimal {
			return fmt.Sprintf("decimal with %s, %s is better", count(decimals, "place"), better[order])
		}
		return fmt.Sprintf("%s, %s is better", kind, better[order])
	}
	parts := []string{column(rules.Type, rules.Decimals, rules.Order), counted(rules.Operator)}
	if rules.Format == laurel.FormatTime {
		parts[0] = "times, " + parts[0]
	}
	for _, tiebreak := range rules.Tiebreaks {
		parts = append(parts, fmt.Sprintf("tiebreak %s: %s", tiebreak.Name, column(tiebreak.Type, tiebreak.Decimals, tiebreak.Order)))
	}
	if len(rules.Segments) > 0 {
		parts = append(parts, "segments: "+strings.Join(rules.Segments, ", "))
	}
	return strings.Join(parts, "; ")
}

// counted says what an operator makes of a member's rows.
func counted(operator laurel.Operator) string {
	switch operator {
	case laurel.OperatorSum, laurel.OperatorDecay:
		return "each member's rows add up"
	case laurel.OperatorLatest, laurel.OperatorFirst:
		return fmt.Sprintf("each member's %s counts", operator)
	}
	return "each member's best counts"
}
