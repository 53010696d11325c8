package plan_test

import (
	"cmp"
	"maps"
	"slices"

	"github.com/laurelrank/laurel/internal/store"
)

// shard is the rows of one shard of a board.
type shard map[cell]store.Content

type cell struct {
	table store.Table
	key   string
}

// listed returns the listed rows in a span, whatever its limit.
func (s shard) listed(t store.Table, span store.Span) (found []store.Row) {
	for at, content := range s {
		row := store.Row{Key: at.key, Content: content}
		if at.table == t && row.State == store.Listed && isWithin(span, t.Position(row)) {
			found = append(found, row)
		}
	}
	slices.SortFunc(found, t.Compare)
	return found
}

// tables returns, in order, the tables whose names are in a span, whatever its limit.
func (s shard) tables(names store.Span) (found []store.Table) {
	for at := range s {
		if isWithin(names, at.table.Name) && !slices.Contains(found, at.table) {
			found = append(found, at.table)
		}
	}
	slices.SortFunc(found, func(a, b store.Table) int { return cmp.Compare(a.Name, b.Name) })
	return found
}

func isWithin(span store.Span, position string) bool {
	return position >= span.From && (span.To == "" || position < span.To)
}

func firstOf[T any](span store.Span, items []T) []T {
	if span.Reverse {
		slices.Reverse(items)
	}
	return items[:min(len(items), span.Limit)]
}

// rows is a [plan.Rows] that reveals a shard late, as a lane does: whatever a plan asks for shows as absent until the
// plan is run again.
type rows struct {
	stored   shard
	knowsAll bool         // nothing is revealed late
	read     map[any]bool // the questions whose answers are there

	// Of one run:
	asked   []any
	current shard
	known   map[cell]bool // set by the plan, or shown to it by a range
}

// nextRun forgets what the plan has set, and reveals what it has asked for.
func (r *rows) nextRun() {
	for _, question := range r.asked {
		r.read[question] = true
	}
	r.asked, r.current, r.known = nil, maps.Clone(r.stored), map[cell]bool{}
}

func (r *rows) answers(question any) bool {
	if r.knowsAll || r.read[question] {
		return true
	}
	r.asked = append(r.asked, question)
	return false
}

func (r *rows) Missing() bool { return len(r.asked) > 0 }

func (r *rows) Changed() bool { return !maps.Equal(r.current, r.stored) }

func (r *rows) Get(t store.Table, key string) store.Content {
	if at := (cell{t, key}); r.known[at] || r.answers(at) {
		return r.current[at]
	}
	return store.Content{}
}

func (r *rows) Set(t store.Table, key string, content store.Content) {
	at := cell{t, key}
	r.known[at], r.current[at] = true, content
	if !content.Exists() {
		delete(r.current, at)
	}
}

func (r *rows) Known(t store.Table, row store.Row) { r.known[cell{t, row.Key}] = true }

func (r *rows) Range(t store.Table, span store.Span) (found []store.Row, total int) {
	if !r.answers(store.Query{Op: store.Range, Table: t, Span: span}) {
		return nil, 0
	}
	return firstOf(span, r.current.listed(t, span)), len(r.current.listed(t, store.Span{}))
}

func (r *rows) Count(t store.Table, span store.Span) int {
	if !r.answers(store.Query{Op: store.Count, Table: t, Span: span}) {
		return 0
	}
	return len(r.current.listed(t, span))
}

// Tables leaves out those that the plan has made, as a lane does.
func (r *rows) Tables(names store.Span) []store.Table {
	if !r.answers(names) {
		return nil
	}
	return firstOf(names, r.stored.tables(names))
}

// Ask answers a range from the store alone.
func (r *rows) Ask(q store.Query) *store.Result {
	if !r.answers(q) {
		return nil
	}
	return &store.Result{Rows: firstOf(q.Span, r.stored.listed(q.Table, q.Span))}
}
