package plan

import (
	"cmp"
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/number"
	"github.com/laurelrank/laurel/internal/value/sortkey"
	"github.com/laurelrank/laurel/laureltype"
)

// totalOf keeps, in the whole board, the sum of each member's entries in the segments.
//
// Most changes move the total by their difference. The others add it up afresh, from the index of the member's own
// segments, so that neither costs more on a board with more segments. A total's Extra is the number of its parts.
type totalOf struct{}

const partsPage = 1000

func newTotalOf(set *rules.Set) follower {
	if set.Rules.TotalOf == "" {
		return nil
	}
	return totalOf{}
}

func (totalOf) keeps(r rules.Ranking) bool { return r.Table == r.Period.Whole }

func (t totalOf) follow(w *Writer, u update) error {
	if u.Segment == "" {
		return nil
	}
	var room [2]sortkey.Entry
	was, err := w.Decode(&room[0], u.Was)
	if err != nil {
		return err
	}
	is, err := w.Decode(&room[1], u.Is)
	if err != nil || sameColumnsAndTime(was, is) {
		return err
	}

	at := totalPlace(w, Place{u.Ranking, u.Member})
	if w.isRemoving(at.Ranking) {
		return w.PutEntry(at.Ranking, at.Member, nil)
	}
	stored, err := w.Entry(at.Ranking, at.Member)
	if err != nil {
		return err
	}
	next, fits := t.adjusted(w, stored, was, is), true
	if next == nil {
		if next, fits, err = t.recount(w, at); err != nil {
			return err
		}
	}
	if !fits && w.refusesOverflow(u.Period) && w.pushesPastLimit(next, was, is) {
		return fault.In("score", laureltype.ErrOutOfRange, "the member's total would overflow in period %s; send less", fault.Quote(u.Period.ID))
	}
	return w.PutEntry(at.Ranking, at.Member, next)
}

// pushesPastLimit reports whether a part's change adds to a column of a total that is at the end of its range.
func (w *Writer) pushesPastLimit(total, was, is *sortkey.Entry) bool {
	var zero sortkey.Entry
	was, is = cmp.Or(was, &zero), cmp.Or(is, &zero)
	for i, column := range w.Columns {
		if column.AtLimit(total.Columns[i]) && cmp.Compare(is.Columns[i], was.Columns[i]) == cmp.Compare(total.Columns[i], 0) {
			return true
		}
	}
	return false
}

// adjusted returns a total after one part has gone from was to is, or nil if that cannot be told without the others.
func (totalOf) adjusted(w *Writer, total, was, is *sortkey.Entry) *sortkey.Entry {
	if total == nil {
		if was != nil {
			return nil
		}
		return &sortkey.Entry{Columns: is.Columns, At: is.At, Seen: is.At, Extra: 1}
	}
	losesNewest := was != nil && was.At >= total.At && (is == nil || is.At < was.At)
	if losesNewest {
		return nil
	}
	for i, column := range w.Columns {
		// Taking a float off does not undo its rounding, and a total at the limit may stand for a larger one.
		if was != nil && column.Kind == number.Float || column.AtLimit(total.Columns[i]) {
			return nil
		}
	}
	columns, err := w.Retotal(total, was, is)
	if err != nil {
		return nil
	}
	newest, parts := total.At, total.Extra
	if was != nil {
		parts--
	}
	if is != nil {
		newest, parts = max(newest, is.At), parts+1
	}
	return &sortkey.Entry{Columns: columns, At: newest, Seen: newest, Extra: parts}
}

// recount works a total out from the member's stored parts.
func (totalOf) recount(w *Writer, at Place) (total *sortkey.Entry, fits bool, _ error) {
	var parts []*sortkey.Entry
	for _, segment := range partsOf(w, at) {
		part, err := w.Entry(w.Ranking(at.Period, segment), at.Member)
		if err != nil {
			return nil, false, err
		}
		parts = append(parts, part)
	}
	total, fits = w.addUp(parts)
	return total, fits, nil
}

