package engine

import (
	"context"
	"errors"
	"time"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/plan"
)

// removalPause is how long a write waits before it looks again whether the removal of its member has ended.
const removalPause = 2 * time.Millisecond

// writing is [catalog.With] for a call that writes. It also waits for a clear or a removal that is in the way, and
// settles a league's group that is.
func writing[T any](ctx context.Context, e *Engine, h catalog.Handle, call func(*catalog.Board) (T, error)) (none T, _ error) {
	if err := e.Catalog.CheckWritable(); err != nil {
		return none, err
	}
	return catalog.With(ctx, h, func(b *catalog.Board) (T, error) {
		if b.Definition.Clearing != nil {
			return none, e.waitForClear(ctx, b)
		}
		var waitingSince time.Time
		for {
			result, err := settling(ctx, e, b, call)
			removing, isInTheWay := errors.AsType[*plan.RemovingError](err)
			if !isInTheWay {
				return result, err
			}
			if waitingSince.IsZero() {
				waitingSince = time.Now()
			}
			if err := e.waitForRemoval(ctx, b, removing, waitingSince); err != nil {
				return none, err
			}
		}
	})
}

// write is writing for a call without a result.
func (e *Engine) write(ctx context.Context, h catalog.Handle, call func(*catalog.Board) error) error {
	_, err := writing(ctx, e, h, func(b *catalog.Board) (none struct{}, _ error) { return none, call(b) })
	return err
}

// writeUnlessGone is write for the work of a job, which is done if its board has been deleted.
func (e *Engine) writeUnlessGone(ctx context.Context, ref catalog.Ref, call func(*catalog.Board) error) error {
	return catalog.UnlessGone(e.write(ctx, e.Catalog.Pin(ref), call))
}

func (e *Engine) waitForRemoval(ctx context.Context, b *catalog.Board, removing *plan.RemovingError, since time.Time) error {
	switch {
	case time.Since(since) > lane.Patience:
		return lane.ErrContended
	case removing.Abandoned:
		_, err := e.finishRemoval(ctx, JobArgs{Board: b.Ref(), Member: removing.Member, Call: removing.Call})
		return err
	}
	time.Sleep(removalPause)
	return nil
}

// planned is what a plan returned, and what it left for the engine to do.
type planned[T any] struct {
	result  T
	unliked []plan.LikedEntry
}

// change runs a plan for one member, in the lane of their shard. The plan may run many times, and the last counts.
func change[T any](ctx context.Context, e *Engine, b *catalog.Board, member string, decide func(*plan.Writer) (T, error)) (T, error) {
	done, err := lane.Call(ctx, b.LaneOf(member), member, func(tx *lane.Tx) (planned[T], error) { return runPlan(b, tx, decide) })
	e.clearLikers(ctx, b, done.unliked)
	return done.result, err
}

// changeAlone runs a plan in a round of its own, where it may change any member of a shard.
func changeAlone[T any](ctx context.Context, e *Engine, b *catalog.Board, shard int, decide func(*plan.Writer, *lane.Tx) (T, error)) (T, error) {
	done, err := lane.CallAlone(ctx, b.Lanes[shard], func(tx *lane.Tx) (planned[T], error) {
		return runPlan(b, tx, func(w *plan.Writer) (T, error) { return decide(w, tx) })
	})
	e.clearLikers(ctx, b, done.unliked)
	return done.result, err
}

// apply is change for a plan without a result.
func (e *Engine) apply(ctx context.Context, b *catalog.Board, member string, decide func(*plan.Writer) error) error {
	_, err := change(ctx, e, b, member, func(w *plan.Writer) (none struct{}, _ error) { return none, decide(w) })
	return err
}

func runPlan[T any](b *catalog.Board, tx *lane.Tx, decide func(*plan.Writer) (T, error)) (planned[T], error) {
	w := &plan.Writer{Planner: b.Planner, Rows: tx, Now: b.Catalog.Now()}
	result, err := decide(w)
	return planned[T]{result, w.Unliked}, err
}
