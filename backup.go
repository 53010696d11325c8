package laurel

import (
	"context"
	"errors"
	"io"

	"github.com/laurelrank/laurel/internal/backup"
	"github.com/laurelrank/laurel/internal/layout"
	"github.com/laurelrank/laurel/internal/store"
)

// Backup writes everything in the store to w, in a form that [Restore] puts into any kind of store. Each entry is
// whole, and the backup is exact if nothing writes meanwhile. If it fails, Restore refuses what it had written.
// An error from w is not turned into an [Error].
func (db *DB) Backup(ctx context.Context, w io.Writer) error {
	if err := backup.CheckFinished(ctx, db.store); err != nil {
		return classified(err)
	}
	return backup.Write(w, func(yield func(backup.Page, error) bool) {
		db.everything(ctx, func(page backup.Page, err error) bool { return yield(page, classified(err)) })
	})
}

// everything yields the boards first, since a restore needs their rules to place all else. The outbox and the jobs
// come last, so that they hold whatever the boards' rows say has been started.
func (db *DB) everything(ctx context.Context, yield func(backup.Page, error) bool) {
	all := func(pages backup.Pages) bool {
		for page, err := range pages {
			if !yield(page, err) || err != nil {
				return false
			}
		}
		return true
	}
	boardRow := func(row store.Row, err error) bool {
		return yield(backup.Page{Partition: layout.Catalog, Table: layout.Boards, Rows: []store.Row{row}}, err) && err == nil
	}

	var refs []boardRef
	for b, err := range db.allBoards(ctx) {
		if err != nil {
			yield(backup.Page{}, err)
			return
		}
		if refs = append(refs, b.ref()); !boardRow(b.row, nil) {
			return
		}
	}
	for _, ref := range refs {
		for _, p := range ref.partitions() {
			if !all(backup.Partition(ctx, db.store, p)) {
				return
			}
		}
		if !boardRow(db.rowNow(ctx, ref)) {
			return
		}
	}
	for _, shard := range db.people {
		if !all(backup.Partition(ctx, db.store, shard.Partition)) {
			return
		}
	}
	all(backup.Tables(ctx, db.store, layout.Catalog, layout.Meta, layout.Outbox, layout.Jobs))
}

// rowNow is a board's row once its shards have been read. Its rules cover every row that they held, and it is absent
// if the board was deleted and they may have held only a part.
func (db *DB) rowNow(ctx context.Context, ref boardRef) (store.Row, error) {
	b, err := db.loadGeneration(ctx, ref)
	switch {
	case errors.Is(err, ErrBoardNotFound):
		return store.Row{Key: ref.ID}, nil
	case err != nil:
		return store.Row{}, err
	}
	return b.row, nil
}

func (ref boardRef) partitions() []store.Partition {
	partitions := make([]store.Partition, ref.Shards)
	for shard := range partitions {
		partitions[shard] = layout.Board(ref.ID, ref.Generation, shard)
	}
	return partitions
}
