package redis

import (
	"errors"
	"strings"

	"github.com/laurelrank/laurel/internal/store"
)

// A stored value is a byte of header and then the value, less the leading sort bytes that the header stands for.
// Those are how an ordered number near zero begins. Leaving them out fits a score below 2^40 and its time into
// Redis's smallest allocation, which saves 16 bytes a row. This is part of the stored format; common.lua reads it too.
const (
	headLength = 0x0f // how many bytes are left out
	headBelow  = 0x10 // whether they are those of belowZero, or else of aboveZero
	hiddenRow  = 0x20

	aboveZero = "\x80\x00\x00\x00\x00\x00\x00\x00"
	belowZero = "\x7f\xff\xff\xff\xff\xff\xff\xff"
)

var errDamaged = errors.New("redis: a table's keys are malformed or disagree; run `laurel doctor`")

// arena joins strings without an allocation for each of a batch's thousands.
type arena struct{ text strings.Builder }

func (a *arena) join(first, second string) string {
	if size := len(first) + len(second); a.text.Cap()-a.text.Len() < size {
		next := max(size, min(2*a.text.Cap(), 32<<10), 256)
		a.text.Reset()
		a.text.Grow(next)
	}
	start := a.text.Len()
	a.text.WriteString(first)
	a.text.WriteString(second)
	return a.text.String()[start:]
}

// encode returns the one stored value of some content, so that guards can compare bytes. An absent row's is empty.
func (a *arena) encode(t store.Table, c store.Content) string {
	if c.State == store.Absent {
		return ""
	}
	head, header := aboveZero, byte(0)
	if t.SortSize > 0 && strings.HasPrefix(c.Value, belowZero[:1]) {
		head, header = belowZero, headBelow
	}
	length := 0
	for length < min(len(head), len(c.Value), int(t.SortSize)) && c.Value[length] == head[length] {
		length++
	}
	if c.State == store.Hidden {
		header |= hiddenRow
	}
	return a.join(string([]byte{header | byte(length)}), c.Value[length:])
}

// decode is the inverse of encode.
func (a *arena) decode(t store.Table, stored string) (store.Content, error) {
	if stored == "" {
		return store.Content{}, nil
	}
	header, head := stored[0], aboveZero
	length, c := int(header&headLength), store.Content{State: store.Listed, Value: stored[1:]}
	if header >= 2*hiddenRow || length > len(head) || length+len(c.Value) < int(t.SortSize) {
		return store.Content{}, errDamaged
	}
	if header&headBelow != 0 {
		head = belowZero
	}
	if header&hiddenRow != 0 {
		c.State = store.Hidden
	}
	if length > 0 {
		c.Value = a.join(head[:length], c.Value)
	}
	return c, nil
}
