package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/laurelrank/laurel/internal/files/export"
	"github.com/laurelrank/laurel/internal/files/spelling"
	"github.com/laurelrank/laurel/internal/files/tabular"
)

// Layout says which column of a file holds what, and how its values are written. The zero Layout finds columns by
// their names, and conventions by the evidence.
type Layout struct {
	Member, Score, At, Name, ID string
	Segments, Tiebreaks         []Mapping

	DecimalMark, DateOrder spelling.Reading

	MatchLayout
}

// Mapping ties a segment or a tiebreak to a column.
type Mapping struct{ Name, Column string }

// ChosenColumn says what a column of the file was read as. Columns that are joined each have one.
type ChosenColumn struct {
	Role     string `json:"role"`
	Name     string `json:"name,omitzero"` // of a segment or a tiebreak
	Position int    `json:"position"`      // from 1
}

// role is the part of a submission that a column fills.
type role uint8

const (
	roleMember role = iota
	roleScore
	roleAt
	roleName
	roleID
	roleTiebreak
	roleSegment

	// These hold objects, as the entries of an export do, and so exist only in JSON Lines.
	roleTiebreaks
	roleSegments
	roleData
	roleProfile
)

func (r role) String() string {
	return [...]string{"member", "score", "at", "name", "id", "tiebreak", "segment", "tiebreaks", "segments", "data", "profile"}[r]
}

// slot is a column's meaning.
type slot struct {
	role   role
	name   string // of the tiebreak or segment
	column string
	stated bool // by a flag or by the file, as opposed to found by its name
	unused bool // the column turned out to be something else's
}

// field is a cell with its meaning.
type field struct {
	slot
	tabular.Cell
}

// plan returns the columns to look for, and the meaning of each.
func (l Layout) plan(board Board) (columns []tabular.Column, slots []slot, err error) {
	add := func(role role, name, chosen, flag string) {
		column := cmp.Or(chosen, name)
		columns = append(columns, tabular.Column{
			Name: column, Flag: flag, Required: chosen != "" || role <= roleScore, Object: role >= roleTiebreaks,
			Joins: role == roleMember || role == roleName || role == roleSegment,
		})
		slots = append(slots, slot{role: role, name: name, column: column, stated: chosen != ""})
	}
	addMapped := func(role role, what string, mappings []Mapping, known []string) error {
		for _, m := range mappings {
			if !board.Missing && !slices.Contains(known, m.Name) {
				return fmt.Errorf("--%s-column: %w", what, Lacks(what, m.Name, known))
			}
			add(role, m.Name, m.Column, "--"+what+"-column")
		}
		for _, name := range known {
			if !slices.ContainsFunc(mappings, func(m Mapping) bool { return m.Name == name }) {
				add(role, name, "", "")
				columns[len(columns)-1].Alias = export.Qualified(what, name)
			}
		}
		return nil
	}

	add(roleMember, "member", l.Member, "--member-column")
	add(roleScore, "score", l.Score, "--score-column")
	add(roleAt, "at", l.At, "--at-column")
	columns[roleScore].IsValue = isNumber
	add(roleProfile, "profile", "", "")
	add(roleName, "name", l.Name, "--name-column")
	if l.ID != "" {
		add(roleID, "id", l.ID, "--id-column")
	}
	add(roleData, "data", "", "")

	var tiebreaks []string
	for _, tiebreak := range board.Tiebreaks {
		tiebreaks = append(tiebreaks, tiebreak.Name)
	}
	for i, m := range l.Tiebreaks {
		if slices.ContainsFunc(l.Tiebreaks[:i], func(earlier Mapping) bool { return earlier.Name == m.Name }) {
			return nil, nil, fmt.Errorf("--tiebreak-column names %q twice", m.Name)
		}
	}
	if err := addMapped(roleTiebreak, "tiebreak", l.Tiebreaks, tiebreaks); err != nil {
		return nil, nil, err
	}
	if err := addMapped(roleSegment, "segment", l.Segments, board.Segments); err != nil {
		return nil, nil, err
	}
	add(roleTiebreaks, "tiebreaks", "", "") // last, so that tiebreaks.rank wins over the entry's own rank
	add(roleSegments, "segments", "", "")
	return l.planMatches(columns, slots), slots, nil
}

