package laurel

import (
	"context"
	"iter"

	"github.com/laurelrank/laurel/internal/value/lists"
)

// The lists as iterators. Each follows its cursors to the end, and an error ends it.

// AllBoards yields, in order of id, every board whose id begins with a prefix, which may be empty.
func (db *DB) AllBoards(ctx context.Context, prefix string) iter.Seq2[BoardInfo, error] {
	return lists.Walk(func(paging Paging) (List[BoardInfo], error) {
		return db.BoardsWithPrefix(ctx, prefix, paging)
	})
}

// AllEntries yields the entries that a query selects, reading pages of its Limit, or 1,000, as they are needed.
// Unlike [Board.All], it can miss or repeat an entry that moves meanwhile.
func (b Board) AllEntries(ctx context.Context, q PageQuery) iter.Seq2[Entry, error] {
	return lists.WalkEntries(q, func(q PageQuery) (Page, error) {
		return b.Entries(ctx, q)
	})
}

// AllHistory yields every page of [Board.History].
func (b Board) AllHistory(ctx context.Context, member string, q HistoryQuery) iter.Seq2[PastEntry, error] {
	return lists.WalkFrom(q.Paging, func(paging Paging) (List[PastEntry], error) {
		next := q
		next.Paging = paging
		return b.History(ctx, member, next)
	})
}

// AllLog yields every page of [Board.Log].
func (b Board) AllLog(ctx context.Context, member string) iter.Seq2[LogItem, error] {
	return lists.Walk(func(paging Paging) (List[LogItem], error) {
		log, err := b.Log(ctx, member, paging)
		return List[LogItem](log), err
	})
}

// AllPeriods yields every page of [Board.Periods].
func (b Board) AllPeriods(ctx context.Context, kind PeriodKind, segment string) iter.Seq2[Period, error] {
	return lists.Walk(func(paging Paging) (List[Period], error) {
		return b.Periods(ctx, kind, segment, paging)
	})
}

// AllSegments yields every page of [Board.Segments].
func (b Board) AllSegments(ctx context.Context, period string) iter.Seq2[SegmentTotal, error] {
	return lists.Walk(func(paging Paging) (List[SegmentTotal], error) {
		return b.Segments(ctx, period, paging)
	})
}

// AllLikes yields everyone who likes a member's entry in a period.
func (b Board) AllLikes(ctx context.Context, member, period string) iter.Seq2[string, error] {
	return lists.Walk(func(paging Paging) (List[string], error) {
		likes, err := b.Likes(ctx, member, period, paging)
		return List[string]{Items: likes.Members, NextCursor: likes.NextCursor}, err
	})
}

// AllBans yields every page of [Board.Bans].
func (b Board) AllBans(ctx context.Context) iter.Seq2[string, error] {
	return lists.Walk(func(paging Paging) (List[string], error) {
		return b.Bans(ctx, paging)
	})
}

// AllRankings yields the entries of every page of [Board.Rankings].
func (b Board) AllRankings(ctx context.Context, member string, q RankingsQuery) iter.Seq2[SegmentEntry, error] {
	return lists.WalkFrom(q.Paging, func(paging Paging) (List[SegmentEntry], error) {
		next := q
		next.Paging = paging
		page, err := b.Rankings(ctx, member, next)
		return List[SegmentEntry]{Items: page.Rankings, NextCursor: page.NextCursor}, err
	})
}

// AllEntries yields every page of [Member.Entries].
func (m Member) AllEntries(ctx context.Context, q MemberEntriesQuery) iter.Seq2[BoardStanding, error] {
	return lists.WalkFrom(q.Paging, func(paging Paging) (List[BoardStanding], error) {
		next := q
		next.Paging = paging
		return m.Entries(ctx, next)
	})
}

// AllBans yields the members who are banned from every board.
func (db *DB) AllBans(ctx context.Context) iter.Seq2[string, error] {
	return lists.Walk(func(paging Paging) (List[string], error) {
		return db.Bans(ctx, paging)
	})
}

// AllMembers yields every profile in whose name a word begins with some text.
func (db *DB) AllMembers(ctx context.Context, name string) iter.Seq2[MemberProfile, error] {
	return lists.Walk(func(paging Paging) (List[MemberProfile], error) {
		return db.SearchMembers(ctx, name, paging)
	})
}
