package importer

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/sheet"
	"github.com/laurelrank/laurel/internal/value/lists"
)

// memory works out which rows of a file the board has had. The board remembers a file by a digest of its rows, so a
// sheet that has grown is one whose first or last rows have a digest that the board knows.
type memory struct {
	im     *Import
	table  *sheet.Sheet
	mode   laurel.ImportMode
	finder finder

	results int    // the rows up to the last result: a note below it moves down as the sheet grows
	digest  string // of those, once a later row has been added

	// runs share out the rows. Each lies within the next, and a row belongs to the first that holds it.
	runs []stretch
}

// span is the first and the last time of some rows. The zero time is now.
type span struct {
	first, last time.Time
	undated     bool
}

func (im *Import) recall(ctx context.Context, table *sheet.Sheet) (*memory, error) {
	// The digest also covers where the rows go, so that one file can be sent to two periods or segments.
	scope := fmt.Sprintf("%s %q %q", table.Identity(), im.Period, im.Segments)
	m := &memory{im: im, table: table, mode: laurel.ImportByRow, finder: newFinder(scope)}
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
		m.finder.lookFor(info)
	}
	return m, nil
}

func (m *memory) add(r record) {
	if !r.isGood() {
		m.digestResults()
	}
	m.finder.add(r)
	if r.isGood() {
		m.results, m.digest = m.finder.rows, ""
	}
}

func (m *memory) digestResults() {
	if m.results > 0 && m.digest == "" {
		m.digest = m.finder.digest(m.finder.readings[0])
	}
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
	m.digestResults()
	whole := m.finder.readings[0].stretch
	whole.ImportInfo = laurel.ImportInfo{Digest: m.digest, Rows: m.results, Mode: m.mode, State: laurel.ImportBegun}
	if m.im.Again || m.im.Replace {
		whole.Again, whole.Period = m.nameOfRun(whole.ImportInfo), m.onlyPeriod(ctx, m.finder.dates)
		m.runs = []stretch{whole}
		return nil
	}

	for _, earlier := range m.finder.found {
		if earlier.start == 0 && earlier.Rows >= whole.Rows {
			whole = earlier
		}
	}
	m.runs = m.runsOf(ctx, whole)
	if had := m.runs[0]; had.State == laurel.ImportComplete {
		m.table.Excuse(had.firstLine, had.lastLine)
	}
	needsIDs := func(run stretch) bool { return run.State != laurel.ImportComplete && run.Mode == laurel.ImportByID }
	if m.mode != laurel.ImportByID && slices.ContainsFunc(m.runs, needsIDs) {
		return errors.New("these rows were partly imported with --id-column; pass it again, so that none counts twice")
	}
	return nil
}

// runsOf returns the files that a run has grown from, and then itself. A complete one covers all within it.
func (m *memory) runsOf(ctx context.Context, run stretch) (runs []stretch) {
	if run.State != laurel.ImportBegun {
		run.Again = ""
	}
	if run.State == laurel.ImportComplete {
		return []stretch{run}
	}
	dates := run.tail
	if inner, hasGrown := m.finder.grewFrom(run); hasGrown {
		if runs = m.runsOf(ctx, inner); inner.start > run.start {
			dates = inner.above
		}
	}
	run.Period = m.onlyPeriod(ctx, dates)
	return append(runs, run)
}

// nameOfRun names a run that counts anew. If the last such run was cut off, this one finishes it.
func (m *memory) nameOfRun(own laurel.ImportInfo) string {
	for _, info := range m.finder.found {
		if info.Digest == own.Digest && info.Mode == own.Mode && info.State == laurel.ImportBegun && info.Again != "" {
			return info.Again
		}
	}
	return newRunName()
}

func newRunName() string { return rand.Text()[:10] }

// onlyPeriod returns the period that holds all that some rows write, or "" if they count in several.
func (m *memory) onlyPeriod(ctx context.Context, dates span) string {
	board := &m.im.board
	if m.im.Period != "" || len(board.set.Kinds) > 1 {
		return m.im.Period
	}
	var periods []string
	if dates.undated {
		periods = append(periods, board.periodOf(ctx, board.set.Kinds[0], time.Time{}))
	}
	if !dates.first.IsZero() {
		periods = append(periods, board.periodOf(ctx, board.set.Kinds[0], dates.first), board.periodOf(ctx, board.set.Kinds[0], dates.last))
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
	i := slices.IndexFunc(m.runs, func(run stretch) bool { return run.start <= r.index && r.index < run.end() })
	if i < 0 { // the file has changed since it was checked
		i = len(m.runs) - 1
	}
	run := &m.runs[i]
	if run.State == laurel.ImportComplete && !m.im.Rename { // for which the rows are sent, though only their names count
		return nil
	}
	if run.Mode == laurel.ImportByRow || r.Submission.ID == "" {
		r.Submission.ID = "import-" + run.Digest[:8] + "-" + strconv.Itoa(r.index-run.start+1)
	}
	return &run.ImportInfo
}

// finish leaves a run partial if it has a gap, so that a later one can fill it without counting the rest again.
func (m *memory) finish(firstGap int) (ended []laurel.ImportInfo) {
	for _, run := range m.runs {
		if run.State == laurel.ImportComplete {
			continue
		}
		run.State = laurel.ImportComplete
		if firstGap < run.end() {
			run.State = laurel.ImportPartial
		}
		ended = append(ended, run.ImportInfo)
	}
	return ended
}
