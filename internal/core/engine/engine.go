// Package engine carries out every change to a board. It has package rules check the change, runs package plan's
// decision in the lane of the member's shard, and does the work that spans rankings or boards as jobs that outlive
// a crash.
package engine

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/laurelrank/laurel/internal/core/audit"
	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/jobs"
	"github.com/laurelrank/laurel/internal/core/keys"
	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/people"
	"github.com/laurelrank/laurel/internal/core/view"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/store/mirror"
	"github.com/laurelrank/laurel/internal/upkeep/backup"
	"github.com/laurelrank/laurel/internal/upkeep/record"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/laureltype"
)

// Engine is an open store. The errors of its exported calls on boards and members are ready for callers to see.
type Engine struct {
	Catalog *catalog.Catalog
	People  *people.People
	Views   *view.Views
	Jobs    *jobs.Runner
	Audit   *audit.Audit
	Keys    *keys.Keys

	Store *record.Store // marks each write for the SQL record, if there is one
	Bare  store.Store   // the store itself, for what only some can do

	// BuildWindows starts the build of a board's rolling windows, and a call that needs one waits for WindowPatience.
	// Tests replace them.
	BuildWindows   func(catalog.Ref)
	WindowPatience time.Duration

	// RebuildPatience is how long a write waits for a rebuild before it is refused. Tests replace it.
	RebuildPatience time.Duration

	options      Options
	mirror       *mirror.Mirror // between Store and Bare, if there is one
	clock        clock
	deliveries   atomic.Int64       // under way
	finals       singleflight.Group // waits for finals, by generation of a board
	clears       singleflight.Group // under way, by version of a board
	windowBuilds windowBuilds
	watch        watch

	stop       context.CancelFunc
	background sync.WaitGroup
	closeOnce  func() error
}

// Prepare makes sure that a store has the format which an engine serves.
type Prepare func(context.Context, *Engine) error

// Open opens the store at a location, has it prepared, and starts the background work.
func Open(ctx context.Context, location string, options Options, prepare Prepare) (*Engine, error) {
	if rig := rigIn(ctx); rig != nil {
		return rig.open(ctx, options, prepare)
	}
	recordAt, err := recordAddress(options.Record)
	if err != nil {
		return nil, err
	}
	e, err := Connect(ctx, location, options)
	if err != nil {
		return nil, err
	}
	if err := e.start(ctx, prepare, recordAt); err != nil {
		return nil, errors.Join(err, e.Close())
	}
	return e, nil
}

// Connect opens the store at a location, and neither looks into it nor starts anything.
func Connect(ctx context.Context, location string, options Options) (*Engine, error) {
	s, err := OpenStore(ctx, location, options)
	if err != nil {
		return nil, err
	}
	return newEngine(s, options), nil
}

func newEngine(bare store.Store, options Options) *Engine {
	options = options.withDefaults()
	e := &Engine{Bare: bare, options: options, mirror: newMirror(bare, options), stop: func() {}}
	front := bare
	if e.mirror != nil {
		front = e.mirror
	}
	e.Store = record.Wrap(front, options.Now)
	e.Store.Origin, _ = bare.(store.Recoverer)
	e.clock.now = options.Now
	e.Catalog = &catalog.Catalog{Store: e.Store, Now: options.Now, Logger: options.Logger, ReadOnly: options.ReadOnly}
	e.Catalog.Gather = e.cheapestGather()
	e.Catalog.Finish = e.finish
	e.BuildWindows, e.WindowPatience = e.startWindowBuild, windowPatience
	e.RebuildPatience = lane.Patience
	e.People = people.New(e.Catalog, options.BlockedNames)
	e.Audit = audit.New(e.Store, options.Now)
	e.Keys = keys.New(e.Catalog, e.Audit)
	e.Views = &view.Views{Catalog: e.Catalog, People: e.People}
	e.Jobs = jobs.NewRunner(e.Store, options.Now, options.Logger, e.runJob)
	e.closeOnce = sync.OnceValue(func() error {
		e.stop()
		e.windowBuilds.stop()
		e.background.Wait()
		return e.Store.Close()
	})
	return e
}

func (e *Engine) start(ctx context.Context, prepare Prepare, recordAt *record.Address) error {
	if err := prepare(ctx, e); err != nil {
		return err
	}
	if err := backup.CheckFinished(ctx, e.Bare); err != nil {
		return err
	}
	if e.options.ReadOnly {
		return nil
	}
	serveWatch, err := e.watch.start(ctx, e, prepare)
	if err != nil {
		return err
	}
	if err := e.warnOfSettings(ctx); err != nil {
		return err
	}
	serveRecord, err := e.startRecord(ctx, recordAt)
	if err != nil {
		return err
	}
	ctx, e.stop = context.WithCancel(context.WithoutCancel(ctx))
	e.watchZones(ctx)
	e.background.Go(func() { serveWatch(ctx) })
	e.background.Go(func() { serveRecord(ctx) })
	e.background.Go(func() { e.Jobs.Serve(ctx) })
	e.background.Go(func() { e.pruneAudit(ctx) })
	e.background.Go(func() { e.startListening(ctx) })
	return nil
}

func (e *Engine) warnOfSettings(ctx context.Context) error {
	auditor, ok := e.Bare.(store.Auditor)
	if !ok {
		return nil
	}
	warnings, err := auditor.Warnings(ctx)
	for _, warning := range warnings {
		e.options.Logger.Warn(warning)
	}
	return err
}

// Close stops the background work and closes the store.
func (e *Engine) Close() error { return e.closeOnce() }

// Ping fails while the store answers no reads.
func (e *Engine) Ping(ctx context.Context) error { return fault.Public(e.Store.Ping(ctx)) }

// Activity returns counters for monitoring. With an error, those of this process are still filled in.
func (e *Engine) Activity(ctx context.Context) (laureltype.Activity, error) {
	mirrored := e.mirrorStats()
	activity := laureltype.Activity{
		WriteRounds:    e.Catalog.Counters.Rounds.Load(),
		Writes:         e.Catalog.Counters.Ops.Load(),
		GuardConflicts: e.Catalog.Counters.Conflicts.Load(),
		JobsDone:       e.Jobs.Done.Load(),
		JobsFailed:     e.Jobs.Failed.Load(),
		MirrorHits:     mirrored.Hits,
		MirrorMisses:   mirrored.Misses,
		MirrorBytes:    mirrored.Bytes,
		StoreAtRisk:    e.watch.atRisk.Load(),
		StoreEmptied:   e.watch.emptied.Load(),
	}
	backlog, err := e.backlog(ctx)
	if err != nil {
		return activity, fault.Public(err)
	}
	activity.WebhookBacklog = backlog
	if activity.JobsDue, err = e.Jobs.Due(ctx); err != nil {
		return activity, fault.Public(err)
	}
	status, err := e.Store.Status(ctx)
	activity.RecordLag, activity.RecordStopped = status.Lag, status.Stopped != ""
	activity.RecordLostRows = status.Lost
	return activity, fault.Public(err)
}
