package rules

import (
	"math"

	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/laureltype"
)

var segmentLimit = feature{
	used: func(r *laureltype.Rules) bool { return r.SegmentsPerMember != 0 },
	check: func(r *laureltype.Rules) error {
		return input.Range("segments_per_member", r.SegmentsPerMember, 1, math.MaxInt32)
	},
}

// IndexesSegments reports whether the board keeps, for each period, an index of each member's segments.
func (s *Set) IndexesSegments() bool {
	return s.Rules.SegmentsPerMember != 0 || s.Rules.TotalOf != "" || s.playersNameSegments()
}
