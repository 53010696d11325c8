package jobs

import (
	"context"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// Add stores a job as due now. If it is stored already, nothing changes, so its runner stays the only one.
func (r *Runner) Add(ctx context.Context, job Job) error {
	absent := store.Row{Key: job.key()}
	_, err := store.Apply(ctx, r.store, layout.Catalog, store.Replace(layout.Jobs, absent, job.content(r.now(), newOwner())))
	return err
}

// Take runs a job at once, whether or not it is stored, unless another runner has it or it is waiting to be retried.
func (r *Runner) Take(ctx context.Context, job Job) error {
	row, err := store.GetRow(ctx, r.store, layout.Catalog, layout.Jobs, job.key())
	if err != nil {
		return err
	}
	if row.Exists() && row.Value[:sortkey.IntSize] >= r.dueBound() {
		return nil
	}
	lease := job.content(r.now().Add(Lease), newOwner())
	won, err := store.Apply(ctx, r.store, layout.Catalog, store.Replace(layout.Jobs, row, lease))
	if !won {
		return err
	}
	row.Content = lease
	return r.run(ctx, row, job, r.handle)
}
