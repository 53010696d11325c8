package engine

import (
	"context"
	"maps"
	"slices"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/lists"
)

// Writes keep the index of members' segments only while a board needs it. So it is built when the need begins, and
// emptied when that ends. Both are safe beside writes, and to repeat.

// ReindexSegments first takes out what the index should not have, and then adds what it lacks.
func (e *Engine) ReindexSegments(ctx context.Context, b *catalog.Board) error {
	for shard := range b.Shards() {
		for tables, err := range store.TablePages(ctx, e.Store, b.Partition(shard), layout.AllPeriods) {
			if err != nil {
				return err
			}
			if err := lists.Each(tables, func(t store.Table) error { return e.reviewIndex(ctx, b, shard, t) }); err != nil {
				return err
			}
		}
	}
	if !b.IndexesSegments() {
		return nil
	}
	isSegment := func(r rules.Ranking) bool { return r.Segment != "" && !b.Progress.Deleted.Has(r.Period.Period) }
	return EachEntry(ctx, b, layout.AllPeriods, isSegment, func(shard int, r rules.Ranking, members []string) error {
		return e.ApplyToEach(ctx, b, shard, members, func(w *plan.Writer, member string) error {
			w.ReindexSegment(plan.Place{Ranking: r, Member: member})
			return nil
		})
	})
}

// reviewIndex holds each row of a table, if it is an index of segments, to the entry that it stands for.
func (e *Engine) reviewIndex(ctx context.Context, b *catalog.Board, shard int, t store.Table) error {
	prefix, _ := layout.ParsePeriod(t.Name)
	if t != prefix.SegmentIndex() {
		return nil
	}
	p, err := b.Stored(prefix)
	if err != nil || b.Progress.Deleted.Has(p.Period) {
		return err
	}
	for rows, err := range store.RowPages(ctx, e.Store, b.Partition(shard), t) {
		if err != nil {
			return err
		}
		for step := range slices.Chunk(rows, membersPerStep) {
			if err := e.reviewRows(ctx, b, shard, p, step); err != nil {
				return err
			}
		}
	}
	return nil
}

func (e *Engine) reviewRows(ctx context.Context, b *catalog.Board, shard int, p *rules.Period, rows []store.Row) error {
	segments := map[string][]string{} // by member
	for _, row := range rows {
		member, segment := layout.SplitPair(row.Key)
		segments[member] = append(segments[member], segment)
	}
	return e.ApplyToEach(ctx, b, shard, slices.Collect(maps.Keys(segments)), func(w *plan.Writer, member string) error {
		for _, segment := range segments[member] {
			w.ReindexSegment(plan.Place{Ranking: b.Ranking(p, segment), Member: member})
		}
		return nil
	})
}
