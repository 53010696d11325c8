package engine

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/jobs"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/people"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/upkeep/record"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/internal/value/number"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// retireRecord, as the address of the record, has a store forget that it has one.
const retireRecord = "none"

// recordAddress is nil if the options name no record.
func recordAddress(url string) (*record.Address, error) {
	if url == "" || url == retireRecord {
		return nil, nil
	}
	return record.ParseAddress(url)
}

// startRecord returns the record's background work. It does not wait for PostgreSQL.
func (e *Engine) startRecord(ctx context.Context, at *record.Address) (serve func(context.Context), _ error) {
	if e.options.Record == retireRecord {
		if err := e.Store.Retire(ctx, e.RecordCatalog()); err != nil {
			return nil, err
		}
	}
	return e.Store.Start(ctx, at, e.RecordCatalog(), e.options.Logger)
}

// RecordCatalog tells the SQL record what the store holds.
func (e *Engine) RecordCatalog() record.Catalog { return recordCatalog{e.Catalog} }

type recordCatalog struct{ boards *catalog.Catalog }

func (c recordCatalog) Partitions(ctx context.Context) ([]store.Partition, error) {
	partitions := people.Partitions()
	for board, err := range c.boards.All(ctx) {
		if err != nil {
			return nil, err
		}
		partitions = append(partitions, board.Ref.Partitions()...)
	}
	return partitions, nil
}

func (c recordCatalog) Describe(ctx context.Context, p store.Partition) (*record.Description, error) {
	switch layout.HomeOf(p) {
	case layout.InCatalog:
		return &record.Description{Shard: shardIn(p, sortkey.Codec{}), LostBoard: c.describeLost, Rebuilt: c.rebuiltPartitions}, nil
	case layout.InPeople:
		return &record.Description{Shard: shardIn(p, sortkey.Codec{})}, nil
	}
	id, generation, _ := layout.ParseBoard(p)
	b, err := c.boards.LoadRef(ctx, catalog.Ref{ID: id, Generation: generation})
	if _, isUnreadable := errors.AsType[*catalog.UnreadableError](err); isUnreadable {
		return &record.Description{Board: id}, nil // its rows are still copied, but not shown as entries
	}
	if err != nil {
		return nil, catalog.UnlessGone(err)
	}
	return describeShard(b, p), nil
}

func (c recordCatalog) rebuiltPartitions(board store.Row) []store.Partition {
	if !catalog.SalvageRef(board).IsRebuilt() { // which spares most boards the compiling of their rules
		return nil
	}
	b, err := c.boards.Decode(board)
	if err != nil {
		return nil
	}
	return b.Ref().Partitions()
}

func (c recordCatalog) describeLost(p store.Partition, board store.Row) *record.Description {
	b, err := c.boards.Decode(board)
	if err != nil || !slices.Contains(b.Ref().Partitions(), p) {
		return nil
	}
	return describeShard(b, p)
}

func describeShard(b *catalog.Board, p store.Partition) *record.Description {
	return &record.Description{
		Board:    b.ID,
		Entry:    func(t store.Table, row store.Row) (record.Entry, bool) { return recordEntry(b.Shape, t, row) },
		Shard:    shardIn(p, b.Codec),
		Mentions: plan.MembersNamedIn,
	}
}

func shardIn(p store.Partition, codec sortkey.Codec) func(store.Table, string, int) (int, bool) {
	return func(t store.Table, key string, count int) (int, bool) {
		if t == layout.Matches {
			// A match is replayed by itself, whatever its members have played since: the realignment that follows works
			// their entries out again. The empty first half keeps its id apart from any member's.
			return layout.Shard(layout.Pair("", key), count), true
		}
		kind := layout.KindOf(p, t)
		if kind == nil {
			return 0, false
		}
		return kind.ShardOf(key, codec, count)
	}
}

// replayPause is longer than the time between two steps of a replay, so that one realignment follows the last.
const replayPause = time.Second

// Replayed schedules a realignment, since replayed rows did not take the write path.
func (c recordCatalog) Replayed(ctx context.Context) error {
	_, err := store.Apply(ctx, c.boards.Store, layout.Catalog, jobs.Schedule(realignment(), c.boards.Now().Add(replayPause)))
	return err
}

// recordEntry shows a decaying entry as it was at its last submission, since a stored score cannot follow the clock.
func recordEntry(r *rules.Shape, t store.Table, row store.Row) (record.Entry, bool) {
	period, segment, isRanking := layout.ParseRanking(t.Name)
	if !isRanking || row.State != store.Listed || rules.IsFrame(period) { // which frame is running follows the clock too
		return record.Entry{}, false
	}
	entry, err := r.Codec.Decode(row.Value)
	score := r.Columns[0].Format(entry.Columns[0])
	if r.HalfLife != 0 {
		score = number.FormatFloat(entry.Mass())
	}
	member := r.Codec.Member(row.Key)
	whole := err == nil && input.Member("member", member) == nil // damage is copied as it is, but not shown
	return record.Entry{Period: period.ID(), Segment: segment, Member: member, Score: score, At: time.UnixMicro(entry.At)}, whole
}
