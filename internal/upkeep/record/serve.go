package record

import (
	"context"
	"crypto/rand"
	"log/slog"
	"sync"
	"time"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
)

const (
	tick          = 250 * time.Millisecond // between listings, and between copies
	watchInterval = time.Second
	closeTimeout  = time.Second // how long the end of a process waits for the store
)

const noURLWarning = "this store has a SQL record, and this process was not given it: its writes are kept for one " +
	"that has --record; to retire the record, start once with `--record none`"

// Catalog tells the record what a store's bytes mean.
type Catalog interface {
	// Partitions lists every partition but the catalog.
	Partitions(ctx context.Context) ([]store.Partition, error)

	// Describe returns nil for a partition whose board has been deleted.
	Describe(ctx context.Context, p store.Partition) (*Description, error)

	// Replayed is called after each step in which lost rows are put back.
	Replayed(ctx context.Context) error
}

// Description is what is known of a partition.
type Description struct {
	Board string                                     // empty if it is not a board's
	Entry func(store.Table, store.Row) (Entry, bool) // nil likewise; false for all but listed entries

	// Shard says in which of count shards a row belongs, by its owner: its member, or the match that it is. An owner's
	// lost rows are replayed together. It reports false for a row that has none.
	Shard func(t store.Table, key string, count int) (int, bool)

	// Rebuilt is the catalog's alone. It returns the partitions that a board's row names, if the board has been rebuilt.
	Rebuilt func(board store.Row) []store.Partition

	// Mentions, if it is set, returns the members that a row's value names, so that erasure reaches a lost one.
	Mentions func(store.Table, store.Row) []string

	// LostBoard is the catalog's alone. It describes a partition from the row of a board that the store no longer has,
	// or returns nil if the partition is not that board's.
	LostBoard func(p store.Partition, board store.Row) *Description
}

func (d *Description) entry(t store.Table, row store.Row) (Entry, bool) {
	if d.Entry == nil {
		return Entry{}, false
	}
	return d.Entry(t, row)
}

// owner is the hash of the member whose row this is.
func (d *Description) owner(t store.Table, key string) (int, bool) {
	if d.Shard == nil {
		return 0, false
	}
	return d.Shard(t, key, hashCount)
}

// Entry is a row of the view laurel_entries.
type Entry struct {
	Period, Segment, Member string
	Score                   string // in decimal
	At                      time.Time
}

// Start must precede the first write. With an address, it gives the store a record. Without, the store is marked for
// as long as it has one, since a write without a mark would never reach it. The function that it returns does the
// background work until its context ends.
//
// All of this goes on in a store that is full: marks may be what fills it, and only copying them clears them.
func (s *Store) Start(ctx context.Context, at *Address, catalog Catalog, log *slog.Logger) (serve func(context.Context), _ error) {
	ctx = store.Freeing(ctx)
	s.unmarked.Store(false)
	if at == nil {
		watch := func(ctx context.Context) error { return s.watch(ctx, catalog, log) }
		return func(ctx context.Context) { s.serve(store.Freeing(ctx), watch) }, watch(ctx)
	}
	if err := probeEncoding(ctx, at); err != nil {
		return nil, err
	}
	if _, err := store.Apply(ctx, s.Store, layout.Catalog, store.Replace(state, store.Row{Key: idKey}, hidden(rand.Text()))); err != nil {
		return nil, err
	}
	s.setMarking(true)
	s.notice(layout.Catalog, s.now()) // so that there is a lag until the worker has looked at everything
	return func(ctx context.Context) {
		ctx = store.Freeing(ctx)
		var worker sync.WaitGroup
		defer worker.Wait()
		worker.Go(func() { s.work(ctx, at, catalog, log) })
		s.serve(ctx, func(context.Context) error { return nil })
	}, nil
}

// serve says nothing of failures: they are the store's, which others report, and both calls are made again.
func (s *Store) serve(ctx context.Context, watch func(context.Context) error) {
	for watched := time.Now(); pause(ctx, tick); _ = s.list(ctx) {
		if time.Since(watched) >= watchInterval {
			watched, _ = time.Now(), watch(ctx)
		}
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), closeTimeout)
	defer cancel()
	if s.unmarked.Load() {
		_ = watch(ctx)
	}
	_ = s.list(ctx)
}

// watch follows other processes as they give the store a record or retire it. The first copy may have missed what
// this one wrote before it knew, so everything is then copied again.
func (s *Store) watch(ctx context.Context, catalog Catalog, log *slog.Logger) error {
	id, err := store.GetRow(ctx, s, layout.Catalog, state, idKey)
	if err != nil {
		return err
	}
	recorded := id.State != store.Absent
	if recorded != s.marking { // only this goroutine changes it
		if s.setMarking(recorded); recorded {
			log.Warn(noURLWarning)
		}
	}
	if !recorded || !s.unmarked.Load() {
		return nil
	}
	partitions, err := catalog.Partitions(ctx)
	if err != nil {
		return err
	}
	for _, p := range append(partitions, layout.Catalog) {
		if _, err := store.Apply(ctx, s.Store, p, rescan(everyTable)); err != nil {
			return err
		}
		s.notice(p, s.now())
	}
	s.unmarked.Store(false)
	return nil
}

// MarkIfRecorded is for writes that must precede [Store.Start]. If the store has a record, they are marked for it, and
// the next worker copies them as it begins.
func (s *Store) MarkIfRecorded(ctx context.Context) error {
	id, err := store.GetRow(ctx, s, layout.Catalog, state, idKey)
	s.setMarking(id.Exists())
	return err
}

func (s *Store) setMarking(on bool) {
	s.switching.Lock()
	defer s.switching.Unlock()
	s.marking = on
}

// Retire takes all trace of a record out of the store, and leaves the database as it is.
func (s *Store) Retire(ctx context.Context, catalog Catalog) error {
	ctx = store.Freeing(ctx)
	id, err := store.GetRow(ctx, s, layout.Catalog, state, idKey)
	if err != nil || id.State == store.Absent {
		return err
	}
	partitions, err := catalog.Partitions(ctx)
	if err != nil {
		return err
	}
	for rows, err := range store.RowPages(ctx, s, layout.Catalog, pending) { // for the boards that have been deleted
		if err != nil {
			return err
		}
		partitions = append(partitions, partitionsOf(rows)...)
	}
	for _, p := range partitions {
		if p == layout.Catalog {
			continue // it goes last, so that a retirement which is cut short can be repeated
		}
		if err := s.dropOwnTables(ctx, p); err != nil {
			return err
		}
	}
	return s.dropOwnTables(ctx, layout.Catalog)
}

func (s *Store) dropOwnTables(ctx context.Context, p store.Partition) error {
	_, err := s.Store.Write(ctx, p, store.Batch{Drops: ownTables})
	return err
}

// pause reports whether the time passed before the context ended.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}

func hidden(value string) store.Content { return store.Content{Value: value, State: store.Hidden} }
