package lane

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/laurelrank/laurel/internal/layout"
	"github.com/laurelrank/laurel/internal/sortkey"
	"github.com/laurelrank/laurel/internal/store"
)

// The queries that every round begins with.
const (
	fenceQuery = iota
	claimsQuery
)

// round is one read and at most one write. Its buffers are reused, as they dwarf all else that a write allocates.
type round struct {
	requests []*request
	steps    []*Tx // the room for the requests' txs
	groups   map[string]*Tx
	txs      slab[Tx]
	cells    slab[Cell]

	queries []store.Query
	results []store.Result

	edits   []store.Edit
	batch   store.Batch
	outcome store.Outcome
}

var rounds = sync.Pool{New: func() any { return &round{groups: map[string]*Tx{}} }}

// plan takes requests from the front of the line, and returns how many.
func (r *round) plan(l *Lane, waiting []*request) int {
	r.ask(store.Query{Op: store.Get, Table: layout.Control, Key: layout.FenceKey})
	r.ask(claimsRange)
	for _, request := range waiting {
		if len(r.requests) > 0 && (request.alone || r.requests[0].alone || len(r.queries) >= maxRoundRows) {
			break
		}
		r.requests = append(r.requests, request)
		for _, op := range request.ops {
			tx := r.txFor(l, op, request)
			r.steps = append(r.steps, tx)
			op.Plan(tx)
		}
		request.txs = r.steps[len(r.steps)-len(request.ops):]
	}
	return len(r.requests)
}

func (r *round) txFor(l *Lane, op Op, first *request) *Tx {
	group := ""
	if !l.Serial {
		group = op.Group()
	}
	tx := r.groups[group]
	if tx == nil {
		tx = r.txs.add()
		*tx = Tx{round: r, group: group, first: first, change: none}
		if l.Serial {
			tx.revision = tx.Row(layout.Control, layout.RevisionKey, 0)
		}
		r.groups[group] = tx
	}
	return tx
}

func (r *round) ask(q store.Query) int {
	r.queries = append(r.queries, q)
	return len(r.queries) - 1
}

// run reports whether any group got to try, rather than all waiting for another process's claim.
func (r *round) run(l *Lane) (progressed bool, err error) {
	// No single caller's context: one that hangs up must not fail the others.
	ctx, cancel := context.WithTimeout(context.Background(), Patience)
	defer cancel()

	if r.results, err = l.Store.Read(ctx, l.Partition, r.queries); err != nil {
		return false, err
	}
	fence := r.results[fenceQuery].Row
	if fence.Value != l.Fence {
		return false, ErrStale
	}
	l.claims.observe(r.results[claimsQuery].Rows)
	for tx := range r.txs.all {
		tx.yields = l.claims.outranked(tx)
		progressed = progressed || !tx.yields
		tx.load()
	}
	for _, request := range r.requests {
		for i, op := range request.ops {
			if tx := request.txs[i]; !tx.yields {
				op.Apply(tx)
			}
		}
	}

	for tx := range r.txs.all {
		r.addChange(l, tx)
	}
	r.batch.Changes = append(r.batch.Changes, l.claims.changes(r.groups)...)
	if len(r.batch.Changes) > 0 {
		r.dismissUnwritten(l)
		r.batch.Guards = append(r.batch.Guards, store.Expect(layout.Control, fence))
		if r.outcome, err = l.Store.Write(ctx, l.Partition, r.batch); err != nil {
			return false, err
		}
		if r.outcome.Refused {
			return false, ErrStale
		}
	}
	r.finish(l)
	return progressed, nil
}

// addChange guards all that the group read. A group that wrote nothing needs no guard: it happened at the read.
func (r *round) addChange(l *Lane, tx *Tx) {
	if !tx.written() {
		return
	}
	if tx.revision != nil {
		tx.revision.Put(sortkey.IntString(rand.Int64()))
	}
	start := len(r.edits)
	for cell := tx.cells; cell != nil; cell = cell.next {
		changed := cell.content != cell.read
		if cell.query == none && !changed {
			continue
		}
		r.edits = append(r.edits, store.Edit{
			Table: cell.table, Key: cell.key, Guard: true, Old: cell.read, Write: changed, New: cell.content,
		})
		if cell.want != 0 {
			cell.then = len(r.batch.Then)
			r.batch.Then = append(r.batch.Then, store.Query{Op: store.Get, Table: cell.table, Key: cell.key, Want: cell.want})
		}
	}
	r.edits = append(r.edits, l.claims.release(tx)...)
	tx.change = len(r.batch.Changes)
	r.batch.Changes = append(r.batch.Changes, r.edits[start:len(r.edits):len(r.edits)])
}

// dismissUnwritten spares the requests that change nothing, such as scores short of a best, the wait for the write.
func (r *round) dismissUnwritten(l *Lane) {
	for _, request := range r.requests {
		if !slices.ContainsFunc(request.txs, func(tx *Tx) bool { return tx.yields || tx.change != none }) {
			request.finish(l.Counters)
			request.answer(nil)
		}
	}
}

// finish leaves each request with the operations that must go round again.
func (r *round) finish(l *Lane) {
	for tx := range r.txs.all {
		tx.failed = tx.yields || tx.change != none && !r.outcome.Applied[tx.change]
		if tx.failed && !tx.yields {
			l.Counters.Conflicts.Add(1)
		}
		l.claims.settle(tx)
	}
	for _, request := range r.requests {
		request.finish(l.Counters)
	}
	l.Counters.Rounds.Add(1)
}

func (r *request) finish(counters *Counters) {
	var again []Op
	for i, op := range r.ops {
		if r.txs[i].failed {
			again = append(again, op)
		} else {
			op.Finish()
		}
	}
	counters.Ops.Add(uint64(len(r.ops) - len(again)))
	r.ops = again
}

func (r *round) reset() {
	clear(r.groups)
	r.txs.reset()
	r.cells.reset()
	r.requests, r.steps, r.queries, r.edits = emptied(r.requests), emptied(r.steps), emptied(r.queries), emptied(r.edits)
	r.batch = store.Batch{Guards: emptied(r.batch.Guards), Changes: emptied(r.batch.Changes), Then: emptied(r.batch.Then)}
	r.results, r.outcome = nil, store.Outcome{}
}

func emptied[S ~[]E, E any](s S) S {
	clear(s)
	return s[:0]
}

// slab hands out values that stay where they are, and takes them all back at once.
type slab[T any] struct {
	items []*T
	used  int
}

func (s *slab[T]) add() *T {
	if s.used == len(s.items) {
		s.items = append(s.items, new(T))
	}
	s.used++
	return s.items[s.used-1]
}

func (s *slab[T]) all(yield func(*T) bool) {
	for _, item := range s.items[:s.used] {
		if !yield(item) {
			return
		}
	}
}

func (s *slab[T]) reset() {
	var zero T
	for item := range s.all {
		*item = zero
	}
	s.used = 0
}
