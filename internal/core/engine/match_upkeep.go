package engine

import (
	"context"
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/match"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/lists"
)

// eraseFromMatches puts an alias in a member's place, during the removal that erases them. It comes before their entries
// are removed, since a replay would bring those back.
func (e *Engine) eraseFromMatches(ctx context.Context, b *catalog.Board, removal JobArgs) error {
	if !b.HasMatches() || removal.Call != eraseJob {
		return nil
	}
	return e.doTask(ctx, b.Ref(), nil, func(ctx context.Context, b *catalog.Board, call string) error {
		return e.apply(ctx, b, removal.Member, func(w *plan.Writer) error {
			return w.BeginUnnaming(plan.Task{Call: call, Kind: plan.Unnaming, Of: removal.Member}, removal.Call)
		})
	})
}

func (t *task) unname(ctx context.Context) error {
	if err := t.repeat(ctx, func(w *plan.Writer) (bool, error) { return w.UnnameInMatches(t.Task) }); err != nil {
		return err
	}
	tables, err := stepTables(ctx, t.board, layout.AllPeriods)
	if err != nil {
		return err
	}
	for some := range slices.Chunk(tables, sweepPage) {
		found, err := t.board.Read(ctx, 0, lists.Map(some, func(steps store.Table) store.Query {
			return store.Query{Op: store.Range, Table: steps, Span: layout.PairsFrom(t.Of, 1)}
		}))
		for i := 0; i < len(found) && err == nil; i++ {
			if len(found[i].Rows) > 0 {
				err = t.repeat(ctx, func(w *plan.Writer) (bool, error) { return w.UnnameInSteps(t.Task, some[i]), nil })
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// repeat takes steps until one reports that no more remains.
func (t *task) repeat(ctx context.Context, decide func(*plan.Writer) (more bool, _ error)) error {
	for {
		more, err := taskStep(ctx, t, decide)
		if err != nil || !more {
			return err
		}
	}
}

// stepTables returns the tables of steps whose names have a prefix.
func stepTables(ctx context.Context, b *catalog.Board, prefix string) (found []store.Table, _ error) {
	for tables, err := range store.TablePages(ctx, b.Catalog.Store, b.Partition(0), prefix) {
		if err != nil {
			return nil, err
		}
		for _, table := range tables {
			if p, ok := layout.ParsePeriod(table.Name); ok && table == p.Steps() {
				found = append(found, table)
			}
		}
	}
	return found, nil
}

// clearMatches is the part of a clear of some rankings that keeps a replay from bringing them back. A clear of the
// whole board simply drops the tables.
func (e *Engine) clearMatches(ctx context.Context, b *catalog.Board, scope catalog.Clearing) error {
	if !b.HasMatches() || scope == (catalog.Clearing{}) {
		return nil
	}
	var span store.Span
	if scope.Period != "" {
		p, err := b.Stored(scope.Period)
		if err != nil {
			return err
		}
		span = during(p.Start, p.End)
	}
	span.Limit = b.MatchesPerRead()
	err := e.changeRows(ctx, b, layout.Matches, span, func(w *plan.Writer, row store.Row) error { return w.LeaveOut(row.Key, match.Scope(scope)) })
	if err != nil {
		return err
	}
	return e.clearSteps(ctx, b, scope)
}

func (e *Engine) clearSteps(ctx context.Context, b *catalog.Board, scope catalog.Clearing) error {
	tables, err := stepTables(ctx, b, string(scope.Period))
	switch {
	case err != nil:
		return err
	case scope.Segment == "":
		return b.DropTables(ctx, 0, tables)
	}
	return lists.Each(tables, func(steps store.Table) error {
		return e.changeRows(ctx, b, steps, store.Span{Limit: rowsPerStep}, func(w *plan.Writer, row store.Row) error {
			if name, _ := layout.ParseStepKey(row.Key); name.Segment == scope.Segment {
				w.Write(store.Delete(steps, row.Key))
			}
			return nil
		})
	})
}

// changeRows runs a plan for each row in a span, a page to a write, while a clear keeps all other writes out.
func (e *Engine) changeRows(ctx context.Context, b *catalog.Board, t store.Table, span store.Span, decide func(*plan.Writer, store.Row) error) error {
	for rows, err := range store.RangePages(ctx, e.Store, b.Partition(0), t, span) {
		if err != nil {
			return err
		}
		err := e.apply(ctx, b, "", func(w *plan.Writer) error {
			return lists.Each(rows, func(row store.Row) error { return decide(w, row) })
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// awaitTask keeps a period's standings from being copied with only a part of an amendment.
func awaitTask(ctx context.Context, b *catalog.Board) error {
	if !b.HasMatches() {
		return nil
	}
	head, err := readHead(ctx, b)
	if head.Task.Call != "" {
		return rules.WaitFor(head.Task)
	}
	return err
}

// pruneMatches deletes the matches whose periods have all been deleted.
func (e *Engine) pruneMatches(ctx context.Context, b *catalog.Board, _ time.Time) error {
	for more := b.HasMatches() && !b.Progress.Deleted.IsEmpty(); more; {
		var err error
		if more, err = changeAlone(ctx, e, b, 0, func(w *plan.Writer, _ *lane.Tx) (bool, error) { return w.PruneMatches() }); err != nil {
			return err
		}
	}
	return nil
}

// recutMatches plays a board's matches again if any lies in a range of time whose periods have changed.
func (e *Engine) recutMatches(ctx context.Context, b *catalog.Board, stretches []plan.Stretch) error {
	if len(stretches) == 0 {
		return nil
	}
	results, err := b.Read(ctx, 0, lists.Map(stretches, func(s plan.Stretch) store.Query {
		span := during(s.From, s.To)
		span.Limit = 1
		return store.Query{Op: store.Range, Table: layout.Matches, Span: span}
	}))
	if err != nil || !slices.ContainsFunc(results, func(r store.Result) bool { return len(r.Rows) > 0 }) {
		return err
	}
	return e.repairMatches(ctx, b, nil)
}
