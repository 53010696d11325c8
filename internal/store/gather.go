package store

import (
	"context"

	"golang.org/x/sync/errgroup"
)

// Gather is [Store.Read] for several partitions, each from a snapshot of its own. Queries and results are by partition.
// One that has no queries is not read.
type Gather func(ctx context.Context, partitions []Partition, queries [][]Query) ([][]Result, error)

// InTurn gathers from a store whose reads take no trip, and so cost less than starting a goroutine.
func InTurn(s Store) Gather {
	return func(ctx context.Context, partitions []Partition, queries [][]Query) (_ [][]Result, err error) {
		results := make([][]Result, len(partitions))
		for i, p := range partitions {
			if len(queries[i]) == 0 {
				continue
			}
			if results[i], err = s.Read(ctx, p, queries[i]); err != nil {
				return nil, err
			}
		}
		return results, nil
	}
}

// AtOnce gathers from any store, and makes all trips at the same time.
func AtOnce(s Store) Gather {
	return func(ctx context.Context, partitions []Partition, queries [][]Query) ([][]Result, error) {
		results := make([][]Result, len(partitions))
		var reads errgroup.Group
		for i, p := range partitions {
			if len(queries[i]) == 0 {
				continue
			}
			reads.Go(func() (err error) {
				results[i], err = s.Read(ctx, p, queries[i])
				return err
			})
		}
		return results, reads.Wait()
	}
}
