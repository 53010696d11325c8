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

// firstTry returns the periods that a submission is answered from: those of the first try with its id, if that was
// within the retry window, and otherwise its own.
func (w *Writer) firstTry(s *Submit) (periods []*rules.Period, isDuplicate bool) {
	if s.ID == "" {
		return s.Periods, false
	}
	if s.retryKey == "" {
		s.retryKey = layout.MemberDigest(s.Member, s.ID)
	}
	row := w.Rows.Get(layout.Retries, s.retryKey)
	if !row.Exists() || w.Now.Sub(time.UnixMicro(sortkey.Int(row.Value))) >= time.Duration(w.Rules.RetryWindow) {
		return s.Periods, false
	}
	for id := range strings.FieldsSeq(row.Value[sortkey.IntSize:]) {
		if strings.HasPrefix(id, rules.GroupPrefix) {
			break
		}
		p, err := w.Kept(id, w.Now)
		if err == nil && p.Frame == nil {
			periods = append(periods, p)
		}
	}
	return w.WithWindows(periods, w.Now), true // the windows that hold it by now
}

// groupOfFirstTry returns the league's group, if any, that a duplicate is answered from.
func (w *Writer) groupOfFirstTry(s *Submit) string {
	noted := w.Rows.Get(layout.Retries, s.retryKey).Value[sortkey.IntSize:]
	if i := strings.Index(noted, " "+rules.GroupPrefix); i >= 0 {
		return noted[i+1:]
	}
	return ""
}

// rememberID notes when a submission with an id arrived, and the periods and the league's group that it was applied in.
func (w *Writer) rememberID(s *Submit, arrival int64) {
	if s.ID == "" || w.Rows.Missing() {
		return
	}
	ids := lists.Map(s.Periods, func(p *rules.Period) string { return p.ID })
	if s.Group != "" {
		ids = append(ids, s.Group)
	}
	w.Rows.Set(layout.Retries, s.retryKey, store.Listing(sortkey.IntString(arrival)+strings.Join(ids, " ")))
}
