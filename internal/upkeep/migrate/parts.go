package migrate

import (
	"context"
	"slices"
	"strings"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/engine"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/rebuild"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/upkeep/backup"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// Format 3 notes in each total how many parts it has. Where lower is better it ranks by that number first, so every row
// of such a board's rankings has grown by it, and their tables have another shape.

// Page brings a page that is being restored to the shape that its table has now. A record that was lost while it copied
// a migration can hold rows of both shapes under one name, which no store could take.
func Page(b *catalog.Board, page *backup.Page) {
	if _, by, ranksTeams := layout.ParseTeams(page.Table.Name); ranksTeams {
		if shape := b.ShapeBy(by); shape != nil && page.Table != shape.Table(page.Table.Name) {
			page.Rows = nil // recountTeams makes them anew
		}
		return
	}
	if _, _, isRanking := layout.ParseRanking(page.Table.Name); isRanking && lacksParts(b, page.Table) {
		page.Table, page.Rows = b.Table(page.Table.Name), withRoomForParts(b, page.Rows)
	}
}

// lacksParts reports whether a table that is sorted as the board's entries are has the shape of format 2.
func lacksParts(b *catalog.Board, t store.Table) bool { return int(t.TieSize) < b.Codec.TieSize() }

// withRoomForParts gives rows no parts, as those of segments have. Totals are then counted by countParts.
func withRoomForParts(b *catalog.Board, rows []store.Row) []store.Row {
	noParts := b.Codec.Encode(new(sortkey.Entry))[:b.Codec.PartsSize()]
	return lists.Map(rows, func(row store.Row) store.Row {
		row.Value = noParts + row.Value
		return row
	})
}

// restartMovementOfTotals forgets the moves that were noted in an order which no longer holds.
func restartMovementOfTotals(ctx context.Context, e *engine.Engine, b *catalog.Board) error {
	if b.Codec.MaxParts == 0 {
		return nil
	}
	isRestarted := false
	return eachTable(ctx, e.Store, b, layout.AllMoves, func(shard int, t store.Table) error {
		if !lacksParts(b, t) {
			return nil
		}
		if !isRestarted {
			next := b.Definition
			next.MovementSince, isRestarted = e.Catalog.Now().UTC(), true
			if err := b.Save(ctx, next); err != nil {
				return err
			}
		}
		return b.DropTables(ctx, shard, []store.Table{t})
	})
}

// parked begins the name of the copy in which a ranking waits while its table is made again.
const parked = layout.Bookkeeping + "migrate/"

// makeRoomForParts parks each ranking that has the old shape, drops it, and copies it back. A table cannot change shape.
func makeRoomForParts(ctx context.Context, e *engine.Engine, b *catalog.Board) error {
	if b.Codec.MaxParts == 0 {
		return nil
	}
	err := eachTable(ctx, e.Store, b, layout.AllPeriods, func(shard int, t store.Table) error {
		if _, _, isRanking := layout.ParseRanking(t.Name); !isRanking || !lacksParts(b, t) {
			return nil
		}
		parking := b.Table(parked + t.Name)
		if err := moveRows(ctx, b, shard, t, parking, withRoomForParts); err != nil {
			return err
		}
		return unpark(ctx, b, shard, parking)
	})
	if err != nil {
		return err
	}
	return eachTable(ctx, e.Bare, b, parked, func(shard int, t store.Table) error { return unpark(ctx, b, shard, t) }) // after a crash
}

func unpark(ctx context.Context, b *catalog.Board, shard int, parking store.Table) error {
	asTheyAre := func(_ *catalog.Board, rows []store.Row) []store.Row { return rows }
	return moveRows(ctx, b, shard, parking, b.Table(strings.TrimPrefix(parking.Name, parked)), asTheyAre)
}

// moveRows copies a table to another, and then drops it.
func moveRows(ctx context.Context, b *catalog.Board, shard int, from, to store.Table, change func(*catalog.Board, []store.Row) []store.Row) error {
	loader := rebuild.NewLoader(b)
	for rows, err := range store.RowPages(ctx, b.Catalog.Store, b.Partition(shard), from) {
		if err != nil {
			return err
		}
		if err := lists.Each(change(b, rows), func(row store.Row) error { return loader.Put(ctx, shard, to, row) }); err != nil {
			return err
		}
	}
	if err := loader.Flush(ctx); err != nil {
		return err
	}
	return b.DropTables(ctx, shard, []store.Table{from})
}

// countParts gives each total the number of its parts, which the index of segments has.
func countParts(ctx context.Context, e *engine.Engine, b *catalog.Board) error {
	if b.Rules.TotalOf == "" {
		return nil
	}
	loader := rebuild.NewLoader(b)
	isTotal := func(r rules.Ranking) bool { return r.Segment == "" }
	err := engine.EachEntry(ctx, b, layout.AllPeriods, isTotal, func(shard int, totals rules.Ranking, members []string) error {
		var queries []store.Query
		for _, member := range members {
			queries = append(queries,
				store.Query{Op: store.Get, Table: totals.Table, Key: b.Codec.Key(member)},
				store.Query{Op: store.Get, Table: totals.Period.Tables.SegmentIndex(), Key: member})
		}
		results, err := e.Store.Read(ctx, b.Partition(shard), queries)
		if err != nil {
			return err
		}
		for pair := range slices.Chunk(results, 2) {
			if total, isCounted := withParts(b, pair[0].Row, pair[1].Row.Value); isCounted {
				if err := loader.Put(ctx, shard, totals.Table, total); err != nil {
					return err
				}
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return loader.Flush(ctx)
}

func withParts(b *catalog.Board, total store.Row, count string) (_ store.Row, isChanged bool) {
	entry, err := b.Codec.Decode(total.Value)
	if err != nil || entry.Extra != 0 || len(count) != sortkey.IntSize {
		return total, false
	}
	entry.Extra = sortkey.Int(count)
	total.Value = b.Codec.Encode(&entry)
	return total, true
}

// recountTeams makes every team's row anew, since its time, its key and its place have all changed.
func recountTeams(ctx context.Context, e *engine.Engine, b *catalog.Board) error {
	if len(b.Rules.Teams) == 0 {
		return nil
	}
	err := eachTable(ctx, e.Store, b, layout.AllPeriods, func(shard int, t store.Table) error {
		if _, _, ranksTeams := layout.ParseTeams(t.Name); !ranksTeams {
			return nil
		}
		return b.DropTables(ctx, shard, []store.Table{t})
	})
	if err != nil {
		return err
	}
	return rebuild.CountTeams(ctx, b)
}

// eachTable visits, in every shard of a board, the tables whose names have a prefix.
func eachTable(ctx context.Context, s store.Store, b *catalog.Board, prefix string, visit func(shard int, t store.Table) error) error {
	for shard := range b.Shards() {
		for tables, err := range store.TablePages(ctx, s, b.Partition(shard), prefix) {
			if err != nil {
				return err
			}
			if err := lists.Each(tables, func(t store.Table) error { return visit(shard, t) }); err != nil {
				return err
			}
		}
	}
	return nil
}
