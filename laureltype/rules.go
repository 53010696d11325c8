package laureltype

import "time"

// Rules say how a board ranks. The zero Rules are a high-score board: integers, higher is better, each member's
// best counts, and the earlier of two equal scores ranks first.
//
// A locked rule cannot change once the board exists, and a list that grows cannot lose an item.
type Rules struct {
	Title    string     `json:"title,omitzero"`    // up to 256 bytes
	Order    Order      `json:"order,omitzero"`    // locked
	Operator Operator   `json:"operator,omitzero"` // locked
	Type     NumberType `json:"type,omitzero"`     // locked
	Decimals int        `json:"decimals,omitzero"` // locked; 1 to 9 places, with TypeDecimal only; default 2
	Format   Format     `json:"format,omitzero"`

	Tiebreaks []Tiebreak `json:"tiebreaks,omitzero"` // locked; up to 7 columns, compared in turn after the score
	Ties      Ties       `json:"ties,omitzero"`      // locked
	Ranks     RankStyle  `json:"ranks,omitzero"`     // locked

	// Segments are the names, up to 8, by which submissions may slice the board. The list grows.
	Segments []string `json:"segments,omitzero"`

	// SegmentsPerMember refuses a submission that would add its member to more segments of one period than this.
	SegmentsPerMember int `json:"segments_per_member,omitzero"`

	// Capacity keeps only the best entries of each ranking. Whoever is pushed out is forgotten, a running total too.
	Capacity int `json:"capacity,omitzero"`

	// MinScore and MaxScore bound each submitted score.
	MinScore Number `json:"min_score,omitzero"`
	MaxScore Number `json:"max_score,omitzero"`

	// Periods are the kinds of period in which each submission counts. The list grows.
	Periods []PeriodKind `json:"periods,omitzero"`

	// Rollup makes the periods after the first, which must be PeriodDay, hold the sum of their days. Locked.
	Rollup bool `json:"rollup"`

	Timezone  string   `json:"timezone,omitzero"`   // locked; an IANA name; default "UTC"
	DayStart  string   `json:"day_start,omitzero"`  // locked; local time; default "00:00"
	WeekStart string   `json:"week_start,omitzero"` // locked; default "monday"
	Seasons   []Season `json:"seasons,omitzero"`    // grows, up to 1,000; a closed season is locked

	// Keep is how many past periods of a kind stay beside the current one. Older ones are deleted.
	Keep map[PeriodKind]int `json:"keep,omitzero"`

	// CloseAfter is how long after its end a period stops taking scores, for good. If nil, periods never close.
	CloseAfter *Duration `json:"close_after,omitzero"`

	// Movement, which is PeriodHour, PeriodDay, PeriodWeek or PeriodMonth, remembers how each ranking stood when the
	// running one of these began, for [CompareStart]. Not with Capacity, RanksDense or OperatorDecay.
	Movement PeriodKind `json:"movement,omitzero"`

	HalfLife    Duration   `json:"half_life,omitzero"` // locked; a minute or more, with OperatorDecay only
	RateLimit   *RateLimit `json:"rate_limit,omitzero"`
	RetryWindow Duration   `json:"retry_window,omitzero"` // how long a submission's ID is remembered; default 24h

	// Log is how long each accepted submission is listed, and can be voided, after it arrived. Not with Capacity.
	Log Duration `json:"log,omitzero"`

	// Tiers are up to 20 labels for runs of places, which entries show as their Tier.
	Tiers []Tier `json:"tiers,omitzero"`

	// Teams ranks the values of some segment names by their members' entries; read them with [View.By]. Locked. Not
	// with Shards, Capacity, TypeFloat or OperatorDecay.
	Teams map[string]Team `json:"teams,omitzero"`

	// TotalOf, the board's only segment name, makes the whole board hold the sum of each member's entries in those
	// segments. Locked. Not with OperatorSum, OperatorDecay, Rollup, Capacity or Teams.
	TotalOf string `json:"total_of,omitzero"`

	// Leagues seat members in small groups, with promotion between periods. They can be added, but not dropped.
	Leagues *Leagues `json:"leagues,omitzero"`

	// Matches make a board of results between sides, which takes matches in place of submissions. Locked, but for
	// MinMatches. Not with Tiebreaks, Shards, Capacity, Log, Rollup, TotalOf, Leagues, windows or an Operator.
	Matches *MatchRules `json:"matches,omitzero"`

	// Tournament limits who takes part in each period, and how often.
	Tournament *Tournament `json:"tournament,omitzero"`

	// FinalsAfter is how long after a period closes its [Finals] are made. Needs CloseAfter or Leagues.
	FinalsAfter *Duration `json:"finals_after,omitzero"`

	// Counter takes each score as a reading of a lifetime counter, and adds only its rise. Locked. Needs OperatorSum.
	Counter bool `json:"counter,omitzero"`

	// Shards spreads each ranking over up to 64 Redis slots. Locked. Not with Capacity or RanksDense.
	Shards int `json:"shards,omitzero"`

	// Access is enforced by the HTTP service. The library trusts its caller.
	Access Access `json:"access,omitzero"`
}

