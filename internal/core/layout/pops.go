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
