package lane

import (
	"math/rand/v2"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// Every write of a [OneAtATime] lane changes this row.
var revisionTable, revisionKey = layout.Control, layout.RevisionKey

// change is the operations that are stored, or retried, together: those of one group, and of any other group that has
// used one of the same rows.
type change struct {
	joined *change // the one that this has been merged into, if any

	cells  int  // that it uses
	writes bool // and whether it changes any
	edits  store.Change
	index  int // in the round's batch, if it writes
}

func (c *change) leader() *change {
	for c.joined != nil {
		if c.joined.joined != nil {
			c.joined = c.joined.joined // keeps the chains short
		}
		c = c.joined
	}
	return c
}

func (c *change) join(other *change) {
	if mine, theirs := c.leader(), other.leader(); mine != theirs {
		mine.joined = theirs
	}
}

// changeFor returns the change of a group.
func (tx *Tx) changeFor(group string) *change {
	if tx.round.lane.Sharing != SharedRows {
		return &tx.only
	}
	if tx.changes == nil {
		tx.changes = map[string]*change{}
	}
	c := tx.changes[group]
	if c == nil {
		c = new(change)
		tx.changes[group] = c
	}
	return c
}

// addChanges puts into the round's batch what the Tx has set, under a guard for every row that it was decided from.
// A change that writes nothing needs no guard: it happened at the read.
func (r *round) addChanges(tx *Tx) {
	for c := tx.cells; c != nil; c = c.next {
		if c.owner != nil {
			c.owner = c.owner.leader()
			c.owner.cells++
			c.owner.writes = c.owner.writes || c.isChanged()
		}
	}
	if tx.only.writes && r.lane.Sharing == OneAtATime {
		tx.Set(revisionTable, revisionKey, store.Listing(sortkey.IntString(rand.Int64())))
	}

	for c := tx.cells; c != nil; c = c.next {
		if c.owner == nil || !c.owner.writes || !c.isRead && !c.isSet {
			continue
		}
		if !tx.wrote {
			tx.wrote = true
			for _, release := range r.lane.turns.release(tx) {
				r.addEdit(c.owner, release)
			}
		}
		r.addEdit(c.owner, store.Edit{Table: c.table, Key: c.key, Guard: c.isRead, Old: c.read, Write: c.isChanged(), New: c.content})
		if c.want != 0 {
			c.after = len(r.batch.Then)
			r.batch.Then = append(r.batch.Then, store.Query{Op: store.Get, Table: c.table, Key: c.key, Want: c.want})
		}
	}
}

func (r *round) addEdit(c *change, edit store.Edit) {
	if c.edits == nil {
		// All of a round's edits share one buffer, which is reused.
		start := len(r.edits)
		r.edits = append(r.edits, make([]store.Edit, c.cells)...)
		c.edits, c.index = r.edits[start:start:len(r.edits)], len(r.batch.Changes)
		r.batch.Changes = append(r.batch.Changes, nil)
	}
	c.edits = append(c.edits, edit)
	r.batch.Changes[c.index] = c.edits
}