// Order says which end of a column is better.
type Order string

// The orders. The default is OrderDesc.
const (
	OrderDesc Order = "desc" // higher is better
	OrderAsc  Order = "asc"  // lower is better
)

// Operator says how a submission meets the stored entry.
type Operator string

// The operators. The default is OperatorBest.
const (
	OperatorBest   Operator = "best"   // keep the row that ranks higher
	OperatorLatest Operator = "latest" // take the row, unless the entry has seen a newer one
	OperatorFirst  Operator = "first"  // keep the older row
	OperatorSum    Operator = "sum"    // add, column by column
	OperatorDecay  Operator = "decay"  // add a positive score that halves every HalfLife
)

// NumberType is the set of values that a column holds.
type NumberType string

// The number types. The default is TypeInteger.
const (
	TypeInteger NumberType = "integer" // all of int64
	TypeDecimal NumberType = "decimal" // exact, to a fixed number of places
	TypeFloat   NumberType = "float"   // any finite float64
)

// Format says how people write and read a score.
type Format string

// The formats. The default is FormatNumber.
const (
	FormatNumber Format = "number"

	// FormatTime takes the score as seconds, also written "1:23.456" or "2:09:43". It turns the defaults into
	// OrderAsc and TypeDecimal with 3 places.
	FormatTime Format = "time"
)

// Ties orders the entries that are equal in every column.
type Ties string

// The tie orders. The default is TiesEarliest.
const (
	TiesEarliest   Ties = "earliest"    // by time, then by member
	TiesMember     Ties = "member"      // by member, in byte order
	TiesMemberDesc Ties = "member_desc" // by member, backwards
)

// RankStyle numbers the entries that are equal in every column.
type RankStyle string

// The rank styles. The default is RanksOrdinal.
const (
	RanksOrdinal     RankStyle = "ordinal"     // 1 2 3 4
	RanksCompetition RankStyle = "competition" // 1 2 2 4
	RanksDense       RankStyle = "dense"       // 1 2 2 3
)

// PeriodKind is a way of cutting time into periods: one of the constants, or a rolling window from "last:2d" to
// "last:90d" or from "last:2h" to "last:72h". A window is the running day or hour and those before it. It holds their sum
// under OperatorSum or Rollup, and their best under OperatorBest.
type PeriodKind string

// The kinds of period. The default is PeriodAll alone.
const (
	PeriodAll    PeriodKind = "all"
	PeriodHour   PeriodKind = "hour" // always in UTC
	PeriodDay    PeriodKind = "day"
	PeriodWeek   PeriodKind = "week"
	PeriodMonth  PeriodKind = "month"
	PeriodYear   PeriodKind = "year"
	PeriodSeason PeriodKind = "season"
)

// Tiebreak is a further column of a board. It defaults to OrderDesc and TypeInteger.
type Tiebreak struct {
	Name     string     `json:"name"`
	Order    Order      `json:"order,omitzero"`
	Type     NumberType `json:"type,omitzero"`
	Decimals int        `json:"decimals,omitzero"`
}

// Season is a named period. It includes its start and not its end, and may not overlap another.
type Season struct {
	Name     string    `json:"name"`
	StartsAt time.Time `json:"starts_at"`
	EndsAt   time.Time `json:"ends_at"`
}

// RateLimit caps a member's accepted submissions in a sliding window of arrival time.
type RateLimit struct {
	Count int      `json:"count"` // 1 to 10,000
	Per   Duration `json:"per"`
}

// Access says who besides the holders of keys may use a board.
type Access struct {
	Read  Audience `json:"read,omitzero"`
	Write Audience `json:"write,omitzero"` // AudienceServer or AudiencePlayers
}

// Audience is a class of callers of the HTTP service.
type Audience string

// The audiences. The default is AudienceServer.
const (
	AudienceServer  Audience = "server"  // keys only
	AudienceFriends Audience = "friends" // players, for their own entry and friends board
	AudiencePlayers Audience = "players" // any player token
	AudiencePublic  Audience = "public"  // anyone
)

// BoardInfo is a board's id and its rules, with the defaults filled in.
type BoardInfo struct {
	ID string `json:"id"`
	Rules
}
