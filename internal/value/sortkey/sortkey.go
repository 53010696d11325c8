// Package sortkey turns entries into stored rows whose byte order is the board's order, best first.
//
// A stored value is
//
//	[parts][score][each tiebreak][at] [flags][seen][extra][likes][data]
//
// Every field but flags and data is 8 bytes, big-endian. Columns have their sign bit flipped, and all bits inverted
// where higher is better. The second part is left out when empty, and flags says which of its numbers are present;
// its five high bits are [Entry.Rolled].
// Only a codec with [Codec.MaxParts] writes parts.
// The store orders rows by parts and the columns, then by at if ties go to the earliest, then by the key: the member's id.
package sortkey

import (
	"cmp"
	"encoding/binary"
	"errors"
	"math"
	"strings"
)

// MaxColumns is the score and seven tiebreaks.
const MaxColumns = 8

// IntSize is the size of an encoded number.
const IntSize = 8

// Entry is what a ranking holds for one member. Times are in microseconds since 1970.
type Entry struct {
	Columns [MaxColumns]int64 // as package number holds them
	At      int64
	Seen    int64 // the newest time that the entry has taken notice of; never before At
	Likes   int64

	// Rolled has, for a day on a rollup board, a bit for each of five kinds of period whose total includes it.
	Rolled uint8

	// Extra is a number that only some rankings need: for a decaying entry, see [Entry.Mass]; for a day on a rollup
	// board, which season's total includes it; for a team or a total, how many members or parts it has.
	Extra int64

	Data string
}

// Mass is a decaying entry's exact value at its time.
func (e *Entry) Mass() float64 { return math.Float64frombits(uint64(e.Extra)) }

// SetMass sets what Mass returns.
func (e *Entry) SetMass(mass float64) { e.Extra = int64(math.Float64bits(mass)) }

// Ties is the order of entries that are equal in every column.
type Ties uint8

// The tie orders.
const (
	Earliest Ties = iota
	ByMember
	ByMemberDesc
)

// Codec encodes the entries of one board.
type Codec struct {
	Descending []bool // by column: higher is better
	Ties       Ties

	// MaxParts, unless it is 0, ranks entries first by how many parts they have, most first. That number is their Extra,
	// and any beyond MaxParts make no difference.
	MaxParts int64
}

const (
	hasSeen = 1 << iota
	hasExtra
	hasLikes

	rolledShift = iota
)

// ErrDamaged means that a stored value was not written by this package.
var ErrDamaged = errors.New("a stored entry is damaged; run `laurel doctor`")

// PartsSize is the number of leading bytes that entries with equally many parts have in common.
func (c Codec) PartsSize() int {
	if c.MaxParts == 0 {
		return 0
	}
	return IntSize
}

// WithoutParts is the codec of what follows those bytes.
func (c Codec) WithoutParts() Codec {
	c.MaxParts = 0
	return c
}

// TieSize is the number of leading bytes that entries equal in parts and in every column have in common.
func (c Codec) TieSize() int { return c.PartsSize() + IntSize*len(c.Descending) }

// SortSize is the number of leading bytes of a value that order it.
func (c Codec) SortSize() int {
	if c.Ties == Earliest {
		return c.TieSize() + IntSize
	}
	return c.TieSize()
}

// Key is the row key of a member.
func (c Codec) Key(member string) string {
	if c.Ties != ByMemberDesc {
		return member
	}
	// The terminator puts "ab" before "a". No other byte is 0xff, as ids hold no control characters.
	return invert(member + "\x00")
}

// Member is the inverse of Key.
func (c Codec) Member(key string) string {
	if c.Ties != ByMemberDesc {
		return key
	}
	return strings.TrimSuffix(invert(key), "\x00")
}

// Encode returns the stored value of an entry.
func (c Codec) Encode(e *Entry) string {
	value := make([]byte, 0, 128)
	if c.MaxParts != 0 {
		value = AppendInt(value, ^min(e.Extra, c.MaxParts))
	}
	for i := range c.Descending {
		value = AppendInt(value, c.oriented(i, e.Columns[i]))
	}
	value = AppendInt(value, e.At)

	flagsAt := len(value)
	value = append(value, e.Rolled<<rolledShift)
	optional := func(flag byte, present bool, n int64) {
		if present {
			value[flagsAt] |= flag
			value = AppendInt(value, n)
		}
	}
	optional(hasSeen, e.Seen != e.At, e.Seen)
	optional(hasExtra, e.Extra != 0, e.Extra)
	optional(hasLikes, e.Likes != 0, e.Likes)
	if value[flagsAt] == 0 && e.Data == "" {
		return string(value[:flagsAt])
	}
	return string(append(value, e.Data...))
}

// Decode is the inverse of Encode.
func (c Codec) Decode(value string) (Entry, error) {
	var e Entry
	if len(value) < c.TieSize()+IntSize {
		return e, ErrDamaged
	}
	for i := range c.Descending {
		e.Columns[i] = c.oriented(i, Int(value[c.PartsSize()+IntSize*i:]))
	}
	e.At = Int(value[c.TieSize():])
	e.Seen = e.At

	rest := value[c.TieSize()+IntSize:]
	if rest == "" {
		return e, nil
	}
	flags, rest := rest[0], rest[1:]
	for bit, field := range [...]*int64{&e.Seen, &e.Extra, &e.Likes} {
		if flags&(1<<bit) == 0 {
			continue
		}
		if len(rest) < IntSize {
			return Entry{}, ErrDamaged
		}
		*field, rest = Int(rest), rest[IntSize:]
	}
	e.Rolled, e.Data = flags>>rolledShift, rest
	return e, nil
}

// Compare is negative if a member would rank higher with a than with b, and zero if it makes no difference. They
// must have equally many parts.
func (c Codec) Compare(a, b *Entry) int {
	for i := range c.Descending {
		if order := cmp.Compare(c.oriented(i, a.Columns[i]), c.oriented(i, b.Columns[i])); order != 0 {
			return order
		}
	}
	if c.Ties == Earliest {
		return cmp.Compare(a.At, b.At)
	}
	return 0
}

// SamePlace reports whether two values that Decode accepts have the same columns and time.
func (c Codec) SamePlace(a, b string) bool { return a[:c.TieSize()+IntSize] == b[:c.TieSize()+IntSize] }

// Before is a position after every entry with a better score, and before all others. With parts, it and
// [Codec.After] are what follows the parts in such a position.
func (c Codec) Before(score int64) string { return IntString(c.oriented(0, score)) }

// After is a position before every entry with a worse score, and after all others.
func (c Codec) After(score int64) string {
	// One byte more than the rest of the sorted part, because no key begins with 0xff.
	return c.Before(score) + strings.Repeat("\xff", c.SortSize()-IntSize+1)
}

// oriented makes better values smaller. It is its own inverse.
func (c Codec) oriented(column int, value int64) int64 {
	if c.Descending[column] {
		return ^value
	}
	return value
}

// AppendInt appends n so that byte order is numeric order.
func AppendInt(to []byte, n int64) []byte { return binary.BigEndian.AppendUint64(to, uint64(n)^1<<63) }

// IntString is n as AppendInt writes it.
func IntString(n int64) string { return string(AppendInt(make([]byte, 0, IntSize), n)) }

// Int reads the number that s begins with.
func Int(s string) int64 { return int64(binary.BigEndian.Uint64([]byte(s[:IntSize])) ^ 1<<63) }

func invert(s string) string {
	inverted := []byte(s)
	for i := range inverted {
		inverted[i] = ^inverted[i]
	}
	return string(inverted)
}
