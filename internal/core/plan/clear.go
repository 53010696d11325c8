package plan

import (
	"slices"

	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
)

// ClearsByEntry reports whether clearing some of the board's rankings must go entry by entry, because a follower keeps
// rows elsewhere that depend on them. If not, dropping their tables and their moves is enough.
func (p *Planner) ClearsByEntry(segment string) bool {
	return slices.ContainsFunc(p.followers, func(f follower) bool {
		switch f.(type) {
		case capacity, movement, minMatches:
			return false
		case segmentLimit, teams, totalOf: // their rows are in the same period, and are dropped with a whole one
			return segment != ""
		}
		return true
	})
}

// isClearing reports whether the change is a clear that empties a ranking.
func (w *Writer) isClearing(r rules.Ranking) bool {
	return w.isRemoving(r) && w.cause.removal.Call == ""
}

// Clear takes a member out of one ranking that is being cleared.
func (w *Writer) Clear(scope Removal, r rules.Ranking, member string) error {
	w.cause = byRemoval(scope)
	return w.Put(r, member, store.Content{})
}
