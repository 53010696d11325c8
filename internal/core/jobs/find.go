package jobs

import (
	"context"
	"errors"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
)

// Hasten runs the stored jobs that match at once, due or not, even if another process is running them.
func (r *Runner) Hasten(ctx context.Context, match func(Job) bool) error {
	return r.each(ctx, match, func(row store.Row, job Job) error { return r.run(ctx, row, job, r.handle) })
}

// BringForward makes the stored jobs that match due now.
func (r *Runner) BringForward(ctx context.Context, match func(Job) bool) error {
	return r.each(ctx, match, func(row store.Row, job Job) error {
		_, err := store.Apply(ctx, r.store, layout.Catalog, store.Replace(layout.Jobs, row, job.content(r.now(), ownerOf(row))))
		return err
	})
}

var errFound = errors.New("a job matches")

// Any reports whether a stored job matches.
func (r *Runner) Any(ctx context.Context, match func(Job) bool) (bool, error) {
	err := r.each(ctx, match, func(store.Row, Job) error { return errFound })
	if errors.Is(err, errFound) {
		return true, nil
	}
	return false, err
}

func (r *Runner) each(ctx context.Context, match func(Job) bool, visit func(store.Row, Job) error) error {
	for rows, err := range store.RowPages(ctx, r.store, layout.Catalog, layout.Jobs) {
		if err != nil {
			return err
		}
		for _, row := range rows {
			job, damage := Decode(row)
			if damage != nil || !match(job) { // Serve reports a damaged one
				continue
			}
			if err := visit(row, job); err != nil {
				return err
			}
		}
	}
	return nil
}
