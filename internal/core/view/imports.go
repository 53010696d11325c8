package view

import (
	"context"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/cursor"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

// Imports lists the files that a board remembers, by digest.
func (v *Views) Imports(ctx context.Context, board string, paging laureltype.Paging) (laureltype.List[laureltype.ImportInfo], error) {
	return catalog.With(ctx, v.Catalog.Handle(board), func(b *catalog.Board) (none laureltype.List[laureltype.ImportInfo], _ error) {
		list, err := cursor.Open(scope(b, "imports", "", ""), paging, cursor.DefaultLimit)
		if err != nil {
			return none, err
		}
		span := store.Span{From: list.From(), Limit: list.Limit + 1}
		results, err := b.Read(ctx, 0, []store.Query{{Op: store.Range, Table: layout.Imports, Span: span}})
		if err != nil {
			return none, err
		}
		atDigest := func(info laureltype.ImportInfo) cursor.Cursor { return cursor.Cursor{Position: info.Digest} }
		return cursor.Page(list, lists.Map(results[0].Rows, plan.DecodeImport), atDigest), nil
	})
}
