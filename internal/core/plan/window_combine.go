package plan

import (
	"cmp"
	"math"

	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/value/number"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// asWindowEntry is a part without what belongs to its own ranking, such as its likes.
func asWindowEntry(part *sortkey.Entry) *sortkey.Entry {
	if part == nil {
		return nil
	}
	return &sortkey.Entry{Columns: part.Columns, At: part.At, Seen: part.At, Data: part.Data}
}

// bestOfParts takes the part that ranks highest, with its time and data. Of equal ones, it takes the earliest.
type bestOfParts struct{ *rules.Shape }

func (b bestOfParts) compare(x, y *sortkey.Entry) int {
	return cmp.Or(b.Codec.Compare(x, y), cmp.Compare(x.At, y.At))
}

func (b bestOfParts) all(parts []*sortkey.Entry) (*sortkey.Entry, bool) {
	var best *sortkey.Entry
	for _, part := range parts {
		if part != nil && (best == nil || b.compare(part, best) < 0) {
			best = part
		}
	}
	return asWindowEntry(best), true
}

func (b bestOfParts) replace(entry, was, is *sortkey.Entry) (*sortkey.Entry, bool) {
	if entry == nil {
		return asWindowEntry(is), was == nil
	}
	if is != nil && b.compare(is, entry) < 0 {
		return asWindowEntry(is), true
	}
	isWorse := func(part *sortkey.Entry) bool { return part == nil || b.compare(part, entry) > 0 }
	return entry, isWorse(was) && isWorse(is)
}

// sumOfParts adds each column. The sum has the newest time among the parts, and the data of the newest that has any.
//
// A sum of floats is the float nearest to the true sum. What that leaves out of the score is kept in the entry's Extra,
// so that no number of changes makes it drift.
type sumOfParts struct{ *rules.Shape }

// inexact, as Extra, marks a sum whose rounding error is unknown, so the next change adds it up afresh. No float is
// stored as this number.
const inexact = math.MinInt64

func (s sumOfParts) all(parts []*sortkey.Entry) (*sortkey.Entry, bool) {
	var newest, newestWithData *sortkey.Entry
	for _, part := range parts {
		if part != nil && (newest == nil || part.At >= newest.At) {
			newest = part
		}
		if part != nil && part.Data != "" && (newestWithData == nil || part.At >= newestWithData.At) {
			newestWithData = part
		}
	}
	if newest == nil {
		return nil, true
	}
	sum := &sortkey.Entry{At: newest.At, Seen: newest.At, Data: cmp.Or(newestWithData, newest).Data}
	fitsAll := true
	for i, column := range s.Columns {
		exact := number.Exact{Column: column}
		for _, part := range parts {
			if part != nil {
				exact.Add(part.Columns[i])
			}
		}
		fitsAll = setColumn(sum, i, &exact) && fitsAll
	}
	return sum, fitsAll
}

func (s sumOfParts) replace(entry, was, is *sortkey.Entry) (*sortkey.Entry, bool) {
	if entry == nil {
		return asWindowEntry(is), was == nil
	}
	newestGoesBack := was != nil && was.At >= entry.At && (is == nil || is.At < was.At)
	data, isDataKnown := dataAfter(entry, was, is)
	if newestGoesBack || !isDataKnown || entry.Extra == inexact {
		return nil, false
	}
	next := &sortkey.Entry{At: entry.At, Data: data}
	if is != nil {
		next.At = max(entry.At, is.At)
	}
	next.Seen = next.At

	var zero sortkey.Entry
	was, is = cmp.Or(was, &zero), cmp.Or(is, &zero)
	for i, column := range s.Columns {
		exact := number.Exact{Column: column}
		exact.Add(entry.Columns[i])
		if i == 0 {
			exact.Add(entry.Extra)
		}
		exact.Sub(was.Columns[i])
		exact.Add(is.Columns[i])
		if !setColumn(next, i, &exact) {
			return nil, false
		}
	}
	return next, true
}

// dataAfter returns a sum's data once a part has gone from was to is, unless that depends on the other parts.
func dataAfter(sum, was, is *sortkey.Entry) (data string, isKnown bool) {
	mayBeFromWas := was != nil && was.Data != "" && was.Data == sum.Data
	switch {
	case is == nil || is.Data == "":
		return sum.Data, !mayBeFromWas
	case sum.Data == "" || is.At > sum.At:
		return is.Data, true
	}
	return sum.Data, is.Data == sum.Data && (!mayBeFromWas || is.At >= was.At)
}

// setColumn stores a column of a sum, and notes in Extra what it leaves out. Column 0 must be set first.
func setColumn(sum *sortkey.Entry, column int, exact *number.Exact) (fits bool) {
	sum.Columns[column], fits = exact.Value()
	rest, isExact := exact.Rest()
	switch {
	case !isExact || column > 0 && rest != 0:
		sum.Extra = inexact
	case column == 0:
		sum.Extra = rest
	}
	return fits
}
