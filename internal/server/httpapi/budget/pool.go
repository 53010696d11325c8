// Package budget shares out a fixed number of bytes among callers, so that no one of them can take all.
package budget

import (
	"context"
	"slices"
	"sync"
	"time"
)

// maxWaitingWithoutKey bounds the queue that any number of players and addresses can make together.
const maxWaitingWithoutKey = 2048

// Pool lends bytes. A request that does not fit waits a little, behind those of its own caller only.
type Pool struct {
	what string // for refusals
	size int

	mu      sync.Mutex
	used    int
	held    map[Caller]int
	queues  map[Caller][]*waiter
	waiting int
}

type waiter struct {
	bytes   int
	granted chan struct{}
}

// NewPool returns a Pool of size bytes. Its refusals call it what.
func NewPool(what string, size int) *Pool {
	return &Pool{what: what, size: size, held: map[Caller]int{}, queues: map[Caller][]*waiter{}}
}

// Take waits for room. The error is ctx's, or a refusal that is fit to send to the caller.
func (p *Pool) Take(ctx context.Context, caller Caller, bytes int) (Hold, error) {
	bytes = min(bytes, p.size/2) // or the largest requests could never run
	w, err := p.enter(caller, bytes)
	if w != nil {
		err = p.await(ctx, caller, w)
	}
	if err != nil {
		return Hold{}, err
	}
	return Hold{pool: p, caller: caller, bytes: bytes}, nil
}

// Load returns the bytes that are lent, and the number of requests that wait.
func (p *Pool) Load() (used, waiting int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.used, p.waiting
}

// enter lends the bytes at once, refuses them, or returns a place in the caller's queue.
func (p *Pool) enter(caller Caller, bytes int) (*waiter, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	queue := p.queues[caller]
	switch {
	case len(queue) == 0 && p.fits(caller, bytes):
		p.add(caller, bytes)
		return nil, nil
	case len(queue) >= terms[caller.Kind].maxWaiting:
		return nil, p.refusal(caller, bytes)
	case caller.Kind != Key && p.waiting >= maxWaitingWithoutKey:
		return nil, Full(p.what)
	}
	w := &waiter{bytes: bytes, granted: make(chan struct{})}
	p.setQueue(caller, append(queue, w))
	return w, nil
}

func (p *Pool) await(ctx context.Context, caller Caller, w *waiter) error {
	select {
	case <-w.granted:
		return nil
	case <-ctx.Done():
	case <-time.After(terms[caller.Kind].patience):
	}

	p.mu.Lock()
	defer p.mu.Unlock()
	place := slices.Index(p.queues[caller], w)
	if place < 0 {
		return nil // granted at the last moment
	}
	refusal := p.refusal(caller, w.bytes)
	p.setQueue(caller, slices.Delete(p.queues[caller], place, place+1))
	p.serve(caller)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return refusal
}

// sizeFor keeps the last quarter for keys, so that a crowd of players cannot shut out the backend.
func (p *Pool) sizeFor(caller Caller) int {
	if caller.Kind == Key {
		return p.size
	}
	return p.size / 4 * 3
}

// fits lets a caller's only request exceed its share.
func (p *Pool) fits(caller Caller, bytes int) bool {
	held, free := p.held[caller], p.sizeFor(caller)-p.used
	return bytes <= free && (held == 0 || held+bytes <= caller.Share(held+free))
}

// refusal blames the caller only if it holds something and is not merely squeezed by a pool that others have filled.
func (p *Pool) refusal(caller Caller, bytes int) error {
	held := p.held[caller]
	if held > 0 && p.used-held+bytes <= p.sizeFor(caller)/2 {
		return caller.OverShare(p.what)
	}
	return Full(p.what)
}

func (p *Pool) give(caller Caller, bytes int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.add(caller, -bytes)
	for waiting := range p.queues { // in no fixed order, so that no caller is always first
		p.serve(waiting)
	}
}

// serve grants a caller's requests, oldest first, for as long as they fit.
func (p *Pool) serve(caller Caller) {
	queue := p.queues[caller]
	for len(queue) > 0 && p.fits(caller, queue[0].bytes) {
		p.add(caller, queue[0].bytes)
		close(queue[0].granted)
		queue = queue[1:]
	}
	p.setQueue(caller, queue)
}

func (p *Pool) add(caller Caller, bytes int) {
	p.used += bytes
	p.held[caller] += bytes
	if p.held[caller] == 0 {
		delete(p.held, caller)
	}
}

func (p *Pool) setQueue(caller Caller, queue []*waiter) {
	p.waiting += len(queue) - len(p.queues[caller])
	if len(queue) == 0 {
		delete(p.queues, caller)
	} else {
		p.queues[caller] = queue
	}
}
