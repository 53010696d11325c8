package laurel

import (
	"context"
	"iter"
)

// Info returns the board's rules. A change that another process made shows within half a second.
func (b Board) Info(ctx context.Context) (BoardInfo, error) {
	return b.engine.Views.Info(ctx, b.id)
}

// Entries returns a page of a ranking: by default, the top ten.
func (b Board) Entries(ctx context.Context, q PageQuery) (Page, error) {
	return b.engine.Views.Entries(ctx, b.id, q)
}

// EntriesIfChanged is [Board.Entries] for a caller who keeps what it makes of a page, such as its JSON. It also returns
// the page's revision. If known is still the revision of the same query's page, the page that it returns is empty.
//
// A revision is good only in this process. It is 0, which matches nothing, for a page that cannot be kept: one with
// profiles, likes or decay, for example, or from shards, or from Redis without the mirror.
func (b Board) EntriesIfChanged(ctx context.Context, q PageQuery, known uint64) (page Page, revision uint64, err error) {
	return b.engine.Views.EntriesIfChanged(ctx, b.id, q, known)
}

// All yields a whole ranking, best first. However it moves meanwhile, each member who is there throughout comes
// exactly once, in the order and with the ranks of the scores shown, which following cursors cannot promise. The
// ranking is read whole, and sorted in a temporary file if it is big, before the first entry comes. An error ends
// the sequence.
func (b Board) All(ctx context.Context, v View) iter.Seq2[Entry, error] {
	return b.engine.Views.All(ctx, b.id, v)
}

// Entry returns a member's entry, or [ErrEntryNotFound] if the member is not listed.
func (b Board) Entry(ctx context.Context, member string, v View) (Standing, error) {
	return b.engine.Views.Entry(ctx, b.id, member, v)
}

// Around returns a member's entry with its neighbours, or [ErrEntryNotFound] if the member is not listed.
// Set the query's Radius: the zero AroundQuery gives the entry alone, where the HTTP route gives 5 on either side.
func (b Board) Around(ctx context.Context, member string, q AroundQuery) (Page, error) {
	return b.engine.Views.Around(ctx, b.id, member, q)
}

// Friends ranks a member and their friends among themselves. The page's Me is set even if it is beyond the limit,
// and its Missing has the friends who are not listed, up to the limit.
func (b Board) Friends(ctx context.Context, member string, q FriendsQuery) (Page, error) {
	return b.engine.Views.Friends(ctx, b.id, member, q)
}

// Lookup ranks up to 1,000 members among themselves. Those that are not listed are in the page's Missing.
func (b Board) Lookup(ctx context.Context, members []string, v View) (Page, error) {
	return b.engine.Views.Lookup(ctx, b.id, members, v)
}

// Rankings lists a member's entries in one period: the whole board, then each segment in byte order. A banned
// member's are listed too, without ranks.
func (b Board) Rankings(ctx context.Context, member string, q RankingsQuery) (Rankings, error) {
	return b.engine.Views.Rankings(ctx, b.id, member, q)
}

// History lists a member's entries in the periods of one kind, newest first.
func (b Board) History(ctx context.Context, member string, q HistoryQuery) (List[PastEntry], error) {
	return b.engine.Views.History(ctx, b.id, member, q)
}

// Log lists a member's submissions and corrections, newest first, on a board with the rule Log.
func (b Board) Log(ctx context.Context, member string, paging Paging) (Log, error) {
	return b.engine.Views.Log(ctx, b.id, member, paging)
}

// League returns a member's division on a board with [Leagues], their whole group if they are seated, and how they
// last finished.
func (b Board) League(ctx context.Context, member string, q LeagueQuery) (League, error) {
	return b.engine.League(ctx, b.id, member, q)
}

// RankOf returns the rank that a score would have: one more than the number of entries with a strictly better
// score or, with [RanksDense], than the number of distinct rows with one.
func (b Board) RankOf(ctx context.Context, score Number, v View) (ScoreRank, error) {
	return b.engine.Views.RankOf(ctx, b.id, score, v)
}

// Stats summarises a ranking without scanning it, with up to 1,000 buckets in the histogram, or 20 if buckets is 0.
func (b Board) Stats(ctx context.Context, buckets int, v View) (Stats, error) {
	return b.engine.Views.Stats(ctx, b.id, buckets, v)
}

// Tiers counts the entries in each of the board's tiers, and gives the score of the last in each, without a scan.
func (b Board) Tiers(ctx context.Context, v View) (TierCounts, error) {
	return b.engine.Views.Tiers(ctx, b.id, v)
}

// Periods lists, newest first, the periods of one kind in which a segment has entries. The empty kind is the
// board's first, and the empty segment the whole board.
func (b Board) Periods(ctx context.Context, kind PeriodKind, segment string, paging Paging) (List[Period], error) {
	return b.engine.Views.Periods(ctx, b.id, kind, segment, paging)
}

// Segments lists, in byte order, the segments that have entries in a period.
func (b Board) Segments(ctx context.Context, period string, paging Paging) (List[SegmentTotal], error) {
	return b.engine.Views.Segments(ctx, b.id, period, paging)
}

// Likes lists who likes a member's entry in a period.
func (b Board) Likes(ctx context.Context, member, period string, paging Paging) (Likes, error) {
	return b.engine.Views.Likes(ctx, b.id, member, period, paging)
}
