package engine

import (
	"cmp"
	"context"
	"time"

	"github.com/laurelrank/laurel/internal/core/audit"
	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

// Pop removes a run of entries from one ranking and returns them.
func (e *Engine) Pop(ctx context.Context, board string, q laureltype.PopQuery) (laureltype.Page, error) {
	return writingBesideClear(ctx, e, e.Catalog.Handle(board), func(b *catalog.Board) (none laureltype.Page, _ error) {
		count, countErr := input.Count("count", q.Count, 1)
		reader, viewErr := e.Views.Reader(b, q.View)
		kindErr := cmp.Or(b.RefuseOnMatches("a pop"), checkPoppable(b), b.CheckNotWindow(q.Period, "a pop"), rules.RefuseTeams("pop", q.By))
		retry, retryErr := b.ParseRetry(q.ID, q.RetryWindow)
		if err := cmp.Or(kindErr, countErr, input.Offset(q.Offset), retryErr, viewErr); err != nil {
			return none, err
		}
		if err := checkNotClearing(b, reader.Ranking.Period); err != nil {
			return none, err
		}
		if err := e.auditPop(ctx, b, reader.Ranking); err != nil {
			return none, err
		}
		taken, err := e.take(ctx, b, reader.Ranking, store.Span{Limit: count, Reverse: q.FromBottom}, q.Offset, retry)
		if err != nil {
			return none, err
		}
		if taken.period != reader.Ranking.Period.ID || taken.segment != reader.Ranking.Segment { // as when a day ends before a retry
			q.Period, q.Segment, q.Compare = taken.period, taken.segment, ""
			if reader, err = e.Views.Reader(b, q.View); err != nil {
				return none, err
			}
		}
		reader.Unfence() // a change of rules must not have more entries taken
		left := taken.Total
		taken.Total += len(taken.Rows) // tiers are from before, as ranks are
		page, err := reader.Page(ctx, taken.Page)
		page.Total = left
		return page, err
	})
}

// auditPop gives one item to a caller's pops from a ranking in a minute, since a queue may be popped all day long.
func (e *Engine) auditPop(ctx context.Context, b *catalog.Board, r rules.Ranking) error {
	deed := audit.Deed{Action: audit.Pop, Board: b.ID, Detail: audit.OfScope(r.Period.ID, r.Segment)}
	minute := e.clock.now().Truncate(time.Minute).Format(time.RFC3339)
	return e.Audit.NoteRun(store.Freeing(ctx), deed, b.Definition.Generation+minute)
}

func checkPoppable(b *catalog.Board) error {
	switch {
	case b.Shards() > 1:
		return fault.Invalid("", "pop needs a board with one shard, and this one has %d", b.Shards())
	case b.Rules.TotalOf != "":
		return fault.Invalid("", "pop cannot go with total_of; remove the member's entry instead")
	case b.Rules.Rollup:
		return fault.Invalid("", "pop would leave a rollup board's sums wrong; correct the day's entry instead")
	}
	return nil
}

// take deletes a run of rows from a ranking of a board with one shard. For a retry it returns what the first try took.
func (e *Engine) take(ctx context.Context, b *catalog.Board, r rules.Ranking, span store.Span, offset int, retry rules.Retry) (popped, error) {
	rows := b.Reader(r)
	return changeAlone(store.Freeing(ctx), e, b, 0, func(w *plan.Writer, tx *lane.Tx) (taken popped, _ error) {
		if earlier, found := recallPop(w, retry); found {
			return earlier, nil
		}
		run := tx.Ask(rows.Ranging(span, offset))
		if run == nil {
			return taken, nil
		}
		taken.period, taken.segment = r.Period.ID, r.Segment
		taken.Rows, taken.Total = rows.Run(run, span.Reverse), run.Total-len(run.Rows)
		rememberPop(w, retry, taken)
		return taken, w.Take(r, run.Rows)
	})
}

// trim cuts every ranking down to the board's capacity, after that was set or lowered.
func (e *Engine) trim(ctx context.Context, b *catalog.Board) error {
	capacity := b.Rules.Capacity
	if capacity == 0 {
		return nil
	}
	for rankings, err := range b.RankingPages(ctx, 0, layout.AllPeriods) {
		if err != nil {
			return err
		}
		sizes, err := b.Read(ctx, 0, lists.Map(rankings, func(r rules.Ranking) store.Query { return ranking.Size(r.Table) }))
		if err != nil {
			return err
		}
		for i, r := range rankings {
			for total := sizes[i].Total; total > capacity; {
				cut, err := e.take(ctx, b, r, store.Span{Limit: input.MaxPerCall}, capacity, rules.Retry{})
				if err != nil {
					return err
				}
				total = cut.Total
			}
		}
	}
	return nil
}
