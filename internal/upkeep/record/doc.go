// Package record keeps a copy of a store in PostgreSQL, about a second behind.
//
// # Marks
//
// No request waits for PostgreSQL. Each write leaves, in the same atomic change, a mark with the row's new content.
// A few times a second every process lists the partitions that it has written to in the catalog, so the cost of
// finding work does not grow with the number of boards. One worker, which holds an advisory lock, copies the marks of
// those partitions, and clears each that has not changed since. It also visits all partitions in turn, for the marks
// of a process that died before it had listed them.
//
// # Checkpoints
//
// Each partition has a number in the store and in the record. A copy goes:
//
//  1. read the marks, and require the store's number to be no lower than the record's;
//  2. raise the store's number, if it is still as read;
//  3. commit the rows and that number to the record;
//  4. note in the store that the number is confirmed, and clear the marks.
//
// Any state of the store that has the number also has all that was copied with it, and a crash between the steps only
// leaves the store's number higher. Nothing else raises it. So a lower one means that the store has lost data, however
// much it has been written to since. In the other direction, a record whose number is below the confirmed one is new or
// has lost data itself, and the partition is copied whole.
//
// # Losses
//
// Copying stops at a loss, unless it is short, and the partition is on a replica that has taken over or on a server
// with an append-only file. Then the partition is copied whole and compared with the old copy. A row that differs was
// lost if it has no mark, or if the record got it after the store's number. Such rows are kept in laurel_lost_rows, by
// member. Any later write to a member outdates all of their rows there, and the rest can be replayed.
package record
