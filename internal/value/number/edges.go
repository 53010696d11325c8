package number

import (
	"iter"
	"math"
	"math/big"
	"strconv"
)

// clockSteps are the round steps of a time, in seconds, from ten seconds to twelve hours.
var clockSteps = []int64{10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200}

// Edges cuts the range from lo to hi into at most the given number of buckets. The first edge is lo and the last is
// hi. Those between are the multiples of a round step, so every bucket but the outer two holds equally many values.
//
// A bucket holds its lower edge and not its upper one, except that the last holds both. So if hi is itself a multiple
// of the step, it is given twice and has a bucket of its own: in the one before, it would make a false peak.
func (c Column) Edges(lo, hi int64, buckets int) []int64 {
	if lo == hi || buckets <= 1 {
		return []int64{lo, hi}
	}
	from, to := c.exact(lo), c.exact(hi)
	step := c.roundStep(from, to, buckets)

	edges := []int64{lo}
	edge := new(big.Rat).SetInt(wholeSteps(from, step))
	edge.Mul(edge, step)
	for edge.Add(edge, step).Cmp(to) <= 0 {
		value := c.nearest(edge)
		if value > edges[len(edges)-1] { // floats can be farther apart than the step
			edges = append(edges, value)
		}
	}
	return append(edges, hi)
}

// roundStep returns the smallest round step whose multiples cut a range into at most the given number of buckets.
func (c Column) roundStep(from, to *big.Rat, buckets int) (step *big.Rat) {
	most := big.NewInt(int64(buckets))
	even := new(big.Rat).Sub(to, from)
	even.Quo(even, new(big.Rat).SetInt(most))
	for step = range c.roundSteps(even) {
		cuts := wholeSteps(to, step)
		cuts.Sub(cuts, wholeSteps(from, step))
		if cuts.Cmp(most) < 0 {
			break
		}
	}
	return step
}

// roundSteps yields ever larger steps, beginning no higher than near: 1, 2 and 5 times each power of ten, and for a
// time, round minutes and hours.
func (c Column) roundSteps(near *big.Rat) iter.Seq[*big.Rat] {
	binaryDigits := near.Num().BitLen() - near.Denom().BitLen() - 1
	first := int(math.Floor(float64(binaryDigits) * math.Log10(2)))
	if c.Kind != Float {
		first = -c.places()
	}
	return func(yield func(*big.Rat) bool) {
		for power := first; ; power++ {
			multiples, unit := []int64{1, 2, 5}, powerOfTen(power)
			if c.Clock && power == 1 {
				multiples, unit = clockSteps, powerOfTen(0)
				power = 4 // the steps go on from 100,000 seconds
			}
			for _, multiple := range multiples {
				if !yield(new(big.Rat).Mul(unit, big.NewRat(multiple, 1))) {
					return
				}
			}
		}
	}
}

func powerOfTen(power int) *big.Rat {
	exact, _ := new(big.Rat).SetString("1e" + strconv.Itoa(power))
	return exact
}

// wholeSteps returns x / step, rounded down.
func wholeSteps(x, step *big.Rat) *big.Int {
	quotient := new(big.Rat).Quo(x, step)
	return new(big.Int).Div(quotient.Num(), quotient.Denom())
}

// exact returns the number that a value stands for. A float stands for the digits that it prints as, so that 0.3 is
// a multiple of 0.1.
func (c Column) exact(value int64) *big.Rat {
	if c.Kind == Float {
		exact, _ := new(big.Rat).SetString(strconv.FormatFloat(ToFloat(value), 'e', -1, 64))
		return exact
	}
	return new(big.Rat).Mul(big.NewRat(value, 1), powerOfTen(-c.places()))
}

// nearest undoes exact, for a multiple of a round step.
func (c Column) nearest(x *big.Rat) int64 {
	if c.Kind == Float {
		f, _ := x.Float64()
		return FromFloat(f)
	}
	return wholeSteps(x, powerOfTen(-c.places())).Int64()
}
