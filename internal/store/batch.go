package store

// Batch is one atomic write to a partition, made of changes that succeed or fail independently.
//
// No row is written twice in a batch, no row that one change writes is guarded by another, and no dropped table is
// written. A store may therefore check every guard first and then write in any order.
type Batch struct {
	Guards  []Edit // guards only; if one fails, nothing in the batch happens
	Changes []Change
	Drops   []Table // tables to delete whole, without holding up other calls
	Then    []Query // answered from the state that the batch leaves, whether or not guards failed
}

// Change is applied whole if all of its guards hold, and otherwise not at all.
type Change []Edit

// Edit guards one row, writes it, or both.
type Edit struct {
	Table Table
	Key   string
	Old   Content // with Guard: what the row must be
	New   Content // with Write: what it becomes; an absent Content deletes it
	Guard bool
	Write bool
}

// Outcome tells what became of a [Batch].
type Outcome struct {
	Refused bool     // one of the batch's own guards failed
	Applied []bool   // by change; all false if Refused
	Results []Result // by query of Then
}

// Expect requires a row to be still as it was read.
func Expect(t Table, r Row) Edit {
	return Edit{Table: t, Key: r.Key, Old: r.Content, Guard: true}
}

// Replace changes a row that is still as it was read.
func Replace(t Table, r Row, with Content) Edit {
	return Edit{Table: t, Key: r.Key, Old: r.Content, New: with, Guard: true, Write: true}
}

// Set writes a row, whatever it was.
func Set(t Table, key string, c Content) Edit {
	return Edit{Table: t, Key: key, New: c, Write: true}
}

// Put writes a listed row, whatever it was.
func Put(t Table, key, value string) Edit { return Set(t, key, Content{Value: value, State: Listed}) }

// Delete removes a row, if there is one.
func Delete(t Table, key string) Edit { return Set(t, key, Content{}) }
