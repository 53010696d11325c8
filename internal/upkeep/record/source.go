package record

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/upkeep/backup"
)

const (
	// lockPatience outlasts a worker whose store has been lost, which lets go as soon as it has noticed.
	lockPatience = 5 * time.Second

	pageRows  = 1000
	pageBytes = 1 << 20
)

var errIncomplete = errors.New("the record's first copy never finished, so it lacks a part of its store")

// Source is a record that is being restored.
type Source struct {
	db     *database
	locked bool // otherwise it cannot be written, or a worker is still writing it from a store that has lost nothing
}

// OpenSource refuses a record from which no whole store can be made.
func OpenSource(ctx context.Context, at *Address) (*Source, error) {
	db, owner, err := openExisting(ctx, at)
	if err != nil {
		return nil, err
	}
	s := &Source{db: db}
	if err = errIncomplete; owner.complete {
		err = s.lockIfWritable(ctx)
	}
	if err != nil {
		s.Close(ctx)
		return nil, err
	}
	return s, nil
}

// openExisting connects to a record that this Laurel can read, and changes nothing.
func openExisting(ctx context.Context, at *Address) (db *database, o owner, err error) {
	if db, err = connectToExisting(ctx, at); err != nil {
		return nil, o, err
	}
	if err = db.readVersion(ctx); err == nil {
		o, err = db.owner(ctx)
	}
	if err != nil {
		db.close(ctx)
		return nil, o, err
	}
	return db, o, nil
}

func (s *Source) lockIfWritable(ctx context.Context) (err error) {
	// A standby's transactions are read-only too.
	const query = `SELECT current_setting('transaction_read_only') = 'off' AND bool_and(has_table_privilege(name, privilege))
		FROM unnest('{laurel_record, laurel_partitions, laurel_rows}'::text[]) name, unnest('{INSERT, UPDATE, DELETE}'::text[]) privilege`
	var writable bool
	if err := s.db.scan(ctx, query, nil, &writable); err != nil || !writable {
		return err
	}
	for deadline := time.Now().Add(lockPatience); time.Now().Before(deadline); {
		if s.locked, err = s.db.tryLock(ctx); err != nil {
			return err
		}
		if s.locked {
			return s.db.readVersion(ctx) // the last worker may have raised it
		}
		if !pause(ctx, tick/5) {
			return ctx.Err()
		}
	}
	return nil
}

// Close releases the record.
func (s *Source) Close(ctx context.Context) { s.db.close(ctx) }

// Pages yields the record as it is at one instant: the boards, and then each partition's tables in order of name.
func (s *Source) Pages(ctx context.Context) backup.Pages {
	const query = `
		SELECT p.name, p.shard, r.table_name, r.sort_size, r.tie_size, r.dense, r.key, r.value, r.hidden
		FROM laurel_rows r JOIN laurel_partitions p ON p.id = r.partition_id
		ORDER BY (p.name, r.table_name) <> ($1, $2), p.id, r.table_name`
	return func(yield func(backup.Page, error) bool) {
		tx, err := s.db.begin(ctx)
		if err != nil {
			yield(backup.Page{}, err)
			return
		}
		defer func() { _ = tx.Rollback(ctx) }() // it has only read

		ctx, cancel := context.WithCancel(ctx)
		rows, _ := tx.Query(ctx, query, layout.Catalog.Name, layout.Boards.Name) // the rows hold any error
		defer rows.Close()
		defer cancel() // first, or Close would read all the rest

		var page backup.Page
		for size := 0; rows.Next(); {
			p, t, row, err := scanRow(rows)
			if err != nil {
				yield(backup.Page{}, err)
				return
			}
			if p != page.Partition || t != page.Table || len(page.Rows) == pageRows || size >= pageBytes {
				if len(page.Rows) > 0 && !yield(page, nil) {
					return
				}
				page, size = backup.Page{Partition: p, Table: t}, 0
			}
			page.Rows, size = append(page.Rows, row), size+len(row.Value)
		}
		if len(page.Rows) > 0 || rows.Err() != nil {
			yield(page, rows.Err())
		}
	}
}

func scanRow(rows pgx.Rows) (p store.Partition, t store.Table, row store.Row, err error) {
	var key, value []byte
	var isHidden bool
	err = rows.Scan(&p.Name, &p.Shard, &t.Name, &t.SortSize, &t.TieSize, &t.Dense, &key, &value, &isHidden)
	if err == nil {
		t.Name, err = originalText(t.Name)
	}
	return p, t, store.Row{Key: string(key), Content: contentOf(value, &isHidden)}, err
}

// Follow makes the record that of the store which has been restored from it, unless it is read-only or still being
// written from another. A restore moves and mends rows, so all are copied back, in one transaction. The store gets a
// new id, so that the old one can never pass for it.
func (s *Source) Follow(ctx context.Context, restored store.Store, catalog Catalog) error {
	if !s.locked {
		return nil
	}
	partitions, err := catalog.Partitions(ctx)
	if err != nil {
		return err
	}
	if err := s.db.adopt(ctx); err != nil {
		return err
	}
	id := rand.Text()
	return s.db.transact(ctx, func(tx *transaction) error {
		if _, err := tx.tx.Exec(ctx, `DELETE FROM laurel_rows; DELETE FROM laurel_partitions`); err != nil {
			return err
		}
		for _, p := range append(partitions, layout.Catalog) {
			if err := copyBack(ctx, tx, restored, catalog, p); err != nil {
				return err
			}
		}
		if _, err := store.Apply(ctx, restored, layout.Catalog, store.Set(state, idKey, hidden(id)), store.Delete(state, stoppedKey)); err != nil {
			return err
		}
		// What has been written since a failover can no longer be told.
		if err := tx.queue(ctx, `UPDATE laurel_lost_rows SET state = 'changed' WHERE state <> 'manual'`); err != nil {
			return err
		}
		return tx.queue(ctx, `UPDATE laurel_record SET store_id = $1`, id)
	})
}

func copyBack(ctx context.Context, tx *transaction, s store.Store, catalog Catalog, p store.Partition) error {
	about, err := catalog.Describe(ctx, p)
	if err != nil || about == nil {
		return err
	}
	c, err := tx.advance(ctx, p, about, copyOf{}, 1)
	if err != nil {
		return err
	}
	if err := tx.replace(ctx, c, about, everyTable, backup.Partition(ctx, s, p)); err != nil {
		return err
	}
	_, err = store.Apply(ctx, s, p, store.Set(state, checkpointKey, checkpointOf(1, 1)))
	return err
}
