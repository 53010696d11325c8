// Package layout names the partitions and tables in which Laurel keeps its data, the same in every store.
//
// Everything here is part of the stored format: a change needs a new [Version] and a migration. Each kind of table is
// also in the registry, [Kinds], which drives erasure, backups, resharding, the SQL record and checks.
package layout

import (
	"crypto/sha256"
	"encoding/binary"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// Version is the format that Laurel serves: the version of the layout and of the values in it. Package migrate brings
// older data to it.
const Version = 3

// Catalog is the one partition that everything else can be found from.
var Catalog = store.Partition{Name: "catalog"}

// The tables of the [Catalog].
var (
	Meta   = store.Table{Name: "meta"}                            // the rows below
	Boards = store.Table{Name: "boards"}                          // id → rules and state, as JSON
	Jobs   = store.Table{Name: "jobs", SortSize: sortkey.IntSize} // see package jobs
	Outbox = store.Table{Name: "outbox"}                          // event id → standings to deliver, as JSON
)

// The rows of [Meta].
const (
	FormatKey   = "format"   // the store's format, in decimal
	ListenerKey = "listener" // when a process that delivers announcements last showed itself
	ErasuresKey = "erasures" // changes with every erasure
)

// PeopleShards is the number of partitions that hold what is known of members apart from boards.
const PeopleShards = 16

// People is one of the partitions for members. A member's is People(Shard(member, PeopleShards)).
func People(shard int) store.Partition { return store.Partition{Name: "people", Shard: shard} }

// The tables of a [People] partition.
var (
	Profiles    = store.Table{Name: "profiles"}     // member → profile, as JSON; hidden, as none is ever listed
	FriendLists = store.Table{Name: "friend-lists"} // member → a random revision
	Friends     = relation("friends")               // from a member to each friend
)

// Board is one shard of a board. A board that is made again has a new generation, and so shares nothing with the old.
func Board(id, generation string, shard int) store.Partition {
	return store.Partition{Name: "board/" + id + "/" + generation, Shard: shard}
}

// ParseBoard is the inverse of Board.
func ParseBoard(p store.Partition) (id, generation string, ok bool) {
	name, ok := strings.CutPrefix(p.Name, "board/")
	id, generation, _ = strings.Cut(name, "/")
	return id, generation, ok
}

// The tables of a [Board] partition, besides those of its periods. All that concerns a member is in one shard.
var (
	Control  = store.Table{Name: "control"}                            // FenceKey and RevisionKey
	Tickets  = store.Table{Name: "claims"}                             // see package lane
	Statuses = store.Table{Name: "marks"}                              // member → plan.Status; listed if this board has banned them
	Retries  = store.Table{Name: "retries", SortSize: sortkey.IntSize} // MemberDigest(member, id) → [arrival][period ids]
	Rates    = store.Table{Name: "rates", SortSize: sortkey.IntSize}   // MemberDigest(member) → arrivals, newest first
)

// The rows of [Control].
const (
	FenceKey    = "fence"    // the version of the board's rules, in decimal; every write guards it
	RevisionKey = "revision" // changes with every write to a capped board
)

// Bookkeeping begins the name of every table, in any partition, that packages backup and record keep for themselves.
// It sorts after the name of every other.
const Bookkeeping = "~"

// Shard is the shard, of count, that holds a member.
func Shard(member string, count int) int {
	if count == 1 {
		return 0
	}
	return int(xxhash.Sum64String(member) % uint64(count))
}

// Digest stands for texts that need only be recognised, so that rows are small and name no member.
// Only the last part may hold a zero byte.
func Digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return string(sum[:16])
}

const hashSize = 8

// MemberDigest is a [Digest] that begins with the member's hash, so that its row can follow them to another shard.
func MemberDigest(member string, parts ...string) string {
	key := binary.BigEndian.AppendUint64(make([]byte, 0, 2*hashSize), xxhash.Sum64String(member))
	return string(append(key, Digest(append([]string{member}, parts...)...)[:hashSize]...))
}

// DigestShard is the [Shard] of the member in a [MemberDigest].
func DigestShard(key string, count int) int {
	var hash [hashSize]byte
	copy(hash[:], key)
	return int(binary.BigEndian.Uint64(hash[:]) % uint64(count))
}
