package embedded

import (
	"iter"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/store/memtable"
)

// group is the requests that share one commit.
type group struct {
	catalog    *catalog
	disk       *disk
	isRedacted func(store.Table) bool
	requests   []*request
	drafts     []*draft
	size       int

	// A split table takes one request in a commit, as its spilled rows show the whole commit at once.
	split []*table
}

// draft is what a group does to one table.
type draft struct {
	table         *table
	record        memtable.Record
	puts, deletes int
	create, drop  bool
	redacts       bool // it replaces a row of a table that [Options.IsRedacted] names

	spilled []store.Row // to set or delete on disk
	counts  rowCounts   // of the spilled rows afterwards
}

// taints reports whether the table's earlier records will hold something that a scrub must remove.
func (d *draft) taints() bool { return d.deletes > 0 || d.redacts }

// writes yields the edits that a decided request applies.
func (r *request) writes() iter.Seq[*store.Edit] {
	return func(yield func(*store.Edit) bool) {
		for i, change := range r.batch.Changes {
			for j := range change {
				if r.outcome.Applied[i] && change[j].Write && !yield(&change[j]) {
					return
				}
			}
		}
	}
}

// residentWrites yields those of the writes that go to memory and the log. A spilled row is changed where it is.
func (r *request) residentWrites() iter.Seq[*store.Edit] {
	return func(yield func(*store.Edit) bool) {
		for e := range r.writes() {
			if _, spilled := r.onDisk(e); !spilled && !yield(e) {
				return
			}
		}
	}
}

func (g *group) draft(t *table) *draft {
	if t.draft == nil {
		t.draft = &draft{table: t, counts: t.spilled}
		g.drafts = append(g.drafts, t.draft)
	}
	return t.draft
}

// stage adds a request's writes and drops to the drafts.
func (g *group) stage(r *request) {
	p, known := g.catalog.partition(r.partition), len(g.drafts)
	for e := range r.writes() {
		t, deletes := p.tables[e.Table.Name], e.New.State == store.Absent
		if old, spilled := r.onDisk(e); spilled {
			g.draft(t).changeSpilled(e, old)
			continue
		}
		if deletes && (t == nil || t.draft == nil && t.rows.Load().Holds(e.Key, store.Content{})) {
			continue
		}
		if t == nil {
			t = g.catalog.create(r.partition, e.Table)
			p, g.draft(t).create, r.creates = t.partition, true, append(r.creates, t)
		}
		d := g.draft(t)
		if d.record = d.record.Append(e.Key, e.New); deletes {
			d.deletes++
		} else {
			d.puts++
			d.redacts = d.redacts || g.isRedacted(e.Table) && !t.rows.Load().Holds(e.Key, store.Content{})
		}
	}
	g.size += r.size

	// Only the first request to touch a table in a group can empty it: see usage.dependsOn.
	for _, d := range g.drafts[known:] {
		if d.puts == 0 && !d.counts.any() && d.deletes >= d.table.rows.Load().Len() && r.empties(d.table) {
			g.drop(r, d.table)
		}
	}
	for _, dropped := range r.batch.Drops {
		if t := p.tables[dropped.Name]; t != nil {
			g.drop(r, t)
		}
	}
}

func (d *draft) changeSpilled(e *store.Edit, old store.Content) {
	d.spilled = append(d.spilled, store.Row{Key: e.Key, Content: e.New})
	d.counts.add(old.State, -1)
	d.counts.add(e.New.State, 1)
}

// empties reports whether r, which puts nothing in t, deletes all of its rows in memory.
func (r *request) empties(t *table) bool {
	rows, deleted := t.rows.Load(), map[string]bool{}
	for e := range r.writes() {
		if e.Table.Name == t.Name && !rows.Holds(e.Key, store.Content{}) {
			deleted[e.Key] = true
		}
	}
	return len(deleted) == rows.Len()
}

func (g *group) drop(r *request, t *table) {
	if d := g.draft(t); !d.drop {
		d.drop, r.drops = true, append(r.drops, t)
	}
}

func (g *group) save(disk *disk) error {
	for _, d := range g.drafts {
		if err := d.save(disk); err != nil {
			return err
		}
	}
	return nil
}

func (d *draft) save(disk *disk) error {
	t := d.table
	if d.drop {
		return disk.dropTable(t.id)
	}
	if d.create {
		if err := disk.createTable(t); err != nil {
			return err
		}
	}
	if d.taints() && !t.tainted {
		if err := disk.setTainted(t.id, true); err != nil {
			return err
		}
	}
	if len(d.spilled) > 0 {
		if err := disk.writeSpilled(t, d.spilled, d.counts); err != nil {
			return err
		}
	}
	if len(d.record) == 0 {
		return nil
	}
	return disk.appendRecord(t.id, d.record)
}
