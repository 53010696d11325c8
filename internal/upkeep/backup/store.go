package backup

import (
	"context"
	"errors"
	"io"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/people"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/laureltype"
)

// Take writes everything in a store to w. An error from w is returned as it is.
func Take(ctx context.Context, c *catalog.Catalog, w io.Writer) error {
	if err := CheckFinished(ctx, c.Store); err != nil {
		return fault.Public(err)
	}
	return Write(w, func(yield func(Page, error) bool) {
		everything(ctx, c, func(page Page, err error) bool { return yield(page, fault.Public(err)) && err == nil })
	})
}

// everything yields the boards first, since a restore needs their rules to place all else. The outbox and the jobs
// come last, so that they hold whatever the boards' rows say has been started.
func everything(ctx context.Context, c *catalog.Catalog, yield func(Page, error) bool) {
	all := func(pages Pages) bool {
		for page, err := range pages {
			if !yield(page, err) {
				return false
			}
		}
		return true
	}
	boardRow := func(row store.Row, err error) bool {
		return yield(Page{Partition: layout.Catalog, Table: layout.Boards, Rows: []store.Row{row}}, err)
	}

	var refs []catalog.Ref
	for board, err := range c.All(ctx) {
		refs = append(refs, board.Ref)
		if !boardRow(board.Row, err) {
			return
		}
	}
	for len(refs) > 0 {
		ref := refs[0]
		refs = refs[1:]
		for _, p := range ref.Partitions() {
			if !all(Partition(ctx, c.Store, p)) {
				return
			}
		}
		now, err := boardNow(ctx, c, ref)
		if err == nil && now.Ref.Generation != ref.Generation {
			if !boardRow(store.Row{Key: ref.ID}, nil) { // its shards were being dropped, and may have held only a part
				return
			}
			if !now.Row.Exists() {
				continue
			}
			refs = append(refs, now.Ref)
		}
		if !boardRow(now.Row, err) {
			return
		}
	}
	for _, p := range people.Partitions() {
		if !all(Partition(ctx, c.Store, p)) {
			return
		}
	}
	for _, table := range layout.TablesIn(layout.InCatalog) {
		if table != layout.Boards && table != layout.Jobs && !all(Tables(ctx, c.Store, layout.Catalog, table)) {
			return
		}
	}
	all(Tables(ctx, c.Store, layout.Catalog, layout.Jobs))
}

// boardNow is a board once its shards have been read, so that its rules cover every row that they held. It is in another
// generation if it has been rebuilt, and zero if it has been deleted.
func boardNow(ctx context.Context, c *catalog.Catalog, ref catalog.Ref) (catalog.Listing, error) {
	board, err := c.Find(ctx, ref.ID)
	if errors.Is(err, laureltype.ErrBoardNotFound) || err == nil && board.Ref.Origin() != ref.Origin() {
		return catalog.Listing{}, nil
	}
	return board, err
}
