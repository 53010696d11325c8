package record

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
)

const (
	retryPause     = time.Second
	remindInterval = time.Minute // between messages about a failure that lasts

	pendingPage   = 1024            // partitions that one step copies for having been written to
	sweepStep     = 16              // and that it visits in their turn
	sweepInterval = 2 * time.Second // at least, between the starts of two rounds of visits
)

// stopError is a reason not to copy that only an operator can remove.
type stopError string

func (e stopError) Error() string { return string(e) }

func lostData(evidence string, args ...any) error {
	return stopError(fmt.Sprintf(evidence, args...) + ", so nothing is copied and the record stays as it was; " +
		"save what the store has taken since with `laurel backup`, then rebuild an empty store with `laurel restore --record`, " +
		"or keep this store and give it a new database")
}

// worker copies while it holds the lock.
type worker struct {
	store   *Store
	catalog Catalog
	db      *database
	log     *slog.Logger

	id     string                     // the store's, as the record has it
	copies map[store.Partition]copyOf // what the record holds
	lost   int                        // rows in laurel_lost

	unvisited []store.Partition
	swept     time.Time
	erasures  []store.Row // the notices that were there when this round of visits began
}

// work tries again after every failure, also after a stop: a restore may have put things right.
func (s *Store) work(ctx context.Context, at *Address, catalog Catalog, log *slog.Logger) {
	var reported time.Time
	var wasStop bool
	working := func() {
		if !reported.IsZero() {
			log.Info("the SQL record is being written again")
		}
		reported = time.Time{}
	}
	for {
		err := (&worker{store: s, catalog: catalog, log: log}).run(ctx, at, working)
		stop, isStop := errors.AsType[stopError](err)
		if isStop {
			// If this fails the store is away, and that is reported too.
			_, _ = store.Apply(ctx, s.Store, layout.Catalog, store.Replace(state, store.Row{Key: stoppedKey}, hidden(string(stop))))
		}
		if ctx.Err() == nil && (time.Since(reported) >= remindInterval || isStop && !wasStop) {
			if reported, wasStop = time.Now(), isStop; isStop {
				log.Error("THE SQL RECORD HAS STOPPED: " + string(stop))
			} else {
				log.Warn("the SQL record is falling behind, and will catch up; scoring goes on", "error", err)
			}
		}
		if !pause(ctx, retryPause) {
			return
		}
	}
}

// run returns only with an error. It calls working after each step that succeeds.
func (w *worker) run(ctx context.Context, at *Address, working func()) (err error) {
	if w.db, err = connect(ctx, at); err != nil {
		return err
	}
	defer w.db.close(ctx)
	if err := w.awaitLock(ctx); err != nil {
		return err
	}
	if err := w.begin(ctx); err != nil {
		return err
	}
	for {
		if err := w.stepOrBegin(ctx); err != nil {
			return err
		}
		if working(); !pause(ctx, tick) {
			return ctx.Err()
		}
	}
}

// stepOrBegin takes one step. If that finds a loss, it looks at the whole store again.
func (w *worker) stepOrBegin(ctx context.Context) error {
	err := w.step(ctx)
	if _, setBack := errors.AsType[setBackError](err); setBack {
		return w.begin(ctx)
	}
	return err
}

// awaitLock leaves the lock alone while the store is away, because a restore may be waiting for it.
func (w *worker) awaitLock(ctx context.Context) error {
	for {
		if _, err := store.GetRow(ctx, w.store, layout.Catalog, state, idKey); err != nil {
			return err
		}
		if locked, err := w.db.tryLock(ctx); err != nil || locked {
			return err
		}
		if !pause(ctx, retryPause) {
			return ctx.Err()
		}
	}
}

// takeOver makes sure that the record is of this store, and that this Laurel can write it.
func (w *worker) takeOver(ctx context.Context) error {
	if err := w.db.readVersion(ctx); err != nil {
		return err
	}
	if err := w.db.checkEncoding(ctx); err != nil {
		return err
	}
	if err := w.db.migrate(ctx, ownerSchema); err != nil { // no further yet: it may be another store's
		return err
	}
	id, err := store.GetRow(ctx, w.store, layout.Catalog, state, idKey)
	if err != nil {
		return err
	}
	owner, err := w.db.claim(ctx, id.Value)
	if err != nil {
		return err
	}
	w.id = owner.id
	if err := w.checkID(id); err != nil {
		return err
	}
	return w.db.adopt(ctx)
}

