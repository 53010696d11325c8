package layout

import (
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// The tables of a [Board] partition with the rule log.
var (
	// Log maps a [LogKey] to an item; see package logitem.
	Log = store.Table{Name: "log"}

	// LogHeads maps a member to [the serial of their oldest item][the last serial used]. Every change to their items
	// uses up a serial, so one guard on the head stands for all of them. Heads are in the order that pruning needs.
	LogHeads = store.Table{Name: "log-heads", SortSize: sortkey.IntSize}
)

// LogKey is the key of an item of a member's log. Its serial is the microsecond of its arrival, or the first later
// one that the member has not used.
func LogKey(member string, serial int64) string { return Pair(member, sortkey.IntString(serial)) }

// LogSerial is the serial in a [LogKey].
func LogSerial(key string) int64 {
	return sortkey.Int(key[len(key)-sortkey.IntSize:])
}

// LogFrom reads the first items of a member's log, starting at a serial.
func LogFrom(member string, serial int64, limit int) store.Query {
	span := PairsFrom(member, limit)
	span.From = LogKey(member, serial)
	return store.Query{Op: store.Range, Table: Log, Span: span}
}
