package embedded

import (
	"bytes"
	"encoding/binary"
	"fmt"
)

// The layout of a b-tree page, which SQLite's file format fixes.
const (
	leafFlag           = 0x08 // in the first byte
	cellCountOffset    = 3
	contentStartOffset = 5
	lastChildOffset    = 8
	leafHeaderSize     = 8
	interiorHeaderSize = 12
)

// wipePages zeroes the unused middle of every b-tree page. When SQLite rebalances a page it leaves old copies of
// cells there, which secure_delete never reaches. VACUUM would remove them too, but holds up writes while it copies
// the whole file; this does not even read the overflow pages, where most of a large table is.
func (d *disk) wipePages() error {
	var (
		pending []uint32
		root    uint32
	)
	err := d.each(`SELECT rootpage FROM sqlite_schema WHERE rootpage > 1`, nil, []any{&root}, func() bool {
		pending = append(pending, root)
		return true
	})
	for ; err == nil && len(pending) > 0; pending = pending[1:] {
		var children []uint32
		children, err = d.wipePage(pending[0])
		pending = append(pending, children...)
	}
	return err
}

func (d *disk) wipePage(number uint32) (children []uint32, err error) {
	var page []byte
	err = d.each(`SELECT data FROM sqlite_dbpage WHERE pgno = ?`, []any{number}, []any{&page}, func() bool { return false })
	if err != nil {
		return nil, err
	}
	children, unused, ok := parsePage(page)
	if !ok {
		return nil, fmt.Errorf("page %d is damaged", number)
	}
	if bytes.Count(unused, []byte{0}) == len(unused) {
		return children, nil
	}
	clear(unused)
	return children, d.exec(`UPDATE sqlite_dbpage SET data = ? WHERE pgno = ?`, page, number)
}

// parsePage returns the pages below a page, and the space between its cell pointers and its cells.
func parsePage(page []byte) (children []uint32, unused []byte, ok bool) {
	if len(page) < interiorHeaderSize {
		return nil, nil, false
	}
	field := func(offset int) int { return int(binary.BigEndian.Uint16(page[offset:])) }
	leaf, header := page[0]&leafFlag != 0, interiorHeaderSize
	if leaf {
		header = leafHeaderSize
	}
	from, to := header+2*field(cellCountOffset), field(contentStartOffset)
	if from > to || to > len(page) {
		return nil, nil, false
	}
	if leaf {
		return nil, page[from:to], true
	}
	for pointer := header; pointer < from; pointer += 2 {
		if field(pointer)+4 > len(page) {
			return nil, nil, false
		}
		children = append(children, binary.BigEndian.Uint32(page[field(pointer):]))
	}
	return append(children, binary.BigEndian.Uint32(page[lastChildOffset:])), page[from:to], true
}
