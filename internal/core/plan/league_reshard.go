package plan

import (
	"maps"
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
)

// Resharding keeps every seat, so it scatters the members of a group over the new shards. Their seats are made to say
// so, and the groups that still take newcomers are dealt out afresh, each to one shard.

// ScatterSeat returns a career's row for this board, which has just been resharded.
func (p *Planner) ScatterSeat(row store.Content) (store.Content, error) {
	career, err := DecodeCareer(row, rules.MaxDivisions)
	career.Seat.Scattered = career.Seat.Period != "" && p.Rules.Shards > 1
	return career.Content(), err
}

// DealVacancies returns a division's vacancies for each shard of this board, given those of each of its old shards.
func (p *Planner) DealVacancies(old map[int]Vacancies) ([]Vacancies, error) {
	merged, err := p.mergeVacancies(old)
	shards := p.Rules.Shards
	dealt := slices.Repeat([]Vacancies{{Period: merged.Period, Highest: merged.Highest}}, shards)
	for i, open := range merged.Open {
		open.Scattered = shards > 1
		dealt[i%shards].Open = append(dealt[i%shards].Open, open)
	}
	return dealt, err
}

// mergeVacancies adds up those of the latest period that any shard has seen.
func (p *Planner) mergeVacancies(byShard map[int]Vacancies) (merged Vacancies, _ error) {
	var latest time.Time
	for _, shard := range slices.Sorted(maps.Keys(byShard)) {
		v := byShard[shard]
		period, err := p.Named(v.Period, time.Time{}) // an id means the same at any time
		if err != nil {
			return merged, err
		}
		if period.Start.After(latest) {
			merged, latest = Vacancies{Period: v.Period}, period.Start
		}
		if v.Period == merged.Period {
			merged.Highest, merged.Open = max(merged.Highest, v.Highest), append(merged.Open, v.Open...)
		}
	}
	return merged, nil
}
