package engine

import (
	"context"
	"crypto/rand"
	"errors"
	"iter"
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/match"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/internal/value/sortkey"
	"github.com/laurelrank/laurel/laureltype"
)

// rowsPerStep keeps one write of a task from holding up the store, and so other boards.
const rowsPerStep = 1000

// maxTaskPause is the longest that a change sleeps before it looks again whether a task has ended.
const maxTaskPause = 100 * time.Millisecond

// doTask stores a job, has begin note a [plan.Task] under the job's name, and finishes that task. Begin may also refuse,
// or find that no task is needed.
func (e *Engine) doTask(ctx context.Context, ref catalog.Ref, report func(plan.Fault), begin func(ctx context.Context, b *catalog.Board, call string) error) error {
	args := JobArgs{Board: ref, Call: rand.Text()}
	var refusal error
	err := e.Jobs.Do(ctx, args.Job(matchesJob), func(ctx context.Context) error {
		err := e.write(ctx, e.Catalog.Pin(ref), func(b *catalog.Board) error { return begin(ctx, b, args.Call) })
		if err != nil && !errors.Is(err, laureltype.ErrUnavailable) {
			refusal = err // nothing was written, so the job has nothing to try again
			return nil
		}
		if err != nil {
			return err
		}
		return e.finishTask(ctx, args, report)
	})
	if err != nil {
		return fault.Public(err)
	}
	return refusal
}

func (e *Engine) resumeTask(ctx context.Context, args JobArgs) error {
	return e.finishTask(ctx, args, nil)
}

// finishTask does what is left of a task. Anyone may, at any time. A repair tells report, if any, what it has mended.
func (e *Engine) finishTask(ctx context.Context, args JobArgs, report func(plan.Fault)) error {
	ctx = store.Freeing(ctx) // a full store must not leave the rankings half changed
	return e.writeUnlessGone(ctx, args.Board, func(b *catalog.Board) error {
		head, err := readHead(ctx, b)
		if err != nil || head.Task.Call != args.Call {
			return err
		}
		t := &task{Task: head.Task, engine: e, board: b}
		switch t.Kind {
		case plan.Amending:
			err = t.amend(ctx)
		case plan.Unnaming:
			err = t.unname(ctx)
		default:
			err = t.repair(ctx, report)
		}
		if err == nil {
			err = t.step(ctx, (*plan.Writer).EndTask)
		}
		if errors.Is(err, plan.ErrTaskEnded) {
			return nil
		}
		return err
	})
}

// waitForTask pauses for a task that is being run, and runs one whose job has been lost or has fallen due.
func (e *Engine) waitForTask(ctx context.Context, b *catalog.Board, tasks []plan.Task, since time.Time) error {
	waited := time.Since(since)
	if waited > lane.Patience {
		return lane.ErrContended
	}
	if err := e.Jobs.Take(ctx, JobArgs{Board: b.Ref(), Call: tasks[0].Call}.Job(matchesJob)); err != nil {
		return err
	}
	time.Sleep(min(time.Millisecond+waited/4, maxTaskPause))
	return nil
}

func readHead(ctx context.Context, b *catalog.Board) (plan.Head, error) {
	results, err := b.Read(ctx, 0, []store.Query{plan.HeadQuery})
	if err != nil {
		return plan.Head{}, err
	}
	return plan.DecodeHead(results[0].Row.Content)
}

// task is one run of a [plan.Task].
type task struct {
	plan.Task
	engine *Engine
	board  *catalog.Board
}

// taskStep makes one write, unless the task has ended.
func taskStep[T any](ctx context.Context, t *task, decide func(*plan.Writer) (T, error)) (T, error) {
	return changeAlone(ctx, t.engine, t.board, 0, func(w *plan.Writer, _ *lane.Tx) (none T, _ error) {
		if err := w.CheckTask(t.Task); err != nil {
			return none, err
		}
		return decide(w)
	})
}

// step is taskStep for a plan without a result.
func (t *task) step(ctx context.Context, decide func(*plan.Writer) error) error {
	_, err := taskStep(ctx, t, func(w *plan.Writer) (none struct{}, _ error) { return none, decide(w) })
	return err
}

// inSteps runs a plan for each of some items, so many to a write.
func inSteps[T any](ctx context.Context, t *task, items []T, perStep int, decide func(*plan.Writer, T) error) error {
	for some := range slices.Chunk(items, perStep) {
		err := t.step(ctx, func(w *plan.Writer) error { return lists.Each(some, func(item T) error { return decide(w, item) }) })
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *task) write(ctx context.Context, edits []store.Edit) error {
	return inSteps(ctx, t, edits, rowsPerStep, func(w *plan.Writer, edit store.Edit) error {
		w.Write(edit)
		return nil
	})
}

func (t *task) putEntries(ctx context.Context, players []*plan.Player) error {
	return inSteps(ctx, t, players, membersPerStep, func(w *plan.Writer, p *plan.Player) error { return w.PutState(p.Place, p.State) })
}

// matchPages yields, a page at a time and in order of play, the matches in a span of positions. An error ends the
// sequence.
func matchPages(ctx context.Context, b *catalog.Board, span store.Span) iter.Seq2[[]*match.Match, error] {
	span.Limit = b.MatchesPerRead()
	return func(yield func([]*match.Match, error) bool) {
		for rows, err := range store.RangePages(ctx, b.Catalog.Store, b.Partition(0), layout.Matches, span) {
			matches := make([]*match.Match, len(rows))
			for i := 0; i < len(rows) && err == nil; i++ {
				matches[i], err = match.Decode(rows[i])
			}
			if !yield(matches, err) || err != nil {
				return
			}
		}
	}
}

// during is the span of the matches from one instant up to another. A zero instant is no bound.
func during(from, to time.Time) (span store.Span) {
	if !from.IsZero() {
		span.From = sortkey.IntString(from.UnixMicro())
	}
	if !to.IsZero() {
		span.To = sortkey.IntString(to.UnixMicro())
	}
	return span
}
