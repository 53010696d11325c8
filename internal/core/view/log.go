package view

import (
	"cmp"
	"context"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/logitem"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/cursor"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/laureltype"
)

// Log lists a member's submissions and corrections that can still be voided, or have been, newest first.
func (v *Views) Log(ctx context.Context, board, member string, paging laureltype.Paging) (laureltype.Log, error) {
	return catalog.With(ctx, v.Catalog.Handle(board), func(b *catalog.Board) (none laureltype.Log, _ error) {
		list, listErr := cursor.Open(scope(b, "log", member, ""), paging, cursor.DefaultLimit)
		if err := cmp.Or(input.Member("member", member), listErr, b.CheckLog()); err != nil {
			return none, err
		}
		now := v.Catalog.Now()
		start := b.LogStart(now)
		query := layout.LogFrom(member, start, list.Limit+1)
		query.Span.Reverse = true
		if list.After.Position != "" {
			query.Span.To = layout.Pair(member, list.After.Position)
		}
		results, err := b.Read(ctx, b.ShardOf(member), []store.Query{query})
		if err != nil {
			return none, err
		}

		page := cursor.Page(list, results[0].Rows, func(row store.Row) cursor.Cursor {
			_, position := layout.SplitPair(row.Key)
			return cursor.Cursor{Position: position}
		})
		log := laureltype.Log{Items: make([]laureltype.LogItem, 0, len(page.Items)), NextCursor: page.NextCursor}
		for _, row := range page.Items {
			item, err := logitem.Decode(row)
			if err != nil {
				return none, err
			}
			if item.Arrival >= start {
				log.Items = append(log.Items, b.ShowItem(member, &item, now))
			}
		}
		return log, nil
	})
}
