package lane

import (
	"slices"

	"github.com/laurelrank/laurel/internal/store"
)

// rangeRead is a run of listed rows that operations have asked for.
type rangeRead struct {
	table store.Table
	span  store.Span // without a limit
	query int

	// The rest is as the operations so far have left it.
	built bool
	rows  []store.Row
	total int
	last  *store.Row // if the store has more rows in the span, the last that it gave: nothing is known beyond it
}

type countID struct{ table, from, to string }

// Range returns the listed rows in a span, and the number of listed rows in the table, with what the operations have
// set so far.
//
// Unlike a row, a range is not guarded. To depend on one, first Get a row that every writer to the range changes.
func (tx *Tx) Range(t store.Table, span store.Span) (rows []store.Row, total int) {
	r := tx.rangeFor(t, span)
	if r.query == none || tx.round.isPending(r.query) {
		tx.fetchRange(r, span.Limit)
		return nil, 0
	}
	if !r.built {
		tx.build(r)
	}
	if len(r.rows) < span.Limit && r.last != nil {
		tx.fetchRange(r, 2*max(span.Limit, tx.round.queries[r.query].Span.Limit))
		return nil, 0
	}
	return slices.Clone(r.rows[:min(len(r.rows), span.Limit)]), r.total
}

// Count returns the number of listed rows in a span that has both bounds, with the rows that the operations have got
// and then set so far. Like a range, it is not guarded.
func (tx *Tx) Count(t store.Table, span store.Span) int {
	id := countID{t.Name, span.From, span.To}
	first, asked := tx.counts[id]
	if !asked {
		first = tx.round.ask(store.Query{Op: store.Count, Table: t, Key: span.From, Want: store.WantIndex})
		tx.round.ask(store.Query{Op: store.Count, Table: t, Key: span.To, Want: store.WantIndex})
		if tx.counts == nil {
			tx.counts = map[countID]int{}
		}
		tx.counts[id] = first
	}
	if tx.round.isPending(first) {
		tx.missing = true
		return 0
	}
	count := tx.round.results[first+1].Index - tx.round.results[first].Index
	for _, c := range tx.writtenTo(t) {
		count += oneIfWithin(t, span, c.key, c.content) - oneIfWithin(t, span, c.key, c.read)
	}
	return count
}

// Ask answers any query from the store alone, without what the round has set. It is nil until it has been read.
// So the operation must have a round to itself.
func (tx *Tx) Ask(q store.Query) *store.Result {
	r := tx.round
	i := slices.Index(r.queries, q)
	if i == none {
		i = r.ask(q)
	}
	if r.isPending(i) {
		tx.missing = true
		return nil
	}
	return &r.results[i]
}

// Tables lists the partition's tables as the store has them, no earlier than the rows that were asked for before.
func (tx *Tx) Tables(names store.Span) []store.Table {
	r := tx.round
	tables, listed := r.directory[names]
	if !listed {
		if !slices.Contains(r.unlisted, names) {
			r.unlisted = append(r.unlisted, names)
		}
		tx.missing = true
	}
	return tables
}

func (tx *Tx) rangeFor(t store.Table, span store.Span) *rangeRead {
	span.Limit = 0
	for _, r := range tx.ranges[t.Name] {
		if r.span == span {
			return r
		}
	}
	if tx.ranges == nil {
		tx.ranges = map[string][]*rangeRead{}
	}
	r := &rangeRead{table: t, span: span, query: none}
	tx.ranges[t.Name] = append(tx.ranges[t.Name], r)
	return r
}

// fetchRange reads one row more for each operation that asks, since each may take a row out of the run.
func (tx *Tx) fetchRange(r *rangeRead, limit int) {
	if !tx.round.isPending(r.query) {
		r.query = tx.round.ask(store.Query{Op: store.Range, Table: r.table, Span: r.span, Want: store.WantTotal})
	}
	asked := &tx.round.queries[r.query].Span
	asked.Limit = max(asked.Limit, limit) + 1
	r.built, tx.missing = false, true
}

func (tx *Tx) build(r *rangeRead) {
	result := &tx.round.results[r.query]
	r.rows, r.total, r.last, r.built = append(r.rows[:0], result.Rows...), result.Total, nil, true
	if len(result.Rows) == tx.round.queries[r.query].Span.Limit {
		r.last = &result.Rows[len(result.Rows)-1]
	}
	for _, c := range tx.writtenTo(r.table) {
		r.follow(c, c.read)
	}
}

// writtenTo returns the cells of a table that have been set.
func (tx *Tx) writtenTo(t store.Table) []*cell {
	if tx.written == nil {
		tx.written = map[string][]*cell{}
		for c := tx.cells; c != nil; c = c.next {
			if c.isSet {
				tx.written[c.table.Name] = append(tx.written[c.table.Name], c)
			}
		}
	}
	return tx.written[t.Name]
}

// follow moves a row that has been set.
func (r *rangeRead) follow(c *cell, was store.Content) {
	if !r.built {
		return
	}
	wasListed := was.State == store.Listed
	var i int
	if wasListed {
		i, _ = slices.BinarySearchFunc(r.rows, store.Row{Key: c.key, Content: was}, r.compare)
	} else if !c.isRead { // it was overwritten unseen, and may have been anywhere
		i = slices.IndexFunc(r.rows, func(row store.Row) bool { return row.Key == c.key })
		wasListed = i != none
	}
	if wasListed {
		r.total--
		if i < len(r.rows) && r.rows[i].Key == c.key {
			r.rows = slices.Delete(r.rows, i, i+1)
		}
	}

	if c.content.State != store.Listed {
		return
	}
	r.total++
	row := store.Row{Key: c.key, Content: c.content}
	if oneIfWithin(r.table, r.span, c.key, c.content) == 1 && (r.last == nil || r.compare(row, *r.last) <= 0) {
		i, _ = slices.BinarySearchFunc(r.rows, row, r.compare)
		r.rows = slices.Insert(r.rows, i, row)
	}
}

// compare is the order in which the span is read.
func (r *rangeRead) compare(a, b store.Row) int {
	if r.span.Reverse {
		return r.table.Compare(b, a)
	}
	return r.table.Compare(a, b)
}

func oneIfWithin(t store.Table, span store.Span, key string, content store.Content) int {
	if content.State != store.Listed {
		return 0
	}
	position := t.Position(store.Row{Key: key, Content: content})
	if position < span.From || span.To != "" && position >= span.To {
		return 0
	}
	return 1
}
