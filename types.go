package laurel

import "github.com/laurelrank/laurel/laureltype"

// The types live in package laureltype, which documents their fields, so that the library and the client share them.

type (
	// Rules say how a board ranks.
	Rules = laureltype.Rules
	// Order says which end of a column is better.
	Order = laureltype.Order
	// Operator says how a submission meets the stored entry.
	Operator = laureltype.Operator
	// NumberType is the set of values that a column holds.
	NumberType = laureltype.NumberType
	// Format says how people write and read a score.
	Format = laureltype.Format
	// Ties orders the entries that are equal in every column.
	Ties = laureltype.Ties
	// RankStyle numbers the entries that are equal in every column.
	RankStyle = laureltype.RankStyle
	// PeriodKind is a way of cutting time into periods.
	PeriodKind = laureltype.PeriodKind
	// Tiebreak is a further column of a board.
	Tiebreak = laureltype.Tiebreak
	// Season is a named period.
	Season = laureltype.Season
	// RateLimit caps a member's accepted submissions in a sliding window of arrival time.
	RateLimit = laureltype.RateLimit
	// Access says who besides the holders of keys may use a board.
	Access = laureltype.Access
	// Audience is a class of callers of the HTTP service.
	Audience = laureltype.Audience
	// Tier labels a run of places.
	Tier = laureltype.Tier
	// TierCounts say how a ranking is divided among the board's tiers.
	TierCounts = laureltype.TierCounts
	// TierCount is one tier of a ranking.
	TierCount = laureltype.TierCount
	// Team says how the values of one segment name are ranked by their members' entries.
	Team = laureltype.Team
	// TeamScore says how a team's row is made of its members' entries.
	TeamScore = laureltype.TeamScore
	// Tournament says who may take part in each period of a board, and how often.
	Tournament = laureltype.Tournament
	// Entrant is a member's part in one period of a tournament.
	Entrant = laureltype.Entrant
	// Entrants is one page of a period's entrants.
	Entrants = laureltype.Entrants
	// Joining says how a member joins, for [Board.Join].
	Joining = laureltype.Joining
	// Finals describe the copy of a closed period's ranking from which prizes are paid.
	Finals = laureltype.Finals
	// FinalsPage is a run of entries from a period's finals.
	FinalsPage = laureltype.FinalsPage
	// Final is an entry as it was when its period's finals were made.
	Final = laureltype.Final
	// FinalLeague is how a member finished in their group.
	FinalLeague = laureltype.FinalLeague
	// BoardFinal is a final entry with its board and its period.
	BoardFinal = laureltype.BoardFinal
	// FinalsQuery selects entries for [Board.Finals].
	FinalsQuery = laureltype.FinalsQuery
	// MemberFinalsQuery selects entries for [Member.Finals].
	MemberFinalsQuery = laureltype.MemberFinalsQuery
	// FinalsReady announces that a period's finals have been made.
	FinalsReady = laureltype.FinalsReady
	// BoardInfo is a board's id and its rules, with the defaults filled in.
	BoardInfo = laureltype.BoardInfo
	// Submission is one score for one member.
	Submission = laureltype.Submission
	// Segments maps each segment name to the values under which a score counts.
	Segments = laureltype.Segments
	// Receipt tells what a submission did.
	Receipt = laureltype.Receipt
	// Result is a member's state in one ranking after a submission.
	Result = laureltype.Result
	// BatchReceipt tells what became of a batch.
	BatchReceipt = laureltype.BatchReceipt
	// Rejection is a submission of a batch that was refused, with the code and detail of its [Error].
	Rejection = laureltype.Rejection
	// BoardSubmission is a submission with the board that it is for.
	BoardSubmission = laureltype.BoardSubmission
	// BoardReceipt tells what became of a [BoardSubmission].
	BoardReceipt = laureltype.BoardReceipt
	// Refusal is the code and the detail of the [Error] for one submission among many.
	Refusal = laureltype.Refusal
	// MemberEntriesQuery selects entries for Member.Entries.
	MemberEntriesQuery = laureltype.MemberEntriesQuery
	// BoardStanding is a standing with the board and the period that it is in.
	BoardStanding = laureltype.BoardStanding
	// RankingsQuery selects entries for Board.Rankings.
	RankingsQuery = laureltype.RankingsQuery
	// Rankings is one page of a member's entries in one period.
	Rankings = laureltype.Rankings
	// SegmentEntry is an entry with its segment and the size of its ranking.
	SegmentEntry = laureltype.SegmentEntry
	// MemberProfile is a profile with the member that it describes.
	MemberProfile = laureltype.MemberProfile
	// View picks one ranking of a board, and what its entries should carry.
	View = laureltype.View
	// PageQuery selects entries for Board.Entries.
	PageQuery = laureltype.PageQuery
	// AroundQuery selects entries for Board.Around.
	AroundQuery = laureltype.AroundQuery
	// FriendsQuery selects entries for Board.Friends.
	FriendsQuery = laureltype.FriendsQuery
	// HistoryQuery selects entries for Board.History.
	HistoryQuery = laureltype.HistoryQuery
	// PopQuery selects entries for Board.Pop.
	PopQuery = laureltype.PopQuery
	// Paging selects one page of a list.
	Paging = laureltype.Paging
	// Scope selects the rankings for Board.Remove and Board.Clear.
	Scope = laureltype.Scope
	// Correction is what an entry should hold.
	Correction = laureltype.Correction
	// VoidQuery selects items of a member's log for Board.Void.
	VoidQuery = laureltype.VoidQuery
	// Log is one page of a member's submissions and corrections, newest first.
	Log = laureltype.Log
	// LogItem is a submission that a board accepted, or a correction.
	LogItem = laureltype.LogItem
	// Entry is a member's row in a ranking.
	Entry = laureltype.Entry
	// Previous is where an entry stood in the ranking that its own is compared with.
	Previous = laureltype.Previous
	// Standing is an entry with the size of its ranking.
	Standing = laureltype.Standing
	// PastEntry is an entry with its period.
	PastEntry = laureltype.PastEntry
	// Page is a run of entries from one ranking.
	Page = laureltype.Page
	// Period is a stretch of time that is ranked on its own.
	Period = laureltype.Period
	// SegmentTotal is a segment and the number of its entries.
	SegmentTotal = laureltype.SegmentTotal
	// ScoreRank is where a score would stand.
	ScoreRank = laureltype.ScoreRank
	// Stats summarise a ranking.
	Stats = laureltype.Stats
	// Bucket counts the scores from From up to To.
	Bucket = laureltype.Bucket
	// List is one page of a list.
	List[T any] = laureltype.List[T]
	// Likes are the likes of one entry: their number, and one page of the likers in byte order.
	Likes = laureltype.Likes
	// Leagues seat members in small groups, and move them between divisions when a period ends.
	Leagues = laureltype.Leagues
	// Division is one level of a board's leagues.
	Division = laureltype.Division
	// Idle says what a whole period without a seat costs a member.
	Idle = laureltype.Idle
	// Zone is where an entry of a group is headed, if it is to leave its division.
	Zone = laureltype.Zone
	// Outcome is what a period in a group did to a member's division.
	Outcome = laureltype.Outcome
	// LeagueQuery says what the entries of a member's group should carry, for Board.League.
	LeagueQuery = laureltype.LeagueQuery
	// League is where a member stands in a board's leagues.
	League = laureltype.League
	// LeagueResult is how a member finished a period in a group.
	LeagueResult = laureltype.LeagueResult
	// Ban is a ban that is in force.
	Ban = laureltype.Ban
	// BanTerms say why a member is banned, until when, and by whom.
	BanTerms = laureltype.BanTerms
	// Guest is a member whom Laurel made up, for a player without an account.
	Guest = laureltype.Guest
	// GuestOptions say how a guest is made.
	GuestOptions = laureltype.GuestOptions
	// Profile describes a member, for all boards.
	Profile = laureltype.Profile
	// Number is a score or a tiebreak, digit for digit.
	Number = laureltype.Number
	// Duration is a [time.Duration] that is written as text, such as "90s" or "6h".
	Duration = laureltype.Duration
	// PeriodClosed announces a period's final standings.
	PeriodClosed = laureltype.PeriodClosed
	// Activity is a snapshot of counters, for monitoring.
	Activity = laureltype.Activity
	// Finding is something that a check of the store has to say.
	Finding = laureltype.Finding
	// Error is the type of the errors that the library and the client return.
	Error = laureltype.Error
)

