package redis

import (
	"context"
	"slices"
	"sync"

	"github.com/laurelrank/laurel/internal/store"
)

const (
	// maxSharedRows bounds how long a call made of many reads holds up Redis: about as many microseconds, times five.
	maxSharedRows = 1024

	// A read of more rows than this gains nothing from company.
	maxJoiningRows = 256

	// A query that many callers repeat is nearly always among a call's first, and searching those costs less than a map.
	searchedQueries = 8
)

// sharedRead is one script call that answers several calls of Read.
type sharedRead struct {
	queries []store.Query
	rows    int

	done    chan struct{}
	results []store.Result
	err     error
}

// readLines lets the reads that arrive while a partition is being read travel together in the next call.
// None joins a call that has been sent, so each sees every write that came before it.
type readLines struct {
	mu   sync.Mutex
	next map[store.Partition]*sharedRead // has an entry, which may be nil, while a goroutine serves the partition
}

// Read implements [store.Store].
func (s *Store) Read(ctx context.Context, p store.Partition, queries []store.Query) ([]store.Result, error) {
	if store.IsDeciding(ctx) && s.AwaitsReplicas(p) {
		outcome, err := s.Write(ctx, p, store.Batch{Then: queries}) // writes nothing, but waits for the replicas
		return outcome.Results, err
	}
	if err := s.admit(ctx); err != nil {
		return nil, err
	}
	defer s.leave()
	if len(queries) == 0 {
		return nil, nil
	}
	rows := rowsAsked(queries)
	if rows > maxJoiningRows {
		return s.read(ctx, p, queries)
	}

	indexes := make([]int, len(queries))
	shared := s.join(p, queries, indexes)
	select {
	case <-shared.done:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if shared.err != nil {
		return nil, shared.err
	}
	results := make([]store.Result, len(queries))
	for i, index := range indexes {
		results[i] = shared.results[index]
	}
	return results, nil
}

func rowsAsked(queries []store.Query) (rows int) {
	for i := range queries {
		rows += queryRows(&queries[i])
	}
	return rows
}

func queryRows(q *store.Query) int {
	limit := min(max(q.Span.Limit, 0), maxSharedRows)
	if q.Op == store.Around {
		return 1 + 2*limit
	}
	return 1 + limit
}

// join adds queries to the partition's next call, and sets indexes to where their results will be.
func (s *Store) join(p store.Partition, queries []store.Query, indexes []int) *sharedRead {
	s.lines.mu.Lock()
	defer s.lines.mu.Unlock()
	shared, served := s.lines.next[p]
	if shared == nil {
		shared = &sharedRead{queries: make([]store.Query, 0, 4*searchedQueries), done: make(chan struct{})}
		s.lines.next[p] = shared
	}
	for i, q := range queries {
		index := slices.Index(shared.queries[:min(len(shared.queries), searchedQueries)], q)
		if index < 0 {
			index, shared.queries = len(shared.queries), append(shared.queries, q)
			shared.rows += queryRows(&q)
		}
		indexes[i] = index
	}
	if !served {
		go s.serve(p)
	}
	if shared.rows >= maxSharedRows {
		s.lines.next[p] = nil
		go s.answer(p, shared)
	}
	return shared
}

// serve sends a partition's calls one after another, until none is waiting.
func (s *Store) serve(p store.Partition) {
	for shared := s.lines.take(p); shared != nil; shared = s.lines.take(p) {
		s.answer(p, shared)
	}
}

func (l *readLines) take(p store.Partition) *sharedRead {
	l.mu.Lock()
	defer l.mu.Unlock()
	shared := l.next[p]
	if shared == nil {
		delete(l.next, p)
	} else {
		l.next[p] = nil
	}
	return shared
}

func (s *Store) answer(p store.Partition, shared *sharedRead) {
	// No caller's context: one that hangs up must not fail the others.
	shared.results, shared.err = s.read(context.Background(), p, shared.queries)
	close(shared.done)
}

func (s *Store) read(ctx context.Context, p store.Partition, queries []store.Query) ([]store.Result, error) {
	r := s.newRequest(p, len(queries))
	plan := r.planQueries(queries)
	for _, step := range plan.Steps {
		r.layOutStep(step)
	}
	reply, err := s.eval(ctx, readScript, r, plan)
	if err != nil {
		return nil, err
	}
	return reply.results(plan, len(queries))
}
