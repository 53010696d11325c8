package importer

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"slices"
	"strconv"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/sheet"
	"github.com/laurelrank/laurel/internal/files/tabular"
	"github.com/laurelrank/laurel/internal/value/lists"
)

// memory works out which rows of a file the board has had. The board remembers a file by a digest of its rows, so a
// sheet that has grown is one whose first rows have a digest that the board knows.
type memory struct {
	im     *Import
	sheet  string // see [sheet.Sheet.Identity]
	mode   laurel.ImportMode
	stored map[int][]laurel.ImportInfo // by their number of rows

	hash     hash.Hash
	buffer   []byte
	rows     int                 // that are in the hash
	results  int                 // the rows up to the last result: a note below it moves down as the sheet grows
	ofResult []byte              // the hash of those, once a later row has been added
	earlier  []laurel.ImportInfo // the stored files that this one begins with, shortest first
	dates    []span              // of the results after each of those

	// runs share out the rows: each has those before its Rows that the one before it does not have.
	runs []laurel.ImportInfo
}

// span is the first and the last time of some rows. The zero time is now.
type span struct {
	first, last time.Time
	undated     bool
}

func (im *Import) recall(ctx context.Context, table *sheet.Sheet) (*memory, error) {
	m := &memory{im: im, sheet: table.Identity(), mode: laurel.ImportByRow, stored: map[int][]laurel.ImportInfo{}, hash: sha256.New(), dates: []span{{}}}
	if table.ID != "" {
		m.mode = laurel.ImportByID
	}
	if im.board.Missing || im.Replace {
		return m, nil
	}
	list := func(paging laurel.Paging) (laurel.List[laurel.ImportInfo], error) {
		return im.board.api.Imports(ctx, paging)
	}
	for info, err := range lists.Walk(list) {
		if err != nil {
			return nil, err
		}
		m.stored[info.Rows] = append(m.stored[info.Rows], info)
	}
	return m, nil
}

// add takes all of a row's cells, in use or not, since two weeks' sheets may differ only in a column that is not read.
func (m *memory) add(r record) {
	if !r.isGood() && m.results == m.rows {
		m.ofResult = m.hash.Sum(nil)
	}
	m.buffer = appendCells(m.buffer[:0], r.Cells)
	m.hash.Write(m.buffer)
	m.rows++
	if r.isGood() {
		m.results, m.ofResult = m.rows, nil
		m.dates[len(m.dates)-1].add(r.Submission.At)
	}
	for _, info := range m.stored[m.rows] {
		if info.Digest == m.digest(m.hash.Sum(nil)) {
			m.earlier, m.dates = append(m.earlier, info), append(m.dates, span{})
		}
	}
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

// digest also covers where the rows go, so that one file can be sent to two periods or segments. Boards store it: a
// change here would make every file count again.
func (m *memory) digest(ofRows []byte) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %q %q %x", m.sheet, m.im.Period, m.im.Segments, ofRows))
	return hex.EncodeToString(sum[:16])
}

func (s *span) add(at time.Time) {
	switch {
	case at.IsZero():
		s.undated = true
	case s.first.IsZero():
		s.first, s.last = at, at
	case at.Before(s.first):
		s.first = at
	case at.After(s.last):
		s.last = at
	}
}

// settle shares the rows out among runs, once all have been added.
func (m *memory) settle(ctx context.Context) error {
	if m.results == 0 {
		return nil
	}
	if m.ofResult == nil {
		m.ofResult = m.hash.Sum(nil)
	}
	own := laurel.ImportInfo{Digest: m.digest(m.ofResult), Rows: m.results, Mode: m.mode, State: laurel.ImportBegun}
	if m.im.Again || m.im.Replace {
		own.Again, own.Period = m.nameOfRun(own), m.onlyPeriod(ctx, m.dates)
		m.runs = []laurel.ImportInfo{own}
		return nil
	}

	if len(m.earlier) == 0 || m.earlier[len(m.earlier)-1].Rows < own.Rows {
		m.earlier = append(m.earlier, own)
	}
	for i, run := range m.earlier {
		if run.State == laurel.ImportComplete { // which covers all before it
			m.runs = m.runs[:0]
		} else {
			run.Period = m.onlyPeriod(ctx, m.dates[i:i+1])
		}
		if run.State != laurel.ImportBegun {
			run.Again = ""
		}
		m.runs = append(m.runs, run)
	}
	needsIDs := func(run laurel.ImportInfo) bool {
		return run.State != laurel.ImportComplete && run.Mode == laurel.ImportByID
	}
	if m.mode != laurel.ImportByID && slices.ContainsFunc(m.runs, needsIDs) {
		return errors.New("these rows were partly imported with --id-column; pass it again, so that none counts twice")
	}
	return nil
}

// nameOfRun names a run that counts anew. If the last such run was cut off, this one finishes it.
func (m *memory) nameOfRun(own laurel.ImportInfo) string {
	for _, info := range m.earlier {
		if info.Digest == own.Digest && info.Mode == own.Mode && info.State == laurel.ImportBegun && info.Again != "" {
			return info.Again
		}
	}
	return newRunName()
}

func newRunName() string { return rand.Text()[:10] }

// onlyPeriod returns the period that holds all that some rows write, or "" if they count in several.
func (m *memory) onlyPeriod(ctx context.Context, dates []span) string {
	board := &m.im.board
	if m.im.Period != "" || len(board.set.Kinds) > 1 {
		return m.im.Period
	}
	var periods []string
	for _, s := range dates {
		if s.undated {
			periods = append(periods, board.periodOf(ctx, board.set.Kinds[0], time.Time{}))
		}
		if !s.first.IsZero() {
			periods = append(periods, board.periodOf(ctx, board.set.Kinds[0], s.first), board.periodOf(ctx, board.set.Kinds[0], s.last))
		}
	}
	if periods = slices.Compact(periods); len(periods) != 1 {
		return ""
	}
	return periods[0]
}

// hasAll reports whether the board has every row already.
func (m *memory) hasAll() bool {
	return len(m.runs) == 1 && m.runs[0].State == laurel.ImportComplete
}

func (m *memory) runOf(r *record) *laurel.ImportInfo {
	i, _ := slices.BinarySearchFunc(m.runs, r.index+1, func(run laurel.ImportInfo, rows int) int { return cmp.Compare(run.Rows, rows) })
	run := &m.runs[min(i, len(m.runs)-1)]
	if run.State == laurel.ImportComplete && !m.im.Rename { // for which the rows are sent, though only their names count
		return nil
	}
	if run.Mode == laurel.ImportByRow || r.Submission.ID == "" {
		r.Submission.ID = "import-" + run.Digest[:8] + "-" + strconv.Itoa(r.index+1)
	}
	return run
}

// finish leaves a run partial if it has a gap, so that a later one can fill it without counting the rest again.
func (m *memory) finish(firstGap int) (ended []laurel.ImportInfo) {
	for _, run := range m.runs {
		if run.State == laurel.ImportComplete {
			continue
		}
		run.State = laurel.ImportComplete
		if firstGap < run.Rows {
			run.State = laurel.ImportPartial
		}
		ended = append(ended, run)
	}
	return ended
}
