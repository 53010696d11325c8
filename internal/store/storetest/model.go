package storetest

import (
	"maps"
	"slices"
	"strings"

	"github.com/laurelrank/laurel/internal/store"
)

// model is one partition, kept in the most obvious way.
type model map[store.Table]map[string]store.Content

func (m model) write(batch store.Batch) store.Outcome {
	outcome := store.Outcome{Refused: !m.holds(batch.Guards)}
	for _, change := range batch.Changes {
		outcome.Applied = append(outcome.Applied, !outcome.Refused && m.holds(change))
	}
	for i, change := range batch.Changes {
		for _, edit := range change {
			if outcome.Applied[i] && edit.Write {
				m.set(edit.Table, edit.Key, edit.New)
			}
		}
	}
	for _, t := range batch.Drops {
		if !outcome.Refused {
			delete(m, t)
		}
	}
	for _, q := range batch.Then {
		outcome.Results = append(outcome.Results, m.answer(q))
	}
	return outcome
}

func (m model) holds(edits []store.Edit) bool {
	return !slices.ContainsFunc(edits, func(e store.Edit) bool { return e.Guard && m[e.Table][e.Key] != e.Old })
}

func (m model) set(t store.Table, key string, content store.Content) {
	if m[t] == nil {
		m[t] = map[string]store.Content{}
	}
	m[t][key] = content
	if content.State == store.Absent {
		delete(m[t], key)
	}
	if len(m[t]) == 0 {
		delete(m, t)
	}
}

func (m model) tables() []store.Table {
	return slices.SortedFunc(maps.Keys(m), func(a, b store.Table) int { return strings.Compare(a.Name, b.Name) })
}

// rows returns a table's rows in order, hidden ones too.
func (m model) rows(t store.Table) []store.Row {
	var rows []store.Row
	for key, content := range m[t] {
		rows = append(rows, store.Row{Key: key, Content: content})
	}
	slices.SortFunc(rows, func(a, b store.Row) int { return strings.Compare(t.Position(a), t.Position(b)) })
	return rows
}

func (m model) answer(q store.Query) store.Result {
	t := q.Table
	rows := slices.DeleteFunc(m.rows(t), func(r store.Row) bool { return r.State != store.Listed })
	var positions, ties []string
	for _, row := range rows {
		positions, ties = append(positions, t.Position(row)), append(ties, row.Value[:t.TieSize])
	}
	ties = slices.Compact(ties)

	result := store.Result{Total: len(rows)}
	var placed []store.Row // ascending
	switch q.Op {
	case store.Count:
		result.Index, result.Ties = before(positions, q.Key), before(ties, q.Key)
	case store.Get, store.Around:
		result.Row = store.Row{Key: q.Key, Content: m[t][q.Key]}
		if i := slices.Index(rows, result.Row); i >= 0 {
			placed = rows[i:]
			if q.Op == store.Around {
				placed = rows[max(0, i-q.Span.Limit):min(len(rows), i+q.Span.Limit+1)]
				result.Rows = placed
			}
		}
	case store.Range:
		result.Rows = page(q, rows)
		placed = slices.Clone(result.Rows)
		if q.Span.Reverse {
			slices.Reverse(placed)
		}
	}
	if len(placed) > 0 {
		tie := placed[0].Value[:t.TieSize]
		result.Index, result.Ahead, result.Ties = before(positions, t.Position(placed[0])), before(positions, tie), before(ties, tie)
	}
	return only(q.Want, result)
}

func page(q store.Query, rows []store.Row) []store.Row {
	rows = slices.DeleteFunc(slices.Clone(rows), func(r store.Row) bool {
		position := q.Table.Position(r)
		return position < q.Span.From || q.Span.To != "" && position >= q.Span.To
	})
	if q.Span.Reverse {
		slices.Reverse(rows)
	}
	rows = rows[min(q.Offset, len(rows)):]
	return rows[:min(q.Span.Limit, len(rows))]
}

func before(sorted []string, s string) int {
	n, _ := slices.BinarySearch(sorted, s)
	return n
}

// only zeroes the counts that were not asked for.
func only(want store.Want, r store.Result) store.Result {
	for flag, count := range map[store.Want]*int{
		store.WantIndex: &r.Index, store.WantAhead: &r.Ahead, store.WantTies: &r.Ties, store.WantTotal: &r.Total,
	} {
		if want&flag == 0 {
			*count = 0
		}
	}
	return r
}
