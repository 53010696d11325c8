package plan

import (
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
)

// HasLink reports whether a relation has a pair.
func HasLink(rows Rows, r layout.Relation, from, to string) bool {
	rows.Get(r.Backward, layout.Pair(to, from)) // so that SetLink needs no further read
	return rows.Get(r.Forward, layout.Pair(from, to)).Exists()
}

// SetLink adds a pair to a relation, or takes it out, in both directions.
func SetLink(rows Rows, r layout.Relation, from, to string, exists bool) {
	var row store.Content
	if exists {
		row = store.Listing("")
	}
	rows.Set(r.Forward, layout.Pair(from, to), row)
	rows.Set(r.Backward, layout.Pair(to, from), row)
}

// CountLinks counts the pairs that begin with an id. Callers count afresh at each change, so a wrong stored count heals
// at the next one.
func CountLinks(rows Rows, r layout.Relation, from string) int {
	return rows.Count(r.Forward, layout.PairsFrom(from, 0))
}

// Links returns the other ends of the first pairs that begin with an id, in byte order. SetLink can then take them
// out without a further read.
func Links(rows Rows, r layout.Relation, from string, limit int) []string {
	pairs, _ := rows.Range(r.Forward, layout.PairsFrom(from, limit))
	for _, pair := range pairs {
		rows.Known(r.Forward, pair)
	}
	return layout.Targets(pairs)
}
