package view

import (
	"context"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/cursor"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

// Bans lists a board's own bans, in byte order of their members.
func (v *Views) Bans(ctx context.Context, board string, paging laureltype.Paging) (laureltype.List[laureltype.Ban], error) {
	return catalog.With(ctx, v.Catalog.Handle(board), func(b *catalog.Board) (laureltype.List[laureltype.Ban], error) {
		list, err := cursor.Open(scope(b, "bans", "", ""), paging, cursor.DefaultLimit)
		if err != nil {
			return laureltype.List[laureltype.Ban]{}, err
		}
		statuses := ranking.Ranking{Source: b, Table: layout.Statuses}
		page, err := statuses.Page(ctx, ranking.Selection{Span: store.Span{From: list.From(), Limit: list.Limit + 1}})
		bans := lists.Map(page.Rows, func(row ranking.Ranked) laureltype.Ban { return plan.DecodeStatus(row.Content).Terms.Ban(row.Key) })
		return cursor.Page(list, bans, atBan), err
	})
}

// GlobalBans lists the bans from every board, in byte order of their members.
func (v *Views) GlobalBans(ctx context.Context, paging laureltype.Paging) (none laureltype.List[laureltype.Ban], _ error) {
	list, err := cursor.Open("global bans", paging, cursor.DefaultLimit)
	if err != nil {
		return none, err
	}
	query := store.Query{Op: store.Range, Table: layout.GlobalBans, Span: store.Span{From: list.From(), Limit: list.Limit + 1}}
	page, err := store.ReadOne(ctx, v.Catalog.Store, layout.Catalog, query)
	if err != nil {
		return none, fault.Public(err)
	}
	bans := lists.Map(page.Rows, func(row store.Row) laureltype.Ban { return plan.Terms(row.Value).Ban(row.Key) })
	return cursor.Page(list, bans, atBan), nil
}

func atBan(ban laureltype.Ban) cursor.Cursor { return atMember(ban.Member) }

func atMember(member string) cursor.Cursor { return cursor.Cursor{Position: member} }
