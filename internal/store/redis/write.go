package redis

import (
	"context"
	"math/rand/v2"
	"slices"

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
	Touch     int           `json:"touch,omitzero"` // a key to set and delete, for WAIT
	Log       logPlan       `json:"log,omitzero"`

	byName map[string]*tableEdits
}

// Write implements [store.Store].
func (s *Store) Write(ctx context.Context, p store.Partition, batch store.Batch) (store.Outcome, error) {
	slot := keyspaceOf(s.options.Prefix, p).slot
	entry := logEntry{stamp: rand.Uint64(), hasBatch: s.mayBeWatched(slot)}
	plan, reply, err := s.write(ctx, p, batch, entry)
	if err == nil && reply.asksForBatch() {
		s.noteWatched(slot)
		entry.hasBatch = true
		plan, reply, err = s.write(ctx, p, batch, entry)
	}
	if err != nil {
		return store.Outcome{}, err
	}
	return reply.outcome(plan, batch)
}

// logEntry is what a write brings for its partition's log.
type logEntry struct {
	stamp    uint64
	since    string // if it is a revision, the reply begins with the updates that follow it
	hasBatch bool   // see watched.go
}

// write sends a batch.
func (s *Store) write(ctx context.Context, p store.Partition, batch store.Batch, entry logEntry) (*writePlan, *reply, error) {
	if err := s.admit(ctx); err != nil {
		return nil, nil, err
	}
	defer s.leave()

	r := s.newRequest(p, 16+6*len(batch.Changes))
	// While a slot moves, a script that empties a key fails half-way at its next use of it. Redis starts no script
	// there that declares a missing key, so this one holds the write back until the move is over.
	vacant := r.key(r.vacant())
	plan, err := r.planBatch(batch)
	if err != nil {
		return nil, nil, err
	}
	if r.awaitsReplicas = s.AwaitsReplicas(p); r.awaitsReplicas {
		plan.Touch = vacant
	}
	if len(batch.Changes) > 0 || len(batch.Drops) > 0 || entry.since != "" {
		plan.Log = r.planLog(entry.stamp)
		if entry.hasBatch {
			plan.Log.Batch = r.arg(encodeBatch(batch))
		}
	}
	if entry.since != "" {
		plan.Log.Since = r.arg(entry.since)
	}
	script := deleteScript
	if plan.adds() && !store.IsFreeing(ctx) {
		script = writeScript
	}
	reply, err := s.eval(ctx, script, r, plan)
	return plan, reply, err
}

func (r *request) planBatch(batch store.Batch) (*writePlan, error) {
	plan := &writePlan{Directory: r.key(r.directory()), byName: map[string]*tableEdits{}}
	for i := range batch.Guards {
		r.planGuard(plan.editsOf(batch.Guards[i].Table), wholeBatch, &batch.Guards[i])
	}
	for i, change := range batch.Changes {
		for j := range change {
			if err := r.planEdit(plan.editsOf(change[j].Table), i+1, &change[j]); err != nil {
				return nil, err
			}
		}
	}
	for _, t := range plan.Tables {
		r.layOutEdits(t)
	}
	for _, t := range batch.Drops {
		plan.Drops = append(plan.Drops, r.wholeTable(t))
		delete(plan.byName, t.Name) // its guards tell nothing of what it will hold
	}
	plan.readPlan = r.planQueries(batch.Then)
	for _, s := range plan.Steps {
		if !r.foresee(s, plan.byName[s.query.Table.Name]) {
			r.layOutStep(s)
		}
	}
	return plan, nil
}

func (p *writePlan) adds() bool {
	return slices.ContainsFunc(p.Tables, func(t *tableEdits) bool { return !t.Set.IsZero() })
}

func (p *writePlan) editsOf(t store.Table) *tableEdits {
	edits := p.byName[t.Name]
	if edits == nil {
		edits = &tableEdits{table: t}
		p.byName[t.Name], p.Tables = edits, append(p.Tables, edits)
	}
	return edits
}

func (r *reply) outcome(plan *writePlan, batch store.Batch) (outcome store.Outcome, err error) {
	outcome.Applied = slices.Repeat([]bool{true}, len(batch.Changes))
	failures := r.list()
	for i := range failures {
		if owner := r.number(&failures[i]); owner == wholeBatch {
			outcome.Refused = true
			clear(outcome.Applied)
		} else {
			outcome.Applied[owner-1] = false
		}
	}
	if len(failures) > 0 {
		for _, s := range plan.Steps {
			s.foreseen = nil
		}
	}
	outcome.Results, err = r.results(plan.readPlan, len(batch.Then))
	return outcome, err
}
