package redis

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/laurelrank/laurel/internal/store"
)

// tableEdits is what a batch does to one table, as a column of arguments for each command.
type tableEdits struct {
	tableKeys

	Guarded  ownedColumn `json:"guarded,omitzero"`  // keys
	Expected column      `json:"expected,omitzero"` // their stored values, unless all must be absent
	Unknown  ownedColumn `json:"unknown,omitzero"`  // keys whose old positions must be looked up
	Unlisted ownedColumn `json:"unlisted,omitzero"` // old positions
	Listed   ownedColumn `json:"listed,omitzero"`   // new positions, ascending
	Set      ownedColumn `json:"set,omitzero"`      // keys and stored values in turn
	Deleted  ownedColumn `json:"deleted,omitzero"`  // keys

	HasTails    bool `json:"hasTails,omitzero"`    // a listed value is longer than SortSize
	WantIndexes bool `json:"wantIndexes,omitzero"` // a step will ask for the indexes of the new positions

	table    store.Table
	edits    []*store.Edit
	expected []string
}

// ownedColumn is a column whose entries each belong to a change.
type ownedColumn struct {
	column

	Owners int `json:"owners"` // the argument that lists the changes, in JSON

	entries []ownedEntry
}

type ownedEntry struct {
	value string
	owner int
}

// IsZero leaves an empty column out of the plan.
func (c *ownedColumn) IsZero() bool { return len(c.entries) == 0 }

func (c *ownedColumn) add(owner int, value string) {
	c.entries = append(c.entries, ownedEntry{value, owner})
}

func (r *request) planGuard(t *tableEdits, owner int, e *store.Edit) {
	t.Guarded.add(owner, e.Key)
	t.expected = append(t.expected, r.encode(t.table, e.Old))
}

func (r *request) planEdit(t *tableEdits, owner int, e *store.Edit) error {
	t.edits = append(t.edits, e)
	if e.Guard {
		r.planGuard(t, owner, e)
	}
	if !e.Write {
		return nil
	}
	if err := checkSizes(e); err != nil {
		return err
	}
	if e.New.State == store.Absent {
		t.Deleted.add(owner, e.Key)
	} else {
		t.Set.add(owner, e.Key)
		t.Set.add(owner, r.encode(t.table, e.New))
		t.HasTails = t.HasTails || e.New.State == store.Listed && len(e.New.Value) > int(t.table.SortSize)
	}

	from, to := "", r.position(t.table, e.Key, e.New)
	switch {
	case e.Guard:
		from = r.position(t.table, e.Key, e.Old)
	case t.table.SortSize > 0:
		t.Unknown.add(owner, e.Key)
	case to == "":
		from = e.Key // if the row is listed at all, it is there
	}
	if from != to && from != "" {
		t.Unlisted.add(owner, from)
	}
	if from != to && to != "" {
		t.Listed.add(owner, to)
	}
	return nil
}

func checkSizes(e *store.Edit) error {
	if len(e.Key) == 0 || len(e.Key) > store.MaxKeySize {
		return fmt.Errorf("redis: a key of %d bytes does not fit table %q", len(e.Key), e.Table.Name)
	}
	size := len(e.New.Value)
	if e.New.State != store.Absent && (size < int(e.Table.SortSize) || size > store.MaxValueSize) {
		return fmt.Errorf("redis: a value of %d bytes does not fit table %q", size, e.Table.Name)
	}
	return nil
}

// position is where a row is in a table's order, or empty if it is not listed.
func (r *request) position(t store.Table, key string, c store.Content) string {
	if c.State != store.Listed || len(c.Value) < int(t.SortSize) {
		return ""
	}
	return r.join(c.Value[:t.SortSize], key)
}

// layOutEdits turns a table's columns into arguments.
func (r *request) layOutEdits(t *tableEdits) {
	if t.Set.IsZero() && t.Deleted.IsZero() {
		t.Rows = r.key(r.rows(t.table))
	} else {
		t.tableKeys = r.wholeTable(t.table)
	}
	// Redis spends its time waiting for memory. In order, each search of the skip list retraces much of the last.
	for _, c := range []*ownedColumn{&t.Unlisted, &t.Listed} {
		slices.SortFunc(c.entries, func(a, b ownedEntry) int { return strings.Compare(a.value, b.value) })
	}
	for _, c := range []*ownedColumn{&t.Guarded, &t.Unknown, &t.Unlisted, &t.Listed, &t.Set, &t.Deleted} {
		r.layOutColumn(c)
	}
	if slices.ContainsFunc(t.expected, func(stored string) bool { return stored != "" }) {
		t.Expected = r.column(t.expected)
	}
}

func (r *request) layOutColumn(c *ownedColumn) {
	if c.IsZero() {
		return
	}
	values, owners := make([]string, len(c.entries)), make([]byte, 0, 5*len(c.entries))
	for i, entry := range c.entries {
		values[i], owners = entry.value, strconv.AppendInt(append(owners, ','), int64(entry.owner), 10)
	}
	c.column, c.Owners = r.column(values), r.arg("["+string(owners[1:])+"]")
}
