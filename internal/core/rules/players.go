package rules

import (
	"time"

	"github.com/laurelrank/laurel/laureltype"
)

// PlayerSegments is how many segments of a period a player may enter, on a board without segments_per_member.
const PlayerSegments = 256

// playerRate holds a player's own submissions, on a board without rate_limit.
var playerRate = laureltype.RateLimit{Count: 120, Per: laureltype.Duration(time.Minute)}

// RateFor returns the rate limit of a player's own submissions or of others, or nil if they have none.
func (s *Set) RateFor(byPlayer bool) *laureltype.RateLimit {
	if s.Rules.RateLimit == nil && byPlayer {
		return &playerRate
	}
	return s.Rules.RateLimit
}

// playersNameSegments reports whether players may choose segments for themselves.
func (s *Set) playersNameSegments() bool {
	return s.Rules.Access.Write == laureltype.AudiencePlayers && len(s.Rules.Segments) > 0
}
