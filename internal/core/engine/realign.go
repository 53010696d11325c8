package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/jobs"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// A write is atomic only within a partition. So where one partition holds a copy of what another says, a failover can
// take back one half and keep the other, and so can a backup that is taken during writes. Every sign of such a loss
// schedules the one job that realigns all the copies on all boards.

// copied is something that a board's shards hold because another partition says so.
type copied struct {
	// check reports what is out of line, for doctor. It writes nothing, and work that is under way is no finding.
	check func(a *Alignment, ctx context.Context, b *catalog.Board, report func(problem string)) error

	// realign puts it right. It is safe beside writes, and to repeat.
	realign func(a *Alignment, ctx context.Context, b *catalog.Board) error
}

// copies are realigned in this order, each on every board before the next. Those that read every entry come last.
var copies = []copied{
	{(*Alignment).checkFences, (*Alignment).realignFences},
	{(*Alignment).checkGlobalBans, (*Alignment).realignGlobalBans},
	{nil, (*Alignment).realignBanEnds},
	{nil, (*Alignment).restartBuilds}, // no read shows a frame that is being built
	{(*Alignment).checkCapacity, (*Alignment).realignCapacity},
	{(*Alignment).checkSettling, (*Alignment).realignSettling},
	{(*Alignment).checkHiding, (*Alignment).realignHiding},
	{nil, (*Alignment).repairDerived}, // doctor has [Engine.Verify] check these, with all else that a board's features keep
}

// Alignment is one pass over the copies. It remembers what all boards are compared with.
type Alignment struct {
	engine *Engine
	banned map[string]bool // from every board; nil until it is needed
}

// NewAlignment begins a pass.
func (e *Engine) NewAlignment() *Alignment { return &Alignment{engine: e} }

// Check reports which of a board's copies are out of line. With repair it also realigns those.
func (a *Alignment) Check(ctx context.Context, ref catalog.Ref, repair bool, report func(problem string)) error {
	for _, c := range copies {
		if c.check == nil {
			continue
		}
		isWrong := false
		_, err := catalog.With(ctx, a.engine.Catalog.Pin(ref), func(b *catalog.Board) (none struct{}, _ error) {
			return none, c.check(a, ctx, b, func(problem string) {
				isWrong = true
				report(problem)
			})
		})
		if err == nil && isWrong && repair {
			err = a.realign(ctx, c, ref)
		}
		if err != nil {
			return catalog.UnlessGone(err)
		}
	}
	return nil
}

func (a *Alignment) realign(ctx context.Context, c copied, ref catalog.Ref) error {
	return a.engine.writeUnlessGone(ctx, ref, func(b *catalog.Board) error { return c.realign(a, ctx, b) })
}

// Realign realigns every copy on every board. A board that fails does not keep the others from their turn, and one with
// damaged rows is left for doctor to report.
func (e *Engine) Realign(ctx context.Context) (failure error) {
	if err := e.realignGlobalBanEnds(ctx); err != nil {
		return err
	}
	a := e.NewAlignment()
	for _, c := range copies {
		for board, err := range e.Catalog.All(ctx) {
			if err != nil {
				return err
			}
			if board.Board == nil {
				continue // it takes no write and shows no entry
			}
			err := a.realign(ctx, c, board.Ref)
			if failure == nil && err != nil && !errors.Is(err, sortkey.ErrDamaged) {
				failure = fmt.Errorf("realigning board %s: %w", board.Ref.ID, err)
			}
		}
	}
	return failure
}

// realignment is the job that runs [Engine.Realign].
func realignment() jobs.Job { return JobArgs{}.Job(realignJob) }

// isAtWork reports whether there is a job of one of some kinds whose arguments match.
func (a *Alignment) isAtWork(ctx context.Context, matches func(JobArgs) bool, kinds ...string) (bool, error) {
	return a.engine.Jobs.Any(ctx, func(job jobs.Job) bool {
		if !slices.Contains(kinds, job.Kind) {
			return false
		}
		args, _ := argsOf(job) // the runner reports a damaged job
		return matches(args)
	})
}

// repairDerived covers the frames of windows that the catalog calls ready, and the totals and indexes that a change of
// rules had filled in.
func (a *Alignment) repairDerived(ctx context.Context, b *catalog.Board) error {
	if !b.HasDerived() && !b.IndexesSegments() && b.Rules.Leagues == nil && !b.HasMatches() {
		return nil
	}
	return a.engine.Verify(ctx, b, true, func(plan.Fault) {})
}
