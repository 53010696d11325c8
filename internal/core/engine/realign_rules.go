package engine

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/lists"
)

// These are the copies that follow from a board's definition.

// checkFences finds a fence that is ahead of the catalog. One that is behind is raised by the next write.
func (a *Alignment) checkFences(ctx context.Context, b *catalog.Board, report func(string)) error {
	for shard := range b.Shards() {
		fence, err := store.ReadOne(ctx, a.engine.Store, b.Partition(shard), catalog.FenceQuery)
		if err != nil {
			return err
		}
		if version, _ := strconv.ParseInt(fence.Row.Value, 10, 64); version <= b.Definition.Version {
			continue
		}
		if err := b.Confirm(ctx); err != nil {
			return err
		}
		report(fmt.Sprintf("shard %d has followed a change of rules that the catalog has lost", shard))
	}
	return nil
}

func (*Alignment) realignFences(ctx context.Context, b *catalog.Board) error {
	return b.RaiseFences(ctx)
}

// restartBuilds retires the frames that are being built. Their builders would otherwise mark them as ready, without the
// members whom a shard has lost. The next upkeep or read makes them anew.
func (*Alignment) restartBuilds(ctx context.Context, b *catalog.Board) error {
	next := b.Definition
	next.Frames = slices.DeleteFunc(slices.Clone(next.Frames), func(frame rules.FrameState) bool { return !frame.Ready })
	if len(next.Frames) == len(b.Definition.Frames) {
		return nil
	}
	next.Version++
	return b.Save(ctx, next)
}

func (a *Alignment) checkCapacity(ctx context.Context, b *catalog.Board, report func(string)) error {
	if b.Rules.Capacity == 0 {
		return nil
	}
	isTrimming, err := a.isAtWork(ctx, func(args JobArgs) bool { return args.Board == b.Ref() }, EnforceJob, backfillJob)
	if err != nil || isTrimming {
		return err
	}
	for rankings, err := range b.RankingPages(ctx, 0, layout.AllPeriods) {
		if err != nil {
			return err
		}
		sizes, err := b.Read(ctx, 0, lists.Map(rankings, func(r rules.Ranking) store.Query { return ranking.Size(r.Table) }))
		if err != nil {
			return err
		}
		for i, r := range rankings {
			if sizes[i].Total > b.Rules.Capacity {
				report(fmt.Sprintf("a ranking of period %s has more entries than its capacity", fault.Quote(r.Period.ID)))
			}
		}
	}
	return nil
}

func (a *Alignment) realignCapacity(ctx context.Context, b *catalog.Board) error {
	return a.engine.trim(ctx, b)
}

func (*Alignment) checkSettling(ctx context.Context, b *catalog.Board, report func(string)) error {
	return eachLostSettling(ctx, b, func(p *rules.Period, groups []string) error {
		report(fmt.Sprintf("period %s is settled, but %s has no outcomes", fault.Quote(p.ID), fault.Quote(groups[0])))
		return nil
	})
}

func (a *Alignment) realignSettling(ctx context.Context, b *catalog.Board) error {
	return eachLostSettling(ctx, b, func(p *rules.Period, groups []string) error { return a.engine.settleGroups(ctx, b, p, groups, nil) })
}

// eachLostSettling visits, some at a time, the groups that no shard has settled, although the first shard says that
// their whole period is.
func eachLostSettling(ctx context.Context, b *catalog.Board, visit func(p *rules.Period, groups []string) error) error {
	if b.Rules.Leagues == nil || b.Shards() == 1 {
		return nil
	}
	periods, err := periodsBeyond(ctx, b, b.Kinds[0], b.Progress.Deleted)
	if err != nil {
		return err
	}
	return lists.Each(periods, func(p *rules.Period) error {
		missing, err := unsettledAmong(ctx, b, p, []string{layout.AllGroupsKey})
		if err != nil || len(missing) > 0 {
			return err // upkeep has yet to settle it
		}
		return eachGroup(ctx, b, p, func(groups []string) error {
			lost, err := unsettledAmong(ctx, b, p, groups)
			if err != nil || len(lost) == 0 {
				return err
			}
			return visit(p, lost)
		})
	})
}

// unsettledAmong returns those of some groups that no shard has marked as settled.
func unsettledAmong(ctx context.Context, b *catalog.Board, p *rules.Period, groups []string) ([]string, error) {
	for shard := 0; shard < b.Shards() && len(groups) > 0; shard++ {
		marks, err := b.Read(ctx, shard, lists.Map(groups, func(group string) store.Query {
			return store.Query{Op: store.Get, Table: p.Tables.Settled(), Key: group}
		}))
		if err != nil {
			return nil, err
		}
		groups = nil
		for _, mark := range marks {
			if !mark.Row.Exists() {
				groups = append(groups, mark.Row.Key)
			}
		}
	}
	return groups, nil
}
