// Package memtable holds one table in memory, for the embedded store and the mirror.
//
// Rows are packed in an arena and named by 32-bit refs. A hash index finds a ref by key, and a counted B+tree keeps
// the refs of listed rows in order. Only the tree's nodes hold pointers, so a large table costs the collector little.
package memtable

import (
	"bytes"
	"hash/maphash"
	"math"
	"math/rand/v2"

	"github.com/laurelrank/laurel/internal/store"
)

// Table may be read by many goroutines while none changes it. It trusts rows to be within the store's limits.
type Table struct {
	arena   arena
	index   index
	order   tree
	ties    *tree // on a dense table, one row from each tie
	tieSize int
	epoch   uint32 // tells this table's cursors from those of another copy, whose hashes differ

	revision uint64 // counts up from a random start, so that no two tables or copies share one
}

// New returns an empty table.
func New(shape store.Table) *Table {
	t := &Table{tieSize: int(shape.TieSize), epoch: rand.Uint32() | 1, revision: 1 + rand.Uint64N(1<<63)}
	t.index.seed = maphash.MakeSeed()
	t.index.resize(0)
	t.order = tree{root: new(node), arena: &t.arena, sortSize: int(shape.SortSize), keyed: true}
	if shape.Dense {
		t.ties = &tree{root: new(node), arena: &t.arena, sortSize: t.tieSize}
	}
	return t
}

// Len is the number of rows, hidden ones included.
func (t *Table) Len() int { return t.index.used }

// Size is about the number of bytes that the rows take in a record.
func (t *Table) Size() int { return t.arena.live }

// Memory is about the number of bytes that the table takes in all.
func (t *Table) Memory() int {
	const (
		fixedSize = 512
		cellSize  = 8
		entrySize = 32 // of a tree whose leaves are two thirds full
	)
	entries := t.order.size
	if t.ties != nil {
		entries += t.ties.size
	}
	garbage := t.arena.live / 8
	return fixedSize + t.arena.live + garbage + cellSize*len(t.index.cells) + entrySize*entries
}

// MemoryFor is a little more than the [Table.Memory] of so many rows, whose keys and values have some size on average.
func MemoryFor(shape store.Table, rows, rowSize int) int {
	perRow := footprint(rowSize, 0)*9/8 + 52
	if shape.Dense {
		perRow += 32
	}
	return 1024 + rows*perRow
}

// HasRoom reports whether refs can name n more bytes of rows, however badly they pack.
func (t *Table) HasRoom(n int) bool {
	const reserve = maxChunks / 8 // for headers, and for rows on the move
	return len(t.arena.chunks)-len(t.arena.vacant)+n/(chunkSize/2) < maxChunks-reserve
}

func (t *Table) find(key string) ref {
	return t.index.cells[probe(&t.index, &t.arena, t.index.hashString(key), key)].ref
}

// Holds reports whether key has exactly this content, which may be absent. A nil table is empty.
func (t *Table) Holds(key string, content store.Content) bool {
	if t != nil {
		if r := t.find(key); r != 0 {
			row := t.arena.row(r)
			return row.state == content.State && string(row.value) == content.Value
		}
	}
	return content.State == store.Absent
}

// Set writes a row, or deletes it if content is absent.
func (t *Table) Set(key string, content store.Content) {
	t.revision++
	hash := t.index.hashString(key)
	i := probe(&t.index, &t.arena, hash, key)
	old := t.index.cells[i].ref
	if old != 0 {
		t.unlist(old)
	}
	r := put(t, i, hash, key, content.Value, content.State)
	if content.State == store.Listed {
		t.list(r)
	}
	if old != 0 && old != r {
		t.reclaim(old.chunk())
		t.index.shrink()
	}
}

// put changes the arena and the index's ith cell, but not the trees. It returns where the row now is.
func put[S bytesOrString](t *Table, i int, hash uint32, key, value S, state store.State) ref {
	r, size := t.index.cells[i].ref, footprint(len(key), len(value))
	switch {
	case state == store.Absent:
		if r != 0 {
			t.arena.discard(r)
			t.index.vacate(i)
		}
		return 0
	case r == 0:
		r = t.arena.allocate(size)
		t.index.fill(i, cell{hash, r})
	case t.arena.row(r).footprint() != size:
		t.arena.discard(r)
		r = t.arena.allocate(size)
		t.index.cells[i].ref = r
	}
	encodeRow(t.arena.bytes(r), key, value, state)
	return r
}

func (t *Table) tie(r row) []byte { return r.value[:min(t.tieSize, len(r.value))] }

func (t *Table) list(r ref) {
	var buf scratch
	row := t.arena.row(r)
	t.order.insert(t.order.position(&buf, row), r)
	if t.ties != nil {
		t.ties.insert(t.tie(row), r)
	}
}

func (t *Table) unlist(r ref) {
	var buf scratch
	row := t.arena.row(r)
	if row.state != store.Listed {
		return
	}
	t.order.remove(t.order.position(&buf, row))
	if t.ties == nil {
		return
	}
	tie := t.tie(row)
	if _, delegate := t.ties.seek(tie); *delegate == r {
		if heir := t.firstOfTie(tie); heir != 0 {
			*delegate = heir
		} else {
			t.ties.remove(tie)
		}
	}
}

func (t *Table) firstOfTie(tie []byte) ref {
	if rank := t.order.rank(tie); rank < t.order.size {
		if r := t.order.run(rank)[0]; bytes.Equal(t.tie(t.arena.row(r)), tie) {
			return r
		}
	}
	return 0
}

// reclaim frees a chunk that is mostly garbage. One chunk at a time keeps the pause short in a table of any size.
func (t *Table) reclaim(chunk int) {
	if !t.arena.sparse(chunk) {
		return
	}
	t.arena.evacuate(chunk, func(row row, from, to ref) {
		t.index.cells[probe(&t.index, &t.arena, t.index.hashBytes(row.key), row.key)].ref = to
		if row.state != store.Listed {
			return
		}
		var buf scratch
		_, at := t.order.seek(t.order.position(&buf, row))
		*at = to
		if t.ties != nil {
			if _, delegate := t.ties.seek(t.tie(row)); *delegate == from {
				*delegate = to
			}
		}
	})
}

// Cursor is a place in a walk over a table, which starts and ends at zero. A walk meets every row that exists
// throughout. It starts again if it is continued on another copy of the table.
type Cursor uint64

// step returns the hashes of the next n rows or so.
func (t *Table) step(from Cursor, n int) (first, last uint32, next Cursor) {
	if uint32(from>>32) == t.epoch {
		first = uint32(from)
	}
	if last = t.index.stretch(first, n); last < math.MaxUint32 {
		next = Cursor(t.epoch)<<32 | Cursor(last+1)
	}
	return first, last, next
}

// rowsIn estimates how many rows make up size bytes.
func (t *Table) rowsIn(size int) int { return size/(t.Size()/(t.Len()+1)+1) + 2 }
