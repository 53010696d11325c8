package view

import (
	"context"
	"strings"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/cursor"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

// Segments lists, in byte order, the segments that have entries in a period.
func (v *Views) Segments(ctx context.Context, board, period string, paging laureltype.Paging) (laureltype.List[laureltype.SegmentTotal], error) {
	return catalog.With(ctx, v.Catalog.Handle(board), func(b *catalog.Board) (none laureltype.List[laureltype.SegmentTotal], _ error) {
		list, err := cursor.Open(scope(b, "segments", "", ""), paging, cursor.DefaultLimit)
		if err != nil {
			return none, err
		}
		p, err := periodFor(b, list, period)
		if err != nil {
			return none, err
		}
		found, err := segmentsWithEntries(ctx, b, p, list)
		at := func(s laureltype.SegmentTotal) cursor.Cursor { return cursor.Cursor{Period: p.ID, Position: s.Segment} }
		return cursor.Page(list, found, at), err
	})
}

// segmentsWithEntries returns more than a page of them, if there are that many.
func segmentsWithEntries(ctx context.Context, b *catalog.Board, p *rules.Period, list cursor.List) (found []laureltype.SegmentTotal, _ error) {
	prefix := p.Tables.SegmentPrefix()
	span := store.Prefixed(prefix, list.Limit+1)
	span.From += list.From()
	for len(found) <= list.Limit {
		names, err := b.TableNames(ctx, span)
		if err != nil {
			return nil, err
		}
		sizes, err := ranking.Sum(ctx, b, ranking.Everywhere, lists.Map(lists.Map(names, b.Table), ranking.Size))
		if err != nil {
			return nil, err
		}
		for i, name := range names {
			span.From = store.After(name)
			if sizes[i].Total > 0 { // a segment may hold only banned members
				found = append(found, laureltype.SegmentTotal{Segment: strings.TrimPrefix(name, prefix), Total: sizes[i].Total})
			}
		}
		if len(names) < span.Limit {
			break
		}
	}
	return found, nil
}
