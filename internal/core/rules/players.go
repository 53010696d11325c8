package rules

import (
	"time"

	"github.com/laurelrank/laurel/internal/value/fault"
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

// checkPlayersData refuses a name in an entry's data, as it is to be stored. That name is shown in place of the
// profile's, so it would get around a lock and the blocked names.
func checkPlayersData(byPlayer bool, data string) error {
	if byPlayer && (laureltype.Entry{Data: []byte(data)}).Name() != "" {
		return fault.In("data.name", laureltype.ErrForbidden, "a player may not send data.name, which would be shown as their name; use another key")
	}
	return nil
}

// playersNameSegments reports whether players may choose segments for themselves.
func (s *Set) playersNameSegments() bool {
	return s.Rules.Access.Write == laureltype.AudiencePlayers && len(s.Rules.Segments) > 0
}
