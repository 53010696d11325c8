package sheet

import (
	"context"
	"encoding/binary"
	"fmt"
	"strings"

	"github.com/laurelrank/laurel/internal/files/spill"
	"github.com/laurelrank/laurel/internal/files/tabular"
)

// roster finds the rows that share a member, a member and an id, or nearly the same spelling. It sorts them on disk,
// as a file may have more members than memory holds.
type roster struct {
	byMember, byID spill.Sorter
	fromBoard      int

	variants map[string]string // the first spelling of each member that is merged into another
	twins    []int32           // by row: the line of another with the same member and id, or 0
}

// rosterRow is a row of the file or, without a line, a member of the board.
type rosterRow struct {
	member      string
	index, line int
}

// sorted puts the rows of a group together: the board's first, then the file's in order.
func (r rosterRow) sorted(group string) (key, value string) {
	place := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(make([]byte, 0, 8), uint32(r.line)), uint32(r.index))
	return group + "\x00" + string(place), r.member
}

func parseRosterRow(pair spill.Pair) (group string, row rosterRow) {
	group, place := pair.Key[:len(pair.Key)-8], []byte(pair.Key[len(pair.Key)-8:])
	return group, rosterRow{pair.Value, int(binary.BigEndian.Uint32(place[4:])), int(binary.BigEndian.Uint32(place))}
}

func (r *roster) addFromBoard(member string) error {
	r.fromBoard++
	return r.byMember.Add(rosterRow{member: member, index: r.fromBoard}.sorted(likeness(member)))
}

func (r *roster) add(row rosterRow, id string, merging bool) error {
	if row.member == "" || len(row.member) > maxSpellingBytes || strings.ContainsRune(row.member+id, 0) { // a bad row, whatever the others hold
		return nil
	}
	like := likeness(row.member)
	if err := r.byMember.Add(row.sorted(like)); err != nil || id == "" {
		return err
	}
	if !merging {
		like = row.member
	}
	return r.byID.Add(row.sorted(like + "\x00" + id))
}

func (r *roster) close() {
	_, _ = r.byMember.Close(), r.byID.Close() // they only remove temporary files
}

// namesakes are the members who are spelled nearly alike.
type namesakes struct {
	first rosterRow
	seen  map[string]sighting // by spelling
}

type sighting struct {
	onBoard bool
	line    int // the first in the file, or 0
}

// compareMembers is called once the rows of the file and the board are all in.
func (s *Sheet) compareMembers(ctx context.Context) error {
	group, alike := "", namesakes{seen: map[string]sighting{}}
	for pair, err := range s.roster.byMember.Sorted() {
		if err != nil {
			return err
		}
		next, row := parseRosterRow(pair)
		if next != group {
			group, alike.first = next, row
			clear(alike.seen)
		}
		if err := s.meet(&alike, row); err != nil {
			return err
		}
	}
	return context.Cause(ctx)
}

func (s *Sheet) meet(alike *namesakes, row rosterRow) error {
	if len(alike.seen) > maxSpellings || len(s.roster.variants) > maxSpellings {
		return fmt.Errorf("more than %d members are spelled nearly like others; spell them alike in the file", maxSpellings)
	}
	if row.line == 0 {
		alike.seen[row.member] = sighting{onBoard: true}
		return nil
	}

	member, first := row.member, alike.first
	switch {
	case member == first.member || alike.seen[member].onBoard:
	case s.MergeSimilar:
		s.roster.variants[strings.Clone(member)], member = strings.Clone(first.member), first.member
	default:
		s.similarMembers.Add(row.line, func() string {
			where := "on the board"
			if first.line > 0 {
				where = fmt.Sprintf("on line %d", first.line)
			}
			return fmt.Sprintf("%s is spelled nearly like %s %s", tabular.Quote(row.member), tabular.Quote(first.member), where)
		})
	}

	before := alike.seen[member]
	if before.line == 0 {
		alike.seen[member] = sighting{before.onBoard, row.line}
	} else {
		s.repeats.Add(row.line, func() string {
			return fmt.Sprintf("the member %s is on line %d too", tabular.Quote(member), before.line)
		})
	}
	return nil
}

func (r *roster) findTwins(rows int) error {
	group, before := "", rosterRow{}
	for pair, err := range r.byID.Sorted() {
		if err != nil {
			return err
		}
		next, row := parseRosterRow(pair)
		if next == group {
			if r.twins == nil {
				r.twins = make([]int32, rows)
			}
			r.twins[row.index], r.twins[before.index] = int32(before.line), int32(row.line)
		}
		group, before = next, row
	}
	return nil
}

func (r *roster) twinOf(index int) (line int) {
	if index >= len(r.twins) {
		return 0
	}
	return int(r.twins[index])
}
