package client

import (
	"context"
	"iter"

	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

// The lists as iterators. Each follows its cursors to the end, and an error ends it.

// AllBoards yields, in order of id, every board whose id begins with a prefix, which may be empty.
func (c *Client) AllBoards(ctx context.Context, prefix string) iter.Seq2[laureltype.BoardInfo, error] {
	return lists.Walk(func(paging laureltype.Paging) (laureltype.List[laureltype.BoardInfo], error) {
		return c.BoardsWithPrefix(ctx, prefix, paging)
	})
}

// AllEntries yields the entries that a query selects, reading pages of its Limit, or 1,000, as they are needed.
// Unlike [Board.All], it can miss or repeat an entry that moves meanwhile.
func (b Board) AllEntries(ctx context.Context, q laureltype.PageQuery) iter.Seq2[laureltype.Entry, error] {
	return lists.WalkEntries(q, func(q laureltype.PageQuery) (laureltype.Page, error) {
		return b.Entries(ctx, q)
	})
}

// AllHistory yields every page of [Board.History].
func (b Board) AllHistory(ctx context.Context, member string, q laureltype.HistoryQuery) iter.Seq2[laureltype.PastEntry, error] {
	return lists.WalkFrom(q.Paging, func(paging laureltype.Paging) (laureltype.List[laureltype.PastEntry], error) {
		next := q
		next.Paging = paging
		return b.History(ctx, member, next)
	})
}

// AllLog yields every page of [Board.Log].
func (b Board) AllLog(ctx context.Context, member string) iter.Seq2[laureltype.LogItem, error] {
	return lists.Walk(func(paging laureltype.Paging) (laureltype.List[laureltype.LogItem], error) {
		log, err := b.Log(ctx, member, paging)
		return laureltype.List[laureltype.LogItem](log), err
	})
}

// AllPeriods yields every page of [Board.Periods].
func (b Board) AllPeriods(ctx context.Context, kind laureltype.PeriodKind, segment string) iter.Seq2[laureltype.Period, error] {
	return lists.Walk(func(paging laureltype.Paging) (laureltype.List[laureltype.Period], error) {
		return b.Periods(ctx, kind, segment, paging)
	})
}

// AllSegments yields every page of [Board.Segments].
func (b Board) AllSegments(ctx context.Context, period string) iter.Seq2[laureltype.SegmentTotal, error] {
	return lists.Walk(func(paging laureltype.Paging) (laureltype.List[laureltype.SegmentTotal], error) {
		return b.Segments(ctx, period, paging)
	})
}

// AllLikes yields everyone who likes a member's entry in a period.
func (b Board) AllLikes(ctx context.Context, member, period string) iter.Seq2[string, error] {
	return lists.Walk(func(paging laureltype.Paging) (laureltype.List[string], error) {
		likes, err := b.Likes(ctx, member, period, paging)
		return laureltype.List[string]{Items: likes.Members, NextCursor: likes.NextCursor}, err
	})
}

// AllBans yields every page of [Board.Bans].
func (b Board) AllBans(ctx context.Context) iter.Seq2[string, error] {
	return lists.Walk(func(paging laureltype.Paging) (laureltype.List[string], error) {
		return b.Bans(ctx, paging)
	})
}

// AllRankings yields the entries of every page of [Board.Rankings].
func (b Board) AllRankings(ctx context.Context, member string, q laureltype.RankingsQuery) iter.Seq2[laureltype.SegmentEntry, error] {
	return lists.WalkFrom(q.Paging, func(paging laureltype.Paging) (laureltype.List[laureltype.SegmentEntry], error) {
		next := q
		next.Paging = paging
		page, err := b.Rankings(ctx, member, next)
		return laureltype.List[laureltype.SegmentEntry]{Items: page.Rankings, NextCursor: page.NextCursor}, err
	})
}

// AllEntries yields every page of [Member.Entries].
func (m Member) AllEntries(ctx context.Context, q laureltype.MemberEntriesQuery) iter.Seq2[laureltype.BoardStanding, error] {
	return lists.WalkFrom(q.Paging, func(paging laureltype.Paging) (laureltype.List[laureltype.BoardStanding], error) {
		next := q
		next.Paging = paging
		return m.Entries(ctx, next)
	})
}

// AllBans yields the members who are banned from every board.
func (c *Client) AllBans(ctx context.Context) iter.Seq2[string, error] {
	return lists.Walk(func(paging laureltype.Paging) (laureltype.List[string], error) {
		return c.Bans(ctx, paging)
	})
}

// AllMembers yields every profile in whose name a word begins with some text.
func (c *Client) AllMembers(ctx context.Context, name string) iter.Seq2[laureltype.MemberProfile, error] {
	return lists.Walk(func(paging laureltype.Paging) (laureltype.List[laureltype.MemberProfile], error) {
		return c.SearchMembers(ctx, name, paging)
	})
}
