package engine

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/jobs"
	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/rebuild"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/laureltype"
)

// A rebuild is noted in the board's definition, together with the definition that is to follow. From then on writes
// wait, so the old generation stands still while reads go on from it. A job fills the new generation, and one write of
// the catalog switches to it. Until that write the rebuild can be given up, and has changed nothing.

// RebuildBoard is [Engine.UpdateBoard] that may also change the rules under which the board's rows must be stored anew.
func (e *Engine) RebuildBoard(ctx context.Context, id string, edit func(*laureltype.Rules) error) (laureltype.BoardInfo, error) {
	return e.changeBoard(ctx, id, edited(id, edit), e.storeOrRebuild)
}

func (e *Engine) storeOrRebuild(ctx context.Context, id string, old *catalog.Board, wanted laureltype.Rules) (none laureltype.BoardInfo, _ error) {
	if !old.NeedsRebuild(wanted) {
		return e.storeRules(ctx, id, old, wanted)
	}
	set, err := old.Rebuild(wanted, e.clock.now())
	if err != nil {
		return none, err
	}
	if err := rebuild.CheckScores(ctx, old, set); err != nil {
		return none, err
	}
	target, err := e.beginRebuild(ctx, old, set)
	if err != nil {
		return none, err
	}
	b, err := e.Catalog.Load(ctx, id)
	if err != nil {
		return none, err
	}
	if b.Ref() != target {
		return none, fault.New(laureltype.ErrUnavailable, "the rebuild was given up by another server, whose log says why")
	}
	return b.Info(), nil
}

// beginRebuild notes the rebuild and does its job. It fails with [jobs.ErrRefused] if the board has changed meanwhile.
func (e *Engine) beginRebuild(ctx context.Context, old *catalog.Board, set *rules.Set) (target catalog.Ref, _ error) {
	if old.Definition.Clearing != nil || old.AwaitFinals() != nil { // each must end in the generation that it began in
		err := e.writeUnlessGone(ctx, old.Ref(), func(b *catalog.Board) error { return b.AwaitFinals() })
		return target, cmp.Or(err, jobs.ErrRefused)
	}
	now := e.clock.now()
	next := catalog.Definition{Generation: old.Ref().NextGeneration(), Rules: set.Rules, Progress: set.Progress}
	next.Frames = set.FramesDue(now)
	for i := range next.Frames {
		next.Frames[i].Tag, next.Frames[i].Ready = rand.Text()[:frameTagLength], true // by the time of the switch
	}
	noted := old.Definition
	noted.Rebuilding, noted.Closed = &next, old.ClosedBy(now)
	noted.Version++

	target = catalog.Ref{ID: old.ID, Generation: next.Generation, Shards: next.Rules.Shards}
	finish := func(ctx context.Context) error { return e.finishRebuild(ctx, target) }
	edits := e.auditRules(ctx, old.ID, old, set, store.Replace(layout.Boards, old.Row, noted.Content()))
	return target, e.Jobs.Do(ctx, BoardJob(rebuildJob, target), finish, edits...)
}

var errRebuildInterrupted = fault.New(laureltype.ErrUnavailable, "the rebuild was interrupted, and will be finished in the background")

// finishRebuild is the job. It drops the target if the board is no longer meant to become it.
func (e *Engine) finishRebuild(ctx context.Context, target catalog.Ref) error {
	var tried store.Row
	for {
		b, err := e.Catalog.Load(ctx, target.ID)
		switch {
		case catalog.UnlessGone(err) != nil:
			return err
		case err == nil && b.Ref() == target:
			return nil
		case err != nil || b.Successor() != target:
			return e.Catalog.Drop(ctx, target)
		case b.Row == tried: // so another runner has taken the target over, or it has lost a write
			return errRebuildInterrupted
		}
		tried = b.Row

		err = e.fillSuccessor(ctx, b)
		switch {
		case err == nil:
			err = e.switchToSuccessor(ctx, b)
		case isHopeless(err):
			return errors.Join(err, e.giveUpRebuild(ctx, b))
		}
		if catalog.UnlessGone(err) != nil && !errors.Is(err, lane.ErrStale) && !errors.Is(err, jobs.ErrRefused) {
			return err
		}
	}
}

// isHopeless reports whether a rebuild would fail again, and keep the board's writes waiting for nothing.
func isHopeless(err error) bool {
	return errors.Is(err, laureltype.ErrInvalid) || errors.Is(err, laureltype.ErrOutOfRange) || errors.Is(err, store.ErrFull)
}

func (e *Engine) switchToSuccessor(ctx context.Context, old *catalog.Board) error {
	ctx = store.Freeing(ctx)
	next, target, now := *old.Definition.Rebuilding, old.Successor(), e.clock.now()
	next.Version = old.Definition.Version + 1
	set, err := rules.Compile(next.Rules, next.Progress)
	if err != nil {
		return err
	}
	if err := old.Retire(ctx); err != nil {
		return err
	}
	drop := BoardJob(DropJob, old.Ref())
	err = e.putInForce(ctx, target, old, set,
		store.Replace(layout.Boards, old.Row, next.Content()),
		jobs.Cancel(BoardJob(UpkeepJob, old.Ref())),
		jobs.Schedule(drop, now.Add(jobs.Lease)))
	if err != nil {
		return err
	}
	return e.Jobs.Do(ctx, drop, func(ctx context.Context) error { return e.Catalog.Drop(ctx, old.Ref()) })
}

func (e *Engine) giveUpRebuild(ctx context.Context, b *catalog.Board) error {
	ctx = store.Freeing(ctx)
	next, target := b.Definition, b.Successor()
	next.Rebuilding = nil
	next.Version++
	drop := func(ctx context.Context) error { return e.Catalog.Drop(ctx, target) }
	err := e.Jobs.Do(ctx, BoardJob(DropJob, target), drop, store.Replace(layout.Boards, b.Row, next.Content()))
	if errors.Is(err, jobs.ErrRefused) {
		return nil // the job looks again
	}
	return err
}

// rebuilding is the [rules.Work] of the rebuild that a board's definition notes.
type rebuilding struct{}

func (rebuilding) String() string { return "the board is being rebuilt" }

// rebuildPause is how long a write waits before it looks again whether its board's rebuild has ended.
const rebuildPause = 25 * time.Millisecond

// waitForRebuild only waits. If the rebuild's runner has died, its job is taken over within seconds.
func (e *Engine) waitForRebuild(ctx context.Context, _ *catalog.Board, work []rebuilding, since time.Time) error {
	if time.Since(since) > e.RebuildPatience {
		return rules.WaitFor(work[0])
	}
	select {
	case <-time.After(rebuildPause):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
