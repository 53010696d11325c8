// Package lane runs read-modify-write operations on one partition, many to a trip.
//
// Operations that arrive while a round is in flight travel together in the next: one read for all, the decisions in
// Go, one guarded write. Within a process they therefore never conflict. If another process changed a row in
// between, only the operations of that group go round again.
package lane

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/laurelrank/laurel/internal/store"
)

// Limits on a lane.
const (
	// Patience is how long an operation may wait and be retried. It outlasts the move of a large Cluster slot.
	Patience = 10 * time.Second

	maxQueued    = 1 << 17 // operations
	maxRoundRows = 1 << 12 // a round takes no more requests once it reads this many rows
	claimPause   = 250 * time.Microsecond
)

// The ways in which Do fails, besides the store's.
var (
	ErrStale      = errors.New("the partition's fence is not the lane's")
	ErrOverloaded = errors.New("too many writes are waiting")
	ErrContended  = errors.New("the write could not be applied in time")
)

// Op is one operation. Plan and Apply run again after each conflict, so they must start afresh every time.
type Op interface {
	// Group names the operations that may touch the same rows. They are applied in order, as one change.
	Group() string

	// Plan says what to read.
	Plan(tx *Tx)

	// Apply decides, and sets cells. It sees what earlier operations of the group have set.
	Apply(tx *Tx)

	// Finish is called once the outcome is stored. Cells must not be used after it returns.
	Finish()
}

// Counters are shared by the lanes of a process.
type Counters struct {
	Rounds, Ops, Conflicts atomic.Uint64
}

// Lane must not be copied, or changed once in use. It runs a goroutine only while it has work.
type Lane struct {
	Store     store.Store
	Partition store.Partition
	Counters  *Counters

	// Fence is what the partition's fence row must hold for anything to be written; empty if it has none.
	Fence string

	// Serial puts every operation in one group, guarded by the partition's revision row. It is what makes a [Tail]
	// safe, at the price of conflicts between any two processes that write at once.
	Serial bool

	mu      sync.Mutex
	queue   []*request
	queued  int
	running bool

	claims claims // the running goroutine's alone
}

type request struct {
	ctx      context.Context
	ops      []Op  // those not finished yet
	txs      []*Tx // by operation, during a round
	size     int
	alone    bool
	arrived  time.Time
	failures int
	done     chan error
	answered bool
}

func (r *request) answer(err error) {
	if !r.answered {
		r.answered = true
		r.done <- err
	}
}

// Do runs the operations in order, in one round unless some conflict. On ErrStale, the unfinished were not applied.
// On any other error they may have been, or may yet be, and the caller must not touch them again.
func (l *Lane) Do(ctx context.Context, ops ...Op) error {
	return l.wait(&request{ctx: ctx, ops: ops})
}

// DoOne is Do for a single operation.
func (l *Lane) DoOne(ctx context.Context, op Op) error { return l.Do(ctx, op) }

// DoAlone gives an operation a round to itself, so that the ranges it reads are current and it may set any row.
func (l *Lane) DoAlone(ctx context.Context, op Op) error {
	return l.wait(&request{ctx: ctx, ops: []Op{op}, alone: true})
}

func (l *Lane) wait(r *request) error {
	r.size, r.arrived, r.done = len(r.ops), time.Now(), make(chan error, 1)
	l.mu.Lock()
	if l.queued >= maxQueued {
		l.mu.Unlock()
		return ErrOverloaded
	}
	l.queue, l.queued = append(l.queue, r), l.queued+r.size
	idle := !l.running
	l.running = true
	l.mu.Unlock()

	if idle {
		go l.run()
	}
	select {
	case err := <-r.done:
		return err
	case <-r.ctx.Done():
		return r.ctx.Err()
	}
}

func (l *Lane) run() {
	r := rounds.Get().(*round)
	defer rounds.Put(r)
	var waiting []*request
	for {
		if waiting = l.collect(waiting); len(waiting) == 0 {
			return
		}
		taken := r.plan(l, waiting)
		progressed, err := r.run(l)
		waiting = append(l.release(waiting[:taken], err), waiting[taken:]...)
		r.reset()
		if err == nil && !progressed {
			time.Sleep(claimPause)
		}
	}
}

// collect adds new arrivals to the waiting and drops those that have given up. With none left, the lane goes idle.
func (l *Lane) collect(waiting []*request) []*request {
	l.mu.Lock()
	defer l.mu.Unlock()
	waiting = append(waiting, l.queue...)
	clear(l.queue)
	l.queue = l.queue[:0]

	now := time.Now()
	waiting = slices.DeleteFunc(waiting, func(r *request) bool {
		err := r.ctx.Err()
		if err == nil && now.Sub(r.arrived) > Patience {
			err = ErrContended
		}
		if err != nil {
			l.queued -= r.size
			r.answer(err)
		}
		return err != nil
	})
	l.running = len(waiting) > 0
	return waiting
}

// release answers the requests that a round has ended, and returns the rest.
func (l *Lane) release(requests []*request, err error) []*request {
	ended := 0
	rest := slices.DeleteFunc(requests, func(r *request) bool {
		switch {
		case len(r.ops) == 0:
			r.answer(nil)
		case err != nil:
			r.answer(err)
		default:
			r.failures++
			return false
		}
		ended += r.size
		return true
	})
	l.mu.Lock()
	l.queued -= ended
	l.mu.Unlock()
	return rest
}
