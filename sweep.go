package laurel

import (
	"context"

	"github.com/laurelrank/laurel/internal/lane"
	"github.com/laurelrank/laurel/internal/layout"
	"github.com/laurelrank/laurel/internal/store"
)

// A sweep, which is a ban or a removal, first changes the member's mark, which submissions obey from then on, and
// then visits the rankings of the member's shard a page at a time.

func (b *board) editMark(ctx context.Context, member string, edit func(*mark) error) error {
	_, err := transact(ctx, b.laneOf(member).DoOne, member, func(tx *lane.Tx) func() (struct{}, error) {
		row := tx.Row(layout.Marks, member, 0)
		return func() (struct{}, error) {
			mark := decodeMark(row.Content())
			err := edit(&mark)
			if err == nil {
				row.Set(mark.content())
			}
			return struct{}{}, err
		}
	})
	return err
}

// rankingsAmong picks the tables that are rankings: all of them, or those of one segment.
func rankingsAmong(tables []store.Table, segment string) []store.Table {
	var rankings []store.Table
	for _, table := range tables {
		if _, its, ok := layout.ParseRanking(table.Name); ok && (segment == "" || its == segment) {
			rankings = append(rankings, table)
		}
	}
	return rankings
}

// entered picks the rankings in which a member has a row. It reads outside the lane, where past rankings that have
// to be loaded from disk hold nobody up.
func (b *board) entered(ctx context.Context, rankings []store.Table, member string) (found []store.Table, _ error) {
	key := b.Codec.Key(member)
	results, err := b.Read(ctx, b.shardOf(member), mapped(rankings, func(ranking store.Table) store.Query {
		return store.Query{Op: store.Get, Table: ranking, Key: key}
	}))
	for i := range results {
		if results[i].Row.State != store.Absent {
			found = append(found, rankings[i])
		}
	}
	return found, err
}

func (b *board) slots(tx *lane.Tx, rankings []store.Table, member string) []slot {
	key := b.Codec.Key(member)
	return mapped(rankings, func(ranking store.Table) slot { return b.slot(tx, ranking, key, 0) })
}
