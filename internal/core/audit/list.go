package audit

import (
	"context"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/cursor"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

// found is an item with its id.
type found struct {
	id   string
	item laureltype.AuditItem
}

// List returns a page of items, newest first.
func (a *Audit) List(ctx context.Context, q laureltype.AuditQuery) (none laureltype.List[laureltype.AuditItem], _ error) {
	if err := checkQuery(q); err != nil {
		return none, err
	}
	list, err := cursor.Open("audit\x00"+q.Board+"\x00"+q.Member, q.Paging, cursor.DefaultLimit)
	if err != nil {
		return none, err
	}
	items, err := a.find(ctx, q, list)
	if err != nil {
		return none, fault.Public(err)
	}
	page := cursor.Page(list, items, func(f found) cursor.Cursor { return cursor.Cursor{Position: f.id} })
	return laureltype.List[laureltype.AuditItem]{
		Items: lists.Map(page.Items, func(f found) laureltype.AuditItem { return f.item }), NextCursor: page.NextCursor,
	}, nil
}

func checkQuery(q laureltype.AuditQuery) error {
	if q.Member != "" {
		if err := input.Member("member", q.Member); err != nil {
			return err
		}
	}
	if q.Board != "" {
		return input.BoardID(q.Board)
	}
	return nil
}

// find returns more items than the list's limit, if there are that many. It passes over a damaged one, which
// `laurel doctor` reports.
func (a *Audit) find(ctx context.Context, q laureltype.AuditQuery, list cursor.List) (items []found, _ error) {
	ids := store.Span{From: a.oldestID(), To: list.After.Position, Limit: list.Limit + 1, Reverse: true}
	for len(items) <= list.Limit && (ids.To == "" || ids.From < ids.To) {
		rows, err := a.read(ctx, q, ids)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			item, err := Decode(row)
			if err == nil && (q.Board == "" || item.Board == q.Board) && (q.Member == "" || item.Member == q.Member) {
				items = append(items, found{row.Key, item})
			}
		}
		if len(rows) < ids.Limit {
			break
		}
		ids.To, ids.Limit = rows[len(rows)-1].Key, pageSize
	}
	return items, nil
}

// read returns the items in a span of ids, through the narrowest index that the query can use.
func (a *Audit) read(ctx context.Context, q laureltype.AuditQuery, ids store.Span) ([]store.Row, error) {
	switch {
	case q.Member != "":
		return a.readIndexed(ctx, layout.AuditOfMember, q.Member, ids)
	case q.Board != "":
		return a.readIndexed(ctx, layout.AuditOfBoard, q.Board, ids)
	}
	page, err := store.ReadOne(ctx, a.store, layout.Catalog, store.Query{Op: store.Range, Table: layout.Audit, Span: ids})
	return page.Rows, err
}

func (a *Audit) readIndexed(ctx context.Context, index store.Table, subject string, ids store.Span) ([]store.Row, error) {
	span := layout.PairsFrom(subject, ids.Limit)
	span.From, span.Reverse = layout.Pair(subject, ids.From), ids.Reverse
	if ids.To != "" {
		span.To = layout.Pair(subject, ids.To)
	}
	links, err := store.ReadOne(ctx, a.store, layout.Catalog, store.Query{Op: store.Range, Table: index, Span: span})
	if err != nil {
		return nil, err
	}
	return a.follow(ctx, links.Rows)
}
