package spill

import (
	"bufio"
	"container/heap"
	"encoding/binary"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"
)

const (
	defaultRunBytes = 8 << 20
	pairOverhead    = 48 // two string headers, and what allocation rounds up
	readBufferBytes = 16 << 10
)

// Pair is a value and the key by which it is sorted.
type Pair struct{ Key, Value string }

// Sorter sorts any number of pairs in bounded memory, by merging sorted runs from a temporary file. Pairs with
// equal keys come in no particular order. The zero Sorter is ready to use, and must be closed.
type Sorter struct {
	RunBytes int // the memory to fill before a run is written; default 8 MiB

	pairs []Pair
	bytes int
	file  *File
	runs  []*io.SectionReader
	end   int64
}

// Add takes one more pair.
func (s *Sorter) Add(key, value string) error {
	if s.RunBytes == 0 {
		s.RunBytes = defaultRunBytes
	}
	s.pairs = append(s.pairs, Pair{key, value})
	s.bytes += len(key) + len(value) + pairOverhead
	if s.bytes < s.RunBytes {
		return nil
	}
	return s.writeRun()
}

func (s *Sorter) sortPairs() {
	slices.SortFunc(s.pairs, func(a, b Pair) int { return strings.Compare(a.Key, b.Key) })
}

func (s *Sorter) writeRun() (err error) {
	if s.file == nil {
		if s.file, err = NewFile(); err != nil {
			return err
		}
	}
	s.sortPairs()
	out, start := bufio.NewWriterSize(s.file, 64<<10), s.end
	var record []byte
	for _, pair := range s.pairs {
		record = binary.AppendUvarint(record[:0], uint64(len(pair.Key)))
		record = binary.AppendUvarint(record, uint64(len(pair.Value)))
		record = append(append(record, pair.Key...), pair.Value...)
		_, _ = out.Write(record) // Flush reports a failure
		s.end += int64(len(record))
	}
	s.runs = append(s.runs, io.NewSectionReader(s.file, start, s.end-start))
	clear(s.pairs)
	s.pairs, s.bytes = s.pairs[:0], 0
	return out.Flush()
}

// Sorted yields the pairs in byte order of their keys, once. An error ends them.
func (s *Sorter) Sorted() iter.Seq2[Pair, error] {
	return func(yield func(Pair, error) bool) {
		if s.file != nil {
			if err := s.merge(yield); err != nil {
				yield(Pair{}, err)
			}
			return
		}
		s.sortPairs()
		for _, pair := range s.pairs {
			if !yield(pair, nil) {
				return
			}
		}
	}
}

func (s *Sorter) merge(yield func(Pair, error) bool) error {
	if len(s.pairs) > 0 {
		if err := s.writeRun(); err != nil {
			return err
		}
	}
	s.pairs = nil
	var open runHeap
	for _, section := range s.runs {
		r := &run{in: bufio.NewReaderSize(section, readBufferBytes)}
		if err := r.advance(); err != nil {
			return err
		}
		open = append(open, r)
	}
	heap.Init(&open)
	for len(open) > 0 && yield(open[0].head, nil) {
		switch err := open[0].advance(); {
		case errors.Is(err, io.EOF):
			heap.Pop(&open)
		case err != nil:
			return err
		default:
			heap.Fix(&open, 0)
		}
	}
	return nil
}

// Close releases the pairs and the file.
func (s *Sorter) Close() error {
	file := s.file
	*s = Sorter{}
	if file == nil {
		return nil
	}
	return file.Close()
}

// run reads one sorted run back.
type run struct {
	in     *bufio.Reader
	head   Pair
	buffer []byte
}

// advance returns io.EOF after the last pair.
func (r *run) advance() error {
	keySize, err := binary.ReadUvarint(r.in)
	if err != nil {
		return err
	}
	valueSize, err := binary.ReadUvarint(r.in)
	if err != nil {
		return err
	}
	size := int(keySize + valueSize)
	r.buffer = slices.Grow(r.buffer[:0], size)[:size]
	if _, err := io.ReadFull(r.in, r.buffer); err != nil {
		return err
	}
	both := string(r.buffer)
	r.head = Pair{both[:keySize], both[keySize:]}
	return nil
}

// runHeap has the run with the smallest head first.
type runHeap []*run

func (h runHeap) Len() int           { return len(h) }
func (h runHeap) Less(i, j int) bool { return h[i].head.Key < h[j].head.Key }
func (h runHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *runHeap) Push(r any)        { *h = append(*h, r.(*run)) }

func (h *runHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
