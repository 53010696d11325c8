package laurel

import (
	"context"

	"github.com/laurelrank/laurel/internal/store"
)

// OpenEngine opens the store at a location, without a DB on top.
func OpenEngine(ctx context.Context, location string, opts *Options) (store.Store, error) {
	return openStore(ctx, location, opts.withDefaults())
}

// OpenOver returns a DB that reaches engine through front. Its jobs run only in RunDueJobs.
func OpenOver(ctx context.Context, engine, front store.Store, opts *Options) (*DB, error) {
	db := newDB(front, opts.withDefaults())
	db.engine = engine
	return db, db.checkFormat(ctx)
}

// RunDueJobs returns once no background work is due.
func (db *DB) RunDueJobs(ctx context.Context) error { return db.jobs.Drain(ctx) }
