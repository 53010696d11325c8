package transfer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/laurelrank/laurel/internal/spelling"
	"github.com/laurelrank/laurel/internal/tabular"
)

// Layout says which column of a file holds what, and how its values are written. The zero Layout finds columns by
// their names, and conventions by the evidence.
type Layout struct {
	Member, Score, At, Name string
	Segments, Tiebreaks     []Mapping

	DecimalMark, DateOrder spelling.Reading
}

// Mapping ties a segment or a tiebreak to a column.
type Mapping struct{ Name, Column string }

// role is the part of a submission that a column fills.
type role uint8

const (
	roleMember role = iota
	roleScore
	roleAt
	roleName
	roleTiebreak
	roleSegment

	// These hold objects, as the entries of an export do, and so exist only in JSON Lines.
	roleTiebreaks
	roleSegments
	roleData
	roleProfile
)

// slot is a column's meaning.
type slot struct {
	role   role
	name   string // of the tiebreak or segment
	column string
	stated bool // by a flag or by the file, as opposed to found by its name
}

// field is a cell with its meaning.
type field struct {
	slot
	tabular.Cell
}

// plan returns the columns to look for, and the meaning of each.
func (l Layout) plan(board target) (columns []tabular.Column, slots []slot, err error) {
	add := func(role role, name, chosen, flag string) {
		column := cmp.Or(chosen, name)
		columns = append(columns, tabular.Column{Name: column, Flag: flag, Required: chosen != "" || role <= roleScore, Object: role >= roleTiebreaks})
		slots = append(slots, slot{role, name, column, chosen != ""})
	}
	addMapped := func(role role, what string, mappings []Mapping, known []string) error {
		for _, m := range mappings {
			if !board.missing && !slices.Contains(known, m.Name) {
				return fmt.Errorf("--%s-column: %w", what, lacks(what, m.Name, known))
			}
			add(role, m.Name, m.Column, "--"+what+"-column")
		}
		for _, name := range known {
			if !slices.ContainsFunc(mappings, func(m Mapping) bool { return m.Name == name }) {
				add(role, name, "", "")
			}
		}
		return nil
	}

	add(roleMember, "member", l.Member, "--member-column")
	add(roleScore, "score", l.Score, "--score-column")
	add(roleAt, "at", l.At, "--at-column")
	add(roleProfile, "profile", "", "")
	if l.Name != "" || !strings.EqualFold(l.Member, "name") { // ids are not to overwrite the names in profiles
		add(roleName, "name", l.Name, "--name-column")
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
	return columns, slots, nil
}

// appendFields adds a row's fields. Blank ones are left out unless required, and the objects of tiebreaks and
// segments are spread into a field for each key.
func appendFields(fields []field, slots []slot, cells []tabular.Cell) []field {
	for i, cell := range cells {
		s := slots[i]
		if cell.Text == "" && s.role > roleScore {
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
						fields = append(fields, field{slot{single, name, s.column + "." + name, true}, values[j]})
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
func (s slot) at(line int, err error) error {
	return fmt.Errorf("line %d, column %s: %w", line, tabular.Quote(s.column), err)
}
