// Package merge holds the operators: pure functions from a stored entry and a submission to the next entry.
package merge

import (
	"cmp"
	"errors"

	"github.com/laurelrank/laurel/internal/value/number"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// Operator says how an offer meets the stored entry.
type Operator uint8

// The operators.
const (
	Best Operator = iota
	Latest
	First
	Sum
	Decay
)

// ErrOverflow means that a total would leave its column's range.
var ErrOverflow = errors.New("the total would overflow")

// Offer is a validated submission.
type Offer struct {
	Entry    sortkey.Entry // Columns, At and Data
	Operator Operator
	Timed    bool // At was given, and is not just the time of arrival
}

// Rule is what the operators need to know of a board.
type Rule struct {
	Codec    sortkey.Codec
	Columns  []number.Column
	HalfLife HalfLife
}

// Apply returns the entry that results from an offer. A nil stored means that the member has none yet.
func (r *Rule) Apply(stored *sortkey.Entry, offer *Offer) (sortkey.Entry, error) {
	offered := offer.Entry
	offered.Seen = offered.At
	if offer.Operator == Decay {
		return r.HalfLife.add(stored, &offered)
	}
	if stored == nil {
		return offered, nil
	}

	wins := false
	switch offer.Operator {
	case Sum:
		return r.sum(stored, &offered)
	case Best:
		wins = r.Codec.Compare(&offered, stored) < 0
	case First:
		wins = offered.At < stored.At
	case Latest:
		wins = !offer.Timed || offered.At >= stored.Seen
		if offered.Columns == stored.Columns {
			offered.At = stored.At // repeating a value must not cost a place
		}
	}
	if !wins {
		return *stored, nil
	}
	offered.Seen = max(offered.Seen, stored.Seen)
	offered.Likes, offered.Rolled, offered.Extra = stored.Likes, stored.Rolled, stored.Extra
	return offered, nil
}

// Retotal returns a total's columns after one of its parts has gone from was to is. A nil entry counts as zero.
func (r *Rule) Retotal(total, was, is *sortkey.Entry) (columns [sortkey.MaxColumns]int64, err error) {
	var zero sortkey.Entry
	total, was, is = cmp.Or(total, &zero), cmp.Or(was, &zero), cmp.Or(is, &zero)
	for i, column := range r.Columns {
		var fits bool
		if columns[i], fits = column.Replace(total.Columns[i], was.Columns[i], is.Columns[i]); !fits {
			return columns, ErrOverflow
		}
	}
	return columns, nil
}

func (r *Rule) sum(stored, added *sortkey.Entry) (sortkey.Entry, error) {
	next := accumulated(stored, added)
	for i, column := range r.Columns {
		var ok bool
		if next.Columns[i], ok = column.Add(stored.Columns[i], added.Columns[i]); !ok {
			return sortkey.Entry{}, ErrOverflow
		}
		if added.Columns[i] != 0 {
			next.At = max(stored.At, added.At)
		}
	}
	return next, nil
}

// accumulated is what the adding operators have in common: the entry lives on, with the last data sent.
func accumulated(stored, added *sortkey.Entry) sortkey.Entry {
	next := *stored
	next.Seen = max(stored.Seen, added.At)
	if added.Data != "" {
		next.Data = added.Data
	}
	return next
}
