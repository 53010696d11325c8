package laureltype

// View picks one ranking of a board, and what its entries should carry. The zero View is the whole board in the
// current period of its first kind.
type View struct {
	// Period is an id ("all", "2026-03-27T14Z", "2026-03-27", "2026-W13", "2026-03", "2026", "season:winter"), a kind
	// for the current one ("day"), a kind and a step back ("day-1"), or one of the board's rolling windows ("last:7d").
	Period string

	// Timezone is the reader's own zone, which picks the day, week, month or year that a kind of period means.
	Timezone string

	// Segment is written "name:value".
	Segment string

	// Compare fills in Entry.Previous from the same ranking in another period, written as Period is, or [CompareStart].
	Compare string

	// By is a segment name in [Rules.Teams], in place of Segment. The entries are then its teams, which have neither
	// profiles nor likes. Not for Board.Friends or Board.Pop.
	By string

	// LikedBy sets Entry.Liked on the entries that this member likes.
	LikedBy string

	Profiles bool // fill in Entry.Profile
	Likes    bool // fill in Entry.Likes
	Matches  bool // fill in Entry.Matches
}

// PageQuery selects entries for Board.Entries.
type PageQuery struct {
	View
	Limit      int  // default 10, at most 1,000
	Offset     int  // within the score bounds; not with Cursor
	FromBottom bool // list the worst first

	// Cursor is a page's NextCursor, to be sent with the same query. It stays in its period, and never repeats or
	// skips an entry that did not itself move.
	Cursor string

	// Bounds on the score.
	GTE, GT, LTE, LT Number

	// Tier names one of [Rules.Tiers], and acts as bounds do.
	Tier string
}

// AroundQuery selects entries for Board.Around.
type AroundQuery struct {
	View
	Radius int  // entries on either side, 0 to 100; 0 means none, though the HTTP route defaults to 5
	Fill   bool // at an end of the ranking, shift the window to keep its size
}

// FriendsQuery selects entries for Board.Friends.
type FriendsQuery struct {
	View
	Limit int // default 200, at most 1,000
}

// HistoryQuery selects entries for Board.History.
type HistoryQuery struct {
	Paging
	Kind     PeriodKind // default: the board's first
	Segment  string
	By       string // as in View
	Profiles bool
	Likes    bool
	LikedBy  string

	// Hidden lists a banned member's entries too, without ranks. Over HTTP it needs a key.
	Hidden bool
}

// PopQuery selects entries for Board.Pop.
type PopQuery struct {
	View
	Count      int // default 1, at most 1,000
	Offset     int
	FromBottom bool

	// ID, up to 128 bytes, makes a retry safe: within the board's RetryWindow, every pop with one ID gives the entries
	// that the first took, less those of members who have been erased since.
	ID string

	// RetryWindow is as in [Submission].
	RetryWindow Duration
}

// Paging selects one page of a list.
type Paging struct {
	Limit  int    // at most 1,000; default 100, or 30 for a history
	Cursor string // the NextCursor of the page before
}

// Scope selects the rankings for Board.Remove and Board.Clear. The zero Scope is all of them.
type Scope struct {
	Period  string // only this period, with its segments
	Segment string // only this segment
}
