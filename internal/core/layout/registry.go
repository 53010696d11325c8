package layout

import (
	"strings"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// Kind says once how the tables of one kind are treated by all the work that spans a whole store. A test fails on a
// kind that leaves a field out, and on a table that belongs to no kind.
type Kind struct {
	Home  Home
	Table store.Table // in a period, the name is what follows the period's prefix; one that ends in "/" is a prefix

	Key     Key
	Erasure Erasure
	Copy    Copy
	Value   Value
}

// Home is where the tables of a kind are.
type Home uint8

// The homes.
const (
	InCatalog Home = iota + 1
	InPeople
	InBoard  // in each shard
	InPeriod // in each shard, under each period's prefix
)

// Key says how a row's key names the member that it belongs to, and so which shard the row is in.
type Key uint8

// The forms of key.
const (
	NoMember     Key = iota + 1 // the row stays in the shard that it is in
	MemberKey                   // the member, alone or followed by a zero byte and more
	EntryKey                    // the member, as the board's codec writes it
	BackwardPair                // [Pair](another, the member)
	DigestKey                   // [MemberDigest]
)

// Erasure says how erasing a member reaches the rows of a kind.
type Erasure uint8

// The ways of erasing.
const (
	NothingPersonal Erasure = iota + 1
	Kept                    // a ban outlives its member, but a removal that was cut short is finished
	Expires                 // the row holds only a digest, and is pruned when its time is up
	WithEntries             // the removal of the member's entries takes it along, through the write path
	DeleteRows              // the row under the member's key or digest, and listed rows whose keys go on from there
	WithLog                 // the member's log is pruned to nothing, through the lane
	Unlink                  // both directions of each pair that begins with the member
	TakeBackLikes           // each like that the member gave, with its count
	WithProfile             // package people does it, with the counts and indexes that follow
	FinishJobs              // those that name the member are run to their end
	Redact                  // the member is taken out of the value
)

// Copy says what a backup and the SQL record take of a kind, and so what a restore brings back.
type Copy uint8

// The ways of copying.
const (
	Copied  Copy = iota + 1 // byte for byte
	Rebuilt                 // also copied, but a restore works it out from other tables, so that they agree
	Left                    // it is about the store that it is in, and is never copied
)

// Value says what a row holds, and so how it is checked, what a rebuild makes of it, and whether the SQL record shows it
// as an entry. A row that holds a score, or anything else that a rebuild may change, is not Opaque.
type Value uint8

// The forms of value.
const (
	Opaque Value = iota + 1
	EntryValue
	TeamValue
	BoardValue
	JobValue
	AnnouncementValue
	KeyValue
	AuditValue
	ProfileValue
	CareerValue
	VacanciesValue
	EntrantValue
	ReadingsValue
	SummaryValue
	FinalValue
	MoveValue
	LogValue
	PoppedValue
	ImportMarkValue
	LinkValue // nothing: the row is one direction of a pair
)

// inPeriod stands for any period in the registry.
const inPeriod Period = ""

// Kinds is the registry of tables.
var Kinds = []Kind{
	{InCatalog, Meta, NoMember, NothingPersonal, Copied, Opaque},
	{InCatalog, Boards, NoMember, NothingPersonal, Copied, BoardValue},
	{InCatalog, Jobs, NoMember, FinishJobs, Copied, JobValue},
	{InCatalog, Outbox, NoMember, Redact, Copied, AnnouncementValue},
	{InCatalog, GlobalBans, MemberKey, Kept, Copied, Opaque},
	{InCatalog, Keys, NoMember, NothingPersonal, Copied, KeyValue},
	{InCatalog, Audit, NoMember, Redact, Copied, AuditValue},
	{InCatalog, AuditOfBoard, NoMember, NothingPersonal, Rebuilt, Opaque},
	{InCatalog, AuditOfMember, MemberKey, Redact, Rebuilt, Opaque},
	{InCatalog, Zones, NoMember, NothingPersonal, Left, Opaque},

	{InPeople, Profiles, MemberKey, WithProfile, Copied, ProfileValue},
	{InPeople, Names, BackwardPair, WithProfile, Rebuilt, Opaque},
	{InPeople, FriendLists, MemberKey, WithProfile, Rebuilt, Opaque},
	{InPeople, Friends.Forward, MemberKey, WithProfile, Copied, LinkValue},
	{InPeople, Friends.Backward, BackwardPair, WithProfile, Rebuilt, LinkValue},
	{InPeople, FriendRequests.Forward, MemberKey, WithProfile, Copied, LinkValue},
	{InPeople, FriendRequests.Backward, BackwardPair, WithProfile, Rebuilt, LinkValue},
	{InPeople, Guests, MemberKey, WithProfile, Copied, Opaque},
	{InPeople, GuestRates, NoMember, Expires, Left, Opaque},
	{InPeople, Tickets, NoMember, Expires, Left, Opaque},

	{InBoard, Control, NoMember, NothingPersonal, Rebuilt, Opaque},
	{InBoard, Tickets, NoMember, Expires, Left, Opaque},
	{InBoard, Statuses, MemberKey, Kept, Copied, Opaque},
	{InBoard, Retries, DigestKey, Expires, Copied, Opaque},
	{InBoard, Rates, DigestKey, DeleteRows, Copied, Opaque},
	{InBoard, Pops, NoMember, Expires, Copied, Opaque},
	{InBoard, Popped, DigestKey, DeleteRows, Copied, PoppedValue},
	{InBoard, Seats, MemberKey, WithEntries, Copied, CareerValue},
	{InBoard, Vacancies, NoMember, NothingPersonal, Copied, VacanciesValue},
	{InBoard, store.Table{Name: AllMoves}, EntryKey, DeleteRows, Copied, MoveValue},
	{InBoard, Log, MemberKey, WithLog, Copied, LogValue},
	{InBoard, Readings, MemberKey, DeleteRows, Copied, ReadingsValue},
	{InBoard, LogHeads, MemberKey, WithLog, Copied, LogValue},
	{InBoard, Imports, NoMember, NothingPersonal, Copied, Opaque},
	{InBoard, store.Table{Name: AllImportMarks}, MemberKey, DeleteRows, Copied, ImportMarkValue},
	{InBoard, Matches, NoMember, WithEntries, Copied, Opaque},
	{InBoard, MatchHead, NoMember, FinishJobs, Copied, Opaque},
	{InBoard, MatchIndex, MemberKey, WithEntries, Copied, Opaque},

	{InPeriod, store.Table{Name: inPeriod.RankingName("")}, EntryKey, WithEntries, Copied, EntryValue},
	{InPeriod, store.Table{Name: inPeriod.SegmentPrefix()}, EntryKey, WithEntries, Copied, EntryValue},
	{InPeriod, store.Table{Name: inPeriod.TeamsName("")}, NoMember, NothingPersonal, Copied, TeamValue},
	{InPeriod, inPeriod.Likes().Forward, MemberKey, WithEntries, Copied, LinkValue},
	{InPeriod, inPeriod.Likes().Backward, BackwardPair, TakeBackLikes, Rebuilt, LinkValue},
	{InPeriod, inPeriod.Steps(), MemberKey, WithEntries, Copied, Opaque},
	{InPeriod, inPeriod.Settled(), NoMember, NothingPersonal, Copied, Opaque},
	{InPeriod, inPeriod.Zones(), MemberKey, DeleteRows, Copied, Opaque},
	{InPeriod, inPeriod.Actors().Forward, MemberKey, Unlink, Copied, LinkValue},
	{InPeriod, inPeriod.Actors().Backward, BackwardPair, Unlink, Rebuilt, LinkValue},
	{InPeriod, inPeriod.Entrants(), MemberKey, DeleteRows, Copied, EntrantValue},
	{InPeriod, inPeriod.Admissions(), NoMember, NothingPersonal, Copied, Opaque},
	{InPeriod, inPeriod.FinalsSummary(), NoMember, NothingPersonal, Copied, SummaryValue},
	{InPeriod, inPeriod.Finals(), MemberKey, DeleteRows, Copied, FinalValue},
	{InPeriod, inPeriod.SegmentIndex(), MemberKey, DeleteRows, Rebuilt, Opaque},
}

// HomeOf returns InCatalog, InPeople or InBoard.
func HomeOf(p store.Partition) Home {
	switch p.Name {
	case Catalog.Name:
		return InCatalog
	case People(0).Name:
		return InPeople
	}
	return InBoard
}

// KindOf returns the kind of a partition's table, or nil if this version of Laurel has none like it.
func KindOf(p store.Partition, t store.Table) *Kind {
	home, name := HomeOf(p), t.Name
	if period, ok := ParsePeriod(name); ok && home == InBoard {
		home, name = InPeriod, name[len(period):]
	}
	for i := range Kinds {
		if kind := &Kinds[i]; kind.Home == home && kind.matches(name) {
			return kind
		}
	}
	return nil
}

// NeedsErasing reports whether erasing a member must look into the tables of this kind.
func (k *Kind) NeedsErasing() bool { return k.Erasure != NothingPersonal && k.Erasure != Expires }

func (k *Kind) matches(name string) bool {
	if strings.HasSuffix(k.Table.Name, "/") {
		return strings.HasPrefix(name, k.Table.Name)
	}
	return name == k.Table.Name
}

// TablesIn returns the tables that any partition of a home may have, apart from those of periods.
func TablesIn(home Home) []store.Table {
	var tables []store.Table
	for _, kind := range Kinds {
		if kind.Home == home {
			tables = append(tables, kind.Table)
		}
	}
	return tables
}

// leftTables holds the names of the tables that are never copied. Every write to a store with a record looks here.
var leftTables = func() map[string]bool {
	names := map[string]bool{}
	for _, kind := range Kinds {
		names[kind.Table.Name] = kind.Copy == Left
	}
	return names
}()

// Transient reports whether a table is about the store that it is in, and so is never copied to another.
func Transient(t store.Table) bool {
	return leftTables[t.Name] || strings.HasPrefix(t.Name, Bookkeeping)
}

// ShardOf returns the shard, of count, in which a row belongs, or false if it belongs to no member. The codec matters
// only for entries.
func (k *Kind) ShardOf(key string, codec sortkey.Codec, count int) (shard int, ok bool) {
	first, second := SplitPair(key)
	switch k.Key {
	case MemberKey:
		return Shard(first, count), true
	case EntryKey:
		return Shard(codec.Member(key), count), true
	case BackwardPair:
		return Shard(second, count), true
	case DigestKey:
		return DigestShard(key, count), true
	}
	return 0, false
}
