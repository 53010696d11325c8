package view

import (
	"context"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/cursor"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

// Bans lists a board's banned members in byte order.
func (v *Views) Bans(ctx context.Context, board string, paging laureltype.Paging) (laureltype.List[string], error) {
	return catalog.With(ctx, v.Catalog.Handle(board), func(b *catalog.Board) (laureltype.List[string], error) {
		list, err := cursor.Open(scope(b, "bans", "", ""), paging, cursor.DefaultLimit)
		if err != nil {
			return laureltype.List[string]{}, err
		}
		bans := ranking.Ranking{Source: b, Table: layout.Statuses}
		page, err := bans.Page(ctx, ranking.Selection{Span: store.Span{From: list.From(), Limit: list.Limit + 1}})
		members := lists.Map(page.Rows, func(row ranking.Ranked) string { return row.Key })
		return cursor.Page(list, members, atMember), err
	})
}

// GlobalBans lists, in byte order, the members who are banned from every board.
func (v *Views) GlobalBans(ctx context.Context, paging laureltype.Paging) (none laureltype.List[string], _ error) {
	list, err := cursor.Open("global bans", paging, cursor.DefaultLimit)
	if err != nil {
		return none, err
	}
	query := store.Query{Op: store.Range, Table: layout.GlobalBans, Span: store.Span{From: list.From(), Limit: list.Limit + 1}}
	page, err := store.ReadOne(ctx, v.Catalog.Store, layout.Catalog, query)
	if err != nil {
		return none, fault.Public(err)
	}
	members := lists.Map(page.Rows, func(row store.Row) string { return row.Key })
	return cursor.Page(list, members, atMember), nil
}

func atMember(member string) cursor.Cursor { return cursor.Cursor{Position: member} }
