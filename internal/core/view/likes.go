package view

import (
	"cmp"
	"context"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/cursor"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

// Likes lists who likes a member's entry in a period.
func (v *Views) Likes(ctx context.Context, board, member, period string, paging laureltype.Paging) (laureltype.Likes, error) {
	return catalog.With(ctx, v.Catalog.Handle(board), func(b *catalog.Board) (none laureltype.Likes, _ error) {
		list, listErr := cursor.Open(scope(b, "likes", member, ""), paging, cursor.DefaultLimit)
		if err := cmp.Or(input.Member("member", member), listErr); err != nil {
			return none, err
		}
		p, err := periodFor(b, list, period)
		if err != nil {
			return none, err
		}
		entry := store.Query{Op: store.Get, Table: p.Whole, Key: b.Codec.Key(member)}
		likers := p.Tables.Likes().From(member, list.Limit+1)
		likers.Span.From += list.From()
		results, err := b.Read(ctx, b.ShardOf(member), []store.Query{entry, likers})
		if err != nil {
			return none, err
		}
		if results[0].Row.State != store.Listed {
			return none, ErrNoEntry(b, b.Ranking(p, ""), member)
		}

		count, members := b.Likes(results[0].Row.Content), layout.Targets(results[1].Rows)
		if count == 0 {
			members = nil // they liked an earlier entry, and are about to be deleted
		}
		page := cursor.Page(list, members, func(liker string) cursor.Cursor { return cursor.Cursor{Period: p.ID, Position: liker} })
		return laureltype.Likes{Likes: count, Members: page.Items, NextCursor: page.NextCursor}, nil
	})
}

// addLikes looks in the whole-board rows, since the segments of a period share their likes.
func (r *Reader) addLikes(ctx context.Context, shown []ranking.Ranked, entries []laureltype.Entry) (err error) {
	rows := lists.Map(shown, func(row ranking.Ranked) store.Row { return row.Row })
	if r.Ranking.Segment != "" {
		rows, err = ranking.GetMembers(ctx, r.Rows.Source, r.Ranking.Period.Whole, membersOf(entries), r.Codec.Key)
	}
	for i, row := range rows {
		entries[i].Likes = new(r.Likes(row.Content))
	}
	return err
}
