package plan

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/number"
	"github.com/laurelrank/laurel/internal/value/sortkey"
	"github.com/laurelrank/laurel/laureltype"
)

// derived is a follower that keeps rankings which are worked out from other rankings.
type derived interface {
	follower

	// keeps reports whether a ranking is one of its own, which no change may write directly.
	keeps(r rules.Ranking) bool

	// partOf returns the entries of its own that an entry is a part of.
	partOf(w *Writer, part Place) []Place

	// verify works one of its entries out afresh from the parts. If the stored one is wrong, it puts it right.
	verify(w *Writer, at Place) (wrong bool, err error)
}

// backfilled is a follower that may need to see the stored entries again after a change of rules.
type backfilled interface {
	// outdated returns the ranges of time to backfill. A period is in one if its start is.
	outdated(old *rules.Set) []Stretch
}

// Place is one entry: a ranking, and who is ranked there.
type Place struct {
	rules.Ranking
	Member string
}

// Stretch is a range of time, without its end. The zero Stretch is all of time.
type Stretch struct {
	From time.Time `json:"from,omitzero"`
	To   time.Time `json:"to,omitzero"`
}

// Holds reports whether an instant is in the stretch.
func (s Stretch) Holds(t time.Time) bool {
	return s == Stretch{} || !t.Before(s.From) && t.Before(s.To)
}

// Outdated returns the ranges of time whose periods need [Writer.CatchUp] once these rules have replaced old ones.
func (p *Planner) Outdated(old *rules.Set) (stretches []Stretch) {
	for _, f := range p.followers {
		if b, isBackfilled := f.(backfilled); isBackfilled {
			stretches = append(stretches, b.outdated(old)...)
		}
	}
	return stretches
}

// HasDerived reports whether any of the board's rankings is worked out from others.
func (p *Planner) HasDerived() bool { return len(p.derived) > 0 }

// IsDerived reports whether a ranking is worked out from others.
func (p *Planner) IsDerived(r rules.Ranking) bool {
	return slices.ContainsFunc(p.derived, func(d derived) bool { return d.keeps(r) })
}

var derivedVerifier = verifier{
	covers: func(p *Planner, r rules.Ranking, _ time.Time) bool { return p.HasDerived() && r.By == "" },
	verify: (*Writer).verifyDerived,
}

const wrongEntry = "the entry of %s is not what its parts make it"

// verifyDerived checks an entry if it is derived, and that those which it is a part of exist.
func (w *Writer) verifyDerived(at Place) (wrong []Fault, _ error) {
	for _, d := range w.derived {
		var suspects []Place
		if d.keeps(at.Ranking) {
			suspects = append(suspects, at)
		}
		if w.Row(at.Ranking, at.Member).Exists() {
			// Those that exist are verified in their own turn, and not once for each part.
			suspects = append(suspects, slices.DeleteFunc(d.partOf(w, at), w.exists)...)
		}
		if w.Rows.Missing() && !d.keeps(at.Ranking) {
			continue
		}
		for _, suspect := range suspects {
			isWrong, err := d.verify(w, suspect)
			if err != nil {
				return nil, err
			}
			wrong = append(wrong, faultIf(isWrong, suspect, wrongEntry)...)
		}
	}
	return wrong, nil
}

func (w *Writer) exists(at Place) bool { return w.Row(at.Ranking, at.Member).Exists() }

// mend stores the entry that a member should have, unless the stored one has the same columns.
func (w *Writer) mend(at Place, right *sortkey.Entry) (wrong bool, _ error) {
	stored, err := w.Entry(at.Ranking, at.Member)
	if err != nil || w.Rows.Missing() || w.sameColumns(stored, right) {
		return false, err
	}
	return true, w.PutEntry(at.Ranking, at.Member, right)
}

func (p *Planner) hasFloats() bool {
	return slices.ContainsFunc(p.Columns, func(column number.Column) bool { return column.Kind == number.Float })
}

// sameColumns compares floats with a tolerance, since adding the same parts in another order rounds differently.
func (w *Writer) sameColumns(a, b *sortkey.Entry) bool {
	const rounding = 1e-9
	if a == nil || b == nil {
		return a == b
	}
	for i, column := range w.Columns {
		x, y := number.ToFloat(a.Columns[i]), number.ToFloat(b.Columns[i])
		isClose := column.Kind == number.Float && math.Abs(x-y) <= rounding*max(1, math.Abs(x), math.Abs(y))
		if a.Columns[i] != b.Columns[i] && !isClose {
			return false
		}
	}
	return true
}

// total adds up some entries, which may be nil. It has the newest time among them, and the newest data. Without any
// entry there is no total.
func (w *Writer) total(at rules.Ranking, parts []*sortkey.Entry) (*sortkey.Entry, error) {
	parts = slices.DeleteFunc(slices.Clone(parts), func(part *sortkey.Entry) bool { return part == nil })
	if len(parts) == 0 {
		return nil, nil
	}
	slices.SortStableFunc(parts, func(a, b *sortkey.Entry) int { return cmp.Compare(a.At, b.At) })
	newest := parts[len(parts)-1].At
	total := &sortkey.Entry{At: newest, Seen: newest}
	for i, column := range w.Columns {
		var sum number.Sum
		for _, part := range parts {
			sum.Add(column, part.Columns[i])
		}
		var fits bool
		if total.Columns[i], fits = sum.Value(column); !fits {
			return nil, errOverflow(at)
		}
	}
	for _, part := range parts {
		if part.Data != "" {
			total.Data = part.Data
		}
	}
	return total, nil
}

func errOverflow(r rules.Ranking) error {
	return fault.In("score", laureltype.ErrOutOfRange,
		`the total would overflow in period %s; send less, or set the total with operator "latest"`, fault.Quote(r.Period.ID))
}
