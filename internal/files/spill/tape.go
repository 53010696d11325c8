package spill

import (
	"bufio"
	"slices"
)

// TapeMemory is how much of a [Tape] stays in memory.
const TapeMemory = 2 << 20

// Tape is bytes that are appended, and then read anywhere. All but its start is on disk. The zero Tape is empty.
type Tape struct {
	start  []byte
	rest   *File
	writer *bufio.Writer // to rest
	length int
}

// Len returns how many bytes have been appended.
func (t *Tape) Len() int { return t.length }

// Append adds bytes at the end.
func (t *Tape) Append(p []byte) (err error) {
	room := min(len(p), TapeMemory-len(t.start))
	t.start, t.length = append(t.start, p[:room]...), t.length+len(p)
	if room == len(p) {
		return nil
	}
	if t.rest == nil {
		if t.rest, err = NewFile(); err != nil {
			return err
		}
		t.writer = bufio.NewWriterSize(t.rest, 64<<10)
	}
	_, err = t.writer.Write(p[room:])
	return err
}

// Read returns the bytes between two offsets, in buffer if that has room.
func (t *Tape) Read(buffer []byte, from, to int) ([]byte, error) {
	buffer = slices.Grow(buffer[:0], to-from)[:to-from]
	copied := copy(buffer, t.start[min(from, len(t.start)):])
	if copied == len(buffer) {
		return buffer, nil
	}
	if err := t.writer.Flush(); err != nil {
		return nil, err
	}
	_, err := t.rest.ReadAt(buffer[copied:], int64(from+copied-len(t.start)))
	return buffer, err
}

// Close removes the part that is on disk.
func (t *Tape) Close() error {
	if t.rest == nil {
		return nil
	}
	return t.rest.Close()
}
