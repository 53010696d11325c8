// Package jobs runs work that spans partitions and must survive a crash.
//
// A job is a row of the catalog, stored before its work begins and deleted after it ends. Rows are in order of
// when they are due. Whoever runs a job keeps pushing that time a few seconds ahead, so if the process dies the job
// soon falls due, and any other takes it over. A job can therefore run twice, and must be idempotent.
//
// The stored value is [due][owner][JSON]. The owner is a random number, drawn by whoever stores or takes the job.
package jobs

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

const (
	// Lease is how long after its runner's last sign of life a job is taken over.
	Lease = 3 * time.Second

	// MaxRunning is how many jobs a process takes from the catalog at a time.
	MaxRunning = 16

	pollInterval = 200 * time.Millisecond
	firstBackoff = time.Second
	maxBackoff   = 10 * time.Minute

	// maxDelay is the furthest ahead that a job is ever put. One beyond it was scheduled by a clock that had jumped.
	maxDelay = 24 * time.Hour
)

// ErrRefused means that a job was not stored, because a guard that came with it failed.
var ErrRefused = errors.New("the catalog changed meanwhile")

// Handler does a job's work. If again is not zero, the job runs again then; otherwise it has ended.
type Handler func(ctx context.Context, job Job) (again time.Time, err error)

// Runner stores jobs and runs them.
type Runner struct {
	Done, Failed atomic.Uint64

	store   store.Store
	now     func() time.Time
	log     *slog.Logger
	handle  Handler
	running *semaphore.Weighted
}

// NewRunner returns a runner that gives due jobs to handle.
func NewRunner(s store.Store, now func() time.Time, log *slog.Logger, handle Handler) *Runner {
	return &Runner{store: s, now: now, log: log, handle: handle, running: semaphore.NewWeighted(MaxRunning)}
}

// Do stores a job, atomically with other edits of the catalog, and has work do it at once. If that fails, the job
// is left for the runner's own handler.
func (r *Runner) Do(ctx context.Context, job Job, work func(context.Context) error, with ...store.Edit) error {
	record := Schedule(job, r.now().Add(Lease))
	stored, err := store.Apply(ctx, r.store, layout.Catalog, append(with, record)...)
	if err != nil {
		return err
	}
	if !stored {
		return ErrRefused
	}
	return r.run(ctx, store.Row{Key: record.Key, Content: record.New}, job, func(ctx context.Context, _ Job) (time.Time, error) {
		return time.Time{}, work(ctx)
	})
}

// Serve runs jobs as they fall due, until the context ends and those that are running have returned.
func (r *Runner) Serve(ctx context.Context) {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	failing := false
	for ctx.Err() == nil {
		started, err := r.startDue(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			r.log.Warn("background jobs are paused until the store answers", "error", err)
		}
		if failing = err != nil; started == 0 {
			select {
			case <-ticker.C:
			case <-ctx.Done():
			}
		}
	}
	_ = r.wait(context.WithoutCancel(ctx)) // fails only if its context ends
}

// Drain runs jobs until none is due or running.
func (r *Runner) Drain(ctx context.Context) error {
	for {
		if _, err := r.startDue(ctx); err != nil {
			return err
		}
		if err := r.wait(ctx); err != nil {
			return err
		}
		if due, err := r.Due(ctx); err != nil || due == 0 {
			return errors.Join(err, r.wait(ctx))
		}
	}
}

// Due counts the jobs that wait to be run.
func (r *Runner) Due(ctx context.Context) (int, error) {
	due := store.Query{Op: store.Count, Table: layout.Jobs, Key: r.dueBound(), Want: store.WantIndex}
	result, err := store.ReadOne(ctx, r.store, layout.Catalog, due)
	return result.Index, err
}

func (r *Runner) dueBound() string { return sortkey.IntString(r.now().UnixMicro() + 1) }

func (r *Runner) wait(ctx context.Context) error {
	if err := r.running.Acquire(ctx, MaxRunning); err != nil {
		return err
	}
	r.running.Release(MaxRunning)
	return nil
}

