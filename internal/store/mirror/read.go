package mirror

import (
	"context"
	"errors"

	"github.com/laurelrank/laurel/internal/store"
)

// Read implements [store.Store].
func (m *Mirror) Read(ctx context.Context, p store.Partition, queries []store.Query) ([]store.Result, error) {
	if r := m.replicaFor(p, queries); r != nil {
		results, err := r.read(ctx, queries)
		if err != nil {
			return nil, err
		}
		if results != nil {
			m.hits.Add(1)
			return results, nil
		}
	}
	if m.options.Covers(p) {
		m.misses.Add(1)
		m.noteMiss(p, queries)
	}
	return m.feed.Read(ctx, p, queries)
}

// replicaFor returns nil unless all tables of some queries are here.
func (m *Mirror) replicaFor(p store.Partition, queries []store.Query) *replica {
	if r := m.replicaOf(p); r != nil && len(queries) > 0 && r.holds(queries) {
		return r
	}
	return nil
}

// read returns no results, and no error, if the store has to answer.
func (r *replica) read(ctx context.Context, queries []store.Query) ([]store.Result, error) {
	if store.IsDeciding(ctx) && r.mirror.feed.AwaitsReplicas(r.partition) {
		outcome, err := r.write(ctx, store.Batch{}, queries) // writes nothing, but waits for the replicas
		return outcome.Results, unlessInDoubt(err)
	}
	return r.answerAfter(ctx, r.askLog(), queries)
}

// answerAfter is [replica.read] once the log has been asked.
func (r *replica) answerAfter(ctx context.Context, poll *sharedPoll, queries []store.Query) ([]store.Result, error) {
	if err := poll.wait(ctx); err != nil {
		return nil, unlessInDoubt(err)
	}
	r.mu.RLock()
	defer r.mu.RUnlock()
	return r.answer(queries), nil
}

// unlessInDoubt leaves only the failures of the store itself. To ask it again would double the caller's wait.
func unlessInDoubt(err error) error {
	if errors.Is(err, store.ErrNoLog) || errors.Is(err, errDiverged) {
		return nil
	}
	return err
}

// poll brings the replica up to every write that was acknowledged before the call.
func (r *replica) poll(ctx context.Context) error {
	updates, err := r.mirror.feed.Updates(ctx, r.partition, r.current())
	if errors.Is(err, store.ErrNoLog) {
		r.discard(err)
	}
	if err != nil {
		return err
	}
	return r.advance(updates)
}
