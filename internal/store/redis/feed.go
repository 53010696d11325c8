package redis

import (
	"context"
	"math/rand/v2"
	"strconv"

	"github.com/redis/rueidis"

	"github.com/laurelrank/laurel/internal/store"
)

// A look at the log asks for a few updates before it knows whether there are any, which usually saves a second trip.
const (
	updatesAtFirst = 6
	updatesPerPage = 256
)

// logPlan is a partition's log as log.lua takes it. Each number is the index of a key or an argument.
type logPlan struct {
	Key   int `json:"key"`
	Lease int `json:"lease"`
	Stamp int `json:"stamp"`
	Batch int `json:"batch,omitzero"`
	Since int `json:"since,omitzero"` // a revision: the write fails unless it can return all that follow
}

// watchPlan is the plan of watch.lua.
type watchPlan struct {
	logPlan

	Directory   int   `json:"directory"`
	Trim        int64 `json:"trim"`
	LeaseMillis int64 `json:"leaseMillis"`
}

func (r *request) planLog(stamp uint64) logPlan {
	return logPlan{Key: r.key(r.log()), Lease: r.key(r.lease()), Stamp: r.arg(encodeStamp(stamp))}
}

// Watch implements [store.Feed]. A store that may not write can only follow a log that another process keeps.
func (s *Store) Watch(ctx context.Context, p store.Partition, trim int64) (store.Revision, error) {
	r := s.newRequest(p, 1)
	if s.options.ReadOnly {
		newest, _, err := s.readLog(ctx, r.keyspace, 0, 0)
		return newest, err
	}
	s.noteWatched(r.slot)
	plan := watchPlan{
		logPlan: r.planLog(rand.Uint64()), Directory: r.key(r.directory()),
		Trim: trim, LeaseMillis: store.WatchLease.Milliseconds(),
	}
	reply, err := s.eval(ctx, watchScript, r, plan)
	if err != nil {
		return store.Revision{}, err
	}
	return decodeRevision(reply.text(reply.next()))
}

// Updates implements [store.Feed]. It runs no script, and so costs Redis little more than a GET.
func (s *Store) Updates(ctx context.Context, p store.Partition, since store.Revision) ([]store.Update, error) {
	keys := keyspaceOf(s.options.Prefix, p)
	newest, page, err := s.readLog(ctx, keys, since.Number, updatesAtFirst)
	if err != nil {
		return nil, err
	}
	var updates []store.Update
	for since.Number < newest.Number {
		if len(page.items) == 0 {
			if _, page, err = s.readLog(ctx, keys, since.Number, min(updatesPerPage, newest.Number-since.Number)); err != nil {
				return nil, err
			}
		}
		update, err := decodeUpdate(since, page.text(page.next()))
		if err != nil {
			return nil, err
		}
		updates, since = append(updates, update), update.To
	}
	if since != newest {
		return nil, store.ErrNoLog
	}
	return updates, nil
}

// readLog returns the newest revision, and a reply with count updates that follow a number.
func (s *Store) readLog(ctx context.Context, keys keyspace, after, count int64) (store.Revision, *reply, error) {
	fields := append(make([]string, 0, 1+count), newestField)
	for i := range count {
		fields = append(fields, strconv.FormatInt(after+1+i, 10))
	}
	result, err := s.send(ctx, keys.slot, true, func(ctx context.Context) rueidis.RedisResult {
		return s.client.Do(ctx, s.client.B().Hmget().Key(keys.log()).Field(fields...).Build())
	})
	if err != nil {
		return store.Revision{}, nil, err
	}
	items, err := result.ToArray()
	if err != nil {
		return store.Revision{}, nil, s.explain(err)
	}
	page := &reply{items: items}
	newest, err := decodeRevision(page.text(page.next()))
	return newest, page, err
}

// WriteAfter implements [store.Feed].
func (s *Store) WriteAfter(ctx context.Context, p store.Partition, batch store.Batch, since store.Revision, stamp uint64,
) (store.Outcome, []store.Update, error) {
	plan, reply, err := s.write(ctx, p, batch, logEntry{stamp: stamp, since: encodeRevision(since), hasBatch: true})
	if err != nil {
		return store.Outcome{}, nil, err
	}
	texts := reply.list()
	if reply.err == nil && len(texts) == 0 {
		return store.Outcome{}, nil, store.ErrNoLog
	}
	updates := make([]store.Update, len(texts))
	for i := range texts {
		if updates[i], err = decodeUpdate(since, reply.text(&texts[i])); err != nil {
			return store.Outcome{}, nil, errDamaged // not ErrNoLog, as the batch has been applied
		}
		since = updates[i].To
	}
	outcome, err := reply.outcome(plan, batch)
	return outcome, updates, err
}

// ScanAt implements [store.Feed].
func (s *Store) ScanAt(ctx context.Context, p store.Partition, t store.Table, cursor string,
) ([]store.Row, string, store.Revision, error) {
	page, err := s.scan(ctx, p, t, cursor, true)
	if err != nil {
		return nil, "", store.Revision{}, err
	}
	at, err := decodeRevision(page.revision)
	return page.rows, page.next, at, err
}
