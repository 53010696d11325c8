package restore

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/upkeep/backup"
	"github.com/laurelrank/laurel/internal/value/lists"
)

// Resharding keeps every seat, so it scatters the members of a group over the new shards. Their seats are made to say
// so, and the groups that still take newcomers are dealt out afresh, each to one shard.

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

func scatterSeats(b *catalog.Board, rows []store.Row) error {
	for i := range rows {
		career, err := plan.DecodeCareer(rows[i].Content, rules.MaxDivisions)
		if err != nil {
			return err
		}
		career.Seat.Scattered = career.Seat.Period != "" && b.Shards() > 1
		rows[i].Content = career.Content()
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
		if b == nil {
			continue // it was deleted while the backup was taken
		}
		merged, err := mergeVacancies(b, old)
		if err != nil {
			return err
		}
		for shard, dealt := range dealVacancies(merged, b.Shards()) {
			if err := r.target.Put(ctx, b.Partition(shard), store.Set(layout.Vacancies, key.name, dealt.Content())); err != nil {
				return err
			}
		}
	}
	return nil
}

// mergeVacancies adds up those of the latest period that any shard has seen.
func mergeVacancies(b *catalog.Board, byShard map[int]plan.Vacancies) (merged plan.Vacancies, _ error) {
	var latest time.Time
	for _, shard := range slices.Sorted(maps.Keys(byShard)) {
		v := byShard[shard]
		p, err := b.Named(v.Period, time.Time{}) // an id means the same at any time
		if err != nil {
			return merged, err
		}
		if p.Start.After(latest) {
			merged, latest = plan.Vacancies{Period: v.Period}, p.Start
		}
		if v.Period == merged.Period {
			merged.Highest, merged.Open = max(merged.Highest, v.Highest), append(merged.Open, v.Open...)
		}
	}
	return merged, nil
}

func dealVacancies(merged plan.Vacancies, shards int) []plan.Vacancies {
	dealt := slices.Repeat([]plan.Vacancies{{Period: merged.Period, Highest: merged.Highest}}, shards)
	for i, open := range merged.Open {
		open.Scattered = shards > 1
		dealt[i%shards].Open = append(dealt[i%shards].Open, open)
	}
	return dealt
}
