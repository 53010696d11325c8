package mirror

import (
	"context"
	"slices"

	"github.com/laurelrank/laurel/internal/store"
)

// Gather is a [store.Gather] that needs no goroutine for a partition that is here. It asks all their logs first, and
// only then waits.
func (m *Mirror) Gather(ctx context.Context, partitions []store.Partition, queries [][]store.Query) ([][]store.Result, error) {
	if store.IsDeciding(ctx) { // it may have to wait for Redis's replicas too
		return store.AtOnce(m)(ctx, partitions, queries)
	}
	replicas := make([]*replica, len(partitions))
	polls := make([]*sharedPoll, len(partitions))
	elsewhere := slices.Clone(queries)
	for i, p := range partitions {
		if replicas[i] = m.replicaFor(p, queries[i]); replicas[i] != nil {
			polls[i], elsewhere[i] = replicas[i].askLog(), nil
		}
	}
	results, err := store.AtOnce(m)(ctx, partitions, elsewhere)
	if err != nil {
		return nil, err
	}

	for i, r := range replicas {
		if r == nil {
			continue
		}
		if results[i], err = r.answerAfter(ctx, polls[i], queries[i]); err != nil {
			return nil, err
		}
		if results[i] == nil { // the copy is in doubt, as after a failover
			return store.AtOnce(m)(ctx, partitions, queries)
		}
		m.hits.Add(1)
	}
	return results, nil
}
