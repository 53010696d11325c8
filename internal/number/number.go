// Package number holds scores exactly. Whatever a column's kind, a value is an int64 whose natural order is the
// numeric order, so the layers above compare and store values without knowing what they mean.
package number

import (
	"math"
	"math/bits"
)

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

// Edges cuts the range from lo to hi into even buckets, fewer than asked if it holds too few values. The edges
// ascend strictly from lo to hi, except that a range of one value gives {lo, hi}.
func (c Column) Edges(lo, hi int64, buckets int) []int64 {
	span := uint64(hi) - uint64(lo)
	n := min(uint64(max(buckets, 1)), span)
	edges := append(make([]int64, 0, n+2), lo)
	for i := uint64(1); i < n; i++ {
		var edge int64
		if c.Kind == Float {
			// Dividing first and fusing the rest keeps every step finite, even from -MaxFloat64 to MaxFloat64.
			width := ToFloat(hi)/float64(n) - ToFloat(lo)/float64(n)
			edge = FromFloat(math.FMA(width, float64(i), ToFloat(lo)))
		} else {
			high, low := bits.Mul64(span, i)
			offset, _ := bits.Div64(high, low, n)
			edge = lo + int64(offset)
		}
		if edges[len(edges)-1] < edge && edge < hi {
			edges = append(edges, edge)
		}
	}
	return append(edges, hi)
}
