// Package store is the contract between Laurel's rules and the engines that hold its data.
//
// A store knows bytes, not boards. It keeps tables of rows, grouped in partitions, and can count the rows that sort
// before any position in O(log n). Package storetest holds every implementation to this contract.
package store

import (
	"cmp"
	"context"
	"strings"
)

// Store is safe for concurrent use. It keeps none of the slices it is given once a call has returned.
//
// An error from Write means that the batch was applied whole or not at all, and the caller cannot tell which.
type Store interface {
	// Read answers the queries, in order, from one snapshot that holds every write acknowledged before the call.
	// Results may be shared with other callers and must not be modified.
	Read(ctx context.Context, p Partition, queries []Query) ([]Result, error)

	// Write applies a batch atomically. No reader sees it before it is as durable as the store can make it.
	Write(ctx context.Context, p Partition, batch Batch) (Outcome, error)

	// Tables is the partition's directory: the tables that hold at least one row, listed or hidden, by name.
	Tables(ctx context.Context, p Partition, names Span) ([]Table, error)

	// Scan returns some rows of a table, hidden ones too, in no order. A scan starts and ends with an empty cursor.
	// A row that exists throughout is returned at least once, however it is changed meanwhile.
	Scan(ctx context.Context, p Partition, t Table, cursor string) (rows []Row, next string, err error)

	// Ping fails while any part of the store answers no reads. It passes if only writes are refused.
	Ping(ctx context.Context) error

	Close() error
}

// Scrubber is a store whose own files can hold on to deleted rows.
type Scrubber interface {
	// Scrub returns once no file holds any version of a row that was deleted or dropped before the call.
	Scrub(ctx context.Context) error
}

// Auditor is a store that can examine itself. Findings are sentences for an operator.
type Auditor interface {
	// Warnings names what an operator should know of the engine, apart from the risks in a [Survey].
	Warnings(ctx context.Context) ([]string, error)

	// Verify names the ways in which a table's order disagrees with its rows. Concurrent writes cause no finding.
	Verify(ctx context.Context, p Partition, t Table) ([]string, error)
}

// Partition is the unit of atomicity and of placement. It exists while it has rows.
// Partitions that differ only in Shard should be placed on different nodes.
type Partition struct {
	Name  string // printable ASCII, without spaces or braces
	Shard int
}

// Table is a map from keys to values whose listed rows are also kept in order of [Table.Position].
// It exists while it has rows. Within a partition, one name always comes with the same other fields.
type Table struct {
	Name     string // UTF-8 without control characters; may hold users' text
	SortSize uint8  // leading bytes of every value that order the row; with 0, rows are in key order
	TieSize  uint8  // leading bytes, at most SortSize, that tied rows have in common
	Dense    bool   // whether distinct ties are counted, for [WantTies]
}

// Position is the byte string by which a row is ordered.
func (t Table) Position(r Row) string { return r.Value[:t.SortSize] + r.Key }

// Compare orders two listed rows as their positions are.
func (t Table) Compare(a, b Row) int {
	return cmp.Or(strings.Compare(a.Value[:t.SortSize], b.Value[:t.SortSize]), strings.Compare(a.Key, b.Key))
}

// Row is a key and what is stored under it. A key is any 1 to [MaxKeySize] bytes.
type Row struct {
	Key string
	Content
}

// Content is what a key holds. The zero Content is an absent row.
type Content struct {
	Value string // any bytes, from the table's SortSize up to MaxValueSize
	State State
}

// Listing is the content of a listed row.
func Listing(value string) Content { return Content{Value: value, State: Listed} }

// Exists reports whether there is a row, listed or hidden.
func (c Content) Exists() bool { return c.State != Absent }

// Limits on a row, in bytes.
const (
	MaxKeySize   = 1 << 10
	MaxValueSize = 1 << 20
)

// State says whether a row exists, and whether it takes a place in its table's order.
type State uint8

// The states of a row.
const (
	Absent State = iota
	Listed
	Hidden // found by Get and Scan, but never counted or ranged over
)

// Span selects a run of an ordered list.
type Span struct {
	From, To string // From is included and To is not; an empty To has no bound
	Limit    int    // the most items to return; 0 returns none
	Reverse  bool   // start at the high end, and return items in descending order
}

// Prefixed is the span of at most limit strings that begin with prefix.
func Prefixed(prefix string, limit int) Span {
	for i := len(prefix) - 1; i >= 0; i-- {
		if prefix[i] != 0xff {
			return Span{From: prefix, To: prefix[:i] + string([]byte{prefix[i] + 1}), Limit: limit}
		}
	}
	return Span{From: prefix, Limit: limit}
}

// After is the first string that sorts after s.
func After(s string) string { return s + "\x00" }
