package engine

import (
	"context"
	"errors"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/jobs"
	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

// Verify has each of a board's features check its rows, and reports what is wrong. With repair it also puts that right,
// through the write path. Writes that run meanwhile cause no fault, and are not lost.
func (e *Engine) Verify(ctx context.Context, b *catalog.Board, repair bool, report func(plan.Fault)) error {
	isBehind, err := e.awaitsBackfill(ctx, b.Ref(), repair)
	if err != nil || isBehind {
		return err
	}
	if err := e.verifyMatches(ctx, b, repair, report); err != nil {
		return err
	}
	if repair && b.IndexesSegments() {
		if err := e.ReindexSegments(ctx, b); err != nil {
			return err
		}
	}
	verify := func(shard int, r rules.Ranking, members []string) error {
		suspects, err := findSuspects(ctx, b, shard, r, members)
		if err != nil {
			return err
		}
		for _, member := range suspects {
			faults, err := e.recheck(ctx, b, shard, plan.Place{Ranking: r, Member: member}, repair)
			if err != nil {
				return err
			}
			for _, fault := range faults {
				report(fault)
			}
		}
		return nil
	}
	return lists.Each(walks, func(w walk) error { return w(ctx, b, verify) })
}

// walk hands visit, some at a time, the keys of one sort of ranking.
type walk func(ctx context.Context, b *catalog.Board, visit func(shard int, r rules.Ranking, keys []string) error) error

var walks = []walk{
	eachVerifiedEntry,
	eachTeam, // after the members, whose entries may be derived too
}

func eachVerifiedEntry(ctx context.Context, b *catalog.Board, visit func(int, rules.Ranking, []string) error) error {
	isVerified := func(r rules.Ranking) bool { return b.Verifies(r, b.Catalog.Now()) }
	return EachEntry(ctx, b, layout.AllPeriods, isVerified, visit)
}

// awaitsBackfill reports whether a board's derived rankings are known to be behind. With finish, it brings them up
// to date instead.
func (e *Engine) awaitsBackfill(ctx context.Context, ref catalog.Ref, finish bool) (bool, error) {
	isBackfill := func(job jobs.Job) bool {
		args, _ := argsOf(job) // the runner reports a damaged job
		return job.Kind == backfillJob && args.Board.Origin() == ref.Origin()
	}
	if finish {
		return false, e.Jobs.Hasten(ctx, isBackfill)
	}
	return e.Jobs.Any(ctx, isBackfill)
}

// findSuspects returns those of a ranking's members for whom something seems wrong. It writes nothing.
func findSuspects(ctx context.Context, b *catalog.Board, shard int, r rules.Ranking, members []string) ([]string, error) {
	return lane.Inspect(ctx, b.Catalog.Store, b.Partition(shard), func(tx *lane.Tx) (suspects []string, _ error) {
		w := &plan.Writer{Planner: b.Planner, Rows: tx, Now: b.Catalog.Now()}
		for _, member := range members {
			if faults, _ := w.Verify(plan.Place{Ranking: r, Member: member}); len(faults) > 0 { // unreadable rows are package check's to report
				suspects = append(suspects, member)
			}
		}
		return suspects, nil
	})
}

// recheck checks one suspect again, since a period may have begun or been deleted during the first check.
func (e *Engine) recheck(ctx context.Context, b *catalog.Board, shard int, at plan.Place, repair bool) ([]plan.Fault, error) {
	if repair {
		faults, err := changeAlone(ctx, e, b, shard, func(w *plan.Writer, _ *lane.Tx) ([]plan.Fault, error) { return w.Verify(at) })
		if errors.Is(err, laureltype.ErrOutOfRange) {
			return nil, nil // no total can hold its parts, so the stored one is as good as any
		}
		return faults, err
	}
	faults, err := lane.Inspect(ctx, b.Catalog.Store, b.Partition(shard), func(tx *lane.Tx) ([]plan.Fault, error) {
		w := &plan.Writer{Planner: b.Planner, Rows: tx, Now: b.Catalog.Now()}
		return w.Verify(at)
	})
	if err != nil {
		return nil, err
	}
	return faults, b.Confirm(ctx)
}
