package engine

import (
	"context"
	"crypto/rand"
	"errors"

	"github.com/laurelrank/laurel/internal/core/audit"
	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/jobs"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/laureltype"
)

// PutBoard creates a board or replaces its rules, and reports which. If there is a condition, the board as it stands,
// or nil if there is none, must meet it.
func (e *Engine) PutBoard(
	ctx context.Context, id string, next laureltype.Rules, condition func(current *laureltype.BoardInfo) bool,
) (info laureltype.BoardInfo, created bool, err error) {
	info, err = e.changeBoard(ctx, id, func(current *laureltype.BoardInfo) (laureltype.Rules, error) {
		created = current == nil
		if condition != nil && !condition(current) {
			return next, fault.New(laureltype.ErrPreconditionFailed, "board %s is not as the request requires; read it again, and redo the change", fault.Quote(id))
		}
		if current != nil {
			return next, rules.CheckReplacement(&current.Rules, &next)
		}
		return next, nil
	}, e.storeRules)
	return info, created && err == nil, err
}

// UpdateBoard changes some of a board's rules. An error from edit is returned as it is.
func (e *Engine) UpdateBoard(ctx context.Context, id string, edit func(*laureltype.Rules) error) (laureltype.BoardInfo, error) {
	return e.changeBoard(ctx, id, edited(id, edit), e.storeRules)
}

// nextRules makes a board's next rules from the board as it stands, which is nil if there is none.
type nextRules func(current *laureltype.BoardInfo) (laureltype.Rules, error)

func edited(id string, edit func(*laureltype.Rules) error) nextRules {
	return func(current *laureltype.BoardInfo) (laureltype.Rules, error) {
		if current == nil {
			return laureltype.Rules{}, catalog.ErrNoBoard(id)
		}
		err := edit(&current.Rules)
		return current.Rules, err
	}
}

// rulesStorer gives a board new rules. It fails with [jobs.ErrRefused] if another change was first.
type rulesStorer func(ctx context.Context, id string, old *catalog.Board, wanted laureltype.Rules) (laureltype.BoardInfo, error)

// changeBoard stores the rules that next makes from the board as it stands, and tries again if another change is first.
func (e *Engine) changeBoard(ctx context.Context, id string, next nextRules, storeRules rulesStorer) (laureltype.BoardInfo, error) {
	var none laureltype.BoardInfo
	if err := e.Catalog.CheckWritable(); err != nil {
		return none, err
	}
	for {
		old, err := e.Catalog.Load(ctx, id)
		if catalog.UnlessGone(err) != nil {
			return none, fault.Public(err)
		}
		if old != nil && old.Definition.Rebuilding != nil {
			if err := e.awaitWritable(ctx, old.Ref()); err != nil {
				return none, err
			}
			continue
		}
		var current *laureltype.BoardInfo
		if old != nil {
			current = new(old.Info())
		}
		wanted, err := next(current)
		if err != nil {
			return none, err
		}
		stored, err := storeRules(ctx, id, old, wanted)
		if !errors.Is(err, jobs.ErrRefused) {
			return stored, fault.Public(err)
		}
	}
}

// storeRules gives a board, or with a nil old makes one with, new rules. It returns once they hold for every writer.
func (e *Engine) storeRules(ctx context.Context, id string, old *catalog.Board, wanted laureltype.Rules) (none laureltype.BoardInfo, _ error) {
	set, definition, err := e.define(old, wanted)
	if err != nil {
		return none, err
	}
	row := store.Row{Key: id}
	if old != nil {
		row = old.Row
		ctx = store.Freeing(ctx) // lowering capacity or keep is a way to make room
	}
	if err := prepareLog(ctx, old, set); err != nil {
		return none, err
	}
	ref := catalog.Ref{ID: id, Generation: definition.Generation, Shards: set.Rules.Shards}
	edits := e.auditRules(ctx, id, old, set, store.Replace(layout.Boards, row, definition.Content()))
	if err := e.putInForce(ctx, ref, old, set, edits...); err != nil {
		return none, err
	}
	e.awaitNewWindows(ctx, ref, set)
	return laureltype.BoardInfo{ID: id, Rules: rules.WithDefaults(set.Rules)}, nil
}

