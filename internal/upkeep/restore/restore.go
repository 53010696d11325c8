// Package restore fills an empty store from a backup or from the SQL record, and can reshard boards on the way.
package restore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/engine"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/people"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/upkeep/backup"
	"github.com/laurelrank/laurel/internal/upkeep/migrate"
	"github.com/laurelrank/laurel/internal/upkeep/record"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/lists"
)

// Options are laurel.RestoreOptions, which documents them.
type Options struct {
	Prefix    string
	Shards    map[string]int
	Progress  func(rows int64)
	AllowLoss bool
}

// FromFile restores what [backup.Take] wrote.
func FromFile(ctx context.Context, location string, file io.Reader, options Options) error {
	return restore(ctx, location, origin{pages: backup.Read(file), last: func(*engine.Engine) error { return nil }}, options)
}

// FromRecord restores the SQL record at a URL.
func FromRecord(ctx context.Context, location, url string, options Options) error {
	at, err := record.ParseAddress(url)
	if err != nil {
		return err
	}
	source, err := record.OpenSource(ctx, at)
	if err != nil {
		return fmt.Errorf("the record cannot be restored: %w", err)
	}
	defer source.Close(ctx)
	follow := func(e *engine.Engine) error { return source.Follow(ctx, e.Bare, e.RecordCatalog()) }
	return restore(ctx, location, origin{pages: source.Pages(ctx), mixesFormats: true, last: follow}, options)
}

// origin is what a store is restored from.
type origin struct {
	pages backup.Pages // they begin with every board, and keep each partition's tables in order of name

	// mixesFormats says that some rows may be older than the format that the pages name. A record's are, until it has
	// copied all that a migration of its store wrote.
	mixesFormats bool

	last func(*engine.Engine) error // called when the store is full, but not yet declared whole
}

// restoration is a restore under way. Boards and jobs wait in memory until all else is written.
type restoration struct {
	Options
	from   origin
	format int // that the pages name; 0 if none
	engine *engine.Engine
	target *backup.Target // nil until something other than a board has been read

	boards map[string]catalog.Listing // as they are to be, by id
	seen   map[string]bool            // every id that has come, those deleted during the backup too
	jobs   []store.Row

	ownAudit []store.Edit // of the store that is being filled

	vacancies map[division]map[int]plan.Vacancies // of the boards that are resharded, by old shard

	reading  store.Partition
	statuses map[string]plan.Status // in that partition
	rows     int64
}

func restore(ctx context.Context, location string, from origin, options Options) (err error) {
	e, err := engine.Connect(ctx, location, engine.Options{Prefix: options.Prefix, AllowLoss: options.AllowLoss})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, e.Close()) }()
	if err := e.RefuseEviction(ctx); err != nil {
		return err
	}

	r := &restoration{Options: options, from: from, engine: e, boards: map[string]catalog.Listing{}, seen: map[string]bool{}}
	r.vacancies = map[division]map[int]plan.Vacancies{}
	err = r.fill(ctx)
	if err == nil {
		err = from.last(e)
	}
	if err == nil {
		return r.target.Finish(ctx)
	}
	isStuck := r.target != nil && r.abandon(ctx) != nil
	if isStuck && !errors.Is(err, backup.ErrTakenOver) {
		return fmt.Errorf("%w; the store cannot be used until `laurel restore` is run again", err)
	}
	return err
}

func (r *restoration) fill(ctx context.Context) error {
	for page, err := range r.from.pages {
		if err != nil {
			return err
		}
		if err := r.take(ctx, page); err != nil {
			return err
		}
		r.rows += int64(len(page.Rows))
		if r.Progress != nil {
			r.Progress(r.rows)
		}
	}
	stages := []func(context.Context) error{
		r.begin, r.putVacancies, r.putFences, r.putBoards, r.putJobs, r.engine.People.IndexNames, r.migrateBoards, r.makeWhole, r.completeAudit,
	}
	return lists.Each(stages, func(stage func(context.Context) error) error {
		if err := stage(ctx); err != nil {
			return err
		}
		return r.target.Flush(ctx)
	})
}

func (r *restoration) take(ctx context.Context, page backup.Page) error {
	if page.Partition == layout.Catalog && page.Table == layout.Boards {
		return lists.Each(page.Rows, func(row store.Row) error { return r.takeBoard(ctx, row) })
	}
	if err := r.begin(ctx); err != nil {
		return err
	}
	if page.Partition != r.reading {
		r.reading, r.statuses = page.Partition, map[string]plan.Status{}
		if err := r.target.Flush(ctx); err != nil {
			return err
		}
	}
	return r.putPage(ctx, page)
}

// begin makes the first write, unless it has been made. A restored store has the newest format.
func (r *restoration) begin(ctx context.Context) error {
	if r.target != nil {
		return nil
	}
	for id := range r.Shards {
		if !r.seen[id] {
			return fault.Invalid("shards", "there is no board %s to reshard among those being restored", fault.Quote(id))
		}
	}
	if err := migrate.Prepare(ctx, r.engine); err != nil {
		return err
	}
	err := backup.CheckFinished(ctx, r.engine.Bare)
	if err == nil {
		err = r.readOwnAudit(ctx)
	}
	takesOver := errors.Is(err, backup.ErrUnfinished) // then the catalog has only what an earlier restore put there
	if err != nil && !takesOver {
		return err
	}
	target, err := backup.Begin(ctx, r.engine.Bare, func() error {
		if err := r.checkEmpty(ctx); err != nil || takesOver {
			return err
		}
		return r.checkCatalogEmpty(ctx)
	})
	if err != nil {
		return err
	}
	r.target = target
	return nil
}

func (r *restoration) migrateBoards(ctx context.Context) error {
	if r.from.mixesFormats {
		return migrate.Boards(ctx, r.engine, migrate.Oldest)
	}
	return migrate.Boards(ctx, r.engine, r.format)
}

func errNotEmpty(what string) error {
	return fmt.Errorf("the store is not empty: it has %s; restore into a new folder, or under another prefix", what)
}

// checkCatalogEmpty fails if the store has something that belongs to no board, and that a restore would delete.
func (r *restoration) checkCatalogEmpty(ctx context.Context) error {
	for _, err := range r.engine.Catalog.GlobalBans(ctx) {
		return cmp.Or(err, errNotEmpty("bans from every board"))
	}
	keys, err := r.engine.Keys.List(ctx)
	if err == nil && len(keys) > 0 {
		return errNotEmpty("named keys")
	}
	return err
}

// checkEmpty fails if the store holds a board or a member that an unfinished restore did not put there.
func (r *restoration) checkEmpty(ctx context.Context) error {
	s := r.engine.Store
	check := func(p store.Partition, what string) error {
		touched, err := backup.Touched(ctx, s, p)
		if err != nil || touched {
			return err
		}
		return errNotEmpty(what)
	}
	for board, err := range r.engine.Catalog.All(ctx) {
		if err != nil {
			return err
		}
		if err := check(layout.Board(board.Ref.ID, board.Ref.Generation, 0), "board "+fault.Quote(board.Ref.ID)); err != nil {
			return err
		}
	}
	return lists.Each(people.Partitions(), func(p store.Partition) error {
		tables, err := s.Tables(ctx, p, store.Span{To: layout.Bookkeeping, Limit: 1})
		if err != nil || len(tables) == 0 {
			return err
		}
		return check(p, "members' profiles or friends")
	})
}
