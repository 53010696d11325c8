package merge

import (
	"math"
	"strconv"
	"time"

	"github.com/laurelrank/laurel/internal/value/number"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// HalfLife is how fast a board's scores fade.
//
// A decaying entry is sorted by its weight, log2(value) + time/half-life, which does not change as the clock moves,
// so nothing ever sweeps the board. The value shown is derived from the weight, and thus always agrees with the
// order. The exact value is kept beside it, so that rounding does not build up over many additions.
type HalfLife time.Duration

const (
	stepsPerHalfLife = 1000
	weightUnit       = 1 << 32 // the weight of one doubling
	shownDigits      = 9       // what a weight determines for certain
	doublingsInFloat = 1100    // more than lie between 1 and either end of float64
)

// Value is what an entry of the given weight is worth at a time in microseconds.
func (h HalfLife) Value(weight, now int64) float64 {
	exact := math.Exp2(float64(weight-h.weightOfOne(now)) / weightUnit)
	var digits [32]byte
	shown := strconv.AppendFloat(digits[:0], min(exact, math.MaxFloat64), 'e', shownDigits-1, 64)
	value, _ := strconv.ParseFloat(string(shown), 64) // it was just formatted
	return min(value, math.MaxFloat64)
}

// Weight is the least weight that is worth at least value at a time in microseconds.
func (h HalfLife) Weight(value float64, now int64) int64 {
	if value <= 0 {
		return math.MinInt64
	}
	low, high := h.weightOfOne(now)-doublingsInFloat*weightUnit, h.weightOfOne(now)+doublingsInFloat*weightUnit
	for low < high {
		if middle := low + (high-low)/2; h.Value(middle, now) >= value {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low
}

func (h HalfLife) add(stored, added *sortkey.Entry) (sortkey.Entry, error) {
	if stored == nil {
		stored = &sortkey.Entry{At: added.At, Seen: added.At}
	}
	next := accumulated(stored, added)
	next.At = max(stored.At, added.At)
	mass := h.fade(stored.Mass(), stored.At, next.At) + h.fade(number.ToFloat(added.Columns[0]), added.At, next.At)
	if math.IsInf(mass, 0) {
		return sortkey.Entry{}, ErrOverflow
	}
	next.SetMass(mass)
	next.Columns[0] = h.weightOfOne(next.At) + int64(math.Round(math.Log2(mass)*weightUnit))
	return next, nil
}

func (h HalfLife) fade(value float64, from, to int64) float64 {
	return value * math.Exp2(float64(h.step(from)-h.step(to))/stepsPerHalfLife)
}

// weightOfOne is the weight of a value of 1 at the given time.
func (h HalfLife) weightOfOne(at int64) int64 {
	step := h.step(at)
	return step/stepsPerHalfLife*weightUnit + step%stepsPerHalfLife*weightUnit/stepsPerHalfLife
}

// step makes time move in thousandths of a half-life, so that pages stay the same, and cacheable, in between.
func (h HalfLife) step(at int64) int64 {
	return at / (time.Duration(h).Microseconds() / stepsPerHalfLife)
}
