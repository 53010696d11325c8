package engine

import (
	"cmp"
	"context"
	"crypto/rand"

	"github.com/laurelrank/laurel/internal/core/audit"
	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/jobs"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
)

// Erase removes a member from everywhere. Only bans stay.
func (e *Engine) Erase(ctx context.Context, member string) error {
	if err := cmp.Or(e.Catalog.CheckWritable(), input.Member("member", member)); err != nil {
		return err
	}
	ctx = store.Freeing(ctx)
	item := e.Audit.Edits(ctx, audit.Deed{Action: audit.Erase}) // without the member's id, which is what goes
	err := e.Jobs.Do(ctx, JobArgs{Member: member}.Job(eraseJob), func(ctx context.Context) error { return e.erase(ctx, member) }, item...)
	if err != nil {
		return fault.Public(err)
	}
	return fault.Public(e.Jobs.Do(ctx, scrubbing(member), e.scrub))
}

// scrubbing is a separate job because the erasure's own job holds the member's id, so it must be deleted before the
// files are scrubbed.
func scrubbing(member string) jobs.Job {
	return jobs.Job{Kind: scrubJob, Name: JobArgs{Member: member}.name()}
}

func (e *Engine) scrub(ctx context.Context) error {
	if scrubber, ok := e.Bare.(store.Scrubber); ok {
		return scrubber.Scrub(ctx)
	}
	return nil
}

func (e *Engine) erase(ctx context.Context, member string) error {
	ctx = store.Freeing(ctx)
	if err := e.Store.NoteErasure(ctx, member); err != nil {
		return err
	}
	if err := e.People.EndGuest(ctx, member); err != nil {
		return err
	}
	if err := e.finishJobsNaming(ctx, member); err != nil {
		return err
	}
	if err := e.Catalog.Each(ctx, func(board catalog.Listing) error { return e.eraseFromBoard(ctx, board, member) }); err != nil {
		return err
	}
	if err := e.People.Erase(ctx, member); err != nil {
		return err
	}
	if err := e.Audit.Erase(ctx, member); err != nil {
		return err
	}
	// Standings that were read before this point, and may name the member, can no longer enter the outbox.
	if _, err := store.Apply(ctx, e.Store, layout.Catalog, store.Put(layout.Meta, layout.ErasuresKey, rand.Text())); err != nil {
		return err
	}
	if err := e.redactOutbox(ctx, member); err != nil {
		return err
	}
	_, err := store.Apply(ctx, e.Store, layout.Catalog, jobs.Schedule(scrubbing(member), e.clock.now().Add(jobs.Lease)))
	return err
}

// finishJobsNaming ends the sweeps that name a member, and the amendments and the deletions of boards that may still hold them.
func (e *Engine) finishJobsNaming(ctx context.Context, member string) error {
	return e.Jobs.Hasten(ctx, func(job jobs.Job) bool {
		if job.Kind == UpkeepJob || job.Kind == eraseJob {
			return false
		}
		args, _ := argsOf(job) // the runner reports a damaged job
		return job.Kind == DropJob || job.Kind == matchesJob || args.Member == member || args.Friend == member
	})
}
