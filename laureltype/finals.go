package laureltype

import "time"

// Finals describe the copy of a closed period's whole ranking from which prizes are paid. Nothing changes that copy but
// erasure and Keep.
type Finals struct {
	Board  string      `json:"board"`
	Period Period      `json:"period"`
	MadeAt time.Time   `json:"made_at"`
	Total  int         `json:"total"`          // entries when they were made
	Tiers  []TierCount `json:"tiers,omitzero"` // likewise
}

// FinalsPage is a run of entries from a period's finals.
type FinalsPage struct {
	Finals
	Matched    *int    `json:"matched,omitzero"` // entries in the tier, if one was named
	Entries    []Final `json:"entries"`
	NextCursor string  `json:"next_cursor,omitzero"`
}

// Final is an entry as it was when its period's finals were made.
type Final struct {
	Entry
	League    *FinalLeague `json:"league,omitzero"`     // if the member had a seat in a group
	ClaimedAt time.Time    `json:"claimed_at,omitzero"` // zero until it is claimed
}

// FinalLeague is how a member finished in their group.
type FinalLeague struct {
	Division string  `json:"division"` // that they played in
	Segment  string  `json:"segment"`
	Rank     int     `json:"rank,omitzero"` // 0 if they had no listed entry when the period ended
	Outcome  Outcome `json:"outcome"`
}

// BoardFinal is a final entry with its board and its period.
type BoardFinal struct {
	Board  string `json:"board"`
	Period Period `json:"period"`
	Final
}

// FinalsQuery selects entries for Board.Finals.
type FinalsQuery struct {
	Paging
	Tier     string // one of the tiers that the board had when the finals were made
	Profiles bool   // fill in Entry.Profile, as it is now
}

// MemberFinalsQuery selects entries for Member.Finals.
type MemberFinalsQuery struct {
	Paging
	Prefix    string // only boards whose id begins so
	Unclaimed bool   // only entries that have not been claimed
}

// FinalsReady announces that a period's finals have been made.
type FinalsReady struct {
	ID     string // the same on every delivery
	Finals Finals
}
