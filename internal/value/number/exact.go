package number

import (
	"math"
	"math/big"
)

// exactBits holds any sum of floats without rounding: their exponents span 2,098 bits, and the rest is for carries.
const exactBits = 2200

// Exact adds and subtracts values of one column without rounding, floats too. So the result does not depend on their
// order, and taking off what was added leaves no trace.
type Exact struct {
	Column Column

	whole Wide
	float *big.Float
}

// Add adds a value.
func (e *Exact) Add(value int64) {
	switch {
	case e.Column.Kind != Float:
		e.whole = e.whole.Plus(value)
	case e.float == nil:
		e.float = new(big.Float).SetPrec(exactBits).SetFloat64(ToFloat(value))
	case value != 0:
		e.float.Add(e.float, big.NewFloat(ToFloat(value)))
	}
}

// Sub subtracts a value.
func (e *Exact) Sub(value int64) {
	if e.Column.Kind == Float {
		e.Add(-value)
	} else {
		e.whole = e.whole.Minus(value)
	}
}

// Value returns the value of the column that is nearest to the sum. It does not fit if the sum is beyond the column's
// range.
func (e *Exact) Value() (value int64, fits bool) {
	if e.float != nil {
		nearest, _ := e.float.Float64()
		return FromFloat(max(-math.MaxFloat64, min(nearest, math.MaxFloat64))), !math.IsInf(nearest, 0)
	}
	value, fits = e.whole.Int64()
	switch {
	case fits:
		return value, true
	case e.whole.High < 0:
		return math.MinInt64, false
	}
	return math.MaxInt64, false
}

// Rest returns what [Exact.Value] leaves out, or false if no one value of the column is exactly that.
func (e *Exact) Rest() (rest int64, isExact bool) {
	value, fits := e.Value()
	if e.float == nil || !fits {
		return 0, fits
	}
	left, accuracy := new(big.Float).Sub(e.float, big.NewFloat(ToFloat(value))).Float64()
	return FromFloat(left), accuracy == big.Exact
}
