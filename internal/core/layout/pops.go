package layout

import (
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// The tables of a [Board] partition that remember what pops took. Each entry has a row of its own, so that erasure
// can reach it.
var (
	Pops   = store.Table{Name: "pops", SortSize: sortkey.IntSize} // Digest(id) → [expiry][total][count][MemberDigest of each][period id][0][segment]
	Popped = store.Table{Name: "popped"}                          // MemberDigest(member) + Digest(id) → [rank][size of key][key][value]
)

// DigestSize is the length of a [Digest], and of a [MemberDigest].
const DigestSize = 2 * hashSize

// PoppedRow is the content of a row of [Popped].
func PoppedRow(rank int, entry store.Row) store.Content {
	return store.Listing(sortkey.IntString(int64(rank)) + sortkey.IntString(int64(len(entry.Key))) + entry.Key + entry.Value)
}

// ParsePopped is the inverse of PoppedRow. It is false for a row that is absent or cut short.
func ParsePopped(row store.Content) (rank int, entry store.Row, ok bool) {
	const size = sortkey.IntSize
	if len(row.Value) < 2*size {
		return 0, entry, false
	}
	keySize, rest := sortkey.Int(row.Value[size:]), row.Value[2*size:]
	keySize = min(max(keySize, 0), int64(len(rest))) // a damaged row then fails to decode
	return int(sortkey.Int(row.Value)), store.Row{Key: rest[:keySize], Content: store.Listing(rest[keySize:])}, true
}
