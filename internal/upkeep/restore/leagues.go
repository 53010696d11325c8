package restore

import (
	"context"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/upkeep/backup"
	"github.com/laurelrank/laurel/internal/value/lists"
)

// division names one of a board's.
type division struct{ board, name string }

// reshardLeagues changes the seats in a page of a board that is resharded, and takes the vacancies out of it.
func (r *restoration) reshardLeagues(b *catalog.Board, page *backup.Page) error {
	if _, isResharded := r.Shards[b.ID]; !isResharded || b.Rules.Leagues == nil {
		return nil
	}
	switch page.Table {
	case layout.Seats:
		return scatterSeats(b, page.Rows)
	case layout.Vacancies:
		rows := page.Rows
		page.Rows = nil
		return lists.Each(rows, func(row store.Row) error { return r.gatherVacancies(b, page.Partition.Shard, row) })
	}
	return nil
}

func scatterSeats(b *catalog.Board, rows []store.Row) (err error) {
	for i := range rows {
		if rows[i].Content, err = b.ScatterSeat(rows[i].Content); err != nil {
			return err
		}
	}
	return nil
}

// gatherVacancies keeps a row by its old shard, since a scan may repeat itself.
func (r *restoration) gatherVacancies(b *catalog.Board, shard int, row store.Row) (err error) {
	key := division{b.ID, row.Key}
	if r.vacancies[key] == nil {
		r.vacancies[key] = map[int]plan.Vacancies{}
	}
	r.vacancies[key][shard], err = plan.DecodeVacancies(row.Content)
	return err
}

// putVacancies follows all pages, when every old shard has been read.
func (r *restoration) putVacancies(ctx context.Context) error {
	for key, old := range r.vacancies {
		b := r.boards[key.board].Board
		byShard, err := b.DealVacancies(old)
		if err != nil {
			return err
		}
		for shard, dealt := range byShard {
			if err := r.target.Put(ctx, b.Partition(shard), store.Set(layout.Vacancies, key.name, dealt.Content())); err != nil {
				return err
			}
		}
	}
	return nil
}
