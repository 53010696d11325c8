package rules

import (
	"slices"

	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/laureltype"
)

var rollup = feature{
	used: func(r *laureltype.Rules) bool { return r.Rollup },
	conflicts: func(r *laureltype.Rules) []conflict {
		adds := r.Operator == laureltype.OperatorSum || r.Operator == laureltype.OperatorDecay
		return []conflict{
			{adds, "rollup", `rollup needs operator "best", "latest" or "first"; the others add up by themselves`},
			{r.Periods[0] != laureltype.PeriodDay, "rollup", `rollup needs "day" as the first of periods`},
			{slices.Contains(r.Periods, laureltype.PeriodHour), "rollup", `rollup sums days, so periods may not include "hour"`},
			{r.Capacity != 0, "rollup", "rollup cannot go with capacity, which forgets days; leave one out"},
		}
	},
	checkLocks: func(old, next *laureltype.Rules) error { return locked("rollup", old.Rollup, next.Rollup) },
	checkSubmission: func(_ *Set, sent *laureltype.Submission, _ *Submission) error {
		if sent.Period != "" {
			return fault.Invalid("period", "period cannot be given on a rollup board; send an at within the day to correct")
		}
		return nil
	},
}
