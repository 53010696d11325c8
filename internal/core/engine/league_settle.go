package engine

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/core/view"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/lists"
)

// Settling writes down the outcomes of a league's groups. It is safe to repeat, to cut short and to run on several
// servers at once, since a group cannot change until it is over. See plan/league_settle.go.

// seatsPerStep keeps a step of settling from holding up the submissions behind it.
const seatsPerStep = 1000

// settleLeagues is the chore that settles every group of the closed periods. It must run before they are deleted.
func (e *Engine) settleLeagues(ctx context.Context, b *catalog.Board, _ time.Time) error {
	if b.Rules.Leagues == nil {
		return nil
	}
	periods, err := unsettledPeriods(ctx, b)
	if err != nil {
		return err
	}
	return lists.Each(periods, func(p *rules.Period) error { return e.settlePeriod(ctx, b, p) })
}

func unsettledPeriods(ctx context.Context, b *catalog.Board) (unsettled []*rules.Period, _ error) {
	stored, err := periodsBeyond(ctx, b, b.Kinds[0], b.Progress.Deleted)
	if err != nil {
		return nil, err
	}
	closed := slices.DeleteFunc(stored, func(p *rules.Period) bool { return !b.Progress.Closed.Has(p.Period) })
	for periods := range slices.Chunk(closed, sweepPage) {
		notes, err := b.Read(ctx, 0, lists.Map(periods, func(p *rules.Period) store.Query {
			return store.Query{Op: store.Get, Table: p.Tables.Settled(), Key: layout.AllGroupsKey}
		}))
		if err != nil {
			return nil, err
		}
		for i, p := range periods {
			if !notes[i].Row.Exists() {
				unsettled = append(unsettled, p)
			}
		}
	}
	return unsettled, nil
}

func (e *Engine) settlePeriod(ctx context.Context, b *catalog.Board, p *rules.Period) error {
	err := eachGroup(ctx, b, p, func(segments []string) error { return e.settleGroups(ctx, b, p, segments, nil) })
	if err != nil {
		return err
	}
	return e.ApplyToEach(ctx, b, 0, []string{layout.AllGroupsKey}, func(w *plan.Writer, key string) error {
		w.NoteSettled(p, key)
		return nil
	})
}

// eachGroup hands visit, some at a time, the segments of a period's groups.
func eachGroup(ctx context.Context, b *catalog.Board, p *rules.Period, visit func(segments []string) error) error {
	prefix := p.Tables.SegmentPrefix()
	for span := store.Prefixed(prefix+rules.GroupPrefix, groupsPerStep(b)); ; {
		tables, err := b.TableNames(ctx, span)
		if err != nil || len(tables) == 0 {
			return err
		}
		if err := visit(lists.Map(tables, func(name string) string { return strings.TrimPrefix(name, prefix) })); err != nil {
			return err
		}
		span.From = store.After(tables[len(tables)-1])
	}
}

func groupsPerStep(b *catalog.Board) int { return seatsPerStep / b.Rules.Leagues.Size }

// waitForSettling closes the periods that have ended, and settles the groups that some writes are waiting for.
func (e *Engine) waitForSettling(ctx context.Context, b *catalog.Board, waits []plan.Settling, _ time.Time) error {
	if err := e.enforceClosing(ctx, b, e.clock.now()); err != nil {
		return err
	}
	periods := map[string]*rules.Period{}
	waiting := map[string]map[string][]int{} // the shards of the writes, by period and group
	for _, wait := range waits {
		if wait.Group == "" || !b.Progress.Closed.Has(wait.Period.Period) { // the clock may have gone back
			continue
		}
		id := wait.Period.ID
		if periods[id] == nil {
			periods[id], waiting[id] = wait.Period, map[string][]int{}
		}
		waiting[id][wait.Group] = append(waiting[id][wait.Group], b.ShardOf(wait.Member))
	}
	for id, p := range periods {
		for segments := range slices.Chunk(slices.Collect(maps.Keys(waiting[id])), groupsPerStep(b)) {
			if err := e.settleGroups(ctx, b, p, segments, waiting[id]); err != nil {
				return err
			}
		}
	}
	return nil
}

// share is the part of a group's settling that falls to one shard.
type share struct {
	placings []plan.Placing
	isWhole  bool // no other shard has a share
}

// shares are by shard, and then by the group's segment.
type shares []map[string]share

// settleGroups settles some groups of a period that is closed on every shard. It marks a group as settled in the shards
// that hold its entries, and in those that waiting lists for it.
//
// A group in one shard takes one write. One that resharding has scattered takes two in each shard: no shard may
// let its entries change until all have their outcomes.
func (e *Engine) settleGroups(ctx context.Context, b *catalog.Board, p *rules.Period, segments []string, waiting map[string][]int) error {
	groups, err := view.FrozenGroups(ctx, b, p, segments)
	if err != nil {
		return err
	}
	all := make(shares, b.Shards())
	for i, segment := range segments {
		all.add(b, segment, groups[i].Placings, waiting[segment])
	}
	err = e.applyShares(ctx, b, all, func(w *plan.Writer, segment string, s share) error {
		if s.isWhole {
			w.NoteSettled(p, segment)
		}
		return w.Settle(p, s.placings)
	})
	if err != nil {
		return err
	}
	for _, ofShard := range all {
		maps.DeleteFunc(ofShard, func(_ string, s share) bool { return s.isWhole })
	}
	return e.applyShares(ctx, b, all, func(w *plan.Writer, segment string, _ share) error {
		w.NoteSettled(p, segment)
		return nil
	})
}

func (all shares) add(b *catalog.Board, segment string, placings []plan.Placing, waiting []int) {
	byShard := map[int][]plan.Placing{}
	for _, shard := range waiting {
		byShard[shard] = nil
	}
	for _, placing := range placings {
		shard := b.ShardOf(placing.Member)
		byShard[shard] = append(byShard[shard], placing)
	}
	if len(byShard) == 0 { // its members are all banned, and it must still be marked somewhere
		byShard[0] = nil
	}
	for shard, placings := range byShard {
		if all[shard] == nil {
			all[shard] = map[string]share{}
		}
		all[shard][segment] = share{placings, len(byShard) == 1}
	}
}

// applyShares runs a plan for each share, on all shards at once.
func (e *Engine) applyShares(ctx context.Context, b *catalog.Board, all shares, decide func(*plan.Writer, string, share) error) error {
	var shards errgroup.Group
	for shard, ofShard := range all {
		if len(ofShard) == 0 {
			continue
		}
		shards.Go(func() error {
			return e.ApplyToEach(ctx, b, shard, slices.Collect(maps.Keys(ofShard)), func(w *plan.Writer, segment string) error {
				return decide(w, segment, ofShard[segment])
			})
		})
	}
	return shards.Wait()
}
