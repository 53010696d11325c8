package redis

import (
	"slices"
	"strings"

	"github.com/laurelrank/laurel/internal/store"
)

// foreseenRow is a row as a batch leaves it if every guard holds.
type foreseenRow struct {
	store.Row

	position string
	answer   int // the index of the query that asks for it
}

// foresee spares Redis from looking up rows that the batch itself has just guarded or written: it asks only for their
// places. It reports false, having done nothing, unless the step is a Get of such rows alone and all will be listed.
func (r *request) foresee(s *step, t *tableEdits) bool {
	if t == nil || s.query.Op != store.Get {
		return false
	}
	left := make(map[string]*store.Content, len(t.edits))
	for _, e := range t.edits {
		if e.Write {
			left[e.Key] = &e.New
		} else if e.Guard && left[e.Key] == nil {
			left[e.Key] = &e.Old
		}
	}
	rows := make([]foreseenRow, len(s.keys))
	order := make([]*foreseenRow, len(s.keys))
	for k, key := range s.keys {
		if left[key] == nil {
			return false
		}
		rows[k] = foreseenRow{store.Row{Key: key, Content: *left[key]}, r.position(t.table, key, *left[key]), s.answers[k]}
		if order[k] = &rows[k]; rows[k].position == "" {
			return false
		}
	}

	// In order, they are usually the very column that the batch adds.
	slices.SortFunc(order, func(a, b *foreseenRow) int { return strings.Compare(a.position, b.position) })
	positions := make([]string, len(order))
	for k, row := range order {
		positions[k], s.keys[k], s.answers[k] = row.position, row.Key, row.answer
	}
	s.Op, s.column, s.foreseen = "place", r.column(positions), order
	t.WantIndexes = t.WantIndexes || s.WantIndex && len(order) >= len(t.Listed.entries)
	return true
}
