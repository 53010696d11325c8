package restore

import (
	"context"
	"slices"

	"github.com/laurelrank/laurel/internal/core/audit"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/lists"
)

// A store whose boards have all been deleted is empty enough to restore into, and its audit says who deleted them.
// A restore begins by clearing the catalog, so it carries those items over.

const auditPage = 1000

// readOwnAudit keeps the edits that would store the target's audit again.
func (r *restoration) readOwnAudit(ctx context.Context) error {
	for rows, err := range store.RangePages(ctx, r.engine.Store, layout.Catalog, layout.Audit, store.Span{Limit: auditPage}) {
		if err != nil {
			return err
		}
		for _, row := range rows {
			r.ownAudit = append(r.ownAudit, audit.Puts(row)...)
		}
	}
	return nil
}

// completeAudit adds the target's own items to those that were restored, and one for the restore.
func (r *restoration) completeAudit(ctx context.Context) error {
	edits := r.engine.Audit.Edits(ctx, audit.Deed{Action: audit.Restore}, r.ownAudit...)
	return lists.Each(edits, func(edit store.Edit) error { return r.target.Put(ctx, layout.Catalog, edit) })
}

// abandon leaves the target with nothing but its own audit.
func (r *restoration) abandon(ctx context.Context) error {
	if err := r.target.Abandon(ctx); err != nil {
		return err
	}
	for edits := range slices.Chunk(r.ownAudit, auditPage) {
		if _, err := store.Apply(ctx, r.engine.Store, layout.Catalog, edits...); err != nil {
			return err
		}
	}
	return nil
}
