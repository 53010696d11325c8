package record

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/upkeep/backup"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

const (
	together  = 16     // partitions that share a transaction
	markPage  = 10_000 // marks that are read at one instant
	writeRows = 1000   // rows that one write to the store changes, so that none holds it up
)

var errMoved = errors.New("a checkpoint changed while its partition was being copied")

// pass is one walk over a partition's marks. It copies at least all that was written before it began.
type pass struct {
	partition store.Partition
	about     *Description // nil if its board has been deleted
	copy      copyOf

	checkpoint store.Row
	whole      bool        // the record's copy is to be replaced
	rescans    []store.Row // done with the last page, after any marks that they make obsolete
	marks      []store.Row
	next       string // where the next page of marks begins; empty after the last
}

func checkpointOf(offered, confirmed int64) store.Content {
	return hidden(sortkey.IntString(offered) + sortkey.IntString(confirmed))
}

func (p *pass) numbers() (offered, confirmed int64) {
	if value := p.checkpoint.Value; len(value) == 2*sortkey.IntSize {
		return sortkey.Int(value), sortkey.Int(value[sortkey.IntSize:])
	}
	return 0, 0
}

func (p *pass) setBack() bool {
	offered, _ := p.numbers()
	return p.about != nil && offered < p.copy.checkpoint
}

