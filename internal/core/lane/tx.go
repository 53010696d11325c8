package lane

import (
	"slices"

	"github.com/laurelrank/laurel/internal/store"
)

const (
	none = -1

	// searchedCells is how many cells a Tx searches one by one before it builds an index.
	searchedCells = 8
)

// Tx is the partition as some operations see it during one round: what the store held, and what they have set.
//
// Nothing has to be declared in advance. A row that has not been read yet shows as absent, and the round reads it
// and applies the operations again, until they have seen all that they ask for.
type Tx struct {
	round *round
	turn  string   // the name under which it waits for, and takes, turns with other processes
	first *request // the one that has waited longest

	cells *cell
	count int
	index map[cellID]*cell

	ranges  map[string][]*rangeRead // by table
	counts  map[countID]int         // the first of the two queries for each
	written map[string][]*cell      // by table; kept only once a range or a count needs it

	current *change            // of the operation that is being applied
	only    change             // in an ordinary lane, where a Tx has one group
	changes map[string]*change // by group, in a lane whose groups share rows

	missing   bool // the operation that is being applied has asked for something unread
	again     bool // some operation has
	restarted bool // and is being applied again
	waits     bool // for another process's turn
	wrote     bool
	failed    bool // some of its operations must be retried
}

type cellID struct{ table, key string }

// cell is one row.
type cell struct {
	table store.Table
	key   string
	next  *cell

	read    store.Content // as the store had it
	isRead  bool
	content store.Content // as the operations have left it
	isSet   bool
	owner   *change // nil until an operation uses it

	want   store.Want
	before int // the query that reads it
	after  int // the query, in the write, that counts its new place
}

// setting is one call of Set, remembered so that it can be taken back.
type setting struct {
	cell    *cell
	content store.Content
	wasSet  bool
}

// Missing reports whether the operation has asked for something that is still unread. What it decides is then thrown
// away, so it may stop as soon as it has asked for all the rows that it can.
func (tx *Tx) Missing() bool { return tx.missing }

// Changed reports whether the operation has so far left any row otherwise than it found it.
func (tx *Tx) Changed() bool {
	undo := tx.round.undo
	for i, set := range undo {
		isFirst := !slices.ContainsFunc(undo[:i], func(earlier setting) bool { return earlier.cell == set.cell })
		if isFirst && (set.content != set.cell.content || !set.cell.isRead) {
			return true
		}
	}
	return false
}

// Get returns what a row holds. The write succeeds only if every row that its group got is still as it was.
func (tx *Tx) Get(t store.Table, key string) store.Content {
	c := tx.use(t, key)
	if !c.isRead && !c.isSet {
		tx.fetch(c)
	}
	return c.content
}

// Set changes what a row holds. A row that was not read with Get is overwritten without a guard.
func (tx *Tx) Set(t store.Table, key string, content store.Content) {
	c := tx.use(t, key)
	tx.round.undo = append(tx.round.undo, setting{c, c.content, c.isSet})
	if !c.isSet && tx.written != nil {
		tx.written[t.Name] = append(tx.written[t.Name], c)
	}
	was := c.content
	c.content, c.isSet = content, true
	for _, r := range tx.ranges[t.Name] {
		r.follow(c, was)
	}
}

// Known tells the Tx what a row from a range holds, so that Get returns it without another read.
func (tx *Tx) Known(t store.Table, row store.Row) {
	c := tx.use(t, row.Key)
	if !c.isRead && !c.isSet && c.before == none {
		c.read, c.content, c.isRead = row.Content, row.Content, true
	}
}

// Place asks for a row's counts, both before and after the write. [Tx.Places] returns them.
func (tx *Tx) Place(t store.Table, key string, want store.Want) {
	c := tx.use(t, key)
	if c.want&want != want {
		c.want |= want
		tx.fetch(c)
	}
}

// Places returns, during Finish, a row and the counts that [Tx.Place] asked for, as the whole round found and left it.
func (tx *Tx) Places(t store.Table, key string) (before, after *store.Result) {
	c := tx.find(t, key)
	before = &tx.round.results[c.before]
	if c.after == none {
		return before, before
	}
	return before, &tx.round.outcome.Results[c.after]
}

// fetch has the round's next read get a cell.
func (tx *Tx) fetch(c *cell) {
	if !tx.round.isPending(c.before) {
		c.before = tx.round.ask(store.Query{Op: store.Get, Table: c.table, Key: c.key})
	}
	tx.round.queries[c.before].Want = c.want
	tx.missing = true
}

// use returns a row's cell, and makes the row part of the current operation's change.
func (tx *Tx) use(t store.Table, key string) *cell {
	c := tx.find(t, key)
	if c == nil {
		c = tx.add(t, key)
	}
	if c.owner == nil {
		c.owner = tx.current
	} else if c.owner != tx.current {
		tx.current.join(c.owner)
	}
	return c
}

func (tx *Tx) find(t store.Table, key string) *cell {
	if tx.index != nil {
		return tx.index[cellID{t.Name, key}]
	}
	c := tx.cells
	for c != nil && (c.table.Name != t.Name || c.key != key) {
		c = c.next
	}
	return c
}

func (tx *Tx) add(t store.Table, key string) *cell {
	added := tx.round.cells.add()
	*added = cell{table: t, key: key, before: none, after: none, next: tx.cells}
	tx.cells = added
	tx.count++
	switch {
	case tx.index != nil:
		tx.index[cellID{t.Name, key}] = added
	case tx.count > searchedCells:
		tx.index = make(map[cellID]*cell, 4*searchedCells)
		for c := tx.cells; c != nil; c = c.next {
			tx.index[cellID{c.table.Name, c.key}] = c
		}
	}
	return added
}

// apply runs one operation. If that is refused, what it has set is taken back.
func (tx *Tx) apply(s *step) {
	r := tx.round
	tx.current, tx.missing, r.undo = s.change, false, r.undo[:0]
	if r.lane.Sharing == OneAtATime {
		tx.Get(revisionTable, revisionKey)
	}
	s.refusal = s.op.Apply(tx)
	tx.again = tx.again || tx.missing
	if s.refusal == nil {
		return
	}
	for _, undone := range slices.Backward(r.undo) {
		undone.cell.content, undone.cell.isSet = undone.content, undone.wasSet
	}
	if len(r.undo) > 0 {
		tx.forgetRanges()
	}
}

// restart forgets what the operations have set, and takes in what has been read since they last ran.
func (tx *Tx) restart() {
	for c := tx.cells; c != nil; c = c.next {
		if !c.isRead && c.before != none { // the first reading stays, since ranges may depend on it
			c.read, c.isRead = tx.round.results[c.before].Row.Content, true
		}
		c.content, c.isSet, c.owner = c.read, false, nil
	}
	for _, c := range tx.changes {
		c.joined = nil
	}
	tx.forgetRanges()
	tx.again = false
}

// forgetRanges has each range worked out afresh when it is next asked for.
func (tx *Tx) forgetRanges() {
	for _, reads := range tx.ranges {
		for _, r := range reads {
			r.built = false
		}
	}
	tx.written = nil
}

// isChanged reports whether the store must be told of the cell.
func (c *cell) isChanged() bool { return c.isSet && (!c.isRead || c.content != c.read) }
