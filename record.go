package laurel

import (
	"context"
	"fmt"
	"time"

	"github.com/laurelrank/laurel/internal/layout"
	"github.com/laurelrank/laurel/internal/number"
	"github.com/laurelrank/laurel/internal/record"
	"github.com/laurelrank/laurel/internal/store"
)

// retireRecord, as [Options.Record], has a store forget that it has one.
const retireRecord = "none"

// RestoreRecord is like [Restore], from the PostgreSQL database that was some store's [Options.Record].
//
// The record then belongs to the new store and carries on from it. But if it is still being written from a store
// that has lost nothing, it stays with that one, and the new store is only a copy.
func RestoreRecord(ctx context.Context, location, recordURL string, opts *RestoreOptions) error {
	at, err := record.ParseAddress(recordURL)
	if err != nil {
		return err
	}
	source, err := record.OpenSource(ctx, at)
	if err != nil {
		return fmt.Errorf("the record cannot be restored: %w", err)
	}
	defer source.Close(ctx)
	return restore(ctx, location, source.Pages(ctx), opts, func(db *DB) error { return source.Follow(ctx, db.engine, recordCatalog{db}) })
}

// recordAddress is nil if the options name no record.
func (o Options) recordAddress() (*record.Address, error) {
	if o.Record == "" || o.Record == retireRecord {
		return nil, nil
	}
	return record.ParseAddress(o.Record)
}

// startRecord returns the record's background work. It does not wait for PostgreSQL.
func (db *DB) startRecord(ctx context.Context, at *record.Address) (serve func(context.Context), _ error) {
	if db.options.Record == retireRecord {
		if err := db.record.Retire(ctx, recordCatalog{db}); err != nil {
			return nil, err
		}
	}
	return db.record.Start(ctx, at, recordCatalog{db}, db.options.Logger)
}

// recordCatalog implements [record.Catalog].
type recordCatalog struct{ db *DB }

func (c recordCatalog) Partitions(ctx context.Context) ([]store.Partition, error) {
	var partitions []store.Partition
	for _, shard := range c.db.people {
		partitions = append(partitions, shard.Partition)
	}
	for b, err := range c.db.allBoards(ctx) {
		if err != nil {
			return nil, err
		}
		partitions = append(partitions, b.ref().partitions()...)
	}
	return partitions, nil
}

func (c recordCatalog) Describe(ctx context.Context, p store.Partition) (*record.Description, error) {
	id, generation, isBoard := layout.ParseBoard(p)
	if !isBoard {
		return &record.Description{}, nil
	}
	b, err := c.db.loadGeneration(ctx, boardRef{ID: id, Generation: generation})
	if err != nil {
		return nil, unlessGone(err)
	}
	return &record.Description{Board: id, Entry: b.recordEntry}, nil
}

// recordEntry shows a decaying entry as it was at its last submission, since a stored score cannot follow the clock.
func (r *ruleset) recordEntry(t store.Table, row store.Row) (record.Entry, bool) {
	period, segment, isRanking := layout.ParseRanking(t.Name)
	if !isRanking || row.State != store.Listed {
		return record.Entry{}, false
	}
	entry, err := r.Codec.Decode(row.Value)
	score := r.Columns[0].Format(entry.Columns[0])
	if r.HalfLife != 0 {
		score = number.FormatFloat(entry.Mass)
	}
	member := r.Codec.Member(row.Key)
	whole := err == nil && checkMember("member", member) == nil // damage is copied as it is, but not shown
	return record.Entry{Period: period.ID(), Segment: segment, Member: member, Score: score, At: time.UnixMicro(entry.At)}, whole
}
