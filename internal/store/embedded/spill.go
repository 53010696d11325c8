package embedded

import (
	"maps"
	"slices"
	"strings"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/store/memtable"
)

const (
	// defaultLookupMemory is about 1.5 million retry ids. Below it, lookup tables are as quick as any.
	defaultLookupMemory = 64 << 20

	// A spill's rows are written in order of key, so the more it has, the more of them share a page of SQLite's.
	maxSpillRows = 1 << 17

	// spillSliceRows are moved between two commits; more, if the commits add them faster.
	spillSliceRows = 512

	// Lookup tables are weighed each time that this part of their memory has been written.
	weighingsPerFill = 64
)

// spiller is the writer's account of the lookup tables.
type spiller struct {
	tables    map[*table]bool // those written to since they were loaded
	unweighed int             // bytes written since they were last weighed
	added     int             // rows written since the last slice

	from *table
	keys []string // still to be moved from it, ascending
}

// noteLookup accounts for a commit to a table, and starts a spill if the lookup tables have outgrown their memory.
func (w *writer) noteLookup(d *draft) {
	t, s := d.table, &w.spiller
	if d.puts == 0 || t.Dense || !w.options.IsLookup(t.Table) {
		return
	}
	s.added += d.puts
	s.unweighed += len(d.record)
	if !s.tables[t] {
		s.tables[t] = true
		s.unweighed += t.rows.Load().Size()
	}
	if s.unweighed > w.options.LookupMemory/weighingsPerFill {
		w.planSpill()
	}
}

// planSpill chooses rows from the largest lookup table, if they take too much memory together.
func (w *writer) planSpill() {
	s := &w.spiller
	if len(s.keys) > 0 {
		return
	}
	s.unweighed, s.added, s.from = 0, 0, nil
	s.forgetUnloaded()
	total, largest := 0, 0
	for t := range s.tables {
		size := t.rows.Load().Size()
		if total += size; size > largest {
			largest, s.from = size, t
		}
	}
	if total > w.options.LookupMemory {
		s.keys = firstKeys(s.from)
	}
}

func (s *spiller) forgetUnloaded() {
	maps.DeleteFunc(s.tables, func(t *table, _ bool) bool { return t.dropped || t.rows.Load() == nil })
}

// firstKeys are those of the rows that come first, which in a table sorted by time are the oldest.
func firstKeys(t *table) []string {
	rows := t.rows.Load()
	// No more than an eighth, as the rows are copied here, and may be large.
	limit := min(maxSpillRows, rows.Len()/8+spillSliceRows)
	first := answerFrom(rows, store.Query{Op: store.Range, Span: store.Span{Limit: limit}}).Rows
	for cursor := memtable.Cursor(0); len(first) == 0 && rows.Len() > 0; { // all are hidden
		first, cursor = rows.Scan(cursor)
	}
	keys := make([]string, len(first))
	for i, row := range first {
		keys[i] = strings.Clone(row.Key)
	}
	slices.Sort(keys)
	return keys
}

// spillSlice moves some rows from memory to SQLite: one commit inserts them there, and logs their deletion.
func (w *writer) spillSlice() error {
	s := &w.spiller
	if len(s.keys) == 0 {
		return nil
	}
	count := min(len(s.keys), max(spillSliceRows, 2*s.added))
	if s.from.dropped || s.from.use() == nil {
		count = len(s.keys)
	} else if err := w.spill(s.from, s.keys[:count]); err != nil {
		return err
	}
	s.keys, s.added = s.keys[count:], 0
	w.planSpill()
	return nil
}

func (w *writer) spill(t *table, keys []string) error {
	rows, d := t.rows.Load(), &draft{table: t, counts: t.spilled}
	for _, key := range keys {
		row := answerFrom(rows, store.Query{Op: store.Get, Key: key}).Row
		if row.State == store.Absent {
			continue
		}
		d.spilled = append(d.spilled, row)
		d.counts.add(row.State, 1)
		d.record = d.record.Append(key, store.Content{})
		d.deletes++
	}
	if d.deletes == 0 {
		return nil
	}
	if err := w.transact(false, func() error { return d.save(w.disk) }); err != nil {
		return err
	}
	t.partition.mu.Lock()
	for _, row := range d.spilled {
		rows.Set(row.Key, store.Content{})
	}
	t.spilled, t.partition.hasSpilled = d.counts, true
	t.partition.mu.Unlock()
	w.account(d)
	return nil
}

func answerFrom(rows *memtable.Table, q store.Query) store.Result {
	return memtable.Answer([]store.Query{q}, []*memtable.Table{rows})[0]
}
