// Package live streams pages as server-sent events.
//
// It polls, because a page also changes with the clock and with writes that other servers took. Each distinct
// view is polled once, however many watch it, and each subscriber is handed only the newest page, so that a slow
// one holds up nobody and builds no queue.
package live

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/budget"
	"github.com/laurelrank/laurel/internal/server/httpapi/wire"
)

const readTimeout = 10 * time.Second

// View is what a subscriber watches.
type View struct {
	Board  string
	Query  laurel.PageQuery
	Format wire.Format
}

// Source reads a view, at a watcher's expense: its page as one line of JSON, and who may now read the board.
type Source func(context.Context, View, budget.Caller) (page []byte, readers laurel.Audience, err error)

// Hub shares the reads of a [Source] among subscribers.
type Hub struct {
	source   Source
	maxBytes int
	closed   context.Context
	close    context.CancelFunc
	pollers  sync.WaitGroup

	mu      sync.Mutex
	feeds   map[View]*feed
	all     usage
	callers map[budget.Caller]usage
}

// feed is one view and its poller.
type feed struct {
	latest atomic.Pointer[state]
	stop   context.CancelFunc
	joined chan struct{} // cuts a long pause short

	// Guarded by Hub.mu.
	watchers map[budget.Caller]int // how many streams each has
	bytes    int
	nextRead chan struct{} // closed once a read that has not yet begun is published
}

// state is the outcome of a read. It never changes once published.
type state struct {
	event      []byte
	readers    laurel.Audience
	err        error
	outgrown   bool // err says that there is no room for the page
	superseded chan struct{}
}

// NewHub returns a Hub that reads from source, and keeps up to maxBytes of pages.
func NewHub(source Source, maxBytes int) *Hub {
	h := &Hub{source: source, maxBytes: maxBytes, feeds: map[View]*feed{}, callers: map[budget.Caller]usage{}}
	h.closed, h.close = context.WithCancel(context.Background())
	return h
}

// Close ends every stream, refuses new ones, and returns once nothing reads from the source.
func (h *Hub) Close() {
	h.mu.Lock()
	h.close()
	h.mu.Unlock()
	h.pollers.Wait()
}

// Size returns the number of open streams, of distinct views among them, and of bytes that those count as.
func (h *Hub) Size() (streams, views, bytes int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.all.streams, h.all.views, h.all.bytes * copiesOfAPage
}

var errClosed = &laurel.Error{Code: "unavailable", Detail: "the server is shutting down; connect again"}

// join adds a subscriber to a view. Once fresh is closed, the feed's state was read after this call, and so shows
// whatever the subscriber wrote before it.
func (h *Hub) join(view View, caller budget.Caller) (f *feed, fresh <-chan struct{}, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.closed.Err() != nil {
		return nil, nil, errClosed
	}
	f, exists := h.feeds[view]
	if !exists {
		f = &feed{
			joined: make(chan struct{}, 1), watchers: map[budget.Caller]int{},
			bytes: viewBytes + view.Query.Limit*usualEntryBytes, nextRead: make(chan struct{}),
		}
	}
	if err := h.admit(caller, f); err != nil {
		return nil, nil, err
	}
	h.count(caller, f, +1)
	if exists {
		select {
		case f.joined <- struct{}{}:
		default:
		}
	} else {
		ctx, stop := context.WithCancel(h.closed)
		f.stop, h.feeds[view] = stop, f
		h.pollers.Go(func() { h.poll(ctx, view, f) })
	}
	return f, f.nextRead, nil
}

func (h *Hub) leave(view View, caller budget.Caller, f *feed) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.count(caller, f, -1)
	if len(f.watchers) == 0 {
		f.stop()
		delete(h.feeds, view)
	}
}

func (h *Hub) poll(ctx context.Context, view View, f *feed) {
	for ctx.Err() == nil {
		h.mu.Lock()
		thisRead := f.nextRead
		f.nextRead = make(chan struct{})
		reader, pause := h.pace(f)
		h.mu.Unlock()

		f.publish(h.read(ctx, view, f, reader))
		close(thisRead)

		sleep(ctx, pollInterval, nil)
		if pause > pollInterval {
			sleep(ctx, pause-pollInterval, f.joined)
		}
	}
}

func sleep(ctx context.Context, d time.Duration, wake <-chan struct{}) {
	select {
	case <-ctx.Done():
	case <-wake:
	case <-time.After(d):
	}
}

func (h *Hub) read(ctx context.Context, view View, f *feed, reader budget.Caller) *state {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	page, readers, err := h.source(ctx, view, reader)
	if err != nil {
		return &state{err: err}
	}
	h.mu.Lock()
	err = h.resize(f, len(page))
	h.mu.Unlock()
	if err != nil {
		return &state{err: err, outgrown: true}
	}
	return &state{event: slices.Concat([]byte("event: page\ndata: "), page, []byte("\n\n")), readers: readers}
}

func (s *state) equal(other *state) bool {
	sameFailure := errors.Is(other.err, s.err) && s.outgrown == other.outgrown
	return sameFailure && s.readers == other.readers && bytes.Equal(s.event, other.event)
}

// publish wakes the subscribers, unless nothing has changed.
func (f *feed) publish(next *state) {
	last := f.latest.Load()
	if last != nil && last.equal(next) {
		return
	}
	next.superseded = make(chan struct{})
	f.latest.Store(next)
	if last != nil {
		close(last.superseded)
	}
}