func (r *Runner) startDue(ctx context.Context) (started int, err error) {
	stranded := sortkey.IntString(r.now().Add(maxDelay + time.Hour).UnixMicro())
	due, err := r.store.Read(ctx, layout.Catalog, []store.Query{
		{Op: store.Range, Table: layout.Jobs, Span: store.Span{To: r.dueBound(), Limit: MaxRunning}},
		{Op: store.Range, Table: layout.Jobs, Span: store.Span{From: stranded, Limit: MaxRunning}},
	})
	if err != nil {
		return 0, err
	}
	for _, row := range slices.Concat(due[0].Rows, due[1].Rows) {
		job, err := Decode(row)
		if err != nil {
			if err := r.putOff(ctx, row, err); err != nil {
				return started, err
			}
			continue
		}
		if err := r.running.Acquire(ctx, 1); err != nil {
			return started, err
		}
		lease := job.content(r.now().Add(Lease), newOwner())
		won, err := store.Apply(store.Freeing(ctx), r.store, layout.Catalog, store.Replace(layout.Jobs, row, lease))
		if row.Content = lease; !won {
			r.running.Release(1)
			if err != nil {
				return started, err
			}
			continue
		}
		started++
		go func() {
			defer r.running.Release(1)
			if err := r.run(ctx, row, job, r.handle); err != nil && ctx.Err() == nil {
				r.log.Warn("a background job failed and will be retried", "kind", job.Kind, "failures", job.Failures+1, "error", err)
			}
		}()
	}
	return started, nil
}

// putOff moves a row that cannot be read out of the way of the other jobs.
func (r *Runner) putOff(ctx context.Context, row store.Row, damage error) error {
	r.log.Error("a background job cannot be run; run `laurel doctor`", "error", damage)
	later := row.Content
	later.Value = sortkey.IntString(r.now().Add(maxBackoff).UnixMicro()) + row.Value[sortkey.IntSize:]
	_, err := store.Apply(ctx, r.store, layout.Catalog, store.Replace(layout.Jobs, row, later))
	return err
}

// run does a job whose lease is in row. If another process has taken the job over since, run leaves its row alone.
func (r *Runner) run(ctx context.Context, row store.Row, job Job, handle Handler) error {
	stop, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		r.renew(ctx, &row, job, stop)
	}()
	again, failure := handle(ctx, job)
	close(stop)
	<-stopped

	var next store.Content
	switch {
	case failure != nil:
		r.Failed.Add(1)
		job.Failures++
		next = job.content(r.now().Add(backoff(job.Failures, failure)), ownerOf(row))
	case !again.IsZero():
		job.Failures = 0
		next = job.content(r.notBeyondMaxDelay(again), ownerOf(row))
		fallthrough
	default:
		r.Done.Add(1)
	}
	// Store the outcome even if the caller has gone, or a finished job would run again.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), Lease)
	defer cancel()
	err := r.replace(ctx, &row, next)
	if failure != nil {
		return failure
	}
	return err
}

func (r *Runner) notBeyondMaxDelay(t time.Time) time.Time {
	if latest := r.now().Add(maxDelay); t.After(latest) {
		return latest
	}
	return t
}

// backoff is how long a job waits after a failure. One that says how long to wait, as a webhook may, is obeyed.
func backoff(failures int, cause error) time.Duration {
	wait := min(firstBackoff<<min(failures-1, 20), maxBackoff)
	var patient interface{ RetryAfter() time.Duration }
	if errors.As(cause, &patient) {
		wait = max(wait, min(patient.RetryAfter(), maxDelay))
	}
	return wait
}

func (r *Runner) renew(ctx context.Context, row *store.Row, job Job, stop <-chan struct{}) {
	ticker := time.NewTicker(Lease / 3)
	defer ticker.Stop()
	for {
		select {
		case <-stop:
			return
		case <-ticker.C:
			// If this fails the job may run twice, which is safe.
			_ = r.replace(ctx, row, job.content(r.now().Add(Lease), ownerOf(*row)))
		}
	}
}

// replace changes a job's row, unless it has another owner by now. It works on a full store too, or no deletion could
// finish.
func (r *Runner) replace(ctx context.Context, row *store.Row, with store.Content) error {
	for {
		replaced, err := store.Apply(store.Freeing(ctx), r.store, layout.Catalog, store.Replace(layout.Jobs, *row, with))
		if replaced {
			row.Content = with
		}
		if replaced || err != nil {
			return err
		}
		// A renewal may have been applied although its reply was lost.
		current, err := store.GetRow(ctx, r.store, layout.Catalog, layout.Jobs, row.Key)
		if err != nil || ownerOf(current) != ownerOf(*row) {
			return err
		}
		*row = current
	}
}
