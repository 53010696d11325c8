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

var retryStep = step{before: (*Writer).findDuplicate, after: (*Writer).rememberID}

// findDuplicate marks a submission whose id was used within the retry window, and finds the periods to answer it from.
func (w *Writer) findDuplicate(s *Submit) error {
	if s.ID == "" {
		return nil
	}
	if s.retryKey == "" {
		s.retryKey = layout.MemberDigest(s.Member, s.ID)
	}
	if !w.Rows.Get(layout.Retries, s.retryKey).Exists() {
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
	return sortkey.Int(value), value[sortkey.IntSize:]
}

func (w *Writer) rememberID(s *Submit) {
	if s.ID == "" || w.Rows.Missing() {
		return
	}
	noted := lists.Map(s.Periods, func(p *rules.Period) string { return p.ID })
	if s.addedSegment != "" {
		noted = append(noted, s.addedSegment)
	}
	w.Rows.Set(layout.Retries, s.retryKey, store.Listing(sortkey.IntString(s.arrival)+strings.Join(noted, " ")))
}