// CompareStart is a [View]'s Compare for the ranking as it stood when the running interval of the board's Movement began.
const CompareStart = laureltype.CompareStart

// The orders. The default is OrderDesc.
const (
	OrderDesc = laureltype.OrderDesc
	OrderAsc  = laureltype.OrderAsc
)

// The operators. The default is OperatorBest.
const (
	OperatorBest   = laureltype.OperatorBest
	OperatorLatest = laureltype.OperatorLatest
	OperatorFirst  = laureltype.OperatorFirst
	OperatorSum    = laureltype.OperatorSum
	OperatorDecay  = laureltype.OperatorDecay
)

// OperatorSet marks a correction in a [Log]. No board or submission can have it.
const OperatorSet = laureltype.OperatorSet

// The number types. The default is TypeInteger.
const (
	TypeInteger = laureltype.TypeInteger
	TypeDecimal = laureltype.TypeDecimal
	TypeFloat   = laureltype.TypeFloat
)

// The formats. The default is FormatNumber.
const (
	FormatNumber = laureltype.FormatNumber
	FormatTime   = laureltype.FormatTime
)

// The tie orders. The default is TiesEarliest.
const (
	TiesEarliest   = laureltype.TiesEarliest
	TiesMember     = laureltype.TiesMember
	TiesMemberDesc = laureltype.TiesMemberDesc
)

