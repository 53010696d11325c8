// Package number holds scores exactly. Whatever a column's kind, a value is an int64 whose natural order is the
// numeric order, so the layers above compare and store values without knowing what they mean.
package number

import "math"

// Kind is the set of values that a column holds.
type Kind uint8

// The kinds of column.
const (
	Integer Kind = iota // the value itself
	Decimal             // the value times 10^Decimals
	Float               // see FromFloat
)

// Column says how to read and write the values of a score or a tiebreak.
type Column struct {
	Kind     Kind
	Decimals int  // places, with Decimal only
	Clock    bool // values are seconds, also written "1:23.456" or "2:09:43"
}

func (c Column) places() int {
	if c.Kind == Decimal {
		return c.Decimals
	}
	return 0
}

// FromFloat maps floats to values in the same order. Both zeros become 0.
func FromFloat(f float64) int64 {
	magnitude := int64(math.Float64bits(math.Abs(f)))
	if f < 0 {
		return -magnitude
	}
	return magnitude
}

// ToFloat undoes [FromFloat].
func ToFloat(v int64) float64 {
	if v < 0 {
		return -math.Float64frombits(uint64(-v))
	}
	return math.Float64frombits(uint64(v))
}

// Add returns a + b, or false if the column cannot hold it.
func (c Column) Add(a, b int64) (int64, bool) {
	if c.Kind == Float {
		return finite(ToFloat(a) + ToFloat(b))
	}
	sum := a + b
	return sum, (sum > a) == (b > 0)
}

// Sub returns a - b, or false if the column cannot hold it.
func (c Column) Sub(a, b int64) (int64, bool) {
	if c.Kind == Float {
		return finite(ToFloat(a) - ToFloat(b))
	}
	difference := a - b
	return difference, (difference < a) == (b > 0)
}

func finite(f float64) (int64, bool) { return FromFloat(f), !math.IsInf(f, 0) }
