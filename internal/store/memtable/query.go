package memtable

import (
	"slices"
	"strings"
	"sync"

	"github.com/laurelrank/laurel/internal/store"
)

const (
	scanRows = 1000
	scanSize = 1 << 20
)

// harvest gathers the rows that one call returns, so that all their strings can share one allocation.
type harvest struct {
	rows   []row
	shares []share
	size   int
}

// share is what one result takes from a harvest: its Row if own is set, then its Rows.
type share struct {
	own  bool
	rows int
}

var harvests = sync.Pool{New: func() any { return new(harvest) }}

// Answer answers each query from the table at the same index. A nil table is empty. The results share no memory
// with the tables.
func Answer(queries []store.Query, tables []*Table) []store.Result {
	h := harvests.Get().(*harvest)
	results := make([]store.Result, len(queries))
	for i := range queries {
		if i%Window == 0 && i+1 < len(queries) {
			prefetchGets(queries[i:min(i+Window, len(queries))], tables[i:])
		}
		q := &queries[i]
		if q.Op == store.Get || q.Op == store.Around {
			results[i].Row.Key = q.Key
		}
		h.shares = append(h.shares, tables[i].answer(q, &results[i], h))
	}
	h.deliver(results)
	return results
}

func prefetchGets(queries []store.Query, tables []*Table) {
	var storage [Window]Access
	accesses, placed := storage[:0], false
	for i := range queries {
		if q := &queries[i]; q.Op == store.Get && tables[i].large() {
			accesses, placed = append(accesses, Access{Table: tables[i], Key: q.Key}), placed || q.Want&^store.WantTotal != 0
		}
	}
	switch {
	case len(accesses) < 2:
	case placed:
		Prefetch(accesses)
	default:
		PrefetchRows(accesses)
	}
}

// Scan returns some rows, hidden ones too, continuing a walk.
func (t *Table) Scan(from Cursor) ([]store.Row, Cursor) {
	h := harvests.Get().(*harvest)
	first, last, next := t.step(from, min(scanRows, t.rowsIn(scanSize)))
	for r := range t.index.between(first, last) {
		h.add(t.arena.row(r))
	}
	h.shares = append(h.shares, share{rows: len(h.rows)})
	var result [1]store.Result
	h.deliver(result[:])
	return result[0].Rows, next
}

func (t *Table) answer(q *store.Query, result *store.Result, h *harvest) (s share) {
	if t == nil {
		return s
	}
	if q.Want&store.WantRevision != 0 {
		result.Revision = t.revision
		if q.Known == t.revision {
			return s
		}
	}
	if q.Want&store.WantTotal != 0 {
		result.Total = t.order.size
	}
	var buf scratch
	switch q.Op {
	case store.Count:
		t.count(append(buf[:0], q.Key...), q.Want, result)
	case store.Range:
		from, to := t.bounds(q.Span, q.Offset)
		s.rows = t.collect(from, to, q.Want, result, h)
		if q.Span.Reverse {
			slices.Reverse(h.rows[len(h.rows)-s.rows:])
		}
	case store.Get, store.Around:
		r := t.find(q.Key)
		if r == 0 {
			break
		}
		found := t.arena.row(r)
		h.add(row{value: found.value, state: found.state})
		s.own = true
		if found.state != store.Listed {
			break
		}
		rank := 0
		if q.Op == store.Around || q.Want&store.WantIndex != 0 {
			rank = t.order.rank(t.order.position(&buf, found))
		}
		if q.Op == store.Get {
			t.place(found, rank, q.Want, result)
			break
		}
		radius := max(q.Span.Limit, 0)
		s.rows = t.collect(rank-min(radius, rank), rank+1+min(radius, t.order.size-rank-1), q.Want, result, h)
	}
	return s
}

func (t *Table) count(position []byte, want store.Want, result *store.Result) {
	if want&store.WantIndex != 0 {
		result.Index = t.order.rank(position)
	}
	if want&store.WantTies != 0 && t.ties != nil {
		result.Ties = t.ties.rank(position)
	}
}

func (t *Table) place(r row, rank int, want store.Want, result *store.Result) {
	if want&store.WantIndex != 0 {
		result.Index = rank
	}
	if want&store.WantAhead != 0 {
		result.Ahead = t.order.rank(t.tie(r))
	}
	t.count(t.tie(r), want&store.WantTies, result)
}

// bounds returns the ranks that a range query covers.
func (t *Table) bounds(span store.Span, offset int) (from, to int) {
	var buf scratch
	to = t.order.size
	if span.From != "" {
		from = t.order.rank(append(buf[:0], span.From...))
	}
	if span.To != "" {
		to = max(from, t.order.rank(append(buf[:0], span.To...)))
	}
	offset = min(max(offset, 0), to-from)
	limit := min(max(span.Limit, 0), to-from-offset)
	if span.Reverse {
		return to - offset - limit, to - offset
	}
	return from + offset, from + offset + limit
}

// collect harvests the rows between two ranks, places the first, and returns their number.
func (t *Table) collect(from, to int, want store.Want, result *store.Result, h *harvest) int {
	for rank := from; rank < to; {
		run := t.order.run(rank)
		run = run[:min(len(run), to-rank)]
		t.arena.prefetch(run)
		for _, r := range run {
			h.add(t.arena.row(r))
		}
		rank += len(run)
	}
	if from < to {
		t.place(h.rows[len(h.rows)-(to-from)], from, want, result)
	}
	return to - from
}

func (h *harvest) add(r row) {
	h.rows = append(h.rows, r)
	h.size += len(r.key) + len(r.value)
}

// deliver copies the harvest into results, and returns it to the pool.
func (h *harvest) deliver(results []store.Result) {
	var text strings.Builder
	text.Grow(h.size)
	export := func(r row) store.Row {
		start := text.Len()
		text.Write(r.key)
		text.Write(r.value)
		both := text.String()[start:]
		return store.Row{Key: both[:len(r.key)], Content: store.Content{Value: both[len(r.key):], State: r.state}}
	}
	rest := h.rows
	for i, s := range h.shares {
		if s.own {
			results[i].Row.Content, rest = export(rest[0]).Content, rest[1:]
		}
		if s.rows > 0 {
			results[i].Rows = make([]store.Row, s.rows)
			for j, r := range rest[:s.rows] {
				results[i].Rows[j] = export(r)
			}
			rest = rest[s.rows:]
		}
	}
	clear(h.rows)
	*h = harvest{rows: h.rows[:0], shares: h.shares[:0]}
	harvests.Put(h)
}
