package embedded

import (
	"math"
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/store/memtable"
)

const (
	// sliceSize is the work done between two commits, in bytes. Large commits earn larger slices, to keep up with them.
	sliceSize = 256 << 10
	sliceGain = 6

	// A log is compacted when it outweighs its rows by a third, and by this.
	compactionSlack = 64 << 10

	// A table leaves memory once so many sweeps in a row have found it unused.
	sweepInterval = time.Minute
	maxIdleSweeps = 5
)

// compaction logs a table's rows again, and then deletes the records that were there before.
type compaction struct {
	table   *table
	through int64 // the last record to delete
	weight  int   // of the records to delete
	tainted bool  // whether a row was deleted after those
	progress
}

// progress is the part of a compaction that is undone if its transaction fails.
type progress struct {
	cursor memtable.Cursor
	dumped bool
	logged int // weight
}

// account notes a committed draft, and schedules the chores that it calls for.
func (w *writer) account(d *draft) {
	t := d.table
	t.draft = nil
	if d.drop {
		w.purges = append(w.purges, t.id)
		return
	}
	if len(d.record) == 0 {
		return
	}
	w.noteLookup(d)
	t.weight += weight(d.record)
	if d.taints() {
		t.tainted = true
		if t.compaction != nil {
			t.compaction.tainted = true
		}
	}
	if size := t.rows.Load().Size(); t.weight > size+size/3+compactionSlack {
		w.compact(t)
	}
}

// compact schedules the compaction of a loaded table, unless one is under way.
func (w *writer) compact(t *table) *compaction {
	if t.compaction == nil {
		t.compaction = &compaction{table: t, through: w.disk.lastSeq, weight: t.weight}
		w.compactions = append(w.compactions, t.compaction)
	}
	return t.compaction
}

func (w *writer) hasChores() bool {
	return len(w.purges)+len(w.compactions)+len(w.spiller.keys) > 0 && !w.resting && !w.options.ReadOnly
}

// doChores does a slice of each kind of chore, after a commit of so many bytes.
func (w *writer) doChores(committed int) {
	if !w.hasChores() {
		return
	}
	failing := w.failing.Load()
	budget := max(sliceSize, sliceGain*min(committed, maxGroupSize))
	err := w.purgeSlice(budget)
	if err == nil {
		err = w.compactSlice(budget)
	}
	if err == nil {
		err = w.spillSlice()
	}
	if w.resting = err != nil; w.resting && !failing {
		w.options.Logger.Error("cannot compact the log", "error", err)
	}
}

// purgeSlice deletes records and spilled rows of dropped tables.
func (w *writer) purgeSlice(size int) error {
	if len(w.purges) == 0 {
		return nil
	}
	purged := 0
	err := w.transact(true, func() error {
		budget := size
		purged = 0
		for _, id := range w.purges {
			if done, err := w.disk.trim(id, math.MaxInt64, &budget); err != nil || !done {
				return err
			}
			if done, err := w.disk.purgeSpilled(id, &budget); err != nil || !done {
				return err
			}
			if err := w.disk.forgetTable(id); err != nil {
				return err
			}
			purged++
		}
		return nil
	})
	if err == nil {
		w.purges, w.purged = w.purges[purged:], w.purged+purged
	}
	return err
}

func (w *writer) compactSlice(budget int) error {
	if len(w.compactions) == 0 {
		return nil
	}
	var before []progress
	finished := 0
	err := w.transact(false, func() error {
		for _, c := range w.compactions {
			before = append(before, c.progress)
			if done, err := c.advance(w.disk, &budget); err != nil || !done {
				return err
			}
			finished++
		}
		return nil
	})
	if err != nil {
		for i, p := range before {
			w.compactions[i].progress = p
		}
		return err
	}
	for _, c := range w.compactions[:finished] {
		if t := c.table; !t.dropped {
			t.compaction, t.tainted, t.weight = nil, c.tainted, t.weight-c.weight+c.logged
		}
	}
	w.compactions = slices.Delete(w.compactions, 0, finished)
	return nil
}

func (c *compaction) advance(d *disk, budget *int) (done bool, err error) {
	t := c.table
	if t.dropped {
		return true, nil
	}
	var record memtable.Record
	for !c.dumped && *budget > 0 {
		record, c.cursor = t.rows.Load().Dump(record[:0], c.cursor, sliceSize)
		if c.dumped = c.cursor == 0; len(record) == 0 {
			continue
		}
		if err := d.appendRecord(t.id, record); err != nil {
			return false, err
		}
		c.logged += weight(record)
		*budget -= weight(record)
	}
	if *budget <= 0 {
		return false, nil
	}
	if done, err = d.trim(t.id, c.through, budget); done && err == nil && t.tainted && !c.tainted {
		err = d.setTainted(t.id, false)
	}
	return done, err
}

// tick runs once a second.
func (w *writer) tick() {
	w.resting = false
	now := w.options.Now()
	if sweeps := min(now.Sub(w.lastSweep)/sweepInterval, maxIdleSweeps); sweeps != 0 {
		w.lastSweep = now
		w.sweep(uint8(max(sweeps, 0))) // the clock may have been set back
		w.spiller.forgetUnloaded()
	}
}

// sweep evicts idle tables. It needs no lock: a reader that has the rows already finds them as they were.
func (w *writer) sweep(sweeps uint8) {
	for t := range w.catalog.all() {
		switch {
		case t.rows.Load() == nil:
		case t.used.Swap(false) || t.compaction != nil:
			t.idleSweeps = 0
		case t.idleSweeps+sweeps < maxIdleSweeps:
			t.idleSweeps += sweeps
		default:
			t.idleSweeps = 0
			t.rows.Store(nil)
		}
	}
}
