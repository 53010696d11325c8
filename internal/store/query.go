package store

// Query is one read of one table. A table that does not exist reads as empty.
type Query struct {
	Table  Table
	Key    string // Get and Around: a row's key. Count: a position
	Span   Span   // Range: the positions to read. Around: Limit is the radius
	Offset int    // Range: rows to skip, from the end at which the span starts
	Known  uint64 // with WantRevision: if the table still has this revision, only Revision is filled in
	Op     Op
	Want   Want
}

// Op is a kind of query. Each costs O(log n), plus the rows it returns.
type Op uint8

const (
	// Get sets Row to the row at Key, which may be absent. The place is the row's, if it is listed.
	Get Op = iota

	// Count places a position, whether or not a row is there: Index is the number of listed rows before it, and
	// Ties the number of distinct ties (as strings of TieSize bytes) before it. It does not take WantAhead.
	Count

	// Range sets Rows to the listed rows in Span. The place is that of the lowest of them, also in reverse.
	Range

	// Around sets Row as Get does. If it is listed, Rows holds it and up to Span.Limit rows on either side of it,
	// ascending, and the place is that of the lowest of them.
	Around
)

// Want is the set of numbers that a query asks for. Each has a cost, and those not asked for are left at zero.
type Want uint8

// The numbers, named after their fields in [Result].
const (
	WantIndex Want = 1 << iota
	WantAhead
	WantTies // on Dense tables only
	WantTotal
	WantRevision
)

// Result answers a [Query]. Where there is no row to place, Index, Ahead and Ties are zero.
type Result struct {
	Row  Row // Key is set even if the row is absent
	Rows []Row

	Index int // listed rows before the place
	Ahead int // listed rows before the tie that the place is in
	Ties  int // distinct ties before the tie that the place is in
	Total int // listed rows in the table

	// Revision names what the table holds: no other table has it, and this one loses it with its next write. It is
	// 0 where the store cannot tell.
	Revision uint64
}
