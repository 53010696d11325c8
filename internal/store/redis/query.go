package redis

import (
	"math"
	"slices"

	"github.com/laurelrank/laurel/internal/store"
)

// maxCount is more rows than a table can hold, and small enough for Lua to add exactly.
const maxCount = math.MaxInt32

var opNames = [...]string{store.Get: "get", store.Count: "count", store.Range: "range", store.Around: "around"}

// step is the queries that differ only in their key, as query.lua takes them.
type step struct {
	tableKeys
	column // the keys, or the two ends of a range

	Op        string `json:"op"`
	Offset    int    `json:"offset,omitzero"`
	Limit     int    `json:"limit,omitzero"`
	Reverse   bool   `json:"reverse,omitzero"`
	WantIndex bool   `json:"wantIndex,omitzero"`
	WantAhead bool   `json:"wantAhead,omitzero"`
	WantTies  bool   `json:"wantTies,omitzero"`
	WantTotal bool   `json:"wantTotal,omitzero"`

	query    store.Query // without its key
	keys     []string
	answers  []int          // for each key, the index of its query
	foreseen []*foreseenRow // the answers, if a batch tells them
}

type readPlan struct {
	Steps []*step `json:"steps,omitempty"`
}

func (r *request) planQueries(queries []store.Query) readPlan {
	var steps []*step
	alike := map[store.Query]*step{}
	for i, q := range queries {
		q.Key = ""
		s := alike[q]
		if s == nil {
			s = r.newStep(q)
			alike[q], steps = s, append(steps, s)
		}
		s.keys, s.answers = append(s.keys, queries[i].Key), append(s.answers, i)
	}
	return readPlan{steps}
}

// layOutStep turns a step's keys into arguments.
func (r *request) layOutStep(s *step) {
	if s.query.Op == store.Range {
		s.column = column{First: r.arg(s.query.Span.From), Last: r.arg(s.query.Span.To)}
	} else {
		s.column = r.column(s.keys)
	}
}

func (r *request) newStep(q store.Query) *step {
	s := &step{
		query: q, Op: opNames[q.Op], Reverse: q.Span.Reverse,
		Offset: min(max(q.Offset, 0), maxCount), Limit: min(max(q.Span.Limit, 0), maxCount),
		WantIndex: q.Want&store.WantIndex != 0,
		WantAhead: q.Want&store.WantAhead != 0 && q.Op != store.Count,
		WantTies:  q.Want&store.WantTies != 0 && q.Table.Dense,
		WantTotal: q.Want&store.WantTotal != 0,
	}
	s.SortSize, s.TieSize = q.Table.SortSize, q.Table.TieSize
	if q.Op != store.Count {
		s.Rows = r.key(r.rows(q.Table))
	}
	if q.Op != store.Get || q.Want != 0 {
		s.Order = r.key(r.order(q.Table))
	}
	if q.Op == store.Range || q.Op == store.Around {
		s.Tails = r.key(r.tails(q.Table))
	}
	if s.WantTies {
		s.Ties = r.key(r.ties(q.Table))
	}
	return s
}

// results reads what query.lua answered to so many queries.
func (r *reply) results(plan readPlan, count int) ([]store.Result, error) {
	results := make([]store.Result, count)
	for _, s := range plan.Steps {
		total := r.numberIf(s.WantTotal)
		switch s.query.Op {
		case store.Get:
			r.gets(s, results)
		case store.Count:
			for _, i := range s.answers {
				r.place(s, &results[i])
			}
		case store.Range:
			var page store.Result
			if r.page(s, &page); s.Reverse {
				slices.Reverse(page.Rows)
			}
			for _, i := range s.answers {
				results[i] = page
			}
		case store.Around:
			for k, i := range s.answers {
				r.around(s, s.keys[k], &results[i])
			}
		}
		for _, i := range s.answers {
			results[i].Total = total
		}
	}
	if r.err != nil {
		return nil, r.err
	}
	return results, nil
}

func (r *reply) gets(s *step, results []store.Result) {
	if s.foreseen != nil {
		for _, row := range s.foreseen {
			results[row.answer].Row = row.Row
			r.place(s, &results[row.answer])
		}
		return
	}
	values := r.list() // empty if the table does not exist
	for k, i := range s.answers {
		result := &results[i]
		result.Row.Key = s.keys[k]
		if k < len(values) {
			result.Row.Content = r.content(s.query.Table, &values[k])
		}
		if result.Row.State == store.Listed {
			r.place(s, result)
		}
	}
}

func (r *reply) around(s *step, key string, result *store.Result) {
	result.Row = store.Row{Key: key, Content: r.content(s.query.Table, r.next())}
	if result.Row.State == store.Listed {
		r.page(s, result)
		if len(result.Rows) == 0 {
			r.err = errDamaged
		}
	}
}

func (r *reply) page(s *step, result *store.Result) {
	positions := r.list()
	if len(positions) == 0 {
		return
	}
	values := r.list() // empty if the positions tell all
	result.Rows = make([]store.Row, len(positions))
	for i := range positions {
		position := r.text(&positions[i])
		cut := min(int(s.SortSize), len(position))
		row := store.Row{Key: position[cut:], Content: store.Content{State: store.Listed, Value: position[:cut]}}
		if i < len(values) {
			row.Content = r.content(s.query.Table, &values[i])
		}
		if row.State != store.Listed || row.Key == "" {
			r.err = errDamaged
		}
		result.Rows[i] = row
	}
	r.place(s, result)
}

func (r *reply) place(s *step, result *store.Result) {
	result.Index = r.numberIf(s.WantIndex)
	result.Ahead = r.numberIf(s.WantAhead)
	result.Ties = r.numberIf(s.WantTies)
}
