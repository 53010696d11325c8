package laurel

import (
	"context"

	"github.com/laurelrank/laurel/internal/lane"
	"github.com/laurelrank/laurel/internal/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/view"
)

// slot is a member's row in a ranking, during a write. Whatever lists, moves or unlists a row does so through a
// slot, which is what holds a board to its capacity.
type slot struct {
	*lane.Cell
	tail *lane.Tail // on capped boards
}

func (r *ruleset) slot(tx *lane.Tx, ranking store.Table, key string, want store.Want) slot {
	s := slot{Cell: tx.Row(ranking, key, want)}
	if r.rules.Capacity > 0 {
		s.tail = tx.Tail(ranking)
	}
	return s
}

// fill sets a slot, and returns the row that this pushed out of the ranking, if any. That may be the slot's own.
func (r *ruleset) fill(s slot, content store.Content) (evicted store.Row) {
	enters := content.State == store.Listed && s.Content().State != store.Listed
	s.Set(content)
	if enters && s.tail != nil && s.tail.Total() > r.rules.Capacity {
		last := s.tail.Last()
		evicted = last.Row()
		last.Delete()
	}
	return evicted
}

// trim cuts every ranking down to the board's capacity, after that was set or lowered.
func (b *board) trim(ctx context.Context) error {
	if b.rules.Capacity == 0 {
		return nil
	}
	for tables, err := range store.TablePages(ctx, b.db.store, b.partition(0), layout.AllPeriods) {
		if err != nil {
			return err
		}
		rankings := rankingsAmong(tables, "")
		sizes, err := b.Read(ctx, 0, mapped(rankings, view.Size))
		if err != nil {
			return err
		}
		for i, ranking := range rankings {
			for total := sizes[i].Total; total > b.rules.Capacity; {
				cut, err := b.take(ctx, ranking, store.Span{Limit: maxPerCall}, b.rules.Capacity)
				if err != nil {
					return err
				}
				total = cut.Total
			}
		}
	}
	return nil
}
