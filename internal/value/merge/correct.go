package merge

import (
	"math"

	"github.com/laurelrank/laurel/internal/value/number"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// Given has a bit for each column that a caller sent. The score's is the lowest.
type Given uint8

// Has reports whether a column was sent.
func (g Given) Has(column int) bool { return g&(1<<column) != 0 }

// Corrected returns an entry as a correction leaves it: with the given columns of the offer, its time if it is timed, and
// its data if it has any. The offer's operator plays no part.
//
// A decaying entry gets the score as its value at the offer's time, which for an untimed offer is that of arrival.
func (r *Rule) Corrected(stored *sortkey.Entry, offer *Offer, given Given) sortkey.Entry {
	next, offered := *stored, &offer.Entry
	for i := range r.Columns {
		if given.Has(i) {
			next.Columns[i] = offered.Columns[i]
		}
	}
	if offer.Timed {
		next.At = offered.At
	}
	if offered.Data != "" {
		next.Data = offered.Data
	}
	if r.HalfLife != 0 {
		r.HalfLife.set(&next, number.ToFloat(offered.Columns[0]), offered.At)
	}
	next.Seen = max(next.Seen, next.At)
	return next
}

// set makes an entry worth a value at a time.
func (h HalfLife) set(e *sortkey.Entry, value float64, at int64) {
	mass := h.fade(value, at, e.At)
	if math.IsInf(mass, 0) || mass == 0 { // no float tells what it was worth at its own time
		e.At, mass = at, value
	}
	e.SetMass(mass)
	e.Columns[0] = h.weightOfOne(at) + int64(math.Round(math.Log2(value)*weightUnit))
}
