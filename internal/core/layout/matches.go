package layout

import (
	"strings"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// The tables of a [Board] partition with the rule matches. Package match has the form of their rows.
//
// A backup reads tables in order of name, so a restored head is no older than the matches.
var (
	Matches    = store.Table{Name: "matches", SortSize: MatchPositionSize} // id → the match, in order of play
	MatchHead  = store.Table{Name: "matches-head"}                         // the rows below
	MatchIndex = store.Table{Name: "matches-index"}                        // StepKey(member, "", position) → nothing
)

// The rows of [MatchHead].
const (
	HeadKey     = "head"     // every change to the matches guards it; see plan.Head
	ReplacedKey = "replaced" // while an amendment is under way, the match as it was
)

// IsRedacted reports whether a member can leave a table's row that stays, so that a store which keeps a row's old
// versions must scrub them as it does deleted rows.
func IsRedacted(t store.Table) bool { return t == Matches || t == MatchHead || t == Audit }

// Steps maps a [StepKey] to what one match did to one member in one of the period's rankings.
func (p Period) Steps() store.Table { return store.Table{Name: string(p) + "steps"} }

// MatchPositionSize is the length of a [MatchPosition].
const MatchPositionSize = 2 * sortkey.IntSize

// MatchPosition orders matches by their time, and then by their first arrival.
func MatchPosition(at, serial int64) string {
	return string(sortkey.AppendInt(sortkey.AppendInt(make([]byte, 0, MatchPositionSize), at), serial))
}

// StepKey keeps a member's steps in one segment together, in order of play. The empty segment is the whole board.
func StepKey(member, segment, position string) string {
	return member + pairSeparator + segment + pairSeparator + position
}

// LatestSteps is the span of a member's last steps in a segment, latest first. If a position is given, they are those
// before it.
func LatestSteps(member, segment, before string, limit int) store.Span {
	span := store.Prefixed(StepKey(member, segment, ""), limit)
	span.Reverse = true
	if before != "" {
		span.To = StepKey(member, segment, before)
	}
	return span
}

// StepName is the parts of a [StepKey].
type StepName struct {
	Member, Segment, Position string
	At, Serial                int64 // of the position
}

// ParseStepKey is the inverse of StepKey.
func ParseStepKey(key string) (name StepName, ok bool) {
	member, rest := SplitPair(key)
	segment, position, _ := strings.Cut(rest, pairSeparator)
	if len(position) != MatchPositionSize {
		return name, false
	}
	return StepName{member, segment, position, sortkey.Int(position), sortkey.Int(position[sortkey.IntSize:])}, true
}
