package client

import (
	"context"
	"net/http"

	"github.com/laurelrank/laurel/laureltype"
)

// Entries returns a page of a ranking: by default, the top ten.
func (b Board) Entries(ctx context.Context, q laureltype.PageQuery) (laureltype.Page, error) {
	return fetch[laureltype.Page](ctx, b.client, get(b.path("entries"), pageParams(q)))
}

// Entry returns a member's entry, or [laureltype.ErrEntryNotFound] if the member is not listed.
func (b Board) Entry(ctx context.Context, member string, v laureltype.View) (laureltype.Standing, error) {
	return fetch[laureltype.Standing](ctx, b.client, get(b.path("entries", member), viewParams(v)))
}

// Around returns a member's entry with its neighbours. As in the library, a Radius of 0 means none, and not the
// route's default of 5.
func (b Board) Around(ctx context.Context, member string, q laureltype.AroundQuery) (laureltype.Page, error) {
	query := viewParams(q.View).with(params{"radius": always{q.Radius}, "fill": q.Fill})
	return fetch[laureltype.Page](ctx, b.client, get(b.path("entries", member, "around"), query))
}

// Friends ranks a member and their friends among themselves.
func (b Board) Friends(ctx context.Context, member string, q laureltype.FriendsQuery) (laureltype.Page, error) {
	query := viewParams(q.View).with(params{"limit": q.Limit})
	return fetch[laureltype.Page](ctx, b.client, get(b.path("entries", member, "friends"), query))
}

// Lookup ranks up to 1,000 members among themselves. Those that are not listed are in the page's Missing.
func (b Board) Lookup(ctx context.Context, members []string, v laureltype.View) (laureltype.Page, error) {
	body := object{"members": orEmpty(members)}
	return fetch[laureltype.Page](ctx, b.client, request{method: http.MethodPost, path: b.path("lookup"), params: viewParams(v), body: body})
}

// History lists a member's entries in the periods of one kind, newest first.
func (b Board) History(ctx context.Context, member string, q laureltype.HistoryQuery) (laureltype.List[laureltype.PastEntry], error) {
	query := pagingParams(q.Paging).with(params{
		"kind": q.Kind, "segment": q.Segment, "by": q.By, "include": include(q.Profiles, q.Likes), "liked_by": q.LikedBy,
		"hidden": q.Hidden,
	})
	return fetch[laureltype.List[laureltype.PastEntry]](ctx, b.client, get(b.path("entries", member, "history"), query))
}

// Rankings lists a member's entries in one period: the whole board, then each segment in byte order.
func (b Board) Rankings(ctx context.Context, member string, q laureltype.RankingsQuery) (laureltype.Rankings, error) {
	query := pagingParams(q.Paging).with(params{
		"period": q.Period, "timezone": q.Timezone, "include": include(q.Profiles, q.Likes), "liked_by": q.LikedBy,
	})
	page, err := fetch[laureltype.Rankings](ctx, b.client, get(b.path("entries", member, "rankings"), query))
	if page.Banned && q.HideBanned {
		return laureltype.Rankings{Rankings: []laureltype.SegmentEntry{}}, nil
	}
	return page, err
}

// Log lists a member's submissions and corrections, newest first, on a board with the rule Log.
func (b Board) Log(ctx context.Context, member string, paging laureltype.Paging) (laureltype.Log, error) {
	return fetch[laureltype.Log](ctx, b.client, get(b.path("entries", member, "log"), pagingParams(paging)))
}

// RankOf returns the rank that a score would have.
func (b Board) RankOf(ctx context.Context, score laureltype.Number, v laureltype.View) (laureltype.ScoreRank, error) {
	return fetch[laureltype.ScoreRank](ctx, b.client, get(b.path("rank"), rankingParams(v).with(params{"score": score})))
}

// Stats summarises a ranking, with up to 1,000 buckets in the histogram, or 20 if buckets is 0.
func (b Board) Stats(ctx context.Context, buckets int, v laureltype.View) (laureltype.Stats, error) {
	return fetch[laureltype.Stats](ctx, b.client, get(b.path("stats"), rankingParams(v).with(params{"buckets": buckets})))
}

// Periods lists, newest first, the periods of one kind in which a segment has entries. The empty kind is the
// board's first, and the empty segment the whole board.
func (b Board) Periods(ctx context.Context, kind laureltype.PeriodKind, segment string, paging laureltype.Paging) (laureltype.List[laureltype.Period], error) {
	query := pagingParams(paging).with(params{"kind": kind, "segment": segment})
	return fetch[laureltype.List[laureltype.Period]](ctx, b.client, get(b.path("periods"), query))
}

// Segments lists, in byte order, the segments that have entries in a period.
func (b Board) Segments(ctx context.Context, period string, paging laureltype.Paging) (laureltype.List[laureltype.SegmentTotal], error) {
	query := pagingParams(paging).with(params{"period": period})
	return fetch[laureltype.List[laureltype.SegmentTotal]](ctx, b.client, get(b.path("segments"), query))
}

// Likes lists who likes a member's entry in a period.
func (b Board) Likes(ctx context.Context, member, period string, paging laureltype.Paging) (laureltype.Likes, error) {
	query := pagingParams(paging).with(params{"period": period})
	return fetch[laureltype.Likes](ctx, b.client, get(b.path("entries", member, "likes"), query))
}
