package laurel

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/backup"
	"github.com/laurelrank/laurel/internal/jobs"
	"github.com/laurelrank/laurel/internal/layout"
	"github.com/laurelrank/laurel/internal/store"
)

// RestoreOptions configure [Restore] and [RestoreRecord]. The zero RestoreOptions are ready to use.
type RestoreOptions struct {
	// Prefix is the [Options.Prefix] of the store to fill.
	Prefix string

	// Shards gives boards, by id, a new number of shards.
	Shards map[string]int

	// Progress is called now and then with the number of rows restored so far.
	Progress func(rows int64)
}

// Restore fills the store at a location, which must have no boards and no members, from what [DB.Backup] wrote.
// The options may be nil.
//
// If it fails, it empties the store again. If it is killed or its context ends, [Open] refuses the store until
// another restore has finished.
func Restore(ctx context.Context, location string, from io.Reader, opts *RestoreOptions) error {
	return restore(ctx, location, backup.Read(from), opts, nil)
}

// atOnce is when restored jobs are due, whatever the clock says.
var atOnce = time.Unix(0, 0)

// restoration is a restore under way. Boards and jobs wait in memory until all else is written.
type restoration struct {
	RestoreOptions
	db     *DB
	target *backup.Target // nil until something other than a board has been read

	boards map[string]*board // as they are to be, by id
	named  map[string]string // their ids, by the name of their partitions
	jobs   []store.Row

	reading store.Partition
	banned  map[string]bool // in that partition
	rows    int64
}

// restore takes pages that begin with every board and keep each partition's tables in order of name.
// It calls last, if there is one, when the store is full but not yet declared whole.
func restore(ctx context.Context, location string, pages backup.Pages, opts *RestoreOptions, last func(*DB) error) (err error) {
	r := &restoration{boards: map[string]*board{}, named: map[string]string{}}
	if opts != nil {
		r.RestoreOptions = *opts
	}
	options := (&Options{Prefix: r.Prefix}).withDefaults()
	engine, err := openStore(ctx, location, options)
	if err != nil {
		return err
	}
	r.db = newDB(engine, options)
	defer func() { err = errors.Join(err, r.db.Close()) }()

	if err = r.fill(ctx, pages); err == nil && last != nil {
		err = last(r.db)
	}
	switch {
	case err == nil:
		return r.target.Finish(ctx)
	case r.target != nil && r.target.Abandon(ctx) != nil && !errors.Is(err, backup.ErrTakenOver):
		return fmt.Errorf("%w; the store cannot be used until `laurel restore` is run again", err)
	}
	return err
}

