package mirror

import (
	"context"
	"sync"
)

// line lets the reads that arrive while a partition's log is being asked share the next question.
// None joins a question that has been sent, so each sees every write that came before it.
type line struct {
	mu     sync.Mutex
	next   *sharedPoll
	served bool // by a goroutine
}

type sharedPoll struct {
	done chan struct{}
	err  error
}

// catchUp returns once the replica has every write that was acknowledged before the call.
func (r *replica) catchUp(ctx context.Context) error { return r.askLog().wait(ctx) }

// askLog returns the next [replica.poll], which runs once for all the reads that are waiting.
func (r *replica) askLog() *sharedPoll {
	shared, isFirst := r.line.join()
	if isFirst {
		go r.serve()
	}
	return shared
}

func (p *sharedPoll) wait(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case <-p.done:
		return p.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (r *replica) serve() {
	for shared := r.line.take(); shared != nil; shared = r.line.take() {
		// No caller's context: one that hangs up must not fail the others.
		shared.err = r.poll(context.Background())
		close(shared.done)
	}
}

// join reports whether the caller has to see that the line is served.
func (l *line) join() (shared *sharedPoll, isFirst bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.next == nil {
		l.next = &sharedPoll{done: make(chan struct{})}
	}
	isFirst, l.served = !l.served, true
	return l.next, isFirst
}

func (l *line) take() *sharedPoll {
	l.mu.Lock()
	defer l.mu.Unlock()
	shared := l.next
	l.next, l.served = nil, shared != nil
	return shared
}
