package plan

import (
	"strings"
	"time"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// A retry id's row holds when its first try arrived, and then, separated by spaces, the ids of the periods that it
// counted in and the segment that a step added, if any.
//
// An id with a short window has its expiry before all that, less shortShift. Those rows therefore sort first, in the
// order in which they are to be pruned, and one read finds an id of either sort.
const shortShift = 1 << 62

// ExpiredIDs returns the spans of [layout.Retries] that hold only ids whose windows have passed.
func (p *Planner) ExpiredIDs(now time.Time) []store.Span {
	oldest := now.Add(-time.Duration(p.Rules.RetryWindow))
	return []store.Span{
		{To: sortkey.IntString(now.UnixMicro() + 1 - shortShift)},
		{From: sortkey.IntString(-shortShift / 2), To: sortkey.IntString(oldest.UnixMicro() + 1)},
	}
}

var retryStep = step{before: (*Writer).findDuplicate, after: (*Writer).rememberID}

// findDuplicate marks a submission whose id was used within the retry window, and finds the periods to answer it from.
func (w *Writer) findDuplicate(s *Submit) error {
	if s.ID == "" {
		return nil
	}
	if s.retryKey == "" {
		s.retryKey = layout.MemberDigest(s.Member, s.ID)
	}
	row := w.Rows.Get(layout.Retries, s.retryKey)
	if !row.Exists() {
		return nil
	}
	if expiry, isShort := shortExpiry(row.Value); isShort && w.Now.UnixMicro() >= expiry {
		return nil
	}
	arrival, noted := w.firstTry(s)
	if w.Now.Sub(time.UnixMicro(arrival)) >= time.Duration(w.Rules.RetryWindow) {
		return nil
	}

	var periods []*rules.Period
	for id := range strings.FieldsSeq(noted) {
		p, err := w.Kept(id, w.Now) // fails for the segment, and for a period that has expired since
		if err == nil && p.Frame == nil {
			periods = append(periods, p)
		}
	}
	s.Duplicate, s.firstPeriods = true, w.WithWindows(periods, w.Now) // the windows that hold it by now
	return nil
}

// firstTry reads the row of a submission's retry id, which must exist.
func (w *Writer) firstTry(s *Submit) (arrival int64, noted string) {
	value := w.Rows.Get(layout.Retries, s.retryKey).Value
	if _, isShort := shortExpiry(value); isShort {
		value = value[sortkey.IntSize:]
	}
	return sortkey.Int(value), value[sortkey.IntSize:]
}

func shortExpiry(value string) (expiry int64, isShort bool) {
	first := sortkey.Int(value)
	return first + shortShift, first < -shortShift/2
}

func (w *Writer) rememberID(s *Submit) {
	if s.ID == "" || w.Rows.Missing() {
		return
	}
	if s.ShortWindow > 0 && !w.Rows.Changed() {
		return // a retry will be judged afresh, as if it were the first try and had come late
	}
	noted := lists.Map(s.Periods, func(p *rules.Period) string { return p.ID })
	if s.addedSegment != "" {
		noted = append(noted, s.addedSegment)
	}
	value := sortkey.IntString(s.arrival) + strings.Join(noted, " ")
	if s.ShortWindow > 0 {
		value = sortkey.IntString(w.Now.Add(s.ShortWindow).UnixMicro()-shortShift) + value
	}
	w.Rows.Set(layout.Retries, s.retryKey, store.Listing(value))
}
