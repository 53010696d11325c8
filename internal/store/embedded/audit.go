package embedded

import (
	"context"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/store/memtable"
)

const maxFindings = 100

// Warnings implements [store.Auditor].
func (s *Store) Warnings(ctx context.Context) ([]string, error) {
	if err := s.usable(ctx); err != nil || !s.options.SyncEverySecond {
		return nil, err
	}
	return []string{"Writes are flushed to disk once a second, so a power cut can lose the last second of them."}, nil
}

// Recovery implements [store.Recoverer]. A folder that flushes every write is behind only if it is an old copy.
func (s *Store) Recovery(ctx context.Context, _ store.Partition) (store.Recovery, error) {
	return store.Recovery{IsKnown: true, LosesTail: s.options.SyncEverySecond}, s.usable(ctx)
}

// Verify implements [store.Auditor]. It gives way to writes as it goes, and stops after about a hundred findings.
func (s *Store) Verify(ctx context.Context, in store.Partition, shape store.Table) (findings []string, err error) {
	var split *table
	err = s.view(ctx, in, shape.Name, func(t *table, rows *memtable.Table) {
		if t.isSplit() {
			split = t
		}
		for part := range rows.Verify() {
			if findings = append(findings, part...); len(findings) >= maxFindings || ctx.Err() != nil {
				return
			}
			t.partition.mu.RUnlock()
			t.use()
			t.partition.mu.RLock()
		}
	})
	if err != nil {
		return nil, err
	}
	if split != nil {
		onDisk, err := s.disk.verifySpilled(ctx, split)
		return append(findings, onDisk...), err
	}
	return findings, ctx.Err()
}
