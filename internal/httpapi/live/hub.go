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
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/laurelrank/laurel"
)

const (
	maxStreams = 10_000
	maxViews   = 1_000 // distinct, among those streams

	pollInterval = 250 * time.Millisecond // the pause between reads, so a stream has at most 4 pages a second
	readTimeout  = 10 * time.Second
)

// View is what a subscriber watches.
type View struct {
	Board string
	Query laurel.PageQuery
}

// Source reads a view: its page as one line of JSON, and who may now read the board.
type Source func(context.Context, View) (page []byte, readers laurel.Audience, err error)

// Hub shares the reads of a [Source] among subscribers.
type Hub struct {
	source  Source
	closed  context.Context
	close   context.CancelFunc
	pollers sync.WaitGroup

	mu      sync.Mutex
	feeds   map[View]*feed
	streams int
}

// feed is one view and its poller.
type feed struct {
	latest atomic.Pointer[state]
	stop   context.CancelFunc

	// Guarded by Hub.mu.
	subscribers int
	nextRead    chan struct{} // closed once a read that has not yet begun is published
}

// state is the outcome of a read. It never changes once published.
type state struct {
	event      []byte
	readers    laurel.Audience
	err        error
	superseded chan struct{}
}

// NewHub returns a Hub that reads from source.
func NewHub(source Source) *Hub {
	h := &Hub{source: source, feeds: map[View]*feed{}}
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

// Size returns the number of open streams, and of distinct views among them.
func (h *Hub) Size() (streams, views int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.streams, len(h.feeds)
}

var errClosed = unavailable("the server is shutting down; connect again")

func unavailable(format string, args ...any) error {
	return &laurel.Error{Code: "unavailable", Detail: fmt.Sprintf(format, args...)}
}

// join adds a subscriber to a view. Once fresh is closed, the feed's state was read after this call, and so shows
// whatever the subscriber wrote before it.
func (h *Hub) join(view View) (f *feed, fresh <-chan struct{}, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	f = h.feeds[view]
	switch {
	case h.closed.Err() != nil:
		return nil, nil, errClosed
	case h.streams == maxStreams:
		return nil, nil, unavailable("this server has its limit of %d streams; try again, or poll /entries", maxStreams)
	case f == nil && len(h.feeds) == maxViews:
		return nil, nil, unavailable("this server streams its limit of %d distinct views; try again, or poll /entries", maxViews)
	case f == nil:
		ctx, stop := context.WithCancel(h.closed)
		f = &feed{stop: stop, nextRead: make(chan struct{})}
		h.feeds[view] = f
		h.pollers.Go(func() { h.poll(ctx, view, f) })
	}
	f.subscribers++
	h.streams++
	return f, f.nextRead, nil
}

func (h *Hub) leave(view View, f *feed) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.streams--
	if f.subscribers--; f.subscribers == 0 {
		f.stop()
		delete(h.feeds, view)
	}
}

func (h *Hub) poll(ctx context.Context, view View, f *feed) {
	for {
		h.mu.Lock()
		thisRead := f.nextRead
		f.nextRead = make(chan struct{})
		h.mu.Unlock()

		f.publish(h.read(ctx, view))
		close(thisRead)

		select {
		case <-ctx.Done():
			return
		case <-time.After(pollInterval):
		}
	}
}

func (h *Hub) read(ctx context.Context, view View) *state {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	page, readers, err := h.source(ctx, view)
	if err != nil {
		return &state{err: err}
	}
	return &state{event: fmt.Appendf(nil, "event: page\ndata: %s\n\n", page), readers: readers}
}

// publish wakes the subscribers, unless nothing has changed.
func (f *feed) publish(next *state) {
	last := f.latest.Load()
	if last != nil && bytes.Equal(last.event, next.event) && last.readers == next.readers && errors.Is(next.err, last.err) {
		return
	}
	next.superseded = make(chan struct{})
	f.latest.Store(next)
	if last != nil {
		close(last.superseded)
	}
}
