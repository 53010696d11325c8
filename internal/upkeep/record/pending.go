package record

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/upkeep/backup"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// Status is how the record stands, as any process sees it.
type Status struct {
	Exists  bool          // the store has a record
	Lag     time.Duration // the age of the oldest write that may not have been copied; zero only if there is none
	Stopped string        // why nothing is being copied, if that needs an operator
	Lost    int           // rows that failovers took from the store, and that the record keeps for an operator
}

// Status may be asked of a store without a record, and is then zero.
func (s *Store) Status(ctx context.Context) (Status, error) {
	// In the order in which a partition passes through them, so that it is seen in one.
	s.mu.Lock()
	waiting := slices.AppendSeq(slices.Collect(maps.Values(s.unlisted)), maps.Values(s.listing))
	s.mu.Unlock()
	results, err := s.Read(ctx, layout.Catalog, []store.Query{oldestPending(1), getState(stoppedKey), getState(lostKey), getState(idKey)})
	if err != nil {
		return Status{}, err
	}
	for _, row := range results[0].Rows {
		waiting = append(waiting, sinceOf(row))
	}
	status := Status{Exists: results[3].Row.Exists(), Stopped: results[1].Row.Value}
	status.Lost, _ = strconv.Atoi(results[2].Row.Value) // 0 if it is absent
	if len(waiting) > 0 {
		status.Lag = max(s.now().Sub(slices.MinFunc(waiting, time.Time.Compare)), time.Microsecond)
	}
	return status, nil
}

// notice notes that a partition has had marks since some time.
func (s *Store) notice(p store.Partition, since time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if known, ok := s.unlisted[p]; !ok || since.Before(known) {
		s.unlisted[p] = since
	}
}

// list moves what has been noticed to the catalog, where the worker finds it.
func (s *Store) list(ctx context.Context) error {
	s.mu.Lock()
	noticed := s.unlisted
	s.unlisted, s.listing = map[store.Partition]time.Time{}, noticed
	s.mu.Unlock()

	err := s.putPending(ctx, noticed)
	if err != nil {
		for p, since := range noticed {
			s.notice(p, since)
		}
	}
	s.mu.Lock()
	s.listing = nil
	s.mu.Unlock()
	return err
}

// putPending changes a partition's row even if it has one, so that a worker which has read it does not delete it.
func (s *Store) putPending(ctx context.Context, noticed map[store.Partition]time.Time) error {
	for partitions := range slices.Chunk(slices.Collect(maps.Keys(noticed)), writeRows) {
		queries := make([]store.Query, len(partitions))
		for i, p := range partitions {
			queries[i] = store.Query{Op: store.Get, Table: pending, Key: string(backup.AppendPartition(nil, p))}
		}
		known, err := s.Read(ctx, layout.Catalog, queries)
		if err != nil {
			return err
		}
		edits := make([]store.Edit, len(partitions))
		for i, p := range partitions {
			row, since := known[i].Row, noticed[p]
			if row.State != store.Absent && sinceOf(row).Before(since) {
				since = sinceOf(row)
			}
			edits[i] = pendingSince(row.Key, since)
		}
		if _, err := store.Apply(ctx, s.Store, layout.Catalog, edits...); err != nil {
			return err
		}
	}
	return nil
}

// settle deletes rows of pending whose partitions have been copied up to some time. Those that have been written to
// again stay, as pending since then.
func (s *Store) settle(ctx context.Context, rows []store.Row, copied time.Time) error {
	outcome, err := s.Store.Write(ctx, layout.Catalog, deleteUnchanged(pending, rows))
	var renewals []store.Edit
	for i, applied := range outcome.Applied {
		if !applied {
			renewals = append(renewals, pendingSince(rows[i].Key, copied))
		}
	}
	if err == nil && len(renewals) > 0 {
		_, err = store.Apply(ctx, s.Store, layout.Catalog, renewals...)
	}
	return err
}

// deleteUnchanged deletes each of some rows, unless it has changed since it was read.
func deleteUnchanged(t store.Table, rows []store.Row) (batch store.Batch) {
	for _, row := range rows {
		batch.Changes = append(batch.Changes, store.Change{store.Replace(t, row, store.Content{})})
	}
	return batch
}

func pendingSince(key string, since time.Time) store.Edit {
	return store.Put(pending, key, sortkey.IntString(since.UnixMicro())+random())
}

func sinceOf(row store.Row) time.Time { return time.UnixMicro(sortkey.Int(row.Value)) }

func partitionsOf(rows []store.Row) []store.Partition {
	partitions := make([]store.Partition, len(rows))
	for i, row := range rows {
		partitions[i] = (&backup.Decoder{Rest: row.Key}).Partition()
	}
	return partitions
}

func oldestPending(limit int) store.Query {
	return store.Query{Op: store.Range, Table: pending, Span: store.Span{Limit: limit}}
}

func getState(key string) store.Query { return store.Query{Op: store.Get, Table: state, Key: key} }