// totalOnceBuilt works out the total that a frame will hold, from the member's segments in each of its days or hours.
func (w *Writer) totalOnceBuilt(at Place) (*sortkey.Entry, error) {
	var segments []string
	for _, p := range at.Period.Frame.Parts {
		segments = append(segments, partsOf(w, Place{w.Ranking(p, ""), at.Member})...)
	}
	slices.Sort(segments)
	var parts []*sortkey.Entry
	for _, segment := range slices.Compact(segments) {
		part, _, err := w.fromParts(Place{w.Ranking(at.Period, segment), at.Member})
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	total, _ := w.addUp(parts)
	return total, nil
}

// addUp skips nil parts, and returns nil if all are. A sum that does not fit is clamped to its column's range.
func (w *Writer) addUp(parts []*sortkey.Entry) (total *sortkey.Entry, fits bool) {
	var sums [sortkey.MaxColumns]number.Sum
	var count int64
	for _, part := range parts {
		if part == nil {
			continue
		}
		count++
		if total == nil || part.At > total.At {
			total = &sortkey.Entry{At: part.At, Seen: part.At}
		}
		for i, column := range w.Columns {
			sums[i].Add(column, part.Columns[i])
		}
	}
	if total == nil {
		return nil, true
	}
	total.Extra, fits = count, true
	for i, column := range w.Columns {
		_, columnFits := sums[i].Value(column)
		total.Columns[i], fits = sums[i].Nearest(column), fits && columnFits
	}
	return total, fits
}

func totalPlace(w *Writer, part Place) Place { return Place{w.Ranking(part.Period, ""), part.Member} }

// partsOf returns the segments in which a total has parts.
func partsOf(w *Writer, total Place) (segments []string) {
	index, span := total.Period.Tables.SegmentIndex(), layout.PairsFrom(total.Member, partsPage)
	w.Rows.Get(index, total.Member) // which guards the range
	for {
		rows, _ := w.Rows.Range(index, span)
		segments = append(segments, layout.Targets(rows)...)
		if len(rows) < partsPage {
			return segments
		}
		span.From = store.After(rows[len(rows)-1].Key)
	}
}

func (totalOf) partOf(w *Writer, part Place) []Place {
	if part.Segment == "" {
		return nil
	}
	return []Place{totalPlace(w, part)}
}

var partIndexVerifier = verifier{
	covers: func(p *Planner, r rules.Ranking, now time.Time) bool {
		return p.Rules.TotalOf != "" && p.isIndexed(r) && !p.IsExpired(r.Period, now)
	},
	verify: (*Writer).verifyPartIsIndexed,
}

// verifyPartIsIndexed finds a part that the index lacks, which no recount would see. It has nothing to put right,
// since a repair rebuilds the index first.
func (w *Writer) verifyPartIsIndexed(part Place) ([]Fault, error) {
	indexed := w.Rows.Get(part.Period.Tables.SegmentIndex(), layout.Pair(part.Member, part.Segment))
	isLeftOut := w.exists(part) && !indexed.Exists() && !w.Rows.Missing()
	return faultIf(isLeftOut, totalPlace(w, part), wrongEntry), nil
}

func (t totalOf) verify(w *Writer, at Place) (bool, error) {
	if w.IsExpired(at.Period, w.Now) {
		return false, nil // its tables are being dropped, one by one
	}
	stored, err := w.Entry(at.Ranking, at.Member)
	if err != nil {
		return false, err
	}
	right, _, err := t.recount(w, at)
	if err != nil || w.Rows.Missing() {
		return false, err
	}
	if w.sameColumns(stored, right) && (right == nil || right.At == stored.At && right.Extra == stored.Extra) {
		return false, nil
	}
	return true, w.PutEntry(at.Ranking, at.Member, right)
}