func (r *restoration) fill(ctx context.Context, pages backup.Pages) error {
	for page, err := range pages {
		if err == nil {
			err = r.take(ctx, page)
		}
		if err != nil {
			return err
		}
		if r.rows += int64(len(page.Rows)); r.Progress != nil {
			r.Progress(r.rows)
		}
	}
	if err := r.begin(ctx); err != nil {
		return err
	}
	for _, stage := range []func(context.Context) error{r.putFences, r.putBoards, r.putJobs} {
		if err := stage(ctx); err != nil {
			return err
		}
		if err := r.target.Flush(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (r *restoration) take(ctx context.Context, page backup.Page) error {
	if page.Partition == layout.Catalog && page.Table == layout.Boards {
		return each(page.Rows, func(row store.Row) error { return r.takeBoard(ctx, row) })
	}
	if err := r.begin(ctx); err != nil {
		return err
	}
	if page.Partition != r.reading {
		r.reading, r.banned = page.Partition, map[string]bool{}
		if err := r.target.Flush(ctx); err != nil {
			return err
		}
	}
	return r.putPage(ctx, page)
}

func (r *restoration) takeBoard(ctx context.Context, row store.Row) error {
	if row.State == store.Absent {
		deleted := r.boards[row.Key]
		if delete(r.boards, row.Key); deleted == nil || r.target == nil {
			return nil
		}
		return each(deleted.ref().partitions(), func(p store.Partition) error { return r.target.Clear(ctx, p) })
	}
	b, err := r.db.newBoard(row)
	if err != nil {
		return err
	}
	if shards, given := r.Shards[b.id]; given {
		record := b.record
		record.Rules.Shards = shards
		if err = checkRange("shards", shards, 1, maxShards); err == nil {
			_, err = compile(record.Rules)
		}
		if err != nil {
			return invalid("board %s cannot have %d shards: %v", quoted(b.id), shards, err)
		}
		if b, err = r.db.newBoard(store.Row{Key: b.id, Content: record.content()}); err != nil {
			return err
		}
	}
	r.boards[b.id], r.named[b.partition(0).Name] = b, b.id
	return nil
}

// begin makes the first write, unless it has been made.
func (r *restoration) begin(ctx context.Context) (err error) {
	if r.target != nil {
		return nil
	}
	known := slices.Collect(maps.Values(r.named))
	for id := range r.Shards {
		if !slices.Contains(known, id) {
			return invalid("there is no board %s to reshard among those being restored", quoted(id))
		}
	}
	if err := r.db.checkFormat(ctx); err != nil {
		return err
	}
	if r.target, err = backup.Begin(ctx, r.db.engine, func() error { return r.db.checkEmpty(ctx) }); err != nil {
		r.target = nil
	}
	return err
}

// checkEmpty fails if the store holds anything that an unfinished restore did not put there.
func (db *DB) checkEmpty(ctx context.Context) error {
	check := func(p store.Partition, what string) error {
		if touched, err := backup.Touched(ctx, db.store, p); err != nil || touched {
			return err
		}
		return fmt.Errorf("the store is not empty: it has %s; restore into a new folder, or under another prefix", what)
	}
	for b, err := range db.allBoards(ctx) {
		if err == nil {
			err = check(b.partition(0), "board "+quoted(b.id))
		}
		if err != nil {
			return err
		}
	}
	for _, shard := range db.people {
		tables, err := db.store.Tables(ctx, shard.Partition, store.Span{To: layout.Bookkeeping, Limit: 1})
		if err == nil && len(tables) > 0 {
			err = check(shard.Partition, "members' profiles or friends")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// putFences sets each fence from the restored rules, whichever version the shard was at when it was read.
func (r *restoration) putFences(ctx context.Context) error {
	for _, b := range r.boards {
		for _, p := range b.ref().partitions() {
			if err := r.target.Put(ctx, p, store.Put(layout.Control, layout.FenceKey, b.record.fence())); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *restoration) putBoards(ctx context.Context) error {
	for _, b := range r.boards {
		if err := r.target.Put(ctx, layout.Catalog, store.Set(layout.Boards, b.id, b.row.Content)); err != nil {
			return err
		}
	}
	return nil
}

// putJobs keeps the jobs that still have something to work on. Every board is settled, because a capped ranking
// that was read while it changed can be too long.
func (r *restoration) putJobs(ctx context.Context) error {
	var due []jobs.Job
	for _, row := range r.jobs {
		job, args, err := decodeJob(row)
		if err != nil {
			return err
		}
		switch b := r.boards[args.Board.ID]; {
		case args.Board == boardRef{}:
			due = append(due, job)
		case b != nil && b.record.Generation == args.Board.Generation && job.Kind != dropJob:
			args.Board = b.ref()
			due = append(due, args.job(job.Kind))
		}
	}
	for _, b := range r.boards {
		due = append(due, boardJob(settleJob, b.ref()), boardJob(upkeepJob, b.ref()))
	}
	return each(due, func(job jobs.Job) error { return r.target.Put(ctx, layout.Catalog, jobs.Schedule(job, atOnce)) })
}

// each calls do for each item, until it fails.
func each[T any](items []T, do func(T) error) error {
	for _, item := range items {
		if err := do(item); err != nil {
			return err
		}
	}
	return nil
}