// The rank styles. The default is RanksOrdinal.
const (
	RanksOrdinal     = laureltype.RanksOrdinal
	RanksCompetition = laureltype.RanksCompetition
	RanksDense       = laureltype.RanksDense
)

// The kinds of period. The default is PeriodAll alone.
const (
	PeriodAll    = laureltype.PeriodAll
	PeriodHour   = laureltype.PeriodHour
	PeriodDay    = laureltype.PeriodDay
	PeriodWeek   = laureltype.PeriodWeek
	PeriodMonth  = laureltype.PeriodMonth
	PeriodYear   = laureltype.PeriodYear
	PeriodSeason = laureltype.PeriodSeason
)

// The ways of scoring a team. The default is TeamSum.
const (
	TeamSum     = laureltype.TeamSum
	TeamAverage = laureltype.TeamAverage
)

// The audiences. The default is AudienceServer.
const (
	AudienceServer  = laureltype.AudienceServer
	AudienceFriends = laureltype.AudienceFriends
	AudiencePlayers = laureltype.AudiencePlayers
	AudiencePublic  = laureltype.AudiencePublic
)

// What being idle can cost, the zones of a group, and the outcomes of a period in one.
const (
	IdleStay   = laureltype.IdleStay
	IdleDemote = laureltype.IdleDemote

	ZonePromote = laureltype.ZonePromote
	ZoneDemote  = laureltype.ZoneDemote

	OutcomePromoted = laureltype.OutcomePromoted
	OutcomeDemoted  = laureltype.OutcomeDemoted
	OutcomeStayed   = laureltype.OutcomeStayed
)

// The kinds of [Error]. Test for them with [errors.Is].
var (
	ErrInvalid            = laureltype.ErrInvalid
	ErrOutOfRange         = laureltype.ErrOutOfRange
	ErrBoardNotFound      = laureltype.ErrBoardNotFound
	ErrEntryNotFound      = laureltype.ErrEntryNotFound
	ErrMatchNotFound      = laureltype.ErrMatchNotFound
	ErrMemberNotFound     = laureltype.ErrMemberNotFound
	ErrPeriodNotFound     = laureltype.ErrPeriodNotFound
	ErrRuleLocked         = laureltype.ErrRuleLocked
	ErrNoOpenPeriod       = laureltype.ErrNoOpenPeriod
	ErrNotEntered         = laureltype.ErrNotEntered
	ErrNoAttemptsLeft     = laureltype.ErrNoAttemptsLeft
	ErrFull               = laureltype.ErrFull
	ErrPeriodOpen         = laureltype.ErrPeriodOpen
	ErrFinalsNotFound     = laureltype.ErrFinalsNotFound
	ErrAlreadyClaimed     = laureltype.ErrAlreadyClaimed
	ErrRateLimited        = laureltype.ErrRateLimited
	ErrReadOnly           = laureltype.ErrReadOnly
	ErrForbidden          = laureltype.ErrForbidden
	ErrPreconditionFailed = laureltype.ErrPreconditionFailed
	ErrUpgradeNeeded      = laureltype.ErrUpgradeNeeded
	ErrUnavailable        = laureltype.ErrUnavailable
)

// Int returns n as a Number.
func Int(n int64) Number {
	return laureltype.Int(n)
}

// Float returns the shortest decimal that reads back as f.
func Float(f float64) Number {
	return laureltype.Float(f)
}

// Text returns the Number written as s: "12.50", "1e3" or, for a board with [FormatTime], "1:23.456".
func Text(s string) Number {
	return laureltype.Text(s)
}
