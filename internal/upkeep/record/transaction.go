package record

import (
	"context"
	"errors"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/upkeep/backup"
)

// sendRows is how many statements travel together.
const sendRows = 1000

// idle is the status of a connection that is in no transaction.
const idle = 'I'

var errChanged = errors.New("something else has changed the record's tables")

// copyOf is a partition's row in the record. It is zero if there is none.
type copyOf struct{ id, checkpoint int64 }

// transaction writes rows to the record.
type transaction struct {
	db     *database
	tx     pgx.Tx
	queued *pgx.Batch
}

// transact commits what write has done, unless it fails.
func (db *database) transact(ctx context.Context, write func(*transaction) error) error {
	tx, err := db.begin(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback(ctx) }() // which does nothing after a commit
	t := &transaction{db, tx, new(pgx.Batch)}
	if err := write(t); err != nil {
		return err
	}
	if err := t.send(ctx); err != nil {
		return err
	}
	if db.pooled != nil && db.pooled.PgConn().TxStatus() != idle { // the lock can be lost apart from this connection
		if err := db.checkLock(ctx); err != nil {
			return err
		}
	}
	return tx.Commit(ctx)
}

func (t *transaction) queue(ctx context.Context, sql string, args ...any) error {
	if t.queued.Queue(sql, args...); t.queued.Len() < sendRows {
		return nil
	}
	return t.send(ctx)
}

func (t *transaction) send(ctx context.Context) error {
	batch := t.queued
	if batch.Len() == 0 {
		return nil
	}
	t.queued = new(pgx.Batch)
	return t.tx.SendBatch(ctx, batch).Close()
}

// advance sets a partition's checkpoint, if it is still as it was known.
func (t *transaction) advance(ctx context.Context, p store.Partition, about *Description, known copyOf, to int64) (copyOf, error) {
	row, args := `UPDATE laurel_partitions SET checkpoint = $1 WHERE id = $2 AND checkpoint = $3 RETURNING id`, []any{to, known.id, known.checkpoint}
	if known.id == 0 {
		row = `INSERT INTO laurel_partitions (checkpoint, name, shard, board) VALUES ($1, $2, $3, nullif($4, '')) RETURNING id`
		args = []any{to, p.Name, p.Shard, about.Board}
	}
	advanced := copyOf{checkpoint: to}
	err := t.tx.QueryRow(ctx, row, args...).Scan(&advanced.id)
	if errors.Is(err, pgx.ErrNoRows) {
		err = errChanged
	}
	if err == nil {
		err = t.queue(ctx, `UPDATE laurel_partitions SET copied_at = now() WHERE id = $1`, advanced.id)
	}
	return advanced, err
}

const putRow = `
	INSERT INTO laurel_rows (partition_id, digest, key, table_name, sort_size, tie_size, dense, value, hidden,
		period, segment, member, score, at, checkpoint)
	VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)
	ON CONFLICT (partition_id, table_name, digest) DO UPDATE
	SET (sort_size, tie_size, dense, value, hidden, period, segment, member, score, at, checkpoint) =
		($5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)`

func (t *transaction) put(ctx context.Context, c copyOf, about *Description, table store.Table, row store.Row) error {
	shape, err := t.tableColumns(ctx, table)
	if err != nil {
		return err
	}
	entry, err := t.entryColumns(ctx, about, table, row)
	if err != nil {
		return err
	}
	args := slices.Concat([]any{c.id, []byte(digest(table, row.Key)), []byte(row.Key)}, shape, columnsOf(row.Content), entry)
	return t.queue(ctx, putRow, append(args, c.checkpoint)...)
}

// tableColumns are table_name, sort_size, tie_size and dense.
func (t *transaction) tableColumns(ctx context.Context, table store.Table) ([]any, error) {
	name, err := t.storedText(ctx, table.Name)
	return []any{name, int16(table.SortSize), int16(table.TieSize), table.Dense}, err
}

// entryColumns are period, segment, member, score and at, which are null for any row but a listed entry.
func (t *transaction) entryColumns(ctx context.Context, about *Description, table store.Table, row store.Row) ([]any, error) {
	e, ok := about.entry(table, row)
	if !ok {
		return make([]any, 5), nil
	}
	columns := make([]any, 0, 5)
	for _, text := range []string{e.Period, e.Segment, e.Member} {
		stored, err := t.storedText(ctx, text)
		if err != nil {
			return nil, err
		}
		columns = append(columns, stored)
	}
	return append(columns, e.Score, e.At), nil
}

func (t *transaction) delete(ctx context.Context, c copyOf, table store.Table, digest string) error {
	name, err := t.storedText(ctx, table.Name)
	if err != nil {
		return err
	}
	return t.queue(ctx, `DELETE FROM laurel_rows WHERE (partition_id, table_name, digest) = ($1, $2, $3)`, c.id, name, []byte(digest))
}

func (t *transaction) forgetRows(ctx context.Context, c copyOf) error {
	return t.queue(ctx, `DELETE FROM laurel_rows WHERE partition_id = $1`, c.id)
}

// forget deletes all that is kept of a partition, but for the rows of a board that was lost and not deleted.
func (t *transaction) forget(ctx context.Context, p store.Partition, c copyOf) error {
	const lost = `DELETE FROM laurel_lost_rows WHERE (name, shard) = ($1, $2) AND state <> 'manual'`
	if err := t.queue(ctx, lost, p.Name, p.Shard); err != nil {
		return err
	}
	if err := t.forgetRows(ctx, c); err != nil {
		return err
	}
	return t.queue(ctx, `DELETE FROM laurel_partitions WHERE id = $1`, c.id)
}

func (db *database) partitions(ctx context.Context) (map[store.Partition]copyOf, error) {
	copies := map[store.Partition]copyOf{}
	var p store.Partition
	var c copyOf
	const query = `SELECT name, shard, id, checkpoint FROM laurel_partitions`
	return copies, db.eachRow(ctx, query, nil, []any{&p.Name, &p.Shard, &c.id, &c.checkpoint}, func() error {
		copies[p] = c
		return nil
	})
}

// replace puts some pages in the place of a table, or of everyTable.
func (t *transaction) replace(ctx context.Context, c copyOf, about *Description, table store.Table, with backup.Pages) error {
	old, args := `DELETE FROM laurel_rows WHERE partition_id = $1`, []any{c.id}
	if table != everyTable {
		name, err := t.storedText(ctx, table.Name)
		if err != nil {
			return err
		}
		old, args = old+` AND table_name = $2`, append(args, name)
	}
	if err := t.queue(ctx, old, args...); err != nil {
		return err
	}
	for page, err := range with {
		if err != nil {
			return err
		}
		for _, row := range page.Rows {
			if err := t.put(ctx, c, about, page.Table, row); err != nil {
				return err
			}
		}
	}
	return nil
}
