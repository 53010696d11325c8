// Package logitem turns the items of a member's log into stored values, and back. It is pure.
//
// An item holds a submission, and the row that it found in each ranking that it counted in. That is all that a void
// needs: it starts from what the voided item found, and applies the later ones again. A stored value is
//
//	[flags][operator][given] [serial − arrival][arrival − at][each given column] [id][data][period]
//	[count][each segment] [count][each ranking's period, segment and found row]
//
// The first three are bytes, and the other numbers varints. A text is twice its length and then its bytes or, if the
// value has had it before, one more than twice its place among the texts that were written out.
package logitem

import (
	"encoding/binary"
	"encoding/hex"
	"errors"
	"hash/crc32"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/merge"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// Item is a submission that a board accepted, or a correction. Times are in microseconds since 1970.
type Item struct {
	Serial  int64 // orders the member's items; see [layout.LogKey]
	Arrival int64 // never after Serial
	Sent
	Offer  merge.Offer
	Voided bool

	// Counted are the source rankings that it counts in. A voided item has none.
	Counted []Count
}

// Sent is what an item remembers of a call besides its offer.
type Sent struct {
	ID           string
	Period       string   // the id of the one that was named, if any
	Segments     []string // each as name:value
	Given        merge.Given
	HasOperator  bool // the offer's was named, and is not just the board's
	OnlyExisting bool

	// IsCorrection says that the offer is for [merge.Rule.Corrected]. It then also has the columns and the time that the
	// correction kept.
	IsCorrection bool
}

// Count is a ranking that an item counts in.
type Count struct {
	Period, Segment string

	// Found is the value of the member's row just before, or empty if there was none. Voiding an earlier item rewrites
	// it, so it is always what the item would have found had the voided ones never been sent.
	Found string
}

// ErrDamaged means that a stored value was not written by this package.
var ErrDamaged = errors.New("an item of a member's log is damaged; erase the member, or clear the board")

// flags lists an item's flags, lowest bit first.
func (it *Item) flags() [5]*bool {
	return [...]*bool{&it.Voided, &it.Offer.Timed, &it.HasOperator, &it.OnlyExisting, &it.IsCorrection}
}

// holds reports whether the stored value has a column.
func (it *Item) holds(column int) bool { return it.IsCorrection || it.Given.Has(column) }

// Encode returns the stored value of an item.
func (it *Item) Encode() string {
	var flags byte
	for bit, flag := range it.flags() {
		if *flag {
			flags |= 1 << bit
		}
	}
	w := writer{value: make([]byte, 0, 128), texts: make([]string, 0, 8)}
	w.value = append(w.value, flags, byte(it.Offer.Operator), byte(it.Given))
	w.number(it.Serial - it.Arrival)
	w.number(it.Arrival - it.Offer.Entry.At)
	for i, column := range it.Offer.Entry.Columns {
		if it.holds(i) {
			w.number(column)
		}
	}
	w.text(it.ID, it.Offer.Entry.Data, it.Period)
	w.number(int64(len(it.Segments)))
	w.text(it.Segments...)
	w.number(int64(len(it.Counted)))
	for _, count := range it.Counted {
		w.text(count.Period, count.Segment, count.Found)
	}
	return string(w.value)
}

// Decode reads a row of [layout.Log].
func Decode(row store.Row) (Item, error) {
	const headerSize = 3
	if len(row.Key) < sortkey.IntSize || len(row.Value) < headerSize {
		return Item{}, ErrDamaged
	}
	it := Item{Serial: layout.LogSerial(row.Key)}
	for bit, flag := range it.flags() {
		*flag = row.Value[0]&(1<<bit) != 0
	}
	it.Offer.Operator, it.Given = merge.Operator(row.Value[1]), merge.Given(row.Value[2])

	r := reader{rest: row.Value[headerSize:]}
	offered := &it.Offer.Entry
	it.Arrival = it.Serial - r.number()
	offered.At = it.Arrival - r.number()
	for i := range offered.Columns {
		if it.holds(i) {
			offered.Columns[i] = r.number()
		}
	}
	it.ID, offered.Data, it.Period = r.text(), r.text(), r.text()
	for range r.length() {
		it.Segments = append(it.Segments, r.text())
	}
	for range r.length() {
		it.Counted = append(it.Counted, Count{Period: r.text(), Segment: r.text(), Found: r.text()})
	}
	if r.failed || r.rest != "" || it.Offer.Operator > merge.Decay {
		return Item{}, ErrDamaged
	}
	return it, nil
}

// Ref is the text by which callers name an item. Its checksum keeps it from naming an item of another member.
func Ref(member string, serial int64) string {
	raw := binary.BigEndian.AppendUint64(make([]byte, 0, 16), uint64(serial))
	return hex.EncodeToString(binary.BigEndian.AppendUint32(raw, crc32.ChecksumIEEE([]byte(member))))
}

// ParseRef is the inverse of Ref.
func ParseRef(member, ref string) (serial int64, ok bool) {
	raw, err := hex.DecodeString(ref)
	if err != nil || len(raw) < sortkey.IntSize {
		return 0, false
	}
	serial = int64(binary.BigEndian.Uint64(raw))
	return serial, Ref(member, serial) == ref
}
