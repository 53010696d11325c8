package number

import (
	"cmp"
	"math"
	"math/big"
)

// Compare orders two sums.
func (w Wide) Compare(other Wide) int {
	return cmp.Or(cmp.Compare(w.High, other.High), cmp.Compare(w.Low, other.Low))
}

// Nearest returns the sum or, if it is too large, the end of int64 that it lies beyond.
func (w Wide) Nearest() int64 {
	n, fits := w.Int64()
	switch {
	case fits:
		return n
	case w.High < 0:
		return math.MinInt64
	}
	return math.MaxInt64
}

// Nearest is [Sum.Value] that, for a sum which the column cannot hold, returns the end of its range.
func (s *Sum) Nearest(c Column) int64 {
	if c.Kind == Float {
		return FromFloat(max(-math.MaxFloat64, min(s.rounded, math.MaxFloat64)))
	}
	return s.exact.Nearest()
}

// AtLimit reports whether a value is at either end of the column's range.
func (c Column) AtLimit(value int64) bool {
	if c.Kind == Float {
		return math.Abs(ToFloat(value)) == math.MaxFloat64
	}
	return value == math.MinInt64 || value == math.MaxInt64
}

// Mean returns the float nearest to the mean of count values of an exact column, given their sum.
func (c Column) Mean(sum Wide, count int) float64 {
	const exactFloats = 1 << 53
	unit := math.Pow10(c.places())
	n, fits := sum.Int64()
	if divisor := float64(count) * unit; fits && -exactFloats < n && n < exactFloats && divisor < exactFloats {
		return float64(n) / divisor // both are exact, so it is rounded once
	}
	dividend := new(big.Int).Lsh(big.NewInt(sum.High), 64)
	dividend.Add(dividend, new(big.Int).SetUint64(sum.Low))
	divisor := new(big.Int).Mul(big.NewInt(int64(count)), big.NewInt(int64(unit)))
	mean, _ := new(big.Rat).SetFrac(dividend, divisor).Float64()
	return mean
}
