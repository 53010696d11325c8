package engine

import (
	"cmp"
	"context"
	"math"

	"github.com/laurelrank/laurel/internal/core/audit"
	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/logitem"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/laureltype"
)

// Void takes back some of a member's logged submissions, and returns how many that were not voided before.
func (e *Engine) Void(ctx context.Context, board, member string, q laureltype.VoidQuery) (int, error) {
	return writing(ctx, e, e.Catalog.Handle(board), func(b *catalog.Board) (int, error) {
		if err := cmp.Or(input.Member("member", member), checkVoid(q), b.CheckLog()); err != nil {
			return 0, err
		}
		void, err := e.pick(ctx, b, member, q)
		if err != nil {
			return 0, err
		}
		deed := audit.Deed{Action: audit.Void, Board: b.ID, Member: member, Detail: audit.OfVoid(q)}
		return audited(ctx, e, deed, func() (int, error) { return e.void(ctx, b, void) })
	})
}

func (e *Engine) void(ctx context.Context, b *catalog.Board, void plan.Void) (int, error) {
	done, err := lane.CallAloneAs(ctx, b.LaneOf(void.Member), void.Member, func(tx *lane.Tx) (planned[int], error) {
		void.Ask = tx.Ask
		return runPlan(b, tx, func(w *plan.Writer) (int, error) { return w.Void(void) })
	})
	e.clearLikers(ctx, b, done.unliked)
	return done.result, err
}

func checkVoid(q laureltype.VoidQuery) error {
	var given []string
	if q.Refs != nil {
		given = append(given, "refs")
	}
	if q.IDs != nil {
		given = append(given, "ids")
	}
	if !q.Since.IsZero() {
		given = append(given, "since")
	}
	switch {
	case len(given) == 0:
		return fault.Invalid("", "nothing says what to void; send one of refs, ids and since")
	case len(given) > 1:
		return fault.Invalid(given[1], "%s and %s cannot go together; send one of refs, ids and since", given[0], given[1])
	}
	return cmp.Or(checkNames("refs", q.Refs), checkNames("ids", q.IDs))
}

// checkNames checks the refs or ids of a void. One that names no item is no fault, since items expire.
func checkNames(field string, names []string) error {
	if err := input.Length(field, len(names), input.MaxPerCall); err != nil {
		return err
	}
	for i, name := range names {
		item := input.Item(field, i)
		if name == "" {
			return fault.Invalid(item, "%s is empty; leave it out", item)
		}
		if err := input.Text(item, name, input.MaxRetryIDBytes); err != nil {
			return err
		}
	}
	return nil
}

// pick turns a query into a void. It finds the items outside the lane, so that a long log delays no other write, and so
// that the void replays only from the earliest of them.
func (e *Engine) pick(ctx context.Context, b *catalog.Board, member string, q laureltype.VoidQuery) (plan.Void, error) {
	start := b.LogStart(e.clock.now())
	if !q.Since.IsZero() {
		since := max(start, q.Since.UnixMicro())
		return plan.Void{Member: member, Field: "since", From: since, Picks: func(item *logitem.Item) bool { return item.Arrival >= since }}, nil
	}

	picked := map[int64]bool{}
	void := plan.Void{Member: member, Field: "refs", From: math.MaxInt64, Picks: func(item *logitem.Item) bool { return picked[item.Serial] }}
	add := func(item *logitem.Item) {
		if !item.Voided && item.Arrival >= start {
			picked[item.Serial], void.From = true, min(void.From, item.Serial)
		}
	}
	var err error
	if q.Refs != nil {
		err = findRefs(ctx, b, member, q.Refs, add)
	} else {
		void.Field = "ids"
		err = findIDs(ctx, b, member, q.IDs, start, add)
	}
	return void, err
}

func findRefs(ctx context.Context, b *catalog.Board, member string, refs []string, found func(*logitem.Item)) error {
	var queries []store.Query
	for _, ref := range refs {
		if serial, ok := logitem.ParseRef(member, ref); ok {
			queries = append(queries, store.Query{Op: store.Get, Table: layout.Log, Key: layout.LogKey(member, serial)})
		}
	}
	results, err := b.Read(ctx, b.ShardOf(member), queries)
	if err != nil {
		return err
	}
	for _, result := range results {
		if !result.Row.Exists() {
			continue
		}
		item, err := logitem.Decode(result.Row)
		if err != nil {
			return err
		}
		found(&item)
	}
	return nil
}

// findIDs reads the member's whole log, since an id can be used again once retry_window has passed.
func findIDs(ctx context.Context, b *catalog.Board, member string, ids []string, start int64, found func(*logitem.Item)) error {
	wanted := make(map[string]bool, len(ids))
	for _, id := range ids {
		wanted[id] = true
	}
	span := layout.LogFrom(member, start, sweepPage).Span
	for rows, err := range store.RangePages(ctx, b.Catalog.Store, b.LaneOf(member).Partition, layout.Log, span) {
		if err != nil {
			return err
		}
		for _, row := range rows {
			item, err := logitem.Decode(row)
			if err != nil {
				return err
			}
			if wanted[item.ID] {
				found(&item)
			}
		}
	}
	return nil
}
