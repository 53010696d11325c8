package laurel

import (
	"context"
	"iter"

	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

// The types of a board with [Rules.Matches]. Package laureltype describes their fields.
type (
	// MatchRules make a board of results between sides: a league table, a race series or a rating ladder.
	MatchRules = laureltype.MatchRules
	// MatchSystem is a way of turning matches into scores.
	MatchSystem = laureltype.MatchSystem
	// Match is a result between sides, or an adjustment.
	Match = laureltype.Match
	// Side is one member, or several, with their result.
	Side = laureltype.Side
	// Adjustment adds points to a member, or sets their rating.
	Adjustment = laureltype.Adjustment
	// MatchReceipt tells what entering or amending a match did.
	MatchReceipt = laureltype.MatchReceipt
	// MatchStanding is a member's entry after a call, and before it.
	MatchStanding = laureltype.MatchStanding
	// StoredMatch is a match as the board has it.
	StoredMatch = laureltype.StoredMatch
	// MatchResult is what one match did to one member.
	MatchResult = laureltype.MatchResult
	// MatchOutcome is how a member did in one match, and what came of it.
	MatchOutcome = laureltype.MatchOutcome
	// EntryMatch is one of the matches that an entry is made of.
	EntryMatch = laureltype.EntryMatch
	// MatchQuery selects a page of a board's matches.
	MatchQuery = laureltype.MatchQuery
	// MatchView says how to show matches.
	MatchView = laureltype.MatchView
	// Record counts a member's matches.
	Record = laureltype.Record
	// Rating is a member's skill, and how unsure it is.
	Rating = laureltype.Rating
)

// The systems of [MatchRules].
const (
	SystemPoints    = laureltype.SystemPoints
	SystemElo       = laureltype.SystemElo
	SystemGlicko2   = laureltype.SystemGlicko2
	SystemOpenSkill = laureltype.SystemOpenSkill
)

// PutMatch enters a match, or replaces the one with this id, so a retry and an amendment are the same call. An id is
// written as a member's is.
//
// When it returns nil, every ranking is what the board's matches give when played in order. A new match is atomic. An
// amendment that is cut short has either not begun or is finished in the background, and other matches wait for it.
func (b Board) PutMatch(ctx context.Context, id string, m Match) (MatchReceipt, error) {
	return b.engine.PutMatch(ctx, b.id, id, &m)
}

// DeleteMatch takes a match back, as if it had never been played. It fails with [ErrMatchNotFound] if there is none.
func (b Board) DeleteMatch(ctx context.Context, id string) error {
	return b.engine.DeleteMatch(ctx, b.id, id)
}

// Match returns a match, with what it did to each member. It fails with [ErrMatchNotFound] if there is none.
func (b Board) Match(ctx context.Context, id string, v MatchView) (StoredMatch, error) {
	return b.engine.Views.Match(ctx, b.id, id, v)
}

// Matches lists the board's matches, or one member's, newest first. A page of large races may hold fewer than its limit.
func (b Board) Matches(ctx context.Context, q MatchQuery) (List[StoredMatch], error) {
	return b.engine.Views.Matches(ctx, b.id, q)
}

// AllMatches yields every page of [Board.Matches].
func (b Board) AllMatches(ctx context.Context, q MatchQuery) iter.Seq2[StoredMatch, error] {
	return lists.WalkFrom(q.Paging, func(paging Paging) (List[StoredMatch], error) {
		next := q
		next.Paging = paging
		return b.Matches(ctx, next)
	})
}
