package rules

import (
	"cmp"
	"math"
	"slices"

	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/laureltype"
)

var totalOf = feature{
	used: func(r *laureltype.Rules) bool { return r.TotalOf != "" },
	conflicts: func(r *laureltype.Rules) []conflict {
		adds := r.Operator == laureltype.OperatorSum || r.Operator == laureltype.OperatorDecay
		return []conflict{
			{adds, "total_of", `total_of needs operator "best", "latest" or "first"; "sum" and "decay" add up by themselves`},
			{r.Rollup, "total_of", "total_of cannot go with rollup; leave one out"},
			{r.Capacity != 0, "total_of", "total_of cannot go with capacity, which forgets parts; leave one out"},
			{len(r.Teams) > 0, "total_of", "total_of cannot go with teams; leave one out"},
			{!slices.Equal(r.Segments, []string{r.TotalOf}), "total_of", "total_of is " + fault.Quote(r.TotalOf) + ", so segments must hold that name and no other"},
		}
	},
	checkLocks: func(old, next *laureltype.Rules) error {
		return locked("total_of", fault.Quote(old.TotalOf), fault.Quote(next.TotalOf))
	},
	checkSubmission: func(s *Set, sent *laureltype.Submission, _ *Submission) error {
		name := s.Rules.TotalOf
		values := sent.Segments[name]
		if len(values) == 0 || slices.Min(values) != slices.Max(values) {
			return fault.Invalid("segments."+name, "segments.%s has %d values; on a total_of board, send exactly one", name, len(values))
		}
		return nil
	},
}

// rankByParts is for a shape whose scores are sums of up to so many parts, or with 0 of any number. Where lower is
// better, a sum of fewer parts would win by doing less, so those with more parts rank first.
func (s *Shape) rankByParts(most int) {
	if !s.Codec.Descending[0] {
		s.Codec.MaxParts = cmp.Or(int64(most), math.MaxInt64)
	}
}
