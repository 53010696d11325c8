package lane

import "github.com/laurelrank/laurel/internal/store"

const (
	none = -1

	// searchedCells is how many cells a Tx searches one by one before it builds an index.
	searchedCells = 8
)

// Tx is one group's view of the partition during one round.
type Tx struct {
	round *round
	group string
	first *request // the one that has waited longest

	cells    *Cell
	count    int
	index    map[cellID]*Cell
	tails    map[string]*Tail
	revision *Cell

	yields bool // to another process's claim
	change int
	failed bool
}

type cellID struct{ table, key string }

// Cell is a row as the operations so far have left it. Whatever is written depends on every cell being as read.
type Cell struct {
	round   *round
	table   store.Table
	key     string
	read    store.Content
	content store.Content
	want    store.Want
	query   int
	then    int
	tail    *Tail
	next    *Cell
}

// Reading is the answer to a query, from before the round's operations. It is not guarded.
type Reading struct {
	round *round
	query int
}

// Row asks, during Plan, for a row and for the counts to report on it before and after the write.
func (tx *Tx) Row(t store.Table, key string, want store.Want) *Cell {
	cell := tx.find(t, key)
	if cell == nil {
		cell = tx.add(t, key)
		cell.query = tx.round.ask(store.Query{Op: store.Get, Table: t, Key: key})
	}
	cell.want |= want
	tx.round.queries[cell.query].Want = cell.want
	return cell
}

// Read asks any query, during Plan.
func (tx *Tx) Read(q store.Query) Reading { return Reading{tx.round, tx.round.ask(q)} }

// Adopt returns, during Apply, the cell of a row whose content is known without asking for it. Unless it was also
// asked for, it is guarded only if it changes.
func (tx *Tx) Adopt(t store.Table, row store.Row) *Cell {
	cell := tx.find(t, row.Key)
	if cell == nil {
		cell = tx.add(t, row.Key)
		cell.read, cell.content = row.Content, row.Content
	}
	return cell
}

func (tx *Tx) find(t store.Table, key string) *Cell {
	if tx.index != nil {
		return tx.index[cellID{t.Name, key}]
	}
	cell := tx.cells
	for cell != nil && (cell.table.Name != t.Name || cell.key != key) {
		cell = cell.next
	}
	return cell
}

func (tx *Tx) add(t store.Table, key string) *Cell {
	added := tx.round.cells.add()
	*added = Cell{round: tx.round, table: t, key: key, query: none, then: none, next: tx.cells}
	tx.cells = added
	switch tx.count++; {
	case tx.index != nil:
		tx.index[cellID{t.Name, key}] = added
	case tx.count > searchedCells:
		tx.index = make(map[cellID]*Cell, 4*searchedCells)
		for cell := tx.cells; cell != nil; cell = cell.next {
			tx.index[cellID{cell.table.Name, cell.key}] = cell
		}
	}
	return added
}

// load fills the cells from the round's read.
func (tx *Tx) load() {
	for cell := tx.cells; cell != nil; cell = cell.next {
		cell.read = cell.Before().Row.Content
		cell.content = cell.read
	}
	if tx.tails != nil {
		tx.loadTails()
	}
}

func (tx *Tx) written() bool {
	for cell := tx.cells; cell != nil; cell = cell.next {
		if cell.content != cell.read {
			return true
		}
	}
	return false
}

// Row is the cell's key and current content.
func (c *Cell) Row() store.Row { return store.Row{Key: c.key, Content: c.content} }

// Content is what the cell holds now.
func (c *Cell) Content() store.Content { return c.content }

// Exists reports whether the cell now holds a row, listed or hidden.
func (c *Cell) Exists() bool { return c.content.State != store.Absent }

// Set changes what the cell holds.
func (c *Cell) Set(content store.Content) {
	was := c.content
	c.content = content
	if c.tail != nil {
		c.tail.moved(c, was)
	}
}

// Put makes the cell a listed row.
func (c *Cell) Put(value string) { c.Set(store.Content{Value: value, State: store.Listed}) }

// Delete makes the cell absent.
func (c *Cell) Delete() { c.Set(store.Content{}) }

// Before is the row that [Tx.Row] asked for, and its counts, as the round found them.
func (c *Cell) Before() *store.Result { return &c.round.results[c.query] }

// After is, during Finish, the row and its counts as the round left them, if any counts were asked for.
func (c *Cell) After() *store.Result {
	if c.then == none {
		return c.Before()
	}
	return &c.round.outcome.Results[c.then]
}

// Result is available during Apply and Finish.
func (r Reading) Result() *store.Result { return &r.round.results[r.query] }
