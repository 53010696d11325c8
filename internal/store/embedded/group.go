package embedded

import (
	"iter"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/store/embedded/memtable"
)

// group is the requests that share one commit.
type group struct {
	catalog  *catalog
	requests []*request
	drafts   []*draft
	size     int
}

// draft is what a group does to one table.
type draft struct {
	table         *table
	record        memtable.Record
	puts, deletes int
	create, drop  bool
}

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

func (g *group) draft(t *table) *draft {
	if t.draft == nil {
		t.draft = &draft{table: t}
		g.drafts = append(g.drafts, t.draft)
	}
	return t.draft
}

// stage adds a request's writes and drops to the drafts.
func (g *group) stage(r *request) {
	p, known := g.catalog.partition(r.partition), len(g.drafts)
	for e := range r.writes() {
		t, deletes := p.tables[e.Table.Name], e.New.State == store.Absent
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
		}
	}
	g.size += r.size

	// Only the first request to touch a table in a group can empty it: see usage.dependsOn.
	for _, d := range g.drafts[known:] {
		if d.puts == 0 && d.deletes >= d.table.rows.Load().Len() && r.empties(d.table) {
			g.drop(r, d.table)
		}
	}
	for _, dropped := range r.batch.Drops {
		if t := p.tables[dropped.Name]; t != nil {
			g.drop(r, t)
		}
	}
}

// empties reports whether r, which puts nothing in t, deletes all of its rows.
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
	if d.deletes > 0 && !t.tainted {
		if err := disk.setTainted(t.id, true); err != nil {
			return err
		}
	}
	return disk.appendRecord(t.id, d.record)
}

// publish shows readers each committed request in turn, and acknowledges it.
func (g *group) publish() {
	for _, r := range g.requests {
		p := g.catalog.partition(r.partition)
		if p != nowhere && !r.outcome.Refused {
			p.apply(r)
			g.catalog.prune(p)
		}
		r.outcome.Results, _ = p.answer(r.batch.Then) // admit saw that its tables are loaded
		r.done <- nil
	}
}

func (p *partition) apply(r *request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, t := range r.creates {
		p.list(t)
	}
	for _, t := range r.drops {
		p.remove(t)
	}
	for window := range p.windows(r.writes()) {
		memtable.Prefetch(window)
		for _, a := range window {
			a.Table.Set(a.Key, a.New)
		}
	}
}

// windows yields the edits of existing tables, as many at a time as can be prefetched.
func (p *partition) windows(edits iter.Seq[*store.Edit]) iter.Seq[[]memtable.Access] {
	return func(yield func([]memtable.Access) bool) {
		window := make([]memtable.Access, 0, memtable.Window)
		for e := range edits {
			if t := p.tables[e.Table.Name]; t != nil {
				window = append(window, memtable.Access{Table: t.rows.Load(), Key: e.Key, New: e.New})
			}
			if len(window) == memtable.Window {
				if !yield(window) {
					return
				}
				window = window[:0]
			}
		}
		yield(window)
	}
}

// abandon fails the requests of a group that the disk refused.
func (g *group) abandon(err error) {
	for _, d := range g.drafts {
		d.table.draft = nil
		if p := d.table.partition; d.create {
			p.mu.Lock()
			p.remove(d.table)
			p.mu.Unlock()
			g.catalog.prune(p)
		}
	}
	for _, r := range g.requests {
		r.done <- err
	}
}
