package storetest

import (
	"fmt"
	"math/rand/v2"

	"github.com/laurelrank/laurel/internal/store"
)

var randomTables = []store.Table{
	plain,
	scores,
	{Name: "tied", SortSize: 3, TieSize: 3, Dense: true},
	{Name: "long", SortSize: 10, TieSize: 9, Dense: true},
	{Name: "sparse", SortSize: 16, TieSize: 8},
}

func testRandom(f fixture) {
	g := generator{rand.New(rand.NewPCG(1, 2)), model{}}
	for step := range 300 {
		batch := g.batch()
		got, want := f.write(batch), g.model.write(batch)
		f.equal(fmt.Sprint("outcome of step ", step), got, want)

		q := g.query()
		f.expect(q, g.model.answer(q))
		f.equal(fmt.Sprint("directory at step ", step), f.tables(store.Span{Limit: 9}), g.model.tables())
	}
	for _, t := range randomTables {
		f.expectRows(t, g.model.rows(t)...)
	}
}

// generator draws from few enough strings that keys, ties and prefixes often meet.
type generator struct {
	*rand.Rand
	model model
}

func (g generator) oneIn(n int) bool   { return g.IntN(n) == 0 }
func (g generator) table() store.Table { return randomTables[g.IntN(len(randomTables))] }
func (g generator) key() string        { return g.bytes(1 + g.IntN(4)) }

func (g generator) bytes(n int) string {
	b := make([]byte, n)
	for i := range b {
		if i < 1 || i >= 7 || n < 7 { // long strings share their middle
			b[i] = "\x00a\xff"[g.IntN(3)]
		}
	}
	return string(b)
}

func (g generator) content(t store.Table) store.Content {
	state := []store.State{store.Absent, store.Hidden, store.Listed, store.Listed, store.Listed}[g.IntN(5)]
	if state == store.Absent {
		return store.Content{}
	}
	return store.Content{Value: g.bytes(int(t.SortSize) + g.IntN(3)), State: state}
}

// guard usually holds.
func (g generator) guard(t store.Table, key string) store.Edit {
	row := store.Row{Key: key, Content: g.model[t][key]}
	if g.oneIn(8) {
		row.Content = g.content(t)
	}
	return store.Expect(t, row)
}

func (g generator) batch() store.Batch {
	var batch store.Batch
	var dropped store.Table
	if g.oneIn(25) {
		dropped = g.table()
		batch.Drops = []store.Table{dropped}
	}
	if g.oneIn(3) {
		batch.Guards = []store.Edit{g.guard(g.table(), g.key())}
	}
	used := map[[2]string]bool{}
	for range g.IntN(12) {
		var change store.Change
		for range 1 + g.IntN(3) {
			t, key := g.table(), g.key()
			if used[[2]string{t.Name, key}] {
				continue
			}
			used[[2]string{t.Name, key}] = true
			edit := store.Edit{Table: t, Key: key}
			if g.oneIn(2) {
				edit = g.guard(t, key)
			}
			if t != dropped && !g.oneIn(5) {
				edit.Write, edit.New = true, g.content(t)
			}
			if edit.Guard || edit.Write {
				change = append(change, edit)
			}
		}
		batch.Changes = append(batch.Changes, change)
	}
	for range g.IntN(5) {
		batch.Then = append(batch.Then, g.query())
	}
	return batch
}

func (g generator) query() store.Query {
	t := g.table()
	q := store.Query{Table: t, Op: store.Op(g.IntN(4)), Want: store.Want(g.IntN(16))}
	position := func() string { return g.bytes(g.IntN(int(t.SortSize) + 3)) }
	switch q.Op {
	case store.Get:
		q.Key = g.key()
	case store.Around:
		q.Key, q.Span.Limit = g.key(), g.IntN(4)
	case store.Count:
		q.Key, q.Want = position(), q.Want&^store.WantAhead
	case store.Range:
		q.Span, q.Offset = store.Span{Limit: g.IntN(8), Reverse: g.oneIn(2)}, g.IntN(4)
		if g.oneIn(2) {
			q.Span.From = position()
		}
		if g.oneIn(2) {
			q.Span.To = position()
		}
	}
	if !t.Dense {
		q.Want &^= store.WantTies
	}
	return q
}
