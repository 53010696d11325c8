package rules

import (
	"strings"
	"time"

	"github.com/laurelrank/laurel/internal/core/logitem"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/merge"
	"github.com/laurelrank/laurel/laureltype"
)

var log = feature{
	used:  func(r *laureltype.Rules) bool { return r.Log != 0 },
	check: func(r *laureltype.Rules) error { return checkPositive("log", r.Log) },
	conflicts: func(r *laureltype.Rules) []conflict {
		return []conflict{
			{r.Capacity != 0, "log", "log cannot go with capacity, since a void could not bring back whom a score pushed out; leave one out"},
		}
	},
	checkSubmission: func(s *Set, sent *laureltype.Submission, valid *Submission) error {
		valid.Sent = &logitem.Sent{ID: sent.ID, Given: s.given(sent.Tiebreaks), HasOperator: sent.Operator != "", OnlyExisting: sent.OnlyExisting}
		if sent.Period != "" && len(valid.Periods) > 0 {
			valid.Sent.Period = valid.Periods[0].ID
		}
		for _, segment := range valid.Segments {
			if name, _, _ := strings.Cut(segment, ":"); len(sent.Segments[name]) > 0 {
				valid.Sent.Segments = append(valid.Sent.Segments, segment)
			}
		}
		return nil
	},
}

// CheckReplacement refuses rules that would delete a board's log by leaving it out. Only a change that names the
// rule may do that.
func CheckReplacement(old, next *laureltype.Rules) error {
	if old.Log != 0 && next.Log == 0 {
		return errLocked("log", `log is left out, which would delete the board's log; send it as it is, `+
			`or drop it with a PATCH of {"log": null} (laurel board set --unset log)`)
	}
	return nil
}

// given says which columns a call has sent: the score, and these tiebreaks.
func (s *Set) given(tiebreaks map[string]laureltype.Number) merge.Given {
	given := merge.Given(1)
	for i, name := range s.Tiebreaks {
		if !tiebreaks[name].IsZero() {
			given |= 1 << (i + 1)
		}
	}
	return given
}

// HasLog reports whether the board logs its submissions.
func (s *Set) HasLog() bool { return s.Rules.Log != 0 }

// CheckLog refuses a call that needs a log on a board without one.
func (s *Set) CheckLog() error {
	if !s.HasLog() {
		return fault.Invalid("", `the board keeps no log; give it the rule log, such as "168h", which covers submissions from then on`)
	}
	return nil
}

// LogStart is the earliest arrival, in microseconds, that the log still covers. Older items wait to be pruned.
func (s *Set) LogStart(now time.Time) int64 {
	return now.Add(-time.Duration(s.Rules.Log)).UnixMicro() + 1
}

// ShowItem is an item of a member's log as replies show it.
func (s *Set) ShowItem(member string, item *logitem.Item, now time.Time) laureltype.LogItem {
	offered := &item.Offer.Entry
	shown := laureltype.LogItem{
		Ref: logitem.Ref(member, item.Serial), ReceivedAt: time.UnixMicro(item.Arrival).UTC(),
		Score: s.Number(0, offered.Columns[0]), At: time.UnixMicro(offered.At).UTC(),
		ID: item.ID, Segments: segmentsByName(item.Segments), Voided: item.Voided,
	}
	for i, name := range s.Tiebreaks {
		if !item.Given.Has(i + 1) {
			continue
		}
		if shown.Tiebreaks == nil {
			shown.Tiebreaks = map[string]laureltype.Number{}
		}
		shown.Tiebreaks[name] = s.Number(i+1, offered.Columns[i+1])
	}
	if item.Period != "" {
		if p, err := s.Named(item.Period, now); err == nil { // a board never loses a kind or a season
			shown.Period = s.ShowPeriod(p, now)
		}
	}
	switch {
	case item.IsCorrection:
		shown.Operator = laureltype.OperatorSet
	case item.HasOperator:
		shown.Operator = operators[item.Offer.Operator]
	}
	if offered.Data != "" {
		shown.Data = []byte(offered.Data)
	}
	return shown
}

func segmentsByName(segments []string) laureltype.Segments {
	if len(segments) == 0 {
		return nil
	}
	byName := laureltype.Segments{}
	for _, segment := range segments {
		name, value, _ := strings.Cut(segment, ":")
		byName[name] = append(byName[name], value)
	}
	return byName
}
