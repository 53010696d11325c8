package laureltype

// Tournament says who may take part in each period of a board, and how often. The board must have exactly one kind of
// period. Every field is optional.
type Tournament struct {
	// Attempts is how many accepted submissions a member has in each period, up to 1,000,000.
	Attempts int `json:"attempts,omitzero"`

	// Join refuses the scores of members who have not joined the period. Without it, a first score joins.
	Join bool `json:"join,omitzero"`

	// Limit is the most entrants that a period takes. Not with Shards.
	Limit int `json:"limit,omitzero"`
}

// Entrant is a member's part in one period of a [Tournament].
type Entrant struct {
	Member        string `json:"member"`
	Period        Period `json:"period"`
	AttemptsLeft  *int   `json:"attempts_left,omitzero"` // nil if attempts are not limited
	ExtraAttempts int    `json:"extra_attempts,omitzero"`
}

// Entrants is one page of a period's entrants, in byte order.
type Entrants struct {
	Period     Period    `json:"period"`
	Total      int       `json:"total"`
	Entrants   []Entrant `json:"entrants"`
	NextCursor string    `json:"next_cursor,omitzero"`
}

// Joining says how a member joins, for Board.Join.
type Joining struct {
	// Period is written as in a [View]. The default is the running one or, between seasons, the next.
	Period string `json:"-"`

	// ExtraAttempts replaces the number that the member has in this period beyond the board's. Nil leaves it as it is.
	ExtraAttempts *int `json:"extra_attempts,omitzero"`

	// ByPlayer says that the member asks for themselves, and so may join at most 100 periods ahead. Over HTTP, the server
	// sets it for a player token.
	ByPlayer bool `json:"-"`
}
