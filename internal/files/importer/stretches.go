package importer

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/tabular"
)

// maxReadings bounds the work on a file in which an earlier file's first row comes over and over.
const maxReadings = 16

// finder looks among a file's rows for the files that the board has had. A digest ends in a tag of its file's first
// row, so the finder hashes onwards only from the top, and from rows that have such a tag.
type finder struct {
	scope   string                      // what a digest covers besides the rows
	stored  map[int][]laurel.ImportInfo // by their number of rows
	longest map[string]int              // the most rows that a stored file with each tag has

	readings []*reading // the first is from the top
	found    []stretch  // in the order in which they end
	rows     int
	dates    span // of all results so far
	buffer   []byte
}

// stretch is the rows of a file that make up a file of their own.
type stretch struct {
	laurel.ImportInfo
	start               int // the index of its first row
	firstLine, lastLine int // 0 in a JSON array, whose rows may share a line

	above span // the dates of all results above it
	tail  span // those of its results below any shorter stretch with the same start
}

func (s stretch) end() int { return s.start + s.Rows }

// reading is a stretch that is still being hashed.
type reading struct {
	stretch
	tag  string
	hash hash.Hash
}

func newFinder(scope string) finder {
	return finder{scope: scope, stored: map[int][]laurel.ImportInfo{}, longest: map[string]int{}}
}

const tagLength = 8

func tagOf(row []byte) string { return fmt.Sprintf("%0*x", tagLength, uint32(xxhash.Sum64(row))) }

func (f *finder) lookFor(info laurel.ImportInfo) {
	f.stored[info.Rows] = append(f.stored[info.Rows], info)
	tag := info.Digest[max(len(info.Digest)-tagLength, 0):]
	f.longest[tag] = max(f.longest[tag], info.Rows)
}

// add takes all of a row's cells, in use or not, since two weeks' sheets may differ only in a column that is not read.
func (f *finder) add(r record) {
	f.buffer = appendCells(f.buffer[:0], r.Cells)
	line := r.Place.Line
	if r.Place.Item > 0 {
		line = 0
	}
	if f.rows == 0 || len(f.longest) > 0 && len(f.readings) < maxReadings {
		if tag := tagOf(f.buffer); f.rows == 0 || f.longest[tag] > 0 {
			f.readings = append(f.readings, &reading{stretch{start: f.rows, firstLine: line, above: f.dates}, tag, sha256.New()})
		}
	}
	f.rows++
	if r.isGood() {
		f.dates.add(r.Submission.At)
	}
	for _, open := range f.readings {
		open.hash.Write(f.buffer)
		open.Rows, open.lastLine = open.Rows+1, line
		if r.isGood() {
			open.tail.add(r.Submission.At)
		}
		f.compare(open)
	}
	f.readings = slices.DeleteFunc(f.readings, func(open *reading) bool { return open.start > 0 && open.Rows >= f.longest[open.tag] })
}

// compare notes a reading that has become one of the stored files.
func (f *finder) compare(open *reading) {
	files := f.stored[open.Rows]
	if len(files) == 0 {
		return
	}
	digest := f.digest(open)
	if i := slices.IndexFunc(files, func(info laurel.ImportInfo) bool { return info.Digest == digest }); i >= 0 {
		found := open.stretch
		found.ImportInfo = files[i]
		f.found, open.tail = append(f.found, found), span{}
	}
}

// digest is stored by boards: a change here would make every file count again.
func (f *finder) digest(of *reading) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %x", f.scope, of.hash.Sum(nil)))
	return hex.EncodeToString(sum[:16]) + of.tag
}

// appendCells leaves out empty cells, of which a spreadsheet saves more at the end of each row once one row is longer.
func appendCells(to []byte, cells []tabular.Cell) []byte {
	for i, cell := range cells {
		if cell.Text != "" {
			to = binary.AppendUvarint(binary.AppendUvarint(to, uint64(i+1)), uint64(len(cell.Text)))
			to = append(to, cell.Text...)
		}
	}
	return append(to, 0)
}

// grewFrom returns the longest file that a stretch begins or ends with. One row alone at its end is taken for chance.
func (f *finder) grewFrom(outer stretch) (inner stretch, isFound bool) {
	for _, s := range f.found {
		isAtAnEnd := s.start == outer.start || s.end() == outer.end() && s.Rows > 1
		if isAtAnEnd && inner.Rows < s.Rows && s.Rows < outer.Rows {
			inner, isFound = s, true
		}
	}
	return inner, isFound
}
