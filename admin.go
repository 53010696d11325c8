package laurel

import (
	"context"
	"crypto/rand"
	"errors"

	"github.com/laurelrank/laurel/internal/cursor"
	"github.com/laurelrank/laurel/internal/jobs"
	"github.com/laurelrank/laurel/internal/layout"
	"github.com/laurelrank/laurel/internal/store"
)

const generationLength = 12 // of base32, so 60 random bits

// Put creates the board or replaces its rules, and reports which. Rules that are left out go back to their
// defaults, so a locked one that is left out can cause [ErrRuleLocked]. It is safe to call at every start.
func (b Board) Put(ctx context.Context, rules Rules) (info BoardInfo, created bool, err error) {
	info, err = b.change(ctx, func(old *board) (Rules, error) {
		created = old == nil
		return rules, nil
	})
	return info, created && err == nil, err
}

// Update changes some of the board's rules, without losing a concurrent change to others. It may call change more
// than once. If change fails, its error is returned as it is and nothing happens.
func (b Board) Update(ctx context.Context, change func(*Rules) error) (BoardInfo, error) {
	return b.change(ctx, func(old *board) (Rules, error) {
		if old == nil {
			return Rules{}, errNoBoard(b.id)
		}
		rules := old.rules.withDefaults()
		err := change(&rules)
		return rules, err
	})
}

// Info returns the board's rules. A change that another process made shows within half a second.
func (b Board) Info(ctx context.Context) (BoardInfo, error) {
	return attempt(ctx, b, func(b *board) (BoardInfo, error) { return b.info(), nil })
}

// Delete removes the board and all that belongs to it. A board made again starts empty.
func (b Board) Delete(ctx context.Context) error {
	if b.db.options.ReadOnly {
		return ErrReadOnly
	}
	for {
		old, err := b.db.loadBoard(ctx, b.id)
		if err != nil {
			return classified(err)
		}
		drop := func(ctx context.Context) error {
			_, _ = b.db.loadBoard(ctx, b.id) // only to forget it at once
			return b.db.dropBoard(ctx, old.ref())
		}
		err = b.db.jobs.Do(ctx, boardJob(dropJob, old.ref()), drop,
			store.Replace(layout.Boards, old.row, store.Content{}), jobs.Cancel(boardJob(upkeepJob, old.ref())))
		if !errors.Is(err, jobs.ErrRefused) {
			return classified(err)
		}
	}
}

// Boards lists the boards in order of id.
func (db *DB) Boards(ctx context.Context, paging Paging) (List[BoardInfo], error) {
	list, err := paging.open("boards", defaultListLimit)
	if err != nil {
		return List[BoardInfo]{}, err
	}
	boards, err := db.readBoards(ctx, list.from(), list.limit+1)
	if err != nil {
		return List[BoardInfo]{}, classified(err)
	}
	return pageOf(list, mapped(boards, (*board).info), func(b BoardInfo) cursor.Cursor { return cursor.Cursor{Position: b.ID} }), nil
}

func (b *board) info() BoardInfo { return BoardInfo{b.id, b.rules.withDefaults()} }

// change stores the rules that next makes from the board as it stands, which is nil if there is none.
func (b Board) change(ctx context.Context, next func(old *board) (Rules, error)) (BoardInfo, error) {
	if b.db.options.ReadOnly {
		return BoardInfo{}, ErrReadOnly
	}
	for {
		old, err := b.db.loadBoard(ctx, b.id)
		if err != nil && !errors.Is(err, ErrBoardNotFound) {
			return BoardInfo{}, classified(err)
		}
		rules, err := next(old)
		if err != nil {
			return BoardInfo{}, err
		}
		record, err := b.db.nextRecord(old, rules)
		if err != nil {
			return BoardInfo{}, err
		}
		switch err := b.store(ctx, old, record); {
		case err == nil:
			return BoardInfo{b.id, record.Rules}, nil
		case !errors.Is(err, jobs.ErrRefused):
			return BoardInfo{}, classified(err)
		}
	}
}

func (db *DB) nextRecord(old *board, rules Rules) (boardRecord, error) {
	record := boardRecord{Generation: rand.Text()[:generationLength]}
	rules = rules.withDefaults()
	if err := rules.checkFields(); err != nil {
		return record, err
	}
	if old != nil {
		record = old.record
		record.Closed = old.sealed(db.now()) // what the old rules have closed stays closed under the new
		// Before the rules are checked together: to someone who changes a locked rule, its conflicts are no help.
		if err := rules.checkLocks(old.rules, record.Closed); err != nil {
			return record, err
		}
	}
	set, err := compile(rules)
	if err != nil {
		return record, err
	}
	record.Rules = set.rules
	if old == nil || record.content() != old.row.Content {
		record.Version++
	}
	return record, nil
}

// store replaces old by record, and returns once the new rules hold for every writer.
func (b Board) store(ctx context.Context, old *board, record boardRecord) error {
	row := store.Row{Key: b.id}
	if old != nil {
		row = old.row
	}
	ref := boardRef{b.id, record.Generation, record.Rules.Shards}
	return b.db.jobs.Do(ctx, boardJob(settleJob, ref), func(ctx context.Context) error { return b.db.settle(ctx, ref) },
		store.Replace(layout.Boards, row, record.content()), jobs.Schedule(boardJob(upkeepJob, ref), b.db.now()))
}

// settle makes a board's shards follow its rules.
func (db *DB) settle(ctx context.Context, ref boardRef) error {
	return unlessGone(db.boardAt(ref).do(ctx, func(b *board) error {
		if err := b.raiseFences(ctx); err != nil {
			return err
		}
		return b.trim(ctx)
	}))
}

// dropBoard deletes the partitions of a board that has left the catalog.
func (db *DB) dropBoard(ctx context.Context, ref boardRef) error {
	for shard := range ref.Shards {
		partition := layout.Board(ref.ID, ref.Generation, shard)
		// The fence goes first, so that no write lands behind the deletion.
		if _, err := db.store.Write(ctx, partition, store.Batch{Drops: []store.Table{layout.Control}}); err != nil {
			return err
		}
		if err := db.dropTables(ctx, partition, ""); err != nil {
			return err
		}
	}
	return nil
}

func (db *DB) dropTables(ctx context.Context, p store.Partition, prefix string) error {
	for tables, err := range store.TablePages(ctx, db.store, p, prefix) {
		if err != nil {
			return err
		}
		if _, err := db.store.Write(ctx, p, store.Batch{Drops: tables}); err != nil {
			return err
		}
	}
	return nil
}
