package mirror

import (
	"cmp"
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/laurelrank/laurel/internal/store"
)

// Options adjust a [Mirror].
type Options struct {
	// Budget is the most bytes of memory that the copies may take.
	Budget int64

	// Covers chooses the partitions that may be copied.
	Covers func(store.Partition) bool

	Logger *slog.Logger

	// Tests shorten these. See the constants of the same names.
	hotReads int
	tick     time.Duration
}

// Mirror is a store that answers what it can from memory, and leaves the rest to the store behind it.
type Mirror struct {
	store.Store

	feed    store.Feed
	options Options

	replicas sync.Map // store.Partition → *replica
	demand   demand
	used     atomic.Int64 // bytes, with those set aside for loads
	loading  chan struct{}

	hits, misses atomic.Uint64

	starting   sync.Mutex // orders the start of background work with Close
	life       context.Context
	stop       context.CancelFunc
	background sync.WaitGroup
}

// New returns a mirror of a store, which it closes when it is closed.
func New(feed store.Feed, options Options) *Mirror {
	options.hotReads, options.tick = cmp.Or(options.hotReads, hotReads), cmp.Or(options.tick, tick)
	m := &Mirror{Store: feed, feed: feed, options: options, loading: make(chan struct{}, loadsAtOnce)}
	m.life, m.stop = context.WithCancel(context.Background())
	return m
}

// Close implements [store.Store].
func (m *Mirror) Close() error {
	m.starting.Lock()
	m.stop()
	m.starting.Unlock()
	m.background.Wait()
	return m.feed.Close()
}

// spawn runs work in the background, unless the mirror is closed.
func (m *Mirror) spawn(work func()) {
	m.starting.Lock()
	defer m.starting.Unlock()
	if m.life.Err() == nil {
		m.background.Go(work)
	}
}

// Stats are a mirror's counters, for monitoring.
type Stats struct {
	Bytes        int64  // of the budget that are in use
	Hits, Misses uint64 // reads of covered partitions that were answered from memory, and by the store
}

// Stats returns the counters.
func (m *Mirror) Stats() Stats {
	return Stats{Bytes: m.used.Load(), Hits: m.hits.Load(), Misses: m.misses.Load()}
}

// reserve takes bytes from the budget, if it has them.
func (m *Mirror) reserve(bytes int64) bool {
	for {
		used := m.used.Load()
		if used+bytes > m.options.Budget {
			return false
		}
		if m.used.CompareAndSwap(used, used+bytes) {
			return true
		}
	}
}

// replicaOf returns nil for a partition of which nothing is copied.
func (m *Mirror) replicaOf(p store.Partition) *replica {
	found, _ := m.replicas.Load(p)
	r, _ := found.(*replica)
	return r
}
