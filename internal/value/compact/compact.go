// Package compact writes numbers and texts one after another in a few bytes each, and reads them back.
package compact

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// Writer is the fields that have been written so far.
type Writer []byte

// Int appends a whole number.
func (w *Writer) Int(n int64) { *w = binary.AppendVarint(*w, n) }

// Count appends a count, such as the length of a list.
func (w *Writer) Count(n int) { w.Int(int64(n)) }

// Float appends a float exactly. Its bytes are reversed, so that a round one is short.
func (w *Writer) Float(f float64) { w.Int(int64(bits.ReverseBytes64(math.Float64bits(f)))) }

// Text appends any bytes.
func (w *Writer) Text(text string) {
	w.Count(len(text))
	*w = append(*w, text...)
}

// Texts appends a list of texts.
func (w *Writer) Texts(texts []string) {
	w.Count(len(texts))
	for _, text := range texts {
		w.Text(text)
	}
}

// Reader takes the fields of a value in turn. Once one is damaged, the others read as zero.
type Reader struct {
	rest   string
	failed bool
}

// Read returns a reader at the start of a value.
func Read(value string) Reader { return Reader{rest: value} }

// IsDone reports whether the whole value has been read, and no field was damaged.
func (r *Reader) IsDone() bool { return !r.failed && r.rest == "" }

// Fail marks the value as damaged.
func (r *Reader) Fail() { r.rest, r.failed = "", true }

// Int reads a whole number.
func (r *Reader) Int() int64 {
	n, size := binary.Varint([]byte(r.rest[:min(len(r.rest), binary.MaxVarintLen64)]))
	if size <= 0 {
		r.Fail()
		return 0
	}
	r.rest = r.rest[size:]
	return n
}

// Count reads a count.
func (r *Reader) Count() int { return int(r.Int()) }

// Length reads the length of a list, each of whose items takes a byte or more.
func (r *Reader) Length() int {
	n := r.Int()
	if n < 0 || n > int64(len(r.rest)) {
		r.Fail()
		return 0
	}
	return int(n)
}

// Float reads a float.
func (r *Reader) Float() float64 { return math.Float64frombits(bits.ReverseBytes64(uint64(r.Int()))) }

// Bytes reads a number of bytes as they are.
func (r *Reader) Bytes(n int) string {
	if n < 0 || n > len(r.rest) {
		r.Fail()
		return ""
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

// Text reads a text.
func (r *Reader) Text() string { return r.Bytes(r.Length()) }

// Texts reads a list of texts. An empty one is nil.
func (r *Reader) Texts() (texts []string) {
	for range r.Length() {
		texts = append(texts, r.Text())
	}
	return texts
}
