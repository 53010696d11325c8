package migrate

import (
	"context"
	"maps"
	"slices"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/engine"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/people"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/calendar"
	"github.com/laurelrank/laurel/internal/value/lists"
)

// shutOutOfBoards stops a released server that was frozen or cut off, and so went unnoticed. Its next write finds a
// raised fence, and it then cannot read the board's definition, which now has a field that it does not know.
func shutOutOfBoards(ctx context.Context, e *engine.Engine) error {
	return eachBoard(ctx, e, func(b *catalog.Board) error {
		next := b.Definition
		next.Version++
		if _, err := store.Apply(ctx, e.Store, layout.Catalog, store.Replace(layout.Boards, b.Row, next.Content())); err != nil {
			return err
		}
		_, err := catalog.With(ctx, e.Catalog.Pin(b.Ref()), func(b *catalog.Board) (none struct{}, _ error) {
			return none, b.RaiseFences(ctx)
		})
		return err
	})
}

func indexNames(ctx context.Context, e *engine.Engine) error { return e.People.IndexNames(ctx) }

// indexPlayersSegments has a player's stored segments count toward their limit. Format 2 indexed segments only for
// segments_per_member and total_of.
func indexPlayersSegments(ctx context.Context, e *engine.Engine) error {
	return eachBoard(ctx, e, func(b *catalog.Board) error {
		hadIndex := b.Rules.SegmentsPerMember != 0 || b.Rules.TotalOf != ""
		if hadIndex || !b.IndexesSegments() {
			return nil
		}
		return e.ReindexSegments(ctx, b)
	})
}

// dropNamesBegun deletes the note that the second release left in each shard when it began to index names.
func dropNamesBegun(ctx context.Context, e *engine.Engine) error {
	return lists.Each(people.Partitions(), func(p store.Partition) error {
		_, err := e.Bare.Write(ctx, p, store.Batch{Drops: []store.Table{{Name: layout.Bookkeeping + "names"}}})
		return err
	})
}

// tagSeasonDays notes in each day of a rollup board which season's total includes it. Format 1 noted only that one does.
func tagSeasonDays(ctx context.Context, e *engine.Engine, b *catalog.Board) error {
	if !b.Rules.Rollup || len(b.Rules.Seasons) == 0 {
		return nil
	}
	for shard := range b.Shards() {
		for rankings, err := range b.RankingPages(ctx, shard, layout.AllPeriods) {
			if err != nil {
				return err
			}
			err = lists.Each(rankings, func(r rules.Ranking) error { return tagDay(ctx, e.Store, b, b.Partition(shard), r) })
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func tagDay(ctx context.Context, s store.Store, b *catalog.Board, p store.Partition, day rules.Ranking) error {
	if day.Period.Kind != calendar.Day {
		return nil
	}
	season, isInSeason := b.Calendar.Containing(calendar.Season, day.Period.Period)
	if !isInSeason {
		return nil
	}
	tag := plan.SeasonTag(b.Period(season))
	return rewriteRows(ctx, s, p, day.Table, func(row store.Row) string {
		const inSeasonTotal = 16 // a bit of Rolled
		entry, err := b.Codec.Decode(row.Value)
		if err != nil || entry.Rolled&inSeasonTotal == 0 || entry.Extra != 0 {
			return row.Value
		}
		entry.Extra = tag
		return b.Codec.Encode(&entry)
	})
}

// rewriteRows gives each row of a table the value that rewrite returns for it.
func rewriteRows(ctx context.Context, s store.Store, p store.Partition, t store.Table, rewrite func(store.Row) string) error {
	for rows, err := range store.RowPages(ctx, s, p, t) {
		if err != nil {
			return err
		}
		changes := map[string]store.Change{} // by key, since a scan may repeat a row
		for _, row := range rows {
			if value := rewrite(row); value != row.Value {
				changes[row.Key] = store.Change{store.Replace(t, row, store.Content{Value: value, State: row.State})}
			}
		}
		if len(changes) == 0 {
			continue
		}
		if _, err := s.Write(ctx, p, store.Batch{Changes: slices.Collect(maps.Values(changes))}); err != nil {
			return err
		}
	}
	return nil
}
