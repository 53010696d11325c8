package laurel

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/laurelrank/laurel/internal/backup"
	"github.com/laurelrank/laurel/internal/jobs"
	"github.com/laurelrank/laurel/internal/lane"
	"github.com/laurelrank/laurel/internal/layout"
	"github.com/laurelrank/laurel/internal/record"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/store/embedded"
	"github.com/laurelrank/laurel/internal/store/redis"
	"github.com/laurelrank/laurel/internal/view"
)

// DB is an open store of boards and members.
type DB struct {
	options Options
	store   store.Store
	engine  store.Store   // the store itself, for what only some can do
	record  *record.Store // the same as store
	people  people
	jobs    *jobs.Runner

	boards     boardCache
	counters   lane.Counters
	lastAt     atomic.Int64
	deliveries atomic.Int64 // under way

	stop       context.CancelFunc
	background sync.WaitGroup
	closeOnce  func() error
}

// Open opens the store at a location: a folder, which is made if need be and which only one process may use, or a
// redis:// or rediss:// URL of one server, a Cluster or Sentinels. The options may be nil.
//
// Until [DB.Close], a goroutine closes periods, deletes old ones and finishes work that a crash cut short.
func Open(ctx context.Context, location string, opts *Options) (*DB, error) {
	options := opts.withDefaults()
	recordAt, err := options.recordAddress()
	if err != nil {
		return nil, err
	}
	engine, err := openStore(ctx, location, options)
	if err != nil {
		return nil, err
	}
	db := newDB(engine, options)
	if err := db.start(ctx, recordAt); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func (o *Options) withDefaults() Options {
	var options Options
	if o != nil {
		options = *o
	}
	options.Prefix = cmp.Or(options.Prefix, "laurel")
	options.Logger = cmp.Or(options.Logger, slog.Default())
	if options.Now == nil {
		options.Now = time.Now
	}
	return options
}

func openStore(ctx context.Context, location string, o Options) (store.Store, error) {
	switch scheme, _, isURL := strings.Cut(location, "://"); {
	case location == "":
		return nil, errors.New("the store's location is empty; give a folder or a redis:// URL")
	case !isURL:
		return embedded.Open(location, embedded.Options{
			SyncEverySecond: o.SyncEverySecond, ReadOnly: o.ReadOnly, Now: o.Now, Logger: o.Logger,
		})
	case scheme == "redis" || scheme == "rediss":
		if o.ReadOnly {
			return redis.OpenToRead(ctx, location, o.Prefix)
		}
		return redis.Open(ctx, location, o.Prefix)
	default:
		return nil, fmt.Errorf("a store cannot be a %s URL; give a folder, or a redis:// or rediss:// URL", quoted(scheme))
	}
}

func newDB(engine store.Store, options Options) *DB {
	recorded := record.Wrap(engine, options.Now)
	db := &DB{options: options, store: recorded, engine: engine, record: recorded, stop: func() {}}
	db.people = newPeople(db)
	db.jobs = jobs.NewRunner(db.store, options.Now, options.Logger, db.handleJob)
	db.closeOnce = sync.OnceValue(func() error {
		db.stop()
		db.background.Wait()
		return db.store.Close()
	})
	return db
}

func (db *DB) start(ctx context.Context, recordAt *record.Address) error {
	if err := db.checkFormat(ctx); err != nil {
		return err
	}
	if err := backup.CheckFinished(ctx, db.engine); err != nil {
		return err
	}
	if db.options.ReadOnly {
		return nil
	}
	if auditor, ok := db.engine.(store.Auditor); ok {
		warnings, err := auditor.Warnings(ctx)
		if err != nil {
			return err
		}
		for _, warning := range warnings {
			db.options.Logger.Warn(warning)
		}
	}
	serveRecord, err := db.startRecord(ctx, recordAt)
	if err != nil {
		return err
	}
	ctx, db.stop = context.WithCancel(context.WithoutCancel(ctx))
	db.background.Go(func() { serveRecord(ctx) })
	db.background.Go(func() { db.jobs.Serve(ctx) })
	db.background.Go(func() { db.catchUp(ctx) })
	return nil
}

// checkFormat refuses data from a newer Laurel, and stamps a new store with this one's format.
func (db *DB) checkFormat(ctx context.Context) error {
	current := strconv.Itoa(layout.Version)
	row, err := store.GetRow(ctx, db.store, layout.Catalog, layout.Meta, layout.FormatKey)
	switch {
	case err != nil:
	case row.State == store.Absent && !db.options.ReadOnly:
		_, err = store.Apply(ctx, db.store, layout.Catalog, store.Replace(layout.Meta, row, listed(current)))
	case row.State != store.Absent && row.Value != current:
		err = fmt.Errorf("the store's data has format %s, and this Laurel reads format %s; upgrade Laurel", quoted(row.Value), current)
	}
	return err
}

// Close stops the background work and closes the store. Calls that are still running may fail.
func (db *DB) Close() error { return db.closeOnce() }

// Ping fails while the store cannot be reached, or is known to refuse writes.
func (db *DB) Ping(ctx context.Context) error { return classified(db.store.Ping(ctx)) }

// Activity returns counters for monitoring. With an error, those of this process are still filled in.
func (db *DB) Activity(ctx context.Context) (Activity, error) {
	activity := Activity{
		WriteRounds:    db.counters.Rounds.Load(),
		Writes:         db.counters.Ops.Load(),
		GuardConflicts: db.counters.Conflicts.Load(),
		JobsDone:       db.jobs.Done.Load(),
		JobsFailed:     db.jobs.Failed.Load(),
	}
	outbox, err := store.ReadOne(ctx, db.store, layout.Catalog, view.Size(layout.Outbox))
	if err == nil {
		activity.WebhookBacklog = outbox.Total
		activity.JobsDue, err = db.jobs.Due(ctx)
	}
	if err == nil {
		var status record.Status
		status, err = db.record.Status(ctx)
		activity.RecordLag, activity.RecordStopped = status.Lag, status.Stopped != ""
	}
	return activity, classified(err)
}

func (db *DB) now() time.Time { return db.options.Now() }

// stamp is the time of a submission that names none. No two are equal, so that ties go to the one that came first.
func (db *DB) stamp(now time.Time) int64 {
	for {
		last := db.lastAt.Load()
		if next := max(now.UnixMicro(), last+1); db.lastAt.CompareAndSwap(last, next) {
			return next
		}
	}
}

func listed(value string) store.Content { return store.Content{Value: value, State: store.Listed} }
