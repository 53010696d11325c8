package number

import (
	"math"
	"math/bits"
)

// Wide is a sum of values of 128 bits, which no number of int64s that fits in a store can overflow.
type Wide struct {
	High int64
	Low  uint64
}

// Plus returns w + n.
func (w Wide) Plus(n int64) Wide {
	low, carry := bits.Add64(w.Low, uint64(n), 0)
	return Wide{w.High + n>>63 + int64(carry), low}
}

// Minus returns w - n.
func (w Wide) Minus(n int64) Wide {
	low, borrow := bits.Sub64(w.Low, uint64(n), 0)
	return Wide{w.High - n>>63 - int64(borrow), low}
}

// Int64 returns the sum, or false if it is too large.
func (w Wide) Int64() (int64, bool) { return int64(w.Low), w.High == int64(w.Low)>>63 }

// Sum adds values of a column in any order, and judges only the result.
type Sum struct {
	exact   Wide
	rounded float64
}

// Add adds a value of a column.
func (s *Sum) Add(c Column, value int64) {
	if c.Kind == Float {
		s.rounded += ToFloat(value)
	} else {
		s.exact = s.exact.Plus(value)
	}
}

// Value returns the sum, or false if the column cannot hold it.
func (s *Sum) Value(c Column) (int64, bool) {
	if c.Kind == Float {
		return FromFloat(s.rounded), !math.IsInf(s.rounded, 0) && !math.IsNaN(s.rounded)
	}
	return s.exact.Int64()
}

// Replace returns total - was + is, or false if the column cannot hold it.
func (c Column) Replace(total, was, is int64) (int64, bool) {
	switch {
	case was == is:
		return total, true
	case c.Kind == Float:
		return finite(ToFloat(total) - ToFloat(was) + ToFloat(is))
	}
	return Wide{}.Plus(total).Minus(was).Plus(is).Int64()
}
