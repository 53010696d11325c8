package migrate

import (
	"context"
	"maps"
	"slices"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/engine"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/core/rebuild"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

// noteSettledZones gives the groups that format 2 settled the zones that they were settled with. Their marks are empty.
//
// A member's career has the outcome of their last period. Earlier outcomes were not kept, so those zones are what the
// group showed when it was migrated.
func noteSettledZones(ctx context.Context, e *engine.Engine, b *catalog.Board) error {
	if b.Rules.Leagues == nil {
		return nil
	}
	return eachTable(ctx, e.Store, b, layout.AllPeriods, func(shard int, t store.Table) error {
		prefix, _ := layout.ParsePeriod(t.Name)
		if t != prefix.Settled() {
			return nil
		}
		p, err := b.Stored(prefix)
		if err != nil {
			return nil // doctor reports a table of no period
		}
		for marks, err := range store.RowPages(ctx, e.Store, b.Partition(shard), t) {
			if err != nil {
				return err
			}
			if err := noteZonesOf(ctx, b, shard, p, marks); err != nil {
				return err
			}
		}
		return nil
	})
}

// noteZonesOf changes a shard's marks only once their groups have their zones, in whichever shards those are.
func noteZonesOf(ctx context.Context, b *catalog.Board, shard int, p *rules.Period, marks []store.Row) error {
	marks = slices.DeleteFunc(slices.Clone(marks), func(mark store.Row) bool { return mark.Content == layout.SettledMark })
	loader := rebuild.NewLoader(b)
	for _, mark := range marks {
		zones, err := oldZones(ctx, b, b.Ranking(p, mark.Key))
		if err != nil {
			return err
		}
		for member, zone := range zones {
			if err := loader.Put(ctx, b.ShardOf(member), p.Tables.Zones(), store.Row{Key: member, Content: plan.ZoneRow(zone)}); err != nil {
				return err
			}
		}
	}
	if err := loader.Flush(ctx); err != nil {
		return err
	}
	for _, mark := range marks {
		if err := loader.Put(ctx, shard, p.Tables.Settled(), store.Row{Key: mark.Key, Content: layout.SettledMark}); err != nil {
			return err
		}
	}
	return loader.Flush(ctx)
}

// oldZones returns the zone of each member of a group who is in one. Format 2 went by the rank shown, whatever the score.
func oldZones(ctx context.Context, b *catalog.Board, group rules.Ranking) (map[string]laureltype.Zone, error) {
	division, _, isGroup := b.ParseGroup(group.Segment)
	if !isGroup {
		return nil, nil
	}
	rows, err := groupRows(ctx, b, group)
	if err != nil {
		return nil, err
	}
	members := lists.Map(rows, func(row store.Row) string { return b.Codec.Member(row.Key) })
	careers, err := ranking.GetMembers(ctx, b, layout.Seats, members, func(member string) string { return member })
	if err != nil {
		return nil, err
	}

	const anyScore = 1
	zones := map[string]laureltype.Zone{}
	listed := slices.DeleteFunc(rows, func(row store.Row) bool { return row.State != store.Listed })
	for _, placing := range b.RankGroup(group, listed) {
		zones[placing.Member] = b.Zone(group.Period, division, placing.Rank, anyScore)
	}
	for _, row := range careers {
		if career, err := b.CareerIn(row.Content); err == nil && career.Last.Period == group.Period.ID {
			zones[row.Key] = career.LastZone()
		}
	}
	maps.DeleteFunc(zones, func(_ string, zone laureltype.Zone) bool { return zone == "" })
	return zones, nil
}

// groupRows returns a group's rows in order, those of banned members too.
func groupRows(ctx context.Context, b *catalog.Board, group rules.Ranking) (all []store.Row, _ error) {
	for _, partition := range b.Ref().Partitions() {
		for rows, err := range store.RowPages(ctx, b.Catalog.Store, partition, group.Table) {
			if err != nil {
				return nil, err
			}
			all = append(all, rows...)
		}
	}
	slices.SortFunc(all, group.Table.Compare)
	return slices.Compact(all), nil // a scan may repeat a row
}
