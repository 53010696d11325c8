package rules

import (
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/internal/value/merge"
	"github.com/laurelrank/laurel/internal/value/sortkey"
	"github.com/laurelrank/laurel/laureltype"
)

// MaxSources is how many counters a member may have on one board.
const MaxSources = 16

const maxSourceBytes = 128

// Reading is a submission to a counter board as it was sent. Its offer is worked out from this and the last reading.
type Reading struct {
	Source       string
	Entry        sortkey.Entry
	OnlyExisting bool
}

var counter = feature{
	used: func(r *laureltype.Rules) bool { return r.Counter },
	conflicts: func(r *laureltype.Rules) []conflict {
		return []conflict{{r.Operator != laureltype.OperatorSum, "counter", `counter needs operator "sum", which adds up its rises`}}
	},
	checkLocks:      func(old, next *laureltype.Rules) error { return locked("counter", old.Counter, next.Counter) },
	checkSubmission: checkReading,
}

func checkReading(_ *Set, sent *laureltype.Submission, valid *Submission) error {
	if valid.Offer.Operator != merge.Sum {
		return nil // it sets the total, as on any board that sums
	}
	if valid.Offer.Entry.Columns[0] < 0 {
		return fault.Invalid("score", "score is %s; on a counter board it is a reading, so send 0 or more", sent.Score)
	}
	valid.Reading = &Reading{Source: sent.Source, Entry: valid.Offer.Entry, OnlyExisting: sent.OnlyExisting}
	return input.Text("source", sent.Source, maxSourceBytes)
}

// checkSourceIsUsed refuses a source that would be ignored. Its sender would have each reading added whole.
func checkSourceIsUsed(sent *laureltype.Submission, valid *Submission) error {
	if sent.Source == "" || valid.Reading != nil {
		return nil
	}
	return fault.Invalid("source", `source goes with the rule counter and operator "sum" only; leave it out`)
}
