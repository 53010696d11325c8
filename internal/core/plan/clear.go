package plan

import (
	"slices"

	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
)

// ClearsByEntry reports whether emptying some of the board's rankings takes the write path, since what follows from
// them may lie elsewhere. If not, dropping their tables and their moves is enough.
func (p *Planner) ClearsByEntry() bool {
	return slices.ContainsFunc(p.followers, func(f follower) bool {
		switch f.(type) {
		case capacity, movement:
			return false
		}
		return true
	})
}

// Clear takes a member out of one ranking, as a step of a removal of everybody.
func (w *Writer) Clear(scope Removal, r rules.Ranking, member string) error {
	w.cause = byRemoval(scope)
	return w.Put(r, member, store.Content{})
}
