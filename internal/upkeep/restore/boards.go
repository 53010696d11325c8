package restore

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"time"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/engine"
	"github.com/laurelrank/laurel/internal/core/jobs"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

// atOnce is when restored jobs are due, whatever the clock says.
var atOnce = time.Unix(0, 0)

// takeBoard notes a board's row. One whose rules cannot be read is restored as it was, so that it spoils no other.
func (r *restoration) takeBoard(ctx context.Context, row store.Row) error {
	if !row.Exists() {
		return r.forgetBoard(ctx, row.Key)
	}
	r.seen[row.Key] = true
	b, unreadable := r.engine.Catalog.Decode(row)
	if unreadable == nil && b.Definition.Rebuilding != nil { // it had not been answered, and had changed nothing yet
		asItWas := b.Definition
		asItWas.Rebuilding = nil
		b, unreadable = r.engine.Catalog.Decode(store.Row{Key: b.ID, Content: asItWas.Content()})
	}
	if unreadable == nil && b.Progress.Finalizing != "" {
		// Parts of the ranking may have been read before it stood still, so the copy of it cannot go on.
		next := b.Definition
		next.Finalizing = ""
		b, unreadable = r.engine.Catalog.Decode(store.Row{Key: row.Key, Content: next.Content()})
	}
	shards, isResharded := r.Shards[row.Key]
	switch {
	case unreadable != nil && isResharded:
		return unreadable
	case unreadable != nil:
		r.boards[row.Key] = catalog.Listing{Row: row, Ref: catalog.SalvageRef(row), Err: unreadable}
		return nil //nolint:nilerr // the listing keeps it
	case isResharded:
		var err error
		if b, err = r.reshard(b, shards); err != nil {
			return err
		}
	}
	r.boards[b.ID] = catalog.Listing{Row: b.Row, Ref: b.Ref(), Board: b}
	return nil
}

// forgetBoard undoes a board that was deleted while the backup was taken, or rebuilt; it then comes again.
func (r *restoration) forgetBoard(ctx context.Context, id string) error {
	deleted := r.boards[id]
	delete(r.boards, id)
	maps.DeleteFunc(r.vacancies, func(d division, _ map[int]plan.Vacancies) bool { return d.board == id })
	if r.target == nil {
		return nil
	}
	return lists.Each(deleted.Ref.Partitions(), func(p store.Partition) error { return r.target.Clear(ctx, p) })
}

func (r *restoration) reshard(b *catalog.Board, shards int) (*catalog.Board, error) {
	next := b.Definition
	next.Rules.Shards = shards
	_, rulesErr := rules.Compile(next.Rules, next.Progress)
	if err := cmp.Or(input.Range("shards", shards, 1, rules.MaxShards), rulesErr); err != nil {
		return nil, fault.Invalid("shards", "board %s cannot have %d shards: %v", fault.Quote(b.ID), shards, err)
	}
	return r.engine.Catalog.Decode(store.Row{Key: b.ID, Content: next.Content()})
}

// putFences sets each fence from the restored rules, whichever version the shard was at when it was read.
func (r *restoration) putFences(ctx context.Context) error {
	for _, board := range r.boards {
		if board.Board == nil {
			continue
		}
		fence := store.Put(layout.Control, layout.FenceKey, board.Board.Definition.Fence())
		if err := lists.Each(board.Ref.Partitions(), func(p store.Partition) error { return r.target.Put(ctx, p, fence) }); err != nil {
			return err
		}
	}
	return nil
}

func (r *restoration) putBoards(ctx context.Context) error {
	for id, board := range r.boards {
		definition := board.Row.Content
		if board.Board != nil {
			definition = board.Board.Definition.Content() // which names the newest format
		}
		if err := r.target.Put(ctx, layout.Catalog, store.Set(layout.Boards, id, definition)); err != nil {
			return err
		}
	}
	return nil
}

// putJobs keeps the jobs that still have something to work on, and adds the upkeep of every board.
func (r *restoration) putJobs(ctx context.Context) error {
	var due []jobs.Job
	for _, row := range r.jobs {
		job, args, err := engine.DecodeJob(row)
		if err != nil {
			return err
		}
		board, isRestored := r.boards[args.Board.ID]
		switch {
		case args.Board == catalog.Ref{}, isRestored && board.Board == nil:
			due = append(due, job)
		case isRestored && board.Ref.Origin() == args.Board.Origin() && job.Kind != engine.DropJob:
			args.Board = board.Ref
			due = append(due, args.Job(job.Kind))
		}
	}
	for _, board := range r.boards {
		if board.Board != nil {
			due = append(due, engine.BoardJob(engine.UpkeepJob, board.Ref))
		}
	}
	return lists.Each(due, func(job jobs.Job) error { return r.target.Put(ctx, layout.Catalog, jobs.Schedule(job, atOnce)) })
}

// makeWhole mends what comes of reading a store while it changes: work that had begun has not ended, and a ban or a total
// can be older or newer than the entries that it goes with.
func (r *restoration) makeWhole(ctx context.Context) error {
	err := r.engine.FinishJobs(ctx, func(ref catalog.Ref) bool { return r.boards[ref.ID].Board != nil })
	if err != nil && !errors.Is(err, sortkey.ErrDamaged) { // damage is restored as it was, for doctor to report
		return err
	}
	return r.engine.Realign(ctx)
}
