package embedded

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/store/memtable"
)

// Errors that callers may want to tell apart.
var (
	ErrInUse    = errors.New("it is in use by another Laurel process: a folder has one owner at a time")
	ErrClosed   = errors.New("the store is closed")
	ErrReadOnly = errors.New("the store is open read-only")
)

// Options adjust a [Store]. The zero value is the safest.
type Options struct {
	// SyncEverySecond acknowledges a write once the operating system has it, and flushes once a second.
	// A crash of the process still loses nothing; a power cut may lose the last second.
	SyncEverySecond bool

	// ReadOnly refuses writes. It needs a store in the folder, but no right to change it. Writers are still kept out.
	ReadOnly bool

	// IsLookup names the tables that are read by key or in short ranges, and never ranked. Once they hold more than
	// LookupMemory bytes of rows together, 64 MiB by default, the excess stays on disk, where counting a row's place
	// takes time in proportion to it. Dense tables always stay in memory.
	IsLookup     func(store.Table) bool
	LookupMemory int

	// IsRedacted names the tables whose replaced rows [Store.Scrub] must remove, as it does deleted ones.
	IsRedacted func(store.Table) bool

	Now    func() time.Time // decides when a table is idle; time.Now by default
	Logger *slog.Logger     // for failures in the background; silent by default
}

// Store is a folder, open.
type Store struct {
	options Options
	catalog catalog
	disk    *disk
	writer  *writer
	loads   singleflight.Group

	closed     atomic.Bool
	closing    chan struct{}
	background sync.WaitGroup
}

var _ interface {
	store.Store
	store.Scrubber
	store.Auditor
	store.Recoverer
} = (*Store)(nil)

// Open takes ownership of a folder, which it creates if need be. It reads the list of tables, but none of their rows.
func Open(dir string, options Options) (*Store, error) {
	if options.Now == nil {
		options.Now = time.Now
	}
	if options.IsLookup == nil {
		options.IsLookup = func(store.Table) bool { return false }
	}
	if options.IsRedacted == nil {
		options.IsRedacted = func(store.Table) bool { return false }
	}
	options.LookupMemory = cmp.Or(options.LookupMemory, defaultLookupMemory)
	options.Logger = cmp.Or(options.Logger, slog.New(slog.DiscardHandler))
	s := &Store{options: options, closing: make(chan struct{})}
	if err := s.open(dir); err != nil {
		return nil, fmt.Errorf("cannot open the data folder %s: %w", dir, err)
	}
	s.background.Go(func() { s.writer.run(s.closing) })
	if options.SyncEverySecond {
		s.background.Go(func() { s.writer.flushEverySecond(s.closing) })
	}
	return s, nil
}

func (s *Store) open(dir string) (err error) {
	if s.disk, err = openDisk(dir, s.options); err != nil {
		return err
	}
	s.catalog.partitions = map[store.Partition]*partition{}
	dropped, err := s.disk.readCatalog(&s.catalog)
	if err != nil {
		return errors.Join(err, s.disk.close())
	}
	s.catalog.listAll()
	s.writer = newWriter(s.disk, &s.catalog, s.options, dropped)
	return nil
}

// Close finishes the commit under way, fails the writes that are still queued, and releases the folder.
func (s *Store) Close() error {
	if s.closed.Swap(true) {
		return nil
	}
	close(s.closing)
	s.background.Wait()
	return s.disk.close()
}

func (s *Store) usable(ctx context.Context) error {
	if s.closed.Load() {
		return ErrClosed
	}
	return ctx.Err()
}

// Read implements [store.Store].
func (s *Store) Read(ctx context.Context, in store.Partition, queries []store.Query) ([]store.Result, error) {
	for {
		if err := s.usable(ctx); err != nil {
			return nil, err
		}
		results, cold, err := s.answer(ctx, in, queries)
		if cold == nil {
			return results, err
		}
		if err := s.load(ctx, cold); err != nil {
			return nil, err
		}
	}
}

// answer returns the results, or a table that must be loaded first.
func (s *Store) answer(ctx context.Context, in store.Partition, queries []store.Query) ([]store.Result, *table, error) {
	p := s.catalog.partition(in)
	p.mu.RLock()
	if p.readsSplit(queries) {
		p.mu.RUnlock()
		return s.answerOnWriter(ctx, in, queries)
	}
	results, cold := p.answer(queries)
	p.mu.RUnlock()
	return results, cold, nil
}

// Write implements [store.Store]. Once the batch's commit has begun, it waits for the result even if ctx ends.
func (s *Store) Write(ctx context.Context, in store.Partition, batch store.Batch) (store.Outcome, error) {
	if s.options.ReadOnly {
		return store.Outcome{}, ErrReadOnly
	}
	size, err := measure(batch)
	if err != nil {
		return store.Outcome{}, err
	}
	for {
		if err := s.usable(ctx); err != nil {
			return store.Outcome{}, err
		}
		r := &request{partition: in, batch: batch, size: size, freeing: store.IsFreeing(ctx)}
		if err := s.writer.submit(ctx, r); err != nil {
			return store.Outcome{}, err
		}
		if r.cold == nil {
			return r.outcome, nil
		}
		for t := range r.cold {
			if err := s.load(ctx, t); err != nil {
				return store.Outcome{}, err
			}
		}
	}
}

// Tables implements [store.Store].
func (s *Store) Tables(ctx context.Context, in store.Partition, names store.Span) ([]store.Table, error) {
	if err := s.usable(ctx); err != nil {
		return nil, err
	}
	return s.catalog.partition(in).span(names), nil
}

// Scan implements [store.Store]. A scan that outlasts the table's stay in memory starts again.
func (s *Store) Scan(ctx context.Context, in store.Partition, t store.Table, cursor string) (page []store.Row, next string, err error) {
	if strings.HasPrefix(cursor, spilledCursor) {
		return s.scanSpilled(ctx, in, t.Name, cursor)
	}
	from, err := strconv.ParseUint(cmp.Or(cursor, "0"), 16, 64)
	if err != nil {
		return nil, "", fmt.Errorf("%q is not a cursor of this store", cursor)
	}
	err = s.view(ctx, in, t.Name, func(scanned *table, rows *memtable.Table) {
		var to memtable.Cursor
		if page, to = rows.Scan(memtable.Cursor(from)); to != 0 {
			next = strconv.FormatUint(uint64(to), 16)
		} else if scanned.isSplit() {
			next = spilledCursor
		}
	})
	return page, next, err
}

// Ping implements [store.Store]. Reads need no room on the disk.
func (s *Store) Ping(ctx context.Context) error { return s.usable(ctx) }
