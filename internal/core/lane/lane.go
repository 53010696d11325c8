// Package lane runs read-modify-write operations on one partition, in batches.
//
// Operations that arrive while a round is in flight are batched into the next: one read for all, the decisions in Go,
// and one guarded write. Within a process they therefore never conflict. If another process has changed a row in
// between, only the operations of that group are retried.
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
	turnPause    = 250 * time.Microsecond
)

// The ways in which Do fails, besides the store's.
var (
	ErrStale      = errors.New("the partition's fence is not the lane's")
	ErrOverloaded = errors.New("too many writes are waiting")
	ErrContended  = errors.New("the write could not be applied in time")
)

// Op is one operation.
type Op interface {
	// Group names the operations that use the same rows. They are applied in order, and stored as one change.
	Group() string

	// Apply gets rows, decides, and sets rows. It sees what earlier operations of the group have set. An error
	// refuses the operation, and takes back what it set.
	//
	// It runs again whenever it has asked for an unread row, and after a conflict, so it must start afresh each time.
	Apply(tx *Tx) error

	// Finish is called once the outcome is stored, with what the last Apply returned.
	Finish(tx *Tx, refusal error)
}

// Sharing says whether the groups of a lane use one another's rows.
type Sharing uint8

const (
	// SeparateRows is for groups that have no row in common.
	SeparateRows Sharing = iota

	// SharedRows stores as one change the groups that turn out to use the same row, such as that of a team.
	SharedRows

	// OneAtATime has every write guard one row, so that it may depend on any range. The price is a conflict between
	// any two processes that write at once.
	OneAtATime
)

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

	Sharing Sharing

	mu      sync.Mutex
	queue   []*request
	queued  int
	running bool

	turns turns // the running goroutine's alone
}

type request struct {
	ctx       context.Context
	ops       []Op // those not finished yet
	firstStep int  // where they are among the steps of a round
	size      int
	alone     bool
	freeing   bool // see [store.Freeing]
	arrived   time.Time
	failures  int
	done      chan error
	answered  bool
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

func (l *Lane) wait(r *request) error {
	r.size, r.arrived, r.done = len(r.ops), time.Now(), make(chan error, 1)
	r.freeing = store.IsFreeing(r.ctx)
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
		taken := r.take(l, waiting)
		progressed, err := r.run()
		waiting = append(l.release(waiting[:taken], err), waiting[taken:]...)
		r.reset()
		if err == nil && !progressed {
			time.Sleep(turnPause)
		}
	}
}

// collect adds new requests to the waiting ones, and drops those whose callers have gone. With none left, the lane goes
// idle.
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
