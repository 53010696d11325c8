package engine

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/core/audit"
	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/jobs"
	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

// A clear is noted in the board's definition, which raises its version. Once the fences are raised, no earlier write
// can still land. A writer who finds the note finishes the clear before going on. So a submission is wholly before the
// clear or wholly after it, and after a crash the next writer or the job finishes it. See also clear_beside.go.

// Clear empties the rankings in a scope. With the zero scope it empties the board, and keeps only rules, bans and finals.
func (e *Engine) Clear(ctx context.Context, board string, scope laureltype.Scope) error {
	ctx = store.Freeing(ctx)
	return e.write(ctx, e.Catalog.Handle(board), func(b *catalog.Board) error {
		removal, err := removalOf(b, scope)
		if err != nil {
			return err
		}
		if err := b.AwaitFinals(); err != nil {
			return err
		}
		next := b.Definition
		next.Clearing = &catalog.Clearing{Period: removal.Period, Segment: removal.Segment}
		next.Version++
		finish := func(ctx context.Context) error { return e.completeClear(ctx, b.Ref()) }
		deed := audit.Deed{Action: audit.Clear, Board: board, Detail: audit.OfScope(removal.Period.ID(), removal.Segment)}
		edits := e.Audit.Edits(ctx, deed, store.Replace(layout.Boards, b.Row, next.Content()))
		err = e.Jobs.Do(ctx, newCall(b, "").Job(clearJob), finish, edits...)
		if errors.Is(err, jobs.ErrRefused) {
			return lane.ErrStale
		}
		return err
	})
}

// completeClear returns once a board has no clear under way, however long that takes.
func (e *Engine) completeClear(ctx context.Context, ref catalog.Ref) error {
	_, err := catalog.With(ctx, e.Catalog.Pin(ref), func(b *catalog.Board) (none struct{}, _ error) {
		if b.Definition.Clearing != nil {
			return none, rules.WaitFor(clearing{isOwn: true})
		}
		return none, b.RaiseFences(ctx)
	})
	return catalog.UnlessGone(err)
}

// clearing is the [rules.Work] of the clear that a board's definition notes.
type clearing struct {
	isOwn bool // the caller is the clear itself or its job, and waits however long it takes
}

func (clearing) String() string { return "the board is being cleared" }

