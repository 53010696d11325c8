package importer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/tabular"
)

// readFixtures makes a match of each row that has been played.
func (m *matchImport) readFixtures(ctx context.Context) error {
	var sides []record
	lineOf := map[string]int{} // by id
	for row := range m.table.Rows() {
		r := record{Row: row}
		if m.checkResult(&r); r.Fault == nil && (!r.NoResult || r.Unfinished) {
			m.table.Review(r.Row)
		}
		r.Cells = nil
		if sides = append(sides, r); len(sides) == len(m.table.Sides) {
			m.addFixture(ctx, sides, lineOf)
			sides = sides[:0]
		}
	}
	if err := cmp.Or(m.table.Err(), context.Cause(ctx)); err != nil {
		return err
	}

	// In the order of play, a ladder never has to be played again. Rows without a date happen now.
	last := time.Now().AddDate(1000, 0, 0)
	slices.SortStableFunc(m.matches, func(a, b *fileMatch) int { return cmp.Or(a.At, last).Compare(cmp.Or(b.At, last)) })
	return m.recognize(ctx)
}

func (m *matchImport) addFixture(ctx context.Context, sides []record, lineOf map[string]int) {
	if bad := slices.IndexFunc(sides, func(r record) bool { return r.Fault != nil }); bad >= 0 {
		m.noteBadRow(sides[bad])
		return
	}
	first := sides[0]
	if !slices.ContainsFunc(sides, record.isGood) {
		m.leftOut.Add(first.Place.Line, wantOfResult)
		return
	}

	s := first.Submission
	match := &fileMatch{id: s.ID, rows: []record{first}, Match: laurel.Match{At: s.At, Segments: s.Segments, Data: s.Data}}
	var err error
	if blank := slices.IndexFunc(sides, func(r record) bool { return r.NoResult && !r.Unfinished }); blank >= 0 {
		err = fmt.Errorf("the column %s has no score, though another side has one", tabular.Quote(m.table.Sides[blank].Score))
	} else if line, isTwice := lineOf[s.ID]; isTwice && s.ID != "" {
		err = fmt.Errorf("the id %s is on line %d too; give each row an id of its own", tabular.Quote(s.ID), line)
	} else {
		match.Sides = m.sidesOf(sides)
		err = m.judge(ctx, cmp.Or(s.ID, importedPrefix), &match.Match)
	}
	if err != nil {
		first.Fault = fmt.Errorf("%s: %w", first.Place, err)
		m.noteBadRow(first)
		return
	}
	lineOf[s.ID] = first.Place.Line
	m.matches = append(m.matches, match)
}
