// Package audit keeps 90 days of who changed rules and keys, and who overrode what was submitted.
//
// An item is stored no later than its action begins, so none is missing. An action that begins with a write to the
// catalog adds [Audit.Edits] to that write. Any other runs inside [Audit.Around].
package audit

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

const (
	// Keep is how long an item is listed.
	Keep = 90 * 24 * time.Hour

	maxDetailBytes = 2 << 10
	pageSize       = 200 // of the items that are read or changed at once
)

// Audit is the audit of one store.
type Audit struct {
	store  store.Store
	now    func() time.Time
	serial atomic.Int64 // orders the items of one instant; it starts at random, so that servers' ids differ
	runs   runs
}

// New returns the audit of a store.
func New(s store.Store, now func() time.Time) *Audit {
	a := &Audit{store: s, now: now, runs: runs{lastCall: map[run]time.Time{}}}
	a.serial.Store(rand.Int64N(1 << 62))
	return a
}

func (a *Audit) newRow(ctx context.Context, deed Deed) store.Row {
	id := sortkey.IntString(a.now().UnixMicro()) + sortkey.IntString(a.serial.Add(1))
	v := value{By: By(ctx), Action: deed.Action, Board: deed.Board, Member: deed.Member, Detail: clip(deed.Detail, maxDetailBytes)}
	if deed.IsErased {
		v.Member, v.Detail = "", ""
	}
	return store.Row{Key: id, Content: v.content()}
}

// Edits returns the edits of the catalog that begin an action, with those that store its item.
func (a *Audit) Edits(ctx context.Context, deed Deed, edits ...store.Edit) []store.Edit {
	return slices.Concat(edits, Puts(a.newRow(ctx, deed)))
}

// Note stores an item.
func (a *Audit) Note(ctx context.Context, deed Deed) error {
	_, err := store.Apply(ctx, a.store, layout.Catalog, a.Edits(ctx, deed)...)
	return err
}

// Around stores an item, and then calls act, which must be atomic. If act fails with an error that isRefusal accepts,
// it had no effect, and the item is deleted. After any other failure nobody knows, so the item stays.
func (a *Audit) Around(ctx context.Context, deed Deed, isRefusal func(error) bool, act func() error) error {
	row := a.newRow(ctx, deed)
	if _, err := store.Apply(ctx, a.store, layout.Catalog, Puts(row)...); err != nil {
		return err
	}
	err := act()
	if err != nil && isRefusal(err) {
		// The refusal is what the caller needs to hear, and an item too many does no harm.
		_, _ = store.Apply(store.Freeing(context.WithoutCancel(ctx)), a.store, layout.Catalog, deletes(row)...)
	}
	return err
}

// Erase takes a member's id out of their items, and the details too, which may speak of them.
func (a *Audit) Erase(ctx context.Context, member string) error {
	for links, err := range store.RangePages(ctx, a.store, layout.Catalog, layout.AuditOfMember, layout.PairsFrom(member, pageSize)) {
		if err != nil {
			return err
		}
		rows, err := a.follow(ctx, links)
		if err != nil {
			return err
		}
		var changes []store.Change
		for i, row := range rows {
			changes = append(changes, store.Change{store.Delete(layout.AuditOfMember, links[i].Key)})
			if row.Exists() {
				// The guard fails only if the item has been deleted or redacted meanwhile.
				changes = append(changes, store.Change{store.Replace(layout.Audit, row, redacted(row))})
			}
		}
		if _, err := a.store.Write(store.Freeing(ctx), layout.Catalog, store.Batch{Changes: changes}); err != nil {
			return err
		}
	}
	return nil
}

// HasErased reports whether a member who got an item at some time has been erased since. It cannot tell once that item
// is too old to be listed, and then reports false.
func (a *Audit) HasErased(ctx context.Context, member string, namedAt time.Time) (bool, error) {
	if namedAt.Before(a.now().Add(-Keep)) {
		return false, nil
	}
	links, err := store.ReadOne(ctx, a.store, layout.Catalog, store.Query{Op: store.Range, Table: layout.AuditOfMember, Span: layout.PairsFrom(member, 1)})
	return len(links.Rows) == 0, err
}

func redacted(row store.Row) store.Content {
	v, err := decode(row)
	if err != nil {
		return store.Content{}
	}
	v.Member, v.Detail = "", ""
	return v.content()
}

// Prune deletes the items that are no longer listed.
func (a *Audit) Prune(ctx context.Context) error {
	for rows, err := range store.RangePages(ctx, a.store, layout.Catalog, layout.Audit, store.Span{To: a.oldestID(), Limit: pageSize}) {
		if err != nil {
			return err
		}
		var edits []store.Edit
		for _, row := range rows {
			edits = append(edits, deletes(row)...)
		}
		if _, err := store.Apply(store.Freeing(ctx), a.store, layout.Catalog, edits...); err != nil {
			return err
		}
	}
	return nil
}

// oldestID sorts before the id of every item that is listed, and after all others.
func (a *Audit) oldestID() string { return sortkey.IntString(a.now().Add(-Keep).UnixMicro()) }

// follow returns the item for each row of an index. It is absent if it has just been deleted.
func (a *Audit) follow(ctx context.Context, links []store.Row) ([]store.Row, error) {
	if len(links) == 0 {
		return nil, nil
	}
	gets := lists.Map(layout.Targets(links), func(id string) store.Query { return store.Query{Op: store.Get, Table: layout.Audit, Key: id} })
	results, err := a.store.Read(ctx, layout.Catalog, gets)
	return lists.Map(results, func(result store.Result) store.Row { return result.Row }), err
}
