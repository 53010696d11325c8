package match

import "hash/maphash"

var seed = maphash.MakeSeed()

// Digest stands for a set of rows, so that millions of them can be compared with a replay in little memory. The order
// in which they are added does not matter.
type Digest struct {
	exact   uint64
	ratings float64 // are only added up, since their last digits may differ between processors
}

// Add adds a row, and the step that it holds if any.
func (d *Digest) Add(key string, step *Step) {
	type exact struct {
		key, match string
		place      int
		record     Record
	}
	d.exact += maphash.Comparable(seed, exact{key, step.Match, step.Place, step.Record})
	d.ratings += step.Before + 2*step.Rating.Mean + step.Rating.Deviation + step.Rating.Volatility
}

// IsCloseTo reports whether two digests stand for the same rows.
func (d Digest) IsCloseTo(other Digest) bool {
	return d.exact == other.exact && isClose(d.ratings, other.ratings)
}
