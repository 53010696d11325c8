package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/sheet"
	"github.com/laurelrank/laurel/internal/files/tabular"
)

// readRace makes one match of all the good rows.
func (m *matchImport) readRace(ctx context.Context) error {
	race := &fileMatch{id: m.table.Match}
	if err := m.board.set.CheckMatchID(race.id); err != nil {
		return fmt.Errorf("--match: %w", err)
	}
	given, err := m.table.MatchTime()
	if err != nil {
		return fmt.Errorf("--at: %w", err)
	}

	if err := m.warnOfReplacing(ctx, race.id); err != nil {
		return err
	}

	var unfinished sheet.Finding
	lineOf := map[string]int{} // by member
	for row := range m.table.Rows() {
		r := record{Row: row}
		m.checkRunner(&r, lineOf)
		switch {
		case r.Fault != nil:
			m.noteBadRow(r)
			continue
		case r.Unfinished:
			unfinished.Add(r.Place.Line, func() string { return "did not finish" })
		case r.NoResult:
			m.leftOut.Add(r.Place.Line, wantOfResult)
			continue
		}
		m.table.Review(r.Row)
		if r.Submission.At.After(race.At) {
			race.At = r.Submission.At
		}
		r.Cells, lineOf[r.Submission.Member] = nil, r.Place.Line
		race.rows = append(race.rows, r)
	}
	if err := cmp.Or(m.table.Err(), context.Cause(ctx)); err != nil {
		return err
	}

	race.At, race.Sides = cmp.Or(given, race.At), m.sidesOf(race.rows)
	for i, r := range race.rows {
		race.Sides[i].Segments = r.Submission.Segments
	}
	err = m.judge(ctx, race.id, &race.Match)
	switch {
	case len(race.rows) == unfinished.Count:
		err = errors.New("no row has a result. Check --place-column or --score-column")
	case err == nil:
		m.matches = []*fileMatch{race}
		m.report.note = fmt.Sprintf("The match %s has %s, and %d who did not finish.",
			tabular.Quote(race.id), count(len(race.rows)-unfinished.Count, "finisher"), unfinished.Count)
	}
	if unfinished.Count > 0 {
		m.Notify(unfinished.String())
	}
	if err == nil || m.report.Bad > 0 && (!m.SkipBadRows || len(race.rows) == 0) { // the bad rows are then the cause
		return nil
	}
	return fmt.Errorf("the file is no match for this board, and nothing was written: %w", err)
}

// warnOfReplacing catches next week's sheet under last week's id.
func (m *matchImport) warnOfReplacing(ctx context.Context, id string) error {
	stored, err := m.board.api.Match(ctx, id, laurel.MatchView{})
	if errors.Is(err, laurel.ErrMatchNotFound) {
		return nil
	}
	if err == nil {
		m.warn(ImportWarning{Code: "match_replaced", Detail: fmt.Sprintf("the file replaces the match %s of %s, which has %s",
			tabular.Quote(id), stored.At.Format(time.DateOnly), count(len(stored.Results), "member"))})
	}
	return err
}

// checkRunner finds a fault in the row just read, so that the match is not refused without a line being named.
func (m *matchImport) checkRunner(r *record, lineOf map[string]int) {
	if m.checkResult(r); r.Fault != nil || r.NoResult && !r.Unfinished {
		return
	}
	member := r.Submission.Member
	if line, isTwice := lineOf[member]; isTwice {
		r.Fault = fmt.Errorf("%s: the member %s is on line %d too; if they are two people, choose a column that tells them apart",
			r.Place, tabular.Quote(member), line)
		return
	}
	alone := laurel.Match{Segments: r.Submission.Segments, Adjust: []laurel.Adjustment{{Member: member, Score: laurel.Int(0)}}}
	if _, err := m.board.set.ValidateMatch(m.table.Match, &alone, time.Now()); err != nil {
		r.Fault = m.table.Blame(r.Row, err)
	}
}
