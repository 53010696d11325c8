package laureltype

import (
	"encoding/json"
	"time"
)

// MatchRules make a board of results between sides: a league table, a race series or a rating ladder. A system takes
// only its own fields. All but MinMatches are locked.
type MatchRules struct {
	System MatchSystem `json:"system"`

	// Win, Draw and Loss are the points of a match between two sides, under SystemPoints. The defaults are 3, 1 and 0.
	Win  Number `json:"win,omitzero"`
	Draw Number `json:"draw,omitzero"`
	Loss Number `json:"loss,omitzero"`

	// Places, in place of those, are the points of each place from the first. With Best, only so many of a member's
	// matches count.
	Places []Number `json:"places,omitzero"`
	Best   int      `json:"best,omitzero"`

	Start      Number `json:"start,omitzero"`      // a newcomer's rating: 1500, or 25 under SystemOpenSkill
	K          Number `json:"k,omitzero"`          // SystemElo: 32
	Deviation  Number `json:"deviation,omitzero"`  // SystemGlicko2: 350; SystemOpenSkill: 25/3
	Volatility Number `json:"volatility,omitzero"` // SystemGlicko2: 0.06
	Beta       Number `json:"beta,omitzero"`       // SystemOpenSkill: 25/6
	Tau        Number `json:"tau,omitzero"`        // SystemGlicko2: 0.5; SystemOpenSkill: 25/300

	// MinMatches is how many matches a member must have played to be ranked. The default is 1.
	MinMatches int `json:"min_matches,omitzero"`
}

// MatchSystem is a way of turning matches into scores.
type MatchSystem string

// The systems.
const (
	SystemPoints    MatchSystem = "points"    // for wins and draws, or by place
	SystemElo       MatchSystem = "elo"       // two sides, of any size
	SystemGlicko2   MatchSystem = "glicko2"   // any number of sides, of one member each
	SystemOpenSkill MatchSystem = "openskill" // any sides; the score is mean − 3 × deviation
)

// Match is a result between Sides or, with Adjust in their place, an adjustment.
type Match struct {
	Sides  []Side       `json:"sides,omitempty"`
	Adjust []Adjustment `json:"adjust,omitempty"`

	// At is when it was played, which picks its periods and its place in the order of play. The default is the time
	// that the match already has, or else now.
	At time.Time `json:"at,omitzero"`

	// Weight multiplies the points, or Elo's K. The default is 1.
	Weight Number `json:"weight,omitzero"`

	// Segments are those of every side.
	Segments Segments `json:"segments,omitempty"`

	// Data is a JSON object of up to 2 KiB.
	Data json.RawMessage `json:"data,omitzero"`
}

// Side is a Member, or several Members, with one of Score, Place and a false Finished.
type Side struct {
	Member  string   `json:"member,omitzero"`
	Members []string `json:"members,omitempty"`

	// Unnamed is how many more members the side has, who have been erased. An amendment that gives it back, in the
	// side with the same index, keeps them there.
	Unnamed int `json:"unnamed,omitzero"`

	Score    Number `json:"score,omitzero"`    // higher wins
	Place    int    `json:"place,omitzero"`    // 1 is best; equal places tie, and gaps close
	Finished *bool  `json:"finished,omitzero"` // if false, the side is last and gets no points

	// Advantage, such as that of playing at home, is added to the side's Elo rating for the expectation alone.
	Advantage Number `json:"advantage,omitzero"`

	// Segments are the side's own, besides the match's.
	Segments Segments `json:"segments,omitempty"`
}

// Adjustment adds points to a member, or sets their rating. It is not a match played.
type Adjustment struct {
	Member    string   `json:"member,omitzero"`
	Unnamed   int      `json:"unnamed,omitzero"`   // 1 in place of an erased member, as in a [Side]
	Score     Number   `json:"score"`              // under SystemOpenSkill, the mean
	Deviation Number   `json:"deviation,omitzero"` // under SystemGlicko2 and SystemOpenSkill; kept if left out
	Segments  Segments `json:"segments,omitempty"`
}

// MatchReceipt tells what entering or amending a match did to the whole board, in the first of its periods.
type MatchReceipt struct {
	ID      string          `json:"id"`
	At      time.Time       `json:"at"`
	Period  Period          `json:"period"`
	Results []MatchStanding `json:"results"` // in the order of the sides
}

// MatchStanding is a member's entry after a call, and before it. Ranks may already reflect concurrent matches.
type MatchStanding struct {
	Member        string `json:"member"`
	Score         Number `json:"score,omitzero"`
	PreviousScore Number `json:"previous_score,omitzero"` // zero if they had no entry
	Rank          int    `json:"rank,omitzero"`           // 0 if they are provisional or banned
	PreviousRank  int    `json:"previous_rank,omitzero"`  // 0 if they were not ranked
}

// StoredMatch is a match as the board has it. Its Results are for the whole board, in the first of its periods.
type StoredMatch struct {
	ID string `json:"id"`
	Match
	Period  Period        `json:"period,omitzero"`
	Results []MatchResult `json:"results"` // in the order of the sides
}

// MatchResult is what one match did to one member.
type MatchResult struct {
	Member string `json:"member"`
	MatchOutcome
}

// MatchOutcome is how a member did in one match, and what came of it.
type MatchOutcome struct {
	Place  int    `json:"place,omitzero"` // 0 if they did not finish, and in an adjustment
	Change Number `json:"change"`         // the points that it gave, or the change in the score

	// Under a rating system, the member's score just after the match and just before it.
	Score         Number `json:"score,omitzero"`
	PreviousScore Number `json:"previous_score,omitzero"`
}

// EntryMatch is one of the matches that an entry is made of.
type EntryMatch struct {
	ID string    `json:"id"`
	At time.Time `json:"at"`
	MatchOutcome
	Adjustment bool `json:"adjustment,omitzero"`
	Dropped    bool `json:"dropped,omitzero"` // it is not among the member's best; of equal results, the later go
}

// MatchQuery selects a page of a board's matches.
type MatchQuery struct {
	Paging
	MatchView
	Member string // only this member's
}

// MatchView says how to show matches.
type MatchView struct {
	// HideBanned shows banned members as it does erased ones. The HTTP service sets it for callers without a key.
	HideBanned bool
}

// Record counts a member's matches. A side that is first alone has won, and sides that share first place have drawn.
type Record struct {
	Played  int    `json:"played"`
	Won     int    `json:"won"`
	Drawn   int    `json:"drawn"`
	Lost    int    `json:"lost"`
	For     Number `json:"for,omitzero"`     // where sides had scores: the sum of their own
	Against Number `json:"against,omitzero"` // and of the other sides'
}

// Rating is a member's skill under SystemGlicko2 or SystemOpenSkill, and how unsure it is.
type Rating struct {
	Mean      float64 `json:"mean"`
	Deviation float64 `json:"deviation"`
}