// Lacks says that a board has no segment or tiebreak of a name.
func Lacks(what, name string, names []string) error {
	if len(names) == 0 {
		return fmt.Errorf("the board has no %ss, so none named %q", what, name)
	}
	return fmt.Errorf("the board has no %s named %q, only %s", what, name, strings.Join(names, ", "))
}

func isNumber(text string) bool {
	if _, withPoint := spelling.Number(text, spelling.DecimalPoint); withPoint {
		return true
	}
	_, withComma := spelling.Number(text, spelling.DecimalComma)
	return withComma
}

// settleSlots takes a column that was found by its name alone from a slot to which it cannot belong, and returns the
// columns that are in use.
func settleSlots(slots []slot, table *tabular.Table, exported bool) (chosen []ChosenColumn) {
	heldBy := func(positions []int, roles ...role) bool {
		for i, s := range slots {
			if slices.Equal(table.Positions[i], positions) && slices.Contains(roles, s.role) {
				return true
			}
		}
		return false
	}
	hasOwnTiebreaks := exported || table.JSON && slices.Contains(table.Names, "tiebreaks")
	for i := range slots {
		s, positions := &slots[i], table.Positions[i]
		switch {
		case positions == nil:
			continue
		case s.stated, s.unused:
		case s.role == roleTiebreak:
			s.unused = hasOwnTiebreaks && export.IsColumn(table.Names[positions[0]])
		case s.role == roleSegment:
			s.unused = exported && export.IsColumn(table.Names[positions[0]])
		case s.role == roleName: // ids are not to overwrite the names in profiles
			s.unused = heldBy(positions, roleMember, roleScore) || !hasOwnTiebreaks && heldBy(positions, roleTiebreak)
		case s.role == roleAt:
			s.unused = !hasOwnTiebreaks && heldBy(positions, roleTiebreak)
		}
		if s.unused || s.role >= roleTiebreaks && !table.JSON {
			continue
		}
		column := ChosenColumn{Role: s.role.String()}
		if s.role == roleSegment || s.role == roleTiebreak {
			column.Name = s.name
		}
		for _, position := range positions {
			column.Position = position + 1
			chosen = append(chosen, column)
		}
	}
	return chosen
}

// appendFields adds a row's fields. Blank ones are left out unless required, and the objects of tiebreaks and
// segments are spread into a field for each key.
func appendFields(fields []field, slots []slot, cells []tabular.Cell) []field {
	for i, cell := range cells {
		s := slots[i]
		if s.unused || cell.Text == "" && s.role > roleScore && s.role != roleID {
			continue
		}
		if s.role == roleTiebreaks || s.role == roleSegments {
			if names, values, err := tabular.Fields(cell.Text); err == nil {
				single := roleTiebreak
				if s.role == roleSegments {
					single = roleSegment
				}
				for j, name := range names {
					if values[j].Text != "" {
						fields = append(fields, field{slot{role: single, name: name, column: s.column + "." + name, stated: true}, values[j]})
					}
				}
				continue
			}
		}
		fields = append(fields, field{s, cell})
	}
	return fields
}

// subject is what the library's refusals call the field.
func (s slot) subject() string {
	switch s.role {
	case roleTiebreak:
		return "tiebreaks." + s.name
	case roleSegment:
		return "segment value"
	}
	return s.name
}

// at places an error in the file.
func (s slot) at(place tabular.Place, err error) error {
	return fmt.Errorf("%s, column %s: %w", place, tabular.Quote(s.column), err)
}
