package lane

import (
	"container/heap"

	"github.com/laurelrank/laurel/internal/store"
)

// Tail follows a table's size and its last row through the operations of a round. It needs a Serial lane.
//
// It reads as many rows from the end as there are operations. Each operation moves or deletes at most one of them,
// so while any remains unread, one that sorts after it is always at hand.
type Tail struct {
	rows  Reading
	total int
	known positions
}

// Tail announces, during Plan, an operation that sets one row of the table and may then delete its last.
func (tx *Tx) Tail(t store.Table) *Tail {
	tail := tx.tails[t.Name]
	if tail == nil {
		if tx.tails == nil {
			tx.tails = map[string]*Tail{}
		}
		tail = &Tail{rows: tx.Read(store.Query{Op: store.Range, Table: t, Span: store.Span{Reverse: true}, Want: store.WantTotal})}
		tx.tails[t.Name] = tail
	}
	tx.round.queries[tail.rows.query].Span.Limit++
	return tail
}

func (tx *Tx) loadTails() {
	for _, tail := range tx.tails {
		tail.total = tail.rows.Result().Total
		for _, row := range tail.rows.Result().Rows {
			tx.Adopt(tx.round.queries[tail.rows.query].Table, row)
		}
	}
	for cell := tx.cells; cell != nil; cell = cell.next {
		if cell.tail = tx.tails[cell.table.Name]; cell.tail != nil {
			cell.tail.moved(cell, cell.content)
		}
	}
}

// Total is the number of listed rows.
func (t *Tail) Total() int { return t.total }

// Last is the last listed row. There must be one.
func (t *Tail) Last() *Cell {
	for t.known[0].content != t.known[0].cell.content {
		heap.Pop(&t.known) // the cell has moved since
	}
	return t.known[0].cell
}

func (t *Tail) moved(cell *Cell, was store.Content) {
	if was.State == store.Listed {
		t.total--
	}
	if cell.content.State == store.Listed {
		t.total++
		heap.Push(&t.known, position{cell.table.Position(cell.Row()), cell, cell.content})
	}
}

type position struct {
	at      string
	cell    *Cell
	content store.Content
}

// positions is a heap with the last position on top.
type positions []position

func (p positions) Len() int           { return len(p) }
func (p positions) Less(i, j int) bool { return p[i].at > p[j].at }
func (p positions) Swap(i, j int)      { p[i], p[j] = p[j], p[i] }
func (p *positions) Push(x any)        { *p = append(*p, x.(position)) }

func (p *positions) Pop() any {
	last := (*p)[len(*p)-1]
	*p = (*p)[:len(*p)-1]
	return last
}
