package laureltype

// Leagues seat members in small groups, and move them between divisions when a period ends.
//
// The board must have exactly one kind of period, which is not PeriodAll, and no CloseAfter, Capacity, OperatorDecay
// or TotalOf. Its periods close as they end. A group is a segment, with a name such as "league:silver-17".
type Leagues struct {
	Size int  `json:"size,omitzero"` // of a group: 2 to 200; default 30
	Idle Idle `json:"idle,omitzero"`

	// Divisions are 1 to 32, lowest first. The list grows, at its end.
	Divisions []Division `json:"divisions"`
}

// Division is one level of a board's leagues. The top one cannot promote, nor the lowest demote.
type Division struct {
	Name    string `json:"name"`
	Promote int    `json:"promote" required:"false"` // ranks up to this one move up
	Demote  int    `json:"demote" required:"false"`  // ranks past Size − Demote move down
}

// Idle says what a whole period without a seat costs a member.
type Idle string

// What being idle can cost. The default is IdleStay.
const (
	IdleStay   Idle = "stay"   // nothing
	IdleDemote Idle = "demote" // one division
)

// Zone is where an entry of a group is headed, if it is to leave its division.
type Zone string

// The zones.
const (
	ZonePromote Zone = "promote"
	ZoneDemote  Zone = "demote"
)

// Outcome is what a period in a group did to a member's division.
type Outcome string

// The outcomes.
const (
	OutcomePromoted Outcome = "promoted"
	OutcomeDemoted  Outcome = "demoted"
	OutcomeStayed   Outcome = "stayed"
)

// LeagueQuery says what the entries of a member's group should carry, for Board.League.
type LeagueQuery struct {
	Profiles bool   // fill in Entry.Profile
	Likes    bool   // fill in Entry.Likes
	LikedBy  string // as in View
}

// League is where a member stands in a board's leagues.
type League struct {
	Member   string        `json:"member"`
	Division string        `json:"division"`       // that they play in now, or would
	Group    *Page         `json:"group,omitzero"` // all of it, if they are seated now
	Last     *LeagueResult `json:"last,omitzero"`  // once they have finished a period in a group

	// NextDivision has been set for the seat after the one that they have now.
	NextDivision string `json:"next_division,omitzero"`
}

// LeagueResult is how a member finished a period in a group. It never changes.
type LeagueResult struct {
	Period   Period  `json:"period"`
	Division string  `json:"division"` // that they played in
	Segment  string  `json:"segment"`
	Rank     int     `json:"rank,omitzero"` // 0 if they had no listed entry when the period ended
	Outcome  Outcome `json:"outcome"`
}
