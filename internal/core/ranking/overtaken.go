package ranking

import (
	"context"
	"slices"

	"github.com/laurelrank/laurel/internal/store"
)

// Overtaken is the query for the rows that ranked ahead of a row as it was, and rank behind it as it is, nearest first.
// Where ties share a rank, a tied row is neither.
func (r Ranking) Overtaken(was, is store.Row, limit int) store.Query {
	span := store.Span{From: store.After(r.Table.Position(is)), To: r.Table.Position(was), Limit: limit}
	if r.Style != Ordinal {
		span.From, span.To = store.Prefixed(r.tie(is), 0).To, r.tie(was)
	}
	if span.From == "" || span.From >= span.To {
		span = store.Span{}
	}
	return store.Query{Op: store.Range, Table: r.Table, Span: span}
}

// Runs answers forward Range queries as if the shards were one table, with one read of each shard.
func Runs(ctx context.Context, s Source, ranges []store.Query) ([][]store.Row, error) {
	answers, err := Ask(ctx, s, func(int) []store.Query { return ranges })
	if err != nil {
		return nil, err
	}
	runs := make([][]store.Row, len(ranges))
	for i, query := range ranges {
		var rows []store.Row
		for _, results := range answers {
			rows = append(rows, results[i].Rows...)
		}
		slices.SortFunc(rows, query.Table.Compare)
		runs[i] = rows[:min(len(rows), query.Span.Limit)]
	}
	return runs, nil
}