// waitForClear waits for this process's one run of a board's clear, and starts it if need be.
func (e *Engine) waitForClear(ctx context.Context, b *catalog.Board, clears []clearing, _ time.Time) error {
	if !clears[0].isOwn {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, lane.Patience, lane.ErrContended)
		defer cancel()
	}
	run := e.clears.DoChan(b.Definition.Generation+b.Definition.Fence(), func() (any, error) {
		return nil, e.finishClear(store.Freeing(context.WithoutCancel(ctx)), b) // others wait for it too
	})
	select {
	case done := <-run:
		return done.Err
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// finishClear does what is left of a clear. Each of its writes guards the fence, so it does no harm if it is late.
func (e *Engine) finishClear(ctx context.Context, b *catalog.Board) error {
	if err := b.Confirm(ctx); err != nil {
		return err
	}
	if err := b.RaiseFences(ctx); err != nil {
		return err
	}
	scope := *b.Definition.Clearing
	if err := e.clearMatches(ctx, b, scope); err != nil {
		return err
	}
	if scope != (catalog.Clearing{}) && b.ClearsByEntry(scope.Segment) {
		if err := e.clearEntries(ctx, b, scope); err != nil {
			return err
		}
	}
	for shard := range b.Shards() {
		if err := dropCleared(ctx, b, shard, scope); err != nil {
			return err
		}
		if err := e.forgetImports(ctx, b, shard, scope); err != nil {
			return err
		}
	}
	next := b.Definition
	next.Clearing = nil
	next.Version++
	return b.Save(ctx, next)
}

// rankingsPerStep is far below membersPerStep, since each ranking brings tables of its own into a round.
const rankingsPerStep = 32

// clearEntries removes each entry in the scope through the write path, so that followers update their rows outside it.
func (e *Engine) clearEntries(ctx context.Context, b *catalog.Board, scope catalog.Clearing) error {
	removal := plan.Removal{Period: scope.Period, Segment: scope.Segment}
	for shard := range b.Shards() {
		var step []plan.Place // of many rankings, if they are small
		rankings := 0
		err := eachRow(ctx, b, shard, layout.AllPeriods, removal.Covers, func(r rules.Ranking, rows []store.Row) error {
			for _, row := range rows {
				step = append(step, plan.Place{Ranking: r, Member: b.Codec.Member(row.Key)})
			}
			rankings++
			if len(step) < membersPerStep && rankings < rankingsPerStep {
				return nil
			}
			full := step
			step, rankings = nil, 0
			return e.clearStep(ctx, b, shard, removal, full)
		})
		if err == nil && len(step) > 0 {
			err = e.clearStep(ctx, b, shard, removal, step)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// clearStep removes some entries of a shard in one round.
func (e *Engine) clearStep(ctx context.Context, b *catalog.Board, shard int, removal plan.Removal, entries []plan.Place) error {
	rankings := map[string][]rules.Ranking{} // by member
	for _, entry := range entries {
		rankings[entry.Member] = append(rankings[entry.Member], entry.Ranking)
	}
	members := slices.Sorted(maps.Keys(rankings))
	unliked := map[string][]plan.LikedEntry{}
	takeOut := func(w *plan.Writer, member string) error {
		err := lists.Each(rankings[member], func(r rules.Ranking) error { return w.Clear(removal, r, member) })
		unliked[member], w.Unliked = w.Unliked, nil // the usual tidying is a write, and might wait for this clear
		return err
	}
	_, err := catalog.With(ctx, b.Only(), func(b *catalog.Board) (none struct{}, _ error) {
		return none, e.ApplyToEach(ctx, b, shard, members, takeOut)
	})
	if err != nil || removal.Segment == "" { // the period's likes are then dropped whole
		return err
	}
	return lists.Each(members, func(member string) error {
		return lists.Each(unliked[member], func(entry plan.LikedEntry) error { return e.clearOrphans(ctx, b, entry) })
	})
}

// dropCleared drops the cleared rankings' moves too, so that whoever enters afterwards is new.
func dropCleared(ctx context.Context, b *catalog.Board, shard int, scope catalog.Clearing) error {
	// A ban or a removal may write a team's row or a total again, from entries whose table has not gone yet. The second
	// pass takes those, and nothing is left to write them from.
	for range 2 {
		err := dropChosen(ctx, b, shard, string(scope.Period), func(t store.Table) bool { return isCleared(b.Partition(shard), t, scope) })
		if err != nil {
			return err
		}
	}
	return dropChosen(ctx, b, shard, layout.AllMoves, func(t store.Table) bool {
		period, segment, _ := layout.ParseRanking(layout.RankingMovedIn(t))
		return (scope.Period == "" || scope.Period == period) && (scope.Segment == "" || scope.Segment == segment)
	})
}

// dropChosen drops some of a shard's tables whose names have a prefix.
func dropChosen(ctx context.Context, b *catalog.Board, shard int, prefix string, isChosen func(store.Table) bool) error {
	for tables, err := range store.TablePages(ctx, b.Catalog.Store, b.Partition(shard), prefix) {
		if err != nil {
			return err
		}
		tables = slices.DeleteFunc(slices.Clone(tables), func(t store.Table) bool { return !isChosen(t) })
		if err := b.DropTables(ctx, shard, tables); err != nil {
			return err
		}
	}
	return nil
}

// isCleared reports whether a clear drops a table that is within its period, if it has one.
func isCleared(p store.Partition, t store.Table, scope catalog.Clearing) bool {
	kind := layout.KindOf(p, t)
	switch {
	case kind == nil: // a copy's bookkeeping
		return false
	case scope.Segment != "":
		_, segment, _ := layout.ParseRanking(t.Name)
		return segment == scope.Segment
	case scope.Period != "":
		return kind.GoesWithRankings()
	}
	return !kind.OutlastsClear()
}
