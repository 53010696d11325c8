package lane

import (
	"context"
	"slices"
	"sync"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
)

// The queries that every round begins with.
const (
	fenceQuery = iota
	ticketsQuery
)

// round is usually one read, and at most one write. Its buffers are reused, since they would be most of what a write
// allocates.
type round struct {
	lane     *Lane
	requests []*request
	steps    []step // of all the requests, in order
	byTurn   map[string]*Tx
	txs      slab[Tx]
	cells    slab[cell]
	undo     []setting // of the operation that is being applied

	queries   []store.Query
	results   []store.Result // of the queries that have been read
	unlisted  []store.Span
	directory map[store.Span][]store.Table

	edits   []store.Edit
	batch   store.Batch
	outcome store.Outcome
}

// step is an operation in a round.
type step struct {
	op      Op
	tx      *Tx
	change  *change
	refusal error
}

var rounds = sync.Pool{New: func() any { return &round{byTurn: map[string]*Tx{}} }}

// take begins a round with requests from the front of the line, and returns how many. It applies their operations
// once before anything is read, which is how it learns what to read.
func (r *round) take(l *Lane, waiting []*request) int {
	r.lane = l
	r.ask(store.Query{Op: store.Get, Table: layout.Control, Key: layout.FenceKey})
	r.ask(ticketsRange)
	for _, request := range waiting {
		if len(r.requests) > 0 && !r.hasRoomFor(request) {
			break
		}
		r.requests = append(r.requests, request)
		request.firstStep = len(r.steps)
		for _, op := range request.ops {
			group := op.Group()
			tx := r.txFor(group, request)
			r.steps = append(r.steps, step{op: op, tx: tx, change: tx.changeFor(group)})
			tx.apply(&r.steps[len(r.steps)-1])
		}
	}
	return len(r.requests)
}

func (r *round) hasRoomFor(next *request) bool {
	first := r.requests[0]
	return !first.alone && !next.alone && first.freeing == next.freeing && len(r.queries) < maxRoundRows
}

func (r *round) txFor(group string, first *request) *Tx {
	if r.lane.Sharing != SeparateRows {
		group = ""
	}
	tx := r.byTurn[group]
	if tx == nil {
		tx = r.txs.add()
		*tx = Tx{round: r, turn: group, first: first}
		r.byTurn[group] = tx
	}
	return tx
}

func (r *round) ask(q store.Query) int {
	r.queries = append(r.queries, q)
	return len(r.queries) - 1
}

func (r *round) isPending(query int) bool { return query >= len(r.results) }

// run reports whether any operation got to try, rather than all waiting for another process's turn.
func (r *round) run() (progressed bool, err error) {
	// The round uses no caller's context, so that one who hangs up does not fail the others.
	ctx, cancel := context.WithTimeout(store.Deciding(context.Background()), Patience)
	defer cancel()
	if r.requests[0].freeing {
		ctx = store.Freeing(ctx)
	}

	if err := r.read(ctx); err != nil {
		return false, err
	}
	if r.results[fenceQuery].Row.Value != r.lane.Fence {
		return false, ErrStale
	}
	r.lane.turns.observe(r.results[ticketsQuery].Rows)
	for _, tx := range r.txs.all() {
		tx.waits = r.lane.turns.mustWait(tx)
		progressed = progressed || !tx.waits
	}
	for r.decide() {
		if err := r.read(ctx); err != nil {
			return false, err
		}
	}
	if err := r.write(ctx); err != nil {
		return false, err
	}
	r.finish()
	return progressed, nil
}

// read fetches what the operations have asked for since the last read.
func (r *round) read(ctx context.Context) error {
	l := r.lane
	if pending := r.queries[len(r.results):]; len(pending) > 0 {
		results, err := l.Store.Read(ctx, l.Partition, pending)
		if err != nil {
			return err
		}
		if r.results == nil {
			r.results = slices.Clip(results) // they may be shared, so an append must copy them
		} else {
			r.results = append(r.results, results...)
		}
	}
	return r.list(ctx)
}

func (r *round) list(ctx context.Context) (err error) {
	for _, names := range r.unlisted {
		if r.directory == nil {
			r.directory = map[store.Span][]store.Table{}
		}
		if r.directory[names], err = r.lane.Store.Tables(ctx, r.lane.Partition, names); err != nil {
			return err
		}
	}
	r.unlisted = r.unlisted[:0]
	return nil
}

// decide applies again the operations that lacked something, and reports whether any still does.
func (r *round) decide() (again bool) {
	for _, tx := range r.txs.all() {
		tx.restarted = tx.again && !tx.waits
		if tx.restarted {
			tx.restart()
		}
	}
	for i := range r.steps {
		if s := &r.steps[i]; s.tx.restarted {
			s.tx.apply(s)
			again = again || s.tx.again
		}
	}
	return again
}

func (r *round) write(ctx context.Context) (err error) {
	for _, tx := range r.txs.all() {
		if !tx.waits {
			r.addChanges(tx)
		}
	}
	r.batch.Changes = append(r.batch.Changes, r.lane.turns.changes(r.byTurn)...)
	if len(r.batch.Changes) == 0 {
		return nil
	}
	r.answerUnwritten()
	r.batch.Guards = append(r.batch.Guards, store.Expect(layout.Control, r.results[fenceQuery].Row))
	if r.outcome, err = r.lane.Store.Write(ctx, r.lane.Partition, r.batch); err != nil {
		return err
	}
	if r.outcome.Refused {
		return ErrStale
	}
	return nil
}

// answerUnwritten answers at once the requests that change nothing, such as a score below the member's best. They need
// not wait for the round's write.
func (r *round) answerUnwritten() {
	needsWrite := func(s step) bool { return s.tx.waits || s.change.leader().writes }
	for _, request := range r.requests {
		if !slices.ContainsFunc(r.stepsOf(request), needsWrite) {
			r.finishRequest(request)
			request.answer(nil)
		}
	}
}

func (r *round) finish() {
	for _, request := range r.requests {
		r.finishRequest(request)
	}
	for _, tx := range r.txs.all() {
		if tx.failed && !tx.waits {
			r.lane.Counters.Conflicts.Add(1)
		}
		r.lane.turns.noteOutcome(tx)
	}
	r.lane.Counters.Rounds.Add(1)
}

// finishRequest finishes a request's operations, and keeps those that must be retried.
func (r *round) finishRequest(request *request) {
	var again []Op
	for _, s := range r.stepsOf(request) {
		change := s.change.leader()
		if s.tx.waits || change.writes && !r.outcome.Applied[change.index] {
			s.tx.failed = true
			again = append(again, s.op)
		} else {
			s.op.Finish(s.tx, s.refusal)
		}
	}
	r.lane.Counters.Ops.Add(uint64(len(request.ops) - len(again)))
	request.ops = again
}

func (r *round) stepsOf(request *request) []step {
	return r.steps[request.firstStep : request.firstStep+len(request.ops)]
}

func (r *round) reset() {
	clear(r.byTurn)
	r.txs.reset()
	r.cells.reset()
	*r = round{
		byTurn: r.byTurn, txs: r.txs, cells: r.cells,
		requests: emptied(r.requests), steps: emptied(r.steps), undo: emptied(r.undo), queries: emptied(r.queries), edits: emptied(r.edits),
		batch: store.Batch{Guards: emptied(r.batch.Guards), Changes: emptied(r.batch.Changes), Then: emptied(r.batch.Then)},
	}
}
