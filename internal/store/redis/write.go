package redis

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/laurelrank/laurel/internal/store"
)

// wholeBatch is the owner of a batch's own guards. Changes are numbered from 1.
const wholeBatch = 0

// writePlan is a batch as write.lua takes it.
type writePlan struct {
	readPlan

	Directory int           `json:"directory"`
	Tables    []*tableEdits `json:"tables,omitempty"`
	Drops     []tableKeys   `json:"drops,omitempty"`
}

// tableEdits is what a batch does to one table, as a column of arguments for each command.
type tableEdits struct {
	tableKeys

	Guarded  ownedColumn `json:"guarded,omitzero"`  // keys
	Expected column      `json:"expected,omitzero"` // their stored values, unless all must be absent
	Unknown  ownedColumn `json:"unknown,omitzero"`  // keys whose old positions must be looked up
	Unlisted ownedColumn `json:"unlisted,omitzero"` // old positions
	Listed   ownedColumn `json:"listed,omitzero"`   // new positions
	Set      ownedColumn `json:"set,omitzero"`      // keys and stored values in turn
	Deleted  ownedColumn `json:"deleted,omitzero"`  // keys

	table    store.Table
	expected []string
}

// ownedColumn is a column whose entries each belong to a change.
type ownedColumn struct {
	column

	Owners int `json:"owners"` // the argument that lists the changes, in JSON

	values []string
	owners []byte
}

// IsZero leaves an empty column out of the plan.
func (c ownedColumn) IsZero() bool { return len(c.values) == 0 }

func (c *ownedColumn) add(owner int, value string) {
	c.values = append(c.values, value)
	c.owners = strconv.AppendInt(append(c.owners, ','), int64(owner), 10)
}

// Write implements [store.Store].
func (s *Store) Write(ctx context.Context, p store.Partition, batch store.Batch) (store.Outcome, error) {
	if err := s.admit(ctx); err != nil {
		return store.Outcome{}, err
	}
	defer s.leave()

	r := s.newRequest(p, 16+6*len(batch.Changes))
	// While a slot moves, a script that empties a key fails half-way at its next use of it. Redis starts no script
	// there that declares a missing key, so this one holds the write back until the move is over.
	r.key(vacantKey(s.prefix, r.slot))
	plan, err := r.planBatch(batch)
	if err != nil {
		return store.Outcome{}, err
	}
	script := deleteScript
	if slices.ContainsFunc(plan.Tables, func(t *tableEdits) bool { return !t.Set.IsZero() }) {
		script = writeScript
	}
	reply, err := s.eval(ctx, script, r, plan)
	if err != nil {
		return store.Outcome{}, err
	}
	outcome := reply.outcome(len(batch.Changes))
	outcome.Results, err = reply.results(plan.readPlan, len(batch.Then))
	return outcome, err
}

func (r *request) planBatch(batch store.Batch) (*writePlan, error) {
	plan := &writePlan{Directory: r.key(r.directory())}
	tables := map[string]*tableEdits{}
	editsOf := func(t store.Table) *tableEdits {
		edits := tables[t.Name]
		if edits == nil {
			edits = &tableEdits{table: t}
			tables[t.Name], plan.Tables = edits, append(plan.Tables, edits)
		}
		return edits
	}
	for i := range batch.Guards {
		r.planGuard(editsOf(batch.Guards[i].Table), wholeBatch, &batch.Guards[i])
	}
	for i, change := range batch.Changes {
		for j := range change {
			if err := r.planEdit(editsOf(change[j].Table), i+1, &change[j]); err != nil {
				return nil, err
			}
		}
	}
	for _, t := range batch.Drops {
		plan.Drops = append(plan.Drops, r.wholeTable(t))
	}
	plan.readPlan = r.planQueries(batch.Then)
	r.layOut(plan.Tables)
	return plan, nil
}

func (r *request) planGuard(t *tableEdits, owner int, e *store.Edit) {
	t.Guarded.add(owner, e.Key)
	t.expected = append(t.expected, r.stored(e.Old))
}

func (r *request) planEdit(t *tableEdits, owner int, e *store.Edit) error {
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
		t.Set.add(owner, r.stored(e.New))
	}

	var from string
	to := r.position(e, e.New)
	switch {
	case e.Guard:
		from = r.position(e, e.Old)
	case e.Table.SortSize > 0:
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
	if size := len(e.New.Value); e.New.State != store.Absent && (size < int(e.Table.SortSize) || size > store.MaxValueSize) {
		return fmt.Errorf("redis: a value of %d bytes does not fit table %q", size, e.Table.Name)
	}
	return nil
}

// stored is the inverse of parseContent.
func (r *request) stored(c store.Content) string {
	if c.State == store.Absent {
		return ""
	}
	return r.join(statePrefix[c.State], c.Value)
}

// position is where the edited row is in the order when it holds c, or empty if it is not listed.
func (r *request) position(e *store.Edit, c store.Content) string {
	if c.State != store.Listed || len(c.Value) < int(e.Table.SortSize) {
		return ""
	}
	return r.join(c.Value[:e.Table.SortSize], e.Key)
}

// layOut turns the columns into arguments. Guarded keys come first, as they are the likeliest to be shared.
func (r *request) layOut(tables []*tableEdits) {
	for _, t := range tables {
		r.layOutColumn(&t.Guarded)
	}
	for _, t := range tables {
		if t.Set.IsZero() && t.Deleted.IsZero() {
			t.Rows = r.key(r.rows(t.table))
		} else {
			t.tableKeys = r.wholeTable(t.table)
		}
		if slices.ContainsFunc(t.expected, func(stored string) bool { return stored != "" }) {
			t.Expected = r.column(t.expected)
		}
		for _, c := range []*ownedColumn{&t.Unknown, &t.Unlisted, &t.Listed, &t.Set, &t.Deleted} {
			r.layOutColumn(c)
		}
	}
}

func (r *request) layOutColumn(c *ownedColumn) {
	if !c.IsZero() {
		c.column, c.Owners = r.column(c.values), r.arg("["+string(c.owners[1:])+"]")
	}
}

// outcome reads which of so many changes write.lua applied.
func (r *reply) outcome(changes int) store.Outcome {
	outcome := store.Outcome{Applied: slices.Repeat([]bool{true}, changes)}
	failures := r.list()
	for i := range failures {
		if owner := r.number(&failures[i]); owner == wholeBatch {
			outcome.Refused = true
			clear(outcome.Applied)
		} else {
			outcome.Applied[owner-1] = false
		}
	}
	return outcome
}
