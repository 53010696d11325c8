package laurel

import (
	"context"
	"iter"

	"github.com/laurelrank/laurel/internal/core/audit"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

type (
	// AuditItem says who did something that changes rules or keys, or that overrides what was submitted.
	AuditItem = laureltype.AuditItem
	// AuditQuery selects items for [DB.Audit].
	AuditQuery = laureltype.AuditQuery
)

// OnBehalfOf gives a name, of up to 64 bytes, to whoever is behind the calls made with a context. The audit shows it
// in place of "library". Erasure does not reach it, so give no member's id.
func OnBehalfOf(ctx context.Context, name string) context.Context {
	return audit.OnBehalfOf(ctx, name)
}

// Audit lists, newest first, 90 days of changes to rules and keys, and of actions that override what was submitted.
func (db *DB) Audit(ctx context.Context, q AuditQuery) (List[AuditItem], error) {
	return db.engine.Audit.List(ctx, q)
}

// AllAudit yields every page of [DB.Audit].
func (db *DB) AllAudit(ctx context.Context, q AuditQuery) iter.Seq2[AuditItem, error] {
	return lists.WalkFrom(q.Paging, func(paging Paging) (List[AuditItem], error) {
		next := q
		next.Paging = paging
		return db.Audit(ctx, next)
	})
}
