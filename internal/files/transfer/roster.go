package transfer

import (
	"context"
	"encoding/binary"
	"fmt"
	"strings"

	"github.com/laurelrank/laurel/internal/files/spill"
	"github.com/laurelrank/laurel/internal/files/tabular"
)

// roster finds the rows that share a member, or a member and an id. It sorts them on disk, as a file may have more
// members than memory holds.
type roster struct {
	sorter spill.Sorter

	repeats, lookalikes finding
	twins               []int32 // by row: the line of another with the same member and id, or 0
}

// rosterRow is sorted by its fields, in this order.
type rosterRow struct {
	likeness, member, id string
	index, line          int
}

func (r *roster) add(row rosterRow) error {
	if row.member == "" || strings.ContainsRune(row.member+row.id, 0) { // a bad row, whatever the others hold
		return nil
	}
	key := binary.BigEndian.AppendUint32([]byte(likeness(row.member)+"\x00"+row.member+"\x00"+row.id+"\x00"), uint32(row.index))
	return r.sorter.Add(string(binary.BigEndian.AppendUint32(key, uint32(row.line))), "")
}

func parseRosterRow(key string) (row rosterRow) {
	row.likeness, key, _ = strings.Cut(key, "\x00")
	row.member, key, _ = strings.Cut(key, "\x00")
	row.id, key, _ = strings.Cut(key, "\x00")
	row.index = int(binary.BigEndian.Uint32([]byte(key[:4])))
	row.line = int(binary.BigEndian.Uint32([]byte(key[4:])))
	return row
}

// compare is called once all of a file's rows are in.
func (r *roster) compare(ctx context.Context, rows int) error {
	var before rosterRow
	for pair, err := range r.sorter.Sorted() {
		if err != nil {
			return err
		}
		row := parseRosterRow(pair.Key)
		earlier, later := before, row
		if earlier.line > later.line {
			earlier, later = later, earlier
		}
		switch {
		case row.member == before.member && row.id != "" && row.id == before.id:
			if r.twins == nil {
				r.twins = make([]int32, rows)
			}
			r.twins[row.index], r.twins[before.index] = int32(before.line), int32(row.line)
		case row.member == before.member:
			r.repeats.add(later.line, func() string {
				return fmt.Sprintf("the member %s is on line %d too", tabular.Quote(row.member), earlier.line)
			})
		case row.likeness == before.likeness:
			r.lookalikes.add(later.line, func() string {
				return fmt.Sprintf("%s and %s, on line %d, are two members", tabular.Quote(later.member), tabular.Quote(earlier.member), earlier.line)
			})
		}
		before = row
	}
	return context.Cause(ctx)
}

func (r *roster) twinOf(index int) (line int) {
	if index >= len(r.twins) {
		return 0
	}
	return int(r.twins[index])
}
