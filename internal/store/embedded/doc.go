// Package embedded is the store that needs no server: tables in memory, and a log of their changes in SQLite.
//
// # Writing
//
// One goroutine takes all the writes that are waiting, checks their guards, commits them in one transaction, shows them
// to readers and only then acknowledges them. So a read never waits for the disk and never sees what a crash could take
// back, and a write that the disk refuses has nothing to undo. A write that guards a table which the commit already
// changes waits for the next one.
//
// # On disk
//
// The folder holds laurel.lock, which keeps other processes out; laurel.reserve, which holds room for deleting on a full
// disk; and the SQLite database laurel.db, whose user_version is the version of this format:
//
//	tables (id, partition, shard, name, sort_size, tie_size, dense, tainted)
//	log    (seq, table_id, checksum, record)
//	spilled        (table_id, key, state, position, value)
//	spilled_counts (table_id, listed, hidden)
//
// Opening a folder to write raises it to the current version; an older one cannot be opened to read.
//
// A commit appends one record to the log for each table that it changes: a [memtable.Record] and its CRC-32C. A row in
// SQL for each row of a table would dirty a page for each, and be many times slower to write and to load. SQLite is
// there for atomic commits, recovery and the reuse of space.
//
// The list of tables is read on opening. A table's rows are loaded on first use, by replaying its records in order of
// seq, and leave memory after five idle minutes. A table holds at least 3 GiB of rows, and up to 14.
//
// When a table's records outweigh its rows by a third, it is compacted: its rows are logged again, a slice between
// commits, and then the earlier records are deleted, oldest first. Each slice holds rows as they are at its place in
// the log, and no deletion is removed before the row that it deletes, so a crash at any point leaves a log that replays
// correctly. Dropping a table only takes its name away; its records are then deleted in slices too.
//
// A table is tainted from the deletion of a row until the end of the next whole compaction. [Store.Scrub] compacts
// those, with SQLite overwriting what it frees, wipes the unused space in its pages, and empties the write-ahead log.
//
// # Lookup tables
//
// Some tables, such as that of retry ids, grow with the traffic, are in constant use and are never ranked. When those
// that [Options.IsLookup] names outgrow their memory, rows of the largest are spilled: one commit gives each a row in
// SQL and logs its deletion. A spilled row is read, changed and deleted where it is, and new rows begin in memory. A
// read of such a split table waits for the commit under way.
package embedded