// copy brings the record's copy of some partitions up to date, and forgets those of deleted boards.
func (w *worker) copy(ctx context.Context, partitions []store.Partition) error {
	for group := range slices.Chunk(distinct(partitions), together) {
		for {
			err := w.copyGroup(ctx, group)
			if err == nil {
				break
			}
			rebuilt, isRebuilt := errors.AsType[rebuiltError](err)
			if !isRebuilt {
				return err
			}
			if err := w.copy(ctx, rebuilt.uncopied); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *worker) copyGroup(ctx context.Context, group []store.Partition) error {
	passes, err := w.examine(ctx, group, markPage)
	if err != nil {
		return err
	}
	var busy, gone []*pass
	for _, p := range passes {
		if p.setBack() {
			return setBackError{p}
		}
		if p.about == nil {
			gone = append(gone, p)
		} else if p.whole || len(p.marks)+len(p.rescans) > 0 {
			busy = append(busy, p)
		}
	}
	for len(busy) > 0 {
		if err := w.checkRebuilt(busy); err != nil {
			return err
		}
		if busy, err = w.copyPage(ctx, busy); err != nil {
			return err
		}
	}
	return w.forget(ctx, gone)
}

// examine begins a pass over each partition, with up to limit marks.
func (w *worker) examine(ctx context.Context, partitions []store.Partition, limit int) ([]*pass, error) {
	passes := make([]*pass, len(partitions))
	for i, p := range partitions {
		passes[i] = &pass{partition: p, copy: w.copies[p]}
	}
	return passes, inParallel(passes, func(p *pass) (err error) {
		if p.about, err = w.catalog.Describe(ctx, p.partition); err != nil || p.about == nil {
			return err
		}
		results, err := w.store.Read(ctx, p.partition, []store.Query{
			getState(checkpointKey), marksFrom("", limit), {Op: store.Range, Table: rescans, Span: store.Span{Limit: limit}},
		})
		if err != nil {
			return err
		}
		p.checkpoint, p.rescans = results[0].Row, results[2].Rows
		p.setPage(results[1].Rows)
		_, confirmed := p.numbers()
		p.whole = p.copy.id == 0 || p.copy.checkpoint < confirmed
		return nil
	})
}

func marksFrom(from string, limit int) store.Query {
	return store.Query{Op: store.Range, Table: marks, Span: store.Span{From: from, Limit: limit}}
}

// setPage keeps the two marks of a row on one page.
func (p *pass) setPage(rows []store.Row) {
	if p.marks, p.next = rows, ""; len(rows) < markPage {
		return
	}
	p.next = digestOf(rows[len(rows)-1])
	p.marks = rows[:slices.IndexFunc(rows, func(mark store.Row) bool { return mark.Key >= p.next })]
}

// copyPage copies the marks that some passes have read, and returns those that have more.
func (w *worker) copyPage(ctx context.Context, passes []*pass) ([]*pass, error) {
	// A whole copy comes after the last page, and makes all marks before it needless.
	committing := slices.DeleteFunc(slices.Clone(passes), func(p *pass) bool { return p.whole && p.next != "" })
	err := w.db.transact(ctx, func(tx *transaction) error {
		for _, p := range committing {
			err := p.write(ctx, tx, w.store)
			if err == nil {
				err = w.checkNotDropped(ctx, p)
			}
			if err == nil && w.lost > 0 {
				err = p.outdateLost(ctx, tx)
			}
			if err != nil {
				return err
			}
		}
		return inParallel(committing, func(p *pass) error {
			_, confirmed := p.numbers()
			if p.whole {
				confirmed = math.MaxInt64 // it stays due until it has been confirmed
			}
			return p.moveCheckpoint(ctx, w.store, checkpointOf(p.copy.checkpoint, confirmed))
		})
	})
	if err != nil {
		return nil, err
	}
	for _, p := range committing {
		w.copies[p.partition] = p.copy
	}

	more := slices.DeleteFunc(slices.Clone(passes), func(p *pass) bool { return p.next == "" })
	return more, inParallel(passes, func(p *pass) error {
		if slices.Contains(committing, p) {
			if err := p.moveCheckpoint(ctx, w.store, checkpointOf(p.copy.checkpoint, p.copy.checkpoint)); err != nil {
				return err
			}
		}
		if err := p.clear(ctx, w.store, marks, p.marks); err != nil {
			return err
		}
		if p.next == "" {
			return p.clear(ctx, w.store, rescans, p.rescans)
		}
		page, err := store.ReadOne(ctx, w.store, p.partition, marksFrom(p.next, markPage))
		p.setPage(page.Rows)
		return err
	})
}

// write puts the page into a transaction, under the next checkpoint.
func (p *pass) write(ctx context.Context, tx *transaction, s *Store) (err error) {
	offered, _ := p.numbers()
	if p.copy, err = tx.advance(ctx, p.partition, p.about, p.copy, offered+1); err != nil {
		return err
	}
	if p.whole {
		return p.rescan(ctx, tx, s, everyTable)
	}
	for _, mark := range p.marks {
		t, row, ok := decodeMark(mark)
		switch {
		case !ok:
			err = fmt.Errorf("a mark in shard %d of %s is damaged", p.partition.Shard, p.partition.Name)
		case row.State == store.Absent:
			err = tx.delete(ctx, p.copy, t, digestOf(mark))
		default:
			err = tx.put(ctx, p.copy, p.about, t, row)
		}
		if err != nil {
			return err
		}
	}
	if p.next != "" {
		return nil
	}
	for _, request := range p.rescans {
		t, _, _ := decodeMark(request) // a damaged one is of a table that does not exist, or of all
		if err := p.rescan(ctx, tx, s, t); err != nil {
			return err
		}
	}
	return nil
}

func (p *pass) rescan(ctx context.Context, tx *transaction, s *Store, t store.Table) error {
	pages := backup.Tables(ctx, s, p.partition, t)
	if t == everyTable {
		pages = backup.Partition(ctx, s, p.partition)
	}
	return tx.replace(ctx, p.copy, p.about, t, pages)
}

func (p *pass) moveCheckpoint(ctx context.Context, s *Store, to store.Content) error {
	moved, err := store.Apply(ctx, s.Store, p.partition, store.Replace(state, p.checkpoint, to))
	if p.checkpoint.Content = to; err == nil && !moved {
		return errMoved
	}
	return err
}

// clear deletes those of some rows that have not changed since they were read.
func (p *pass) clear(ctx context.Context, s *Store, t store.Table, rows []store.Row) error {
	for some := range slices.Chunk(rows, writeRows) {
		batch := deleteUnchanged(t, some)
		batch.Guards = []store.Edit{store.Expect(state, p.checkpoint)}
		outcome, err := s.Store.Write(ctx, p.partition, batch)
		if err != nil {
			return err
		}
		if outcome.Refused {
			return errMoved
		}
	}
	return nil
}

// forget deletes all that is kept of the partitions of deleted boards. It first copies the catalog, which shows that
// they were deleted rather than lost.
func (w *worker) forget(ctx context.Context, gone []*pass) error {
	if len(gone) == 0 {
		return nil
	}
	if err := w.copy(ctx, []store.Partition{layout.Catalog}); err != nil {
		return err
	}
	gone = slices.DeleteFunc(gone, func(p *pass) bool { return w.copies[p.partition] != p.copy }) // a rebuild has switched to it since
	for _, p := range gone {
		if err := w.db.transact(ctx, func(tx *transaction) error { return tx.forget(ctx, p.partition, p.copy) }); err != nil {
			return err
		}
		delete(w.copies, p.partition)
	}
	return inParallel(gone, func(p *pass) error { return w.store.dropOwnTables(ctx, p.partition) })
}

func inParallel(passes []*pass, do func(*pass) error) error {
	var running errgroup.Group
	running.SetLimit(together)
	for _, p := range passes {
		running.Go(func() error { return do(p) })
	}
	return running.Wait()
}
