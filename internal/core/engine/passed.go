package engine

import (
	"context"

	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/laureltype"
)

// addPassed names, in each result of a stored submission, some of those whom the member has overtaken.
func (op *submitOp) addPassed(ctx context.Context, results []laureltype.Result) error {
	if op.Passed == 0 {
		return nil
	}
	b := op.board
	key := b.Codec.Key(op.Member)
	var asked []int
	var queries []store.Query
	for i := range op.Results {
		done := &op.Results[i]
		results[i].Passed = []string{}
		if hasRisen(done) {
			from, to := store.Row{Key: key, Content: done.Was}, store.Row{Key: key, Content: done.Is}
			asked, queries = append(asked, i), append(queries, b.Reader(done.Ranking).Overtaken(from, to, op.Passed+1))
		}
	}
	runs, err := ranking.Runs(ctx, b.Unfenced(), queries)
	for i, rows := range runs {
		passed := &results[asked[i]].Passed
		for _, row := range rows {
			if row.Key != key && len(*passed) < op.Passed { // another write may have moved the member back meanwhile
				*passed = append(*passed, b.Codec.Member(row.Key))
			}
		}
	}
	return err
}

// hasRisen is false for a new entry, which nobody was ahead of.
func hasRisen(r *plan.Result) bool {
	if r.Was.State != store.Listed || r.Is.State != store.Listed || !r.Period.IsReady() {
		return false
	}
	return r.Is.Value[:r.Table.SortSize] < r.Was.Value[:r.Table.SortSize]
}
