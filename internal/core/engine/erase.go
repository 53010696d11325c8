package engine

import (
	"cmp"
	"context"
	"crypto/rand"
	"sync"
	"sync/atomic"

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
	if err := e.eraseFromBoards(ctx, member); err != nil {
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

// eraseFromBoards also reaches a board that is rebuilt meanwhile, whose new generation may have copied the member. It
// ends with the drops of the generations that no board has any more.
func (e *Engine) eraseFromBoards(ctx context.Context, member string) error {
	var visited sync.Map // of refs
	for isFirstPass := true; ; isFirstPass = false {
		var again atomic.Bool
		err := e.Catalog.Each(ctx, func(board catalog.Listing) error {
			if board.Board != nil && board.Board.Definition.Rebuilding != nil {
				again.Store(true)
				if err := e.awaitWritable(ctx, board.Ref); err != nil {
					return err
				}
			}
			if _, isVisited := visited.LoadOrStore(board.Ref, true); isVisited || !isFirstPass && !board.Ref.IsRebuilt() {
				return nil
			}
			again.Store(true)
			return e.eraseFromBoard(ctx, board, member)
		})
		if err != nil {
			return err
		}
		if !again.Load() {
			return e.Jobs.Hasten(ctx, func(job jobs.Job) bool { return job.Kind == DropJob })
		}
	}
}

// finishJobsNaming ends the sweeps that name a member, and the amendments that may still hold them.
func (e *Engine) finishJobsNaming(ctx context.Context, member string) error {
	return e.Jobs.Hasten(ctx, func(job jobs.Job) bool {
		if job.Kind == UpkeepJob || job.Kind == eraseJob {
			return false
		}
		args, _ := argsOf(job) // the runner reports a damaged job
		return job.Kind == matchesJob || args.Member == member || args.Friend == member
	})
}
