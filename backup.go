package laurel

import (
	"cmp"
	"context"
	"io"

	"github.com/laurelrank/laurel/internal/core/engine"
	"github.com/laurelrank/laurel/internal/upkeep/backup"
	"github.com/laurelrank/laurel/internal/upkeep/check"
	"github.com/laurelrank/laurel/internal/upkeep/migrate"
	"github.com/laurelrank/laurel/internal/upkeep/restore"
)

// Backup writes everything in the store to w, in a form that [Restore] puts into any kind of store. Each entry is
// whole, and the backup is exact if nothing writes meanwhile. If it fails, Restore refuses what it had written.
// An error from w is not turned into an [Error].
func (db *DB) Backup(ctx context.Context, w io.Writer) error {
	return backup.Take(ctx, db.engine.Catalog, w)
}

// RestoreOptions configure [Restore] and [RestoreRecord]. The zero RestoreOptions are ready to use.
type RestoreOptions struct {
	// Prefix is the [Options.Prefix] of the store to fill.
	Prefix string

	// Shards gives boards, by id, a new number of shards.
	Shards map[string]int

	// Progress is called now and then with the number of rows restored so far.
	Progress func(rows int64)

	// AllowLoss accepts a Redis with an allkeys-* eviction policy, which could drop rows as they are restored.
	AllowLoss bool
}

// Restore fills the store at a location, which must have no boards, members or named keys, from what [DB.Backup] wrote.
// The options may be nil.
//
// If it fails, it empties the store again. If it is killed or its context ends, [Open] refuses the store until
// another restore has finished.
func Restore(ctx context.Context, location string, from io.Reader, opts *RestoreOptions) error {
	return restore.FromFile(ctx, location, from, restore.Options(*cmp.Or(opts, &RestoreOptions{})))
}

// RestoreRecord is like [Restore], from the PostgreSQL database that was some store's [Options.Record].
//
// The record then belongs to the new store and carries on from it. But if it is still being written from a store
// that has lost nothing, it stays with that one, and the new store is only a copy.
func RestoreRecord(ctx context.Context, location, recordURL string, opts *RestoreOptions) error {
	return restore.FromRecord(ctx, location, recordURL, restore.Options(*cmp.Or(opts, &RestoreOptions{})))
}

// Check reads the whole store, and reports damage and the settings that put data at risk. It changes nothing, and
// writes that run meanwhile cause no finding. An error means that the check did not finish.
func (db *DB) Check(ctx context.Context) ([]Finding, error) {
	return check.Run(ctx, db.engine, false)
}

// Repair is [DB.Check], and also realigns bans and other copies, and works out afresh each total or count that disagrees
// with its parts. It can run beside writes. Other damage needs a restore.
func (db *DB) Repair(ctx context.Context) ([]Finding, error) {
	return check.Run(ctx, db.engine, true)
}

// Upgrade migrates the store at a location from the format of any release to the one that [Open] needs. It refuses
// to while a server of that release is using the store, or if Redis evicts keys and [Options.AllowLoss] is not set. If it
// is cut short, nothing is lost: call it again. The options may be nil.
func Upgrade(ctx context.Context, location string, opts *Options) error {
	return migrate.Upgrade(ctx, location, engine.Options(*cmp.Or(opts, &Options{})))
}

// Upgrade does nothing, since a store that is open has the newest format.
//
// Deprecated: call the function [Upgrade] before [Open].
func (db *DB) Upgrade(context.Context) error { return nil }
