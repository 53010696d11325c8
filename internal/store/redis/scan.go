package redis

import (
	"context"
	"fmt"

	"github.com/redis/rueidis"

	"github.com/laurelrank/laurel/internal/store"
)

// scanPlan is the plan of scan.lua and verify.lua.
type scanPlan struct {
	tableKeys

	Cursor    string `json:"cursor"`
	Part      string `json:"part,omitzero"`
	Log       int    `json:"log,omitzero"`
	Directory int    `json:"directory,omitzero"`
}

type scannedPage struct {
	rows     []store.Row
	next     string
	revision string // of the partition's log, if it was asked for
}

// Scan implements [store.Store].
func (s *Store) Scan(ctx context.Context, p store.Partition, t store.Table, cursor string) ([]store.Row, string, error) {
	page, err := s.scan(ctx, p, t, cursor, false)
	return page.rows, page.next, err
}

func (s *Store) scan(ctx context.Context, p store.Partition, t store.Table, cursor string, wantRevision bool) (scannedPage, error) {
	if err := s.admit(ctx); err != nil {
		return scannedPage{}, err
	}
	defer s.leave()

	r := s.newRequest(p, 0)
	plan := scanPlan{tableKeys: tableKeys{Rows: r.key(r.rows(t))}, Cursor: cursor}
	if wantRevision {
		plan.Log = r.key(r.log())
	}
	reply, err := s.eval(ctx, scanScript, r, plan)
	if err != nil {
		return scannedPage{}, err
	}
	next, items := reply.text(reply.next()), reply.list()
	rows := make([]store.Row, len(items)/2)
	for i := range rows {
		rows[i] = store.Row{Key: reply.text(&items[2*i]), Content: reply.content(t, &items[2*i+1])}
	}
	page := scannedPage{rows: rows, next: next, revision: reply.text(reply.next())}
	return page, reply.err
}

// Tables implements [store.Store].
func (s *Store) Tables(ctx context.Context, p store.Partition, names store.Span) ([]store.Table, error) {
	if err := s.admit(ctx); err != nil {
		return nil, err
	}
	defer s.leave()

	keys, limit := keyspaceOf(s.options.Prefix, p), int64(max(names.Limit, 0))
	low, high := "["+directoryBound(names.From), "+"
	if names.To != "" {
		high = "(" + directoryBound(names.To)
	}
	result, err := s.send(ctx, keys.slot, true, func(ctx context.Context) rueidis.RedisResult {
		zrange := s.client.B().Zrange().Key(keys.directory())
		if names.Reverse {
			return s.client.Do(ctx, zrange.Min(high).Max(low).Bylex().Rev().Limit(0, limit).Build())
		}
		return s.client.Do(ctx, zrange.Min(low).Max(high).Bylex().Limit(0, limit).Build())
	})
	if err != nil {
		return nil, err
	}
	entries, err := result.AsStrSlice()
	if err != nil {
		return nil, fmt.Errorf("redis: read a directory: %w", err)
	}
	tables := make([]store.Table, len(entries))
	for i, entry := range entries {
		if tables[i], err = parseDirectoryEntry(entry); err != nil {
			return nil, err
		}
	}
	return tables, nil
}