// begin examines every partition before it copies any, and then brings them all up to date.
func (w *worker) begin(ctx context.Context) (err error) {
	if err := w.takeOver(ctx); err != nil {
		return err
	}
	if w.copies, err = w.db.partitions(ctx); err != nil {
		return err
	}
	passes, err := w.examine(ctx, slices.Collect(maps.Keys(w.copies)), 0)
	if err != nil {
		return err
	}
	if err := w.recoverFromFailover(ctx, passes); err != nil {
		return err
	}
	if err := w.resume(ctx); err != nil {
		return err
	}
	if err := w.countLost(ctx); err != nil {
		return err
	}

	all, err := w.everyPartition(ctx)
	if err != nil {
		return err
	}
	// The catalog comes again at the end, to show that the store was not emptied on the way.
	for _, partitions := range [][]store.Partition{{layout.Catalog}, all, {layout.Catalog}} {
		if err := w.copy(ctx, partitions); err != nil {
			return err
		}
	}
	return w.db.exec(ctx, `UPDATE laurel_record SET complete = true WHERE NOT complete`)
}

func (w *worker) checkID(id store.Row) error {
	switch {
	case id.State == store.Absent:
		return lostData("the store has been emptied, or its record retired")
	case id.Value != w.id:
		return lostData("the record is of another store, or of this one before it was emptied")
	}
	return nil
}

func (w *worker) resume(ctx context.Context) error {
	_, err := store.Apply(ctx, w.store.Store, layout.Catalog, store.Delete(state, stoppedKey), store.Delete(state, replayingKey))
	return err
}

func (w *worker) step(ctx context.Context) error {
	// A lost connection has lost the lock, and what is known of the record may be out of date.
	if err := w.db.checkLock(ctx); err != nil {
		return err
	}
	began := w.store.now()
	results, err := w.store.Read(ctx, layout.Catalog, []store.Query{getState(idKey), getState(stoppedKey), oldestPending(pendingPage)})
	if err != nil {
		return err
	}
	id, stopped, due := results[0].Row, results[1].Row, results[2].Rows
	if err := w.checkID(id); err != nil {
		return err
	}
	if err := w.replayRequested(ctx); err != nil {
		return err
	}
	if len(w.unvisited) == 0 && time.Since(w.swept) >= sweepInterval {
		if err := w.beginSweep(ctx); err != nil {
			return err
		}
	}
	visits := w.unvisited[:min(len(w.unvisited), sweepStep)]
	w.unvisited = w.unvisited[len(visits):]

	if err := w.copy(ctx, slices.Concat([]store.Partition{layout.Catalog}, partitionsOf(due), visits)); err != nil {
		return err
	}
	if stopped.State != store.Absent { // the word of a worker that had lost the lock
		if err := w.resume(ctx); err != nil {
			return err
		}
	}
	if len(due) == 0 {
		return nil
	}
	return w.store.settle(ctx, due, began)
}

// beginSweep begins a round of visits.
func (w *worker) beginSweep(ctx context.Context) (err error) {
	if err := w.finishErasures(ctx); err != nil {
		return err
	}
	if w.unvisited, err = w.everyPartition(ctx); err != nil {
		return err
	}
	w.swept = time.Now()
	return w.countLost(ctx)
}

// everyPartition is those of the store and those of the record, which may overlap.
func (w *worker) everyPartition(ctx context.Context) ([]store.Partition, error) {
	live, err := w.catalog.Partitions(ctx)
	return distinct(slices.AppendSeq(live, maps.Keys(w.copies))), err
}

func distinct(partitions []store.Partition) []store.Partition {
	seen := map[store.Partition]bool{}
	return slices.DeleteFunc(partitions, func(p store.Partition) bool {
		repeated := seen[p]
		seen[p] = true
		return repeated
	})
}
