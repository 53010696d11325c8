package sheet

import (
	"errors"
	"iter"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/laurelrank/laurel/internal/files/spelling"
	"github.com/laurelrank/laurel/internal/files/tabular"
)

// MatchLayout reads a file as matches: one for each row, given Sides, or one of the whole file, given its id.
type MatchLayout struct {
	Sides []SideColumns

	Match    string
	Place    string // the column of places, which stands in for that of scores
	PlayedAt string // as a date is written in a file
}

// SideColumns hold one side of each row's match.
type SideColumns struct{ Member, Score string }

// IsOfMatches reports whether the file is read as matches, and not as scores.
func (l MatchLayout) IsOfMatches() bool { return len(l.Sides) > 0 || l.Match != "" }

// checkMatches refuses a column that would go unread.
func (l Layout) checkMatches() error {
	hasSides := len(l.Sides) > 0
	switch {
	case hasSides && l.Match != "":
		return errors.New("--side makes a match of each row, and --match one of the whole file; pass one of the two")
	case len(l.Sides) == 1:
		return errors.New("a match has two sides or more; pass --side for each, as in --side home=home_goals --side away=away_goals")
	case hasSides && l.Member+l.Score+l.Name != "":
		return errors.New("--side names the columns of members and scores; leave out --member-column, --score-column and --name-column")
	case l.Match == "" && l.Place+l.PlayedAt != "":
		return errors.New("--place-column and --at are for a file that is one match; pass --match with its id")
	case l.Place != "" && l.Score != "":
		return errors.New("a match is placed by --place-column or by --score-column; pass one of the two")
	case l.PlayedAt != "" && l.At != "":
		return errors.New("--at and --at-column both say when the match was played; pass one of the two")
	case l.Match != "" && l.ID != "":
		return errors.New("--match is the id of the whole file's match; leave out --id-column")
	case l.IsOfMatches() && len(l.Tiebreaks) > 0:
		return errors.New("a match has no tiebreaks; leave out --tiebreak-column")
	}
	return nil
}

// planMatches points the columns of members and scores at a match's. Those of later sides come last, and have no slots.
func (l MatchLayout) planMatches(columns []tabular.Column, slots []slot) []tabular.Column {
	point := func(role role, column, flag string) {
		columns[role].Name, columns[role].Flag = column, flag
		slots[role].column, slots[role].stated = column, true
	}
	if l.Place != "" {
		point(roleScore, l.Place, "--place-column")
	}
	if len(l.Sides) == 0 {
		return columns
	}
	for i := range slots { // a row is about several members, so a name in it is none of theirs
		slots[i].unused = slots[i].role == roleName || slots[i].role == roleProfile
	}
	point(roleMember, l.Sides[0].Member, "--side")
	point(roleScore, l.Sides[0].Score, "--side")
	for _, side := range l.Sides[1:] {
		member, score := columns[roleMember], columns[roleScore]
		member.Name, score.Name = side.Member, side.Score
		columns = append(columns, member, score)
	}
	return columns
}

// decoratedPlace is a place as lists of results write it: 3rd, 3., or T3 and =3 where it is shared.
var decoratedPlace = regexp.MustCompile(`(?i)^[t=]?-?(\d+)(?:st|nd|rd|th|[.t=])?$`)

// results yields the table's rows, each with one member and one score. A row of several sides comes once for each.
func (s *Sheet) results() iter.Seq2[tabular.Row, error] {
	return func(yield func(tabular.Row, error) bool) {
		for row, err := range s.table.Rows() {
			for side := range max(len(s.Sides), 1) {
				if !yield(s.asSide(row, side), err) || err != nil {
					return
				}
			}
		}
	}
}

func (s *Sheet) asSide(row tabular.Row, side int) tabular.Row {
	if len(s.Sides) > 0 { // so that a fault names this side's column
		s.slots[roleMember].column, s.slots[roleScore].column = s.Sides[side].Member, s.Sides[side].Score
	}
	if row.Cells == nil {
		return row
	}
	if side > 0 {
		copy(row.Cells[roleMember:roleScore+1], row.Cells[len(s.slots)+2*(side-1):])
	}
	if score := &row.Cells[roleScore]; s.Place != "" && !strings.HasPrefix(score.Text, "-") {
		score.Text = decoratedPlace.ReplaceAllString(score.Text, "$1")
	}
	row.Cells = row.Cells[:len(s.slots)]
	return row
}

// isUnfinished reports whether a row is of somebody who took part in a match, but has no result.
func (s *Sheet) isUnfinished(row tabular.Row) bool {
	if !s.IsOfMatches() || row.Fault != nil || row.Cells[roleMember].Text == "" || !isNoResult(row.Cells[roleScore]) {
		return false
	}
	score := row.Cells[roleScore].Text
	if len(s.Sides) > 0 { // where a blank or a dash is a match that is yet to be played
		return strings.Trim(score, dashes) != ""
	}
	if score != "" || filledCells(row) > 1 {
		return true
	}
	// A lone cell is a heading or a note, unless the table has nothing but members and results, and it is like a member.
	return len(s.table.Names) <= 2 && len(strings.Fields(row.Cells[roleMember].Text)) <= max(s.memberWords, 1)
}

func filledCells(row tabular.Row) int {
	return len(slices.DeleteFunc(slices.Clone(row.Whole), func(cell tabular.Cell) bool { return cell.Text == "" }))
}

// MatchTime is the time that [MatchLayout.PlayedAt] names, or zero.
func (s *Sheet) MatchTime() (time.Time, error) {
	if s.PlayedAt == "" {
		return time.Time{}, nil
	}
	var evidence spelling.Evidence
	evidence.Note(0, s.PlayedAt, spelling.DateReadings(s.PlayedAt))
	order, err := evidence.Settle(spelling.DayFirst)
	if err != nil {
		return time.Time{}, errors.New("its day and month could be either way round; write it like 2026-03-27")
	}
	return s.time(s.PlayedAt, order)
}
