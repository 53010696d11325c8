package laurel

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"

	"github.com/laurelrank/laurel/internal/cursor"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/view"
)

const (
	defaultPageLimit    = 10
	defaultFriendsLimit = 200
	maxRadius           = 100
)

// Entries returns a page of a ranking: by default, the top ten.
func (b Board) Entries(ctx context.Context, q PageQuery) (Page, error) {
	return attempt(ctx, b, func(b *board) (Page, error) {
		limit, err := countOr("limit", q.Limit, defaultPageLimit)
		if err = cmp.Or(err, checkOffset(q.Offset)); err != nil {
			return Page{}, err
		}
		if q.Cursor != "" && q.Offset != 0 {
			return Page{}, invalid("offset and cursor cannot go together; send one of them")
		}
		scope := b.scope("entries", q.Segment, strconv.FormatBool(q.FromBottom))
		list, err := Paging{limit, q.Cursor}.open(scope, limit)
		if err != nil {
			return Page{}, err
		}
		v := q.View
		if v.Period, err = list.periodFor(b, v.Period); err != nil {
			return Page{}, err
		}
		r, err := b.reader(v)
		if err != nil {
			return Page{}, err
		}

		selection := view.Selection{After: list.after.Position, Offset: q.Offset}
		if selection.Span, selection.Match, err = r.within(&q); err != nil {
			return Page{}, err
		}
		selection.Span.Limit, selection.Span.Reverse = limit, q.FromBottom
		read, err := r.ranking.Page(ctx, selection)
		if err != nil {
			return Page{}, err
		}
		page, err := r.page(ctx, read)
		if selection.Match {
			page.Matched = new(read.Matched)
		}
		if read.More {
			last := r.ranking.Table.Position(read.Rows[len(read.Rows)-1].Row)
			page.NextCursor = cursor.Cursor{Period: r.period.ID, Position: last}.Encode(scope)
		}
		return page, err
	})
}

// Entry returns a member's entry, or [ErrEntryNotFound] if the member is not listed.
func (b Board) Entry(ctx context.Context, member string, v View) (Standing, error) {
	return attempt(ctx, b, func(b *board) (Standing, error) {
		r, err := b.readerFor(member, v)
		if err != nil {
			return Standing{}, err
		}
		found, err := r.ranking.Find(ctx, b.shardOf(member), b.Codec.Key(member))
		if err != nil {
			return Standing{}, err
		}
		if found.State != store.Listed {
			return Standing{}, b.errNoEntry(member, r.period, r.view.Segment)
		}
		var entry [1]Entry
		err = r.present(ctx, []view.Ranked{found.Ranked}, entry[:])
		standing := Standing{Entry: entry[0], Total: found.Total}
		if b.rules.Capacity == 0 {
			standing.TopPercent = 100 * float64(found.Ahead+1) / float64(found.Total)
		}
		return standing, err
	})
}

// Around returns a member's entry with its neighbours, or [ErrEntryNotFound] if the member is not listed.
func (b Board) Around(ctx context.Context, member string, q AroundQuery) (Page, error) {
	return attempt(ctx, b, func(b *board) (Page, error) {
		r, err := b.readerFor(member, q.View)
		if err = cmp.Or(checkRange("radius", q.Radius, 0, maxRadius), err); err != nil {
			return Page{}, err
		}
		read, err := r.ranking.Around(ctx, b.shardOf(member), b.Codec.Key(member), q.Radius, q.Fill)
		if err != nil {
			return Page{}, err
		}
		if len(read.Rows) == 0 {
			return Page{}, b.errNoEntry(member, r.period, r.view.Segment)
		}
		return r.page(ctx, read)
	})
}

// RankOf returns the rank that a score would have: one more than the number of entries with a strictly better
// score or, with [RanksDense], than the number of distinct rows with one.
func (b Board) RankOf(ctx context.Context, score Number, v View) (ScoreRank, error) {
	return attempt(ctx, b, func(b *board) (found ScoreRank, _ error) {
		r, err := b.reader(v)
		if err != nil {
			return found, err
		}
		value, err := b.parse("score", 0, score)
		if err != nil {
			return found, err
		}
		found.Rank, found.Total, err = r.ranking.RankAt(ctx, r.boundary(value, b.Codec.Descending[0]))
		return found, err
	})
}

// Lookup ranks up to 1,000 members among themselves. Those that are not listed are in the page's Missing.
func (b Board) Lookup(ctx context.Context, members []string, v View) (Page, error) {
	return attempt(ctx, b, func(b *board) (Page, error) {
		asked, err := distinctMembers("members", members, maxPerCall)
		if err != nil {
			return Page{}, err
		}
		r, err := b.reader(v)
		if err != nil {
			return Page{}, err
		}
		page, err := r.among(ctx, asked, func(int, string) bool { return true })
		found := make(map[string]bool, len(page.Entries))
		for _, entry := range page.Entries {
			found[entry.Member] = true
		}
		page.Missing = slices.DeleteFunc(asked, func(member string) bool { return found[member] })
		return page, err
	})
}

// Friends ranks a member and their friends among themselves. The page's Me is set even if it is beyond the limit.
func (b Board) Friends(ctx context.Context, member string, q FriendsQuery) (Page, error) {
	return attempt(ctx, b, func(b *board) (Page, error) {
		limit, limitErr := countOr("limit", q.Limit, defaultFriendsLimit)
		r, err := b.readerFor(member, q.View)
		if err = cmp.Or(limitErr, err); err != nil {
			return Page{}, err
		}
		friends, err := b.db.Member(member).Friends(ctx)
		if err != nil {
			return Page{}, err
		}
		own := b.Codec.Key(member)
		page, err := r.among(ctx, append(friends, member), func(index int, key string) bool { return index < limit || key == own })
		if i := slices.IndexFunc(page.Entries, func(e Entry) bool { return e.Member == member }); i >= 0 {
			page.Me = new(page.Entries[i])
		}
		page.Entries = page.Entries[:min(limit, len(page.Entries))]
		return page, err
	})
}

func (r *reader) among(ctx context.Context, members []string, keep func(index int, key string) bool) (Page, error) {
	keys := byShard(members, r.Shards(), func(i int) string { return r.Codec.Key(members[i]) })
	peers, total, err := r.ranking.Among(ctx, keys, keep)
	if err != nil {
		return Page{}, err
	}
	page, err := r.page(ctx, view.Page{Rows: mapped(peers, func(p view.Peer) view.Ranked { return p.Ranked }), Total: total})
	for i, peer := range peers {
		page.Entries[i].OverallRank = peer.Overall
	}
	return page, err
}

func (b *board) readerFor(member string, v View) (reader, error) {
	if err := checkMember("member", member); err != nil {
		return reader{}, err
	}
	return b.reader(v)
}

// distinctMembers checks a list of members, and returns a copy without repeats.
func distinctMembers(field string, members []string, limit int) ([]string, error) {
	if len(members) > limit {
		return nil, invalid("%s has %d items; the limit is %d", field, len(members), limit)
	}
	distinct, seen := make([]string, 0, len(members)), make(map[string]bool, len(members))
	for _, member := range members {
		if err := checkMember("an item of "+field, member); err != nil {
			return nil, err
		}
		if !seen[member] {
			distinct, seen[member] = append(distinct, member), true
		}
	}
	return distinct, nil
}

func checkOffset(offset int) error { return checkRange("offset", offset, 0, math.MaxInt32) }
