package engine

import (
	"context"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rules"
)

// writing is [catalog.With] for a call that writes. No write goes ahead during a clear or a rebuild.
func writing[T any](ctx context.Context, e *Engine, h catalog.Handle, call func(*catalog.Board) (T, error)) (T, error) {
	return writingBesideClear(ctx, e, h, func(b *catalog.Board) (none T, _ error) {
		if b.Definition.Clearing != nil {
			return none, rules.WaitFor(clearing{})
		}
		return call(b)
	})
}

// writingBesideClear is writing for a call that goes ahead while one period is being cleared; see clear_beside.go.
func writingBesideClear[T any](ctx context.Context, e *Engine, h catalog.Handle, call func(*catalog.Board) (T, error)) (none T, _ error) {
	if err := e.Catalog.CheckWritable(); err != nil {
		return none, err
	}
	return catalog.With(ctx, h, func(b *catalog.Board) (T, error) {
		if scope := b.Definition.Clearing; scope != nil && scope.Period == "" {
			return none, rules.WaitFor(clearing{})
		}
		if b.Definition.Rebuilding != nil {
			return none, rules.WaitFor(rebuilding{})
		}
		return call(b)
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

// awaitWritable returns once a board has no clear or rebuild under way, or is gone.
func (e *Engine) awaitWritable(ctx context.Context, ref catalog.Ref) error {
	return e.writeUnlessGone(ctx, ref, func(*catalog.Board) error { return nil })
}

// inPasses is writeUnlessGone for a job that may save the board's definition. A pass ends when it has, and the next one
// gets the new board, with its fences raised. So what one pass has decided is in force on every shard for the next.
func (e *Engine) inPasses(ctx context.Context, ref catalog.Ref, pass func(*catalog.Board) (saved bool, _ error)) error {
	for {
		saved, err := writing(ctx, e, e.Catalog.Pin(ref), func(b *catalog.Board) (bool, error) {
			if err := b.RaiseFences(ctx); err != nil {
				return false, err
			}
			return pass(b)
		})
		if err != nil || !saved {
			return catalog.UnlessGone(err)
		}
	}
}

// planned is what a plan returned, and what it left for the engine to do.
type planned[T any] struct {
	result  T
	unliked []plan.LikedEntry
}

// change runs a plan for one member, in the lane of their shard. The plan may run several times; it returns the last
// result.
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