// auditRules adds the audit's item to the edit that stores rules. Storing the same again, as a program may at every start,
// has none.
func (e *Engine) auditRules(ctx context.Context, id string, old *catalog.Board, set *rules.Set, edit store.Edit) []store.Edit {
	if old == nil {
		return e.Audit.Edits(ctx, audit.Deed{Action: audit.CreateBoard, Board: id}, edit)
	}
	detail := audit.RulesChange(old.Info().Rules, rules.WithDefaults(set.Rules))
	if detail == "" {
		return []store.Edit{edit}
	}
	deed := audit.Deed{Action: audit.ChangeRules, Board: id, Detail: detail}
	if old.NeedsRebuild(set.Rules) {
		deed.Action = audit.Rebuild
	}
	return e.Audit.Edits(ctx, deed, edit)
}

// putInForce makes the edits of the catalog that give a board new rules, and then has its shards follow them.
func (e *Engine) putInForce(ctx context.Context, ref catalog.Ref, old *catalog.Board, set *rules.Set, edits ...store.Edit) error {
	args := JobArgs{Board: ref, Backfill: outdatedBy(set, old), Reindex: old != nil && old.IndexesSegments() != set.IndexesSegments()}
	if old != nil {
		args.Recut = plan.Recut(old.Set, set)
	}
	job := args.Job(EnforceJob)
	if len(args.Backfill) > 0 || len(args.Recut) > 0 || args.Reindex {
		args.Call = rand.Text() // so that no later change replaces the job
		job = args.Job(backfillJob)
	}
	edits = append(edits, jobs.Schedule(BoardJob(UpkeepJob, ref), e.clock.now()))
	return e.Jobs.Do(ctx, job, func(ctx context.Context) error { return e.enforce(ctx, args) }, edits...)
}

func (e *Engine) define(old *catalog.Board, wanted laureltype.Rules) (set *rules.Set, definition catalog.Definition, err error) {
	if old == nil {
		definition.Generation = catalog.NewGeneration()
		set, err = rules.Create(wanted, e.clock.now())
	} else {
		definition = old.Definition
		set, err = old.Change(wanted, e.clock.now())
	}
	if err != nil {
		return nil, definition, err
	}
	definition.Rules, definition.Progress = set.Rules, set.Progress
	if old == nil || definition.Content() != old.Row.Content {
		definition.Version++
	}
	return set, definition, nil
}

// enforce brings a board's shards in line with its rules: the fences, the capacity, and any backfill or new index.
func (e *Engine) enforce(ctx context.Context, args JobArgs) error {
	return e.writeUnlessGone(ctx, args.Board, func(b *catalog.Board) error {
		if err := b.RaiseFences(ctx); err != nil {
			return err
		}
		if err := e.trim(ctx, b); err != nil {
			return err
		}
		if err := e.recutMatches(ctx, b, args.Recut); err != nil {
			return err
		}
		if err := e.backfill(ctx, b, args.Backfill); err != nil || !args.Reindex {
			return err
		}
		return e.ReindexSegments(ctx, b)
	})
}

// DeleteBoard removes a board and all that belongs to it, even if its rules cannot be read.
func (e *Engine) DeleteBoard(ctx context.Context, id string) error {
	if err := e.Catalog.CheckWritable(); err != nil {
		return err
	}
	ctx = store.Freeing(ctx)
	for {
		old, err := e.Catalog.Find(ctx, id)
		if err != nil {
			return fault.Public(err)
		}
		edits := []store.Edit{store.Replace(layout.Boards, old.Row, store.Content{}), jobs.Cancel(BoardJob(UpkeepJob, old.Ref))}
		if old.Board != nil && old.Board.Definition.Rebuilding != nil {
			edits = append(edits, jobs.Schedule(BoardJob(DropJob, old.Board.Successor()), e.clock.now()))
		}
		drop := func(ctx context.Context) error {
			_, _ = e.Catalog.Load(ctx, id) // only so that this process forgets it at once
			return e.Catalog.Drop(ctx, old.Ref)
		}
		edits = e.Audit.Edits(ctx, audit.Deed{Action: audit.DeleteBoard, Board: id}, edits...)
		err = e.Jobs.Do(ctx, BoardJob(DropJob, old.Ref), drop, edits...)
		if !errors.Is(err, jobs.ErrRefused) {
			return fault.Public(err)
		}
	}
}
