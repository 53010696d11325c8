package logitem

import (
	"encoding/binary"
	"slices"
)

// writer appends the fields of a value.
type writer struct {
	value []byte
	texts []string // those that have been written out
}

func (w *writer) number(n int64) { w.value = binary.AppendVarint(w.value, n) }

// text writes each text once. A member's rows in several rankings are often the same, and can hold 2 KiB of data.
func (w *writer) text(texts ...string) {
	for _, text := range texts {
		if place := slices.Index(w.texts, text); place >= 0 {
			w.number(int64(2*place + 1))
			continue
		}
		w.number(int64(2 * len(text)))
		w.value, w.texts = append(w.value, text...), append(w.texts, text)
	}
}

// reader takes the fields of a value in turn. Once one is damaged, the others read as zero.
type reader struct {
	rest   string
	texts  []string
	failed bool
}

func (r *reader) fail() { r.rest, r.failed = "", true }

func (r *reader) number() int64 {
	n, size := binary.Varint([]byte(r.rest[:min(len(r.rest), binary.MaxVarintLen64)]))
	if size <= 0 {
		r.fail()
		return 0
	}
	r.rest = r.rest[size:]
	return n
}

// length reads the length of a list, each of whose items takes a byte or more.
func (r *reader) length() int {
	n := r.number()
	if n < 0 || n > int64(len(r.rest)) {
		r.fail()
		return 0
	}
	return int(n)
}

func (r *reader) text() string {
	n := r.number()
	isRepeat, half := n%2 == 1, n/2
	switch {
	case isRepeat && half < int64(len(r.texts)):
		return r.texts[half]
	case isRepeat || n < 0 || half > int64(len(r.rest)):
		r.fail()
		return ""
	}
	text := r.rest[:half]
	r.rest, r.texts = r.rest[half:], append(r.texts, text)
	return text
}
