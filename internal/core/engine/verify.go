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
	"github.com/laurelrank/laurel/laureltype"
)

// Fault is an entry that disagrees with the rows that it is worked out from.
type Fault struct {
	plan.Place
	InLikes bool // it is the count of likes that is wrong
	InSeat  bool // it is the member's seat in a league's group
}

// Verify reports each derived entry that is not what its parts make it, and each count of likes or seat that is
// wrong. With repair it also puts them right, through the write path. Writes that run meanwhile cause no fault, and
// are not lost.
func (e *Engine) Verify(ctx context.Context, b *catalog.Board, repair bool, report func(Fault)) error {
	isBehind, err := e.awaitsBackfill(ctx, b.Ref(), repair)
	if err != nil || isBehind {
		return err
	}
	if repair && indexesSegments(b.Set) {
		if err := e.reindexSegments(ctx, b); err != nil {
			return err
		}
	}
	isWorthIt := func(r rules.Ranking) bool {
		return b.HasDerived() || r.Table == r.Period.Whole || b.IsOpenGroup(r, e.clock.now())
	}
	verify := func(shard int, r rules.Ranking, members []string) error {
		suspects, err := inspect(ctx, b, shard, r, members)
		if err != nil {
			return err
		}
		for _, member := range suspects {
			faults, err := e.confirm(ctx, b, shard, plan.Place{Ranking: r, Member: member}, repair)
			if err != nil {
				return err
			}
			for _, fault := range faults {
				report(fault)
			}
		}
		return nil
	}
	if err := EachEntry(ctx, b, layout.AllPeriods, isWorthIt, verify); err != nil {
		return err
	}
	// Teams come last, as their members' entries may be derived too.
	return eachTeam(ctx, b, func(teams rules.Ranking, team string) error { return verify(0, teams, []string{team}) })
}

// awaitsBackfill reports whether a board's derived rankings are known to be behind. With finish, it sees to that.
func (e *Engine) awaitsBackfill(ctx context.Context, ref catalog.Ref, finish bool) (bool, error) {
	isBackfill := func(job jobs.Job) bool {
		args, _ := argsOf(job) // the runner reports a damaged job
		return job.Kind == backfillJob && args.Board == ref
	}
	if finish {
		return false, e.Jobs.Hasten(ctx, isBackfill)
	}
	return e.Jobs.Any(ctx, isBackfill)
}

// inspect returns those of a ranking's members for whom something seems wrong. It writes nothing.
func inspect(ctx context.Context, b *catalog.Board, shard int, r rules.Ranking, members []string) ([]string, error) {
	return lane.Inspect(ctx, b.Catalog.Store, b.Partition(shard), func(tx *lane.Tx) (suspects []string, _ error) {
		w := &plan.Writer{Planner: b.Planner, Rows: tx, Now: b.Catalog.Now()}
		for _, member := range members {
			if faults, _ := verifyEntry(w, plan.Place{Ranking: r, Member: member}); len(faults) > 0 { // unreadable rows are package check's to report
				suspects = append(suspects, member)
			}
		}
		return suspects, nil
	})
}

// confirm looks again at one entry, since a period may have begun or been deleted during the first look.
func (e *Engine) confirm(ctx context.Context, b *catalog.Board, shard int, at plan.Place, repair bool) ([]Fault, error) {
	if repair {
		faults, err := changeAlone(ctx, e, b, shard, func(w *plan.Writer, _ *lane.Tx) ([]Fault, error) { return verifyEntry(w, at) })
		if errors.Is(err, laureltype.ErrOutOfRange) {
			return nil, nil // no total can hold its parts, so the stored one is as good as any
		}
		return faults, err
	}
	faults, err := lane.Inspect(ctx, b.Catalog.Store, b.Partition(shard), func(tx *lane.Tx) ([]Fault, error) {
		return verifyEntry(&plan.Writer{Planner: b.Planner, Rows: tx, Now: b.Catalog.Now()}, at)
	})
	if err != nil {
		return nil, err
	}
	return faults, b.Confirm(ctx)
}

func verifyEntry(w *plan.Writer, at plan.Place) (faults []Fault, _ error) {
	wrong, err := w.Verify(at)
	for _, place := range wrong {
		faults = append(faults, Fault{Place: place})
	}
	if err != nil {
		return faults, err
	}
	isWrong, err := w.VerifySeat(at)
	if isWrong {
		faults = append(faults, Fault{Place: at, InSeat: true})
	}
	if err != nil || at.Table != at.Period.Whole {
		return faults, err
	}
	isWrong, err = w.VerifyLikes(plan.LikedEntry{Period: at.Period, Member: at.Member})
	if isWrong {
		faults = append(faults, Fault{Place: at, InLikes: true})
	}
	return faults, err
}
