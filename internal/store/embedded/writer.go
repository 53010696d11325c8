package embedded

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/laurelrank/laurel/internal/store"
)

const (
	queueSize    = 1024    // requests; further callers wait their turn
	maxGroupSize = 4 << 20 // bytes of rows, after which a commit takes no more requests
)

// writer is the one goroutine that changes the disk, the catalog and the rows.
type writer struct {
	disk    *disk
	catalog *catalog
	options Options

	queue   chan *request
	stopped chan struct{}
	waiting []*request // claimed, but for a later commit

	failing   atomic.Bool // the disk has refused a write, and taken no ordinary one since
	unflushed atomic.Bool

	purges      []int64 // ids of dropped tables
	purged      int     // how many have left that list
	compactions []*compaction
	spiller     spiller
	resting     bool // from a failure of housekeeping to the next tick
	lastSweep   time.Time
}

// request is a batch to write, or else a task to run between commits.
type request struct {
	partition store.Partition
	batch     store.Batch
	size      int
	freeing   bool // see [store.Freeing]
	task      func() error

	claimed atomic.Bool // by the writer, or by a caller who gave up first
	done    chan error
	outcome store.Outcome
	cold    map[*table]bool // if set, nothing was done: load these and ask again

	split   []*table                // those of its tables that are
	spilled map[rowID]store.Content // the rows that it edits on disk, as they were

	creates, drops []*table // what to publish besides rows
}

func newWriter(d *disk, c *catalog, options Options, dropped []int64) *writer {
	return &writer{
		disk: d, catalog: c, options: options, purges: dropped, lastSweep: options.Now(),
		queue: make(chan *request, queueSize), stopped: make(chan struct{}), spiller: spiller{tables: map[*table]bool{}},
	}
}

// submit returns only when the writer has finished with r, or will never look into it.
func (w *writer) submit(ctx context.Context, r *request) error {
	r.done = make(chan error, 1)
	select {
	case w.queue <- r:
	case <-ctx.Done():
		return ctx.Err()
	case <-w.stopped:
		return ErrClosed
	}
	var err error
	select {
	case err := <-r.done:
		return err
	case <-ctx.Done():
		err = ctx.Err()
	case <-w.stopped:
		err = ErrClosed
	}
	if r.claimed.Swap(true) {
		return <-r.done
	}
	return err
}

// call runs a task on the writer's goroutine.
func (w *writer) call(ctx context.Context, task func() error) error {
	return w.submit(ctx, &request{task: task})
}

func (w *writer) run(closing <-chan struct{}) {
	defer close(w.stopped)
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	always := make(chan struct{})
	close(always)
	for {
		var busy <-chan struct{}
		if len(w.waiting) > 0 || w.hasChores() {
			busy = always
		}
		select {
		case <-closing:
			for _, r := range w.waiting {
				r.done <- ErrClosed
			}
			return
		case <-ticker.C:
			w.tick()
		case r := <-w.queue:
			w.claim(r)
		case <-busy:
		}
		for len(w.queue) > 0 && len(w.waiting) < queueSize {
			w.claim(<-w.queue)
		}
		w.doChores(w.commitGroup())
	}
}

func (w *writer) claim(r *request) {
	switch {
	case r.claimed.Swap(true):
	case r.task != nil:
		r.done <- r.task()
	default:
		w.waiting = append(w.waiting, r)
	}
}

// commitGroup commits, publishes and acknowledges the waiting requests that can go together, and returns their size.
func (w *writer) commitGroup() int {
	g := group{isRedacted: w.options.IsRedacted, catalog: w.catalog, disk: w.disk}
	later := w.waiting[:0]
	for _, r := range w.waiting {
		if g.size >= maxGroupSize || !g.admit(r) {
			later = append(later, r)
		}
	}
	clear(w.waiting[len(later):])
	w.waiting = later

	if len(g.drafts) > 0 {
		freeing := slices.ContainsFunc(g.requests, func(r *request) bool { return r.freeing })
		if err := w.transact(freeing, func() error { return g.save(w.disk) }); err != nil {
			g.abandon(err)
			return 0
		}
		if !freeing {
			w.recovered()
		}
	}
	g.publish()
	for _, d := range g.drafts {
		w.account(d)
	}
	return g.size
}

// transact commits some work, which may be run twice. A deletion may use the reserve.
func (w *writer) transact(freeing bool, work func() error) error {
	if w.disk.isCapped && !freeing {
		w.disk.refillReserve() // the operator may have made room
	}
	err := w.disk.transact(work)
	if err != nil && freeing {
		err = w.disk.transactOnReserve(work)
	}
	if err != nil {
		return w.refused(err)
	}
	w.disk.growReserve()
	w.unflushed.Store(true)
	return nil
}

func (w *writer) refused(err error) error {
	w.failing.Store(true)
	return fmt.Errorf("the disk refused a write to %s: %w", w.disk.path, err)
}

func (w *writer) recovered() {
	if w.failing.Swap(false) {
		w.options.Logger.Info("the disk takes writes again", "file", w.disk.path)
	}
}

// flushEverySecond has a goroutine of its own, so that no commit waits for it.
func (w *writer) flushEverySecond(closing <-chan struct{}) {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for {
		select {
		case <-closing:
			return
		case <-ticker.C:
		}
		if !w.unflushed.Swap(false) {
			continue
		}
		if err := w.disk.flush(); err != nil {
			w.unflushed.Store(true)
			w.options.Logger.Error("cannot flush to disk", "error", w.refused(err))
		}
	}
}
