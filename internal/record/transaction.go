package record

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/laurelrank/laurel/internal/backup"
	"github.com/laurelrank/laurel/internal/store"
)

// sendRows is how many statements travel together.
const sendRows = 1000

var errChanged = errors.New("something else has changed the record's tables")

// transaction writes rows to the record.
type transaction struct {
	tx     pgx.Tx
	queued *pgx.Batch
}

// transact commits what write has done, unless it fails.
func (db *database) transact(ctx context.Context, write func(*transaction) error) error {
	return pgx.BeginFunc(ctx, db.conn, func(tx pgx.Tx) error {
		t := &transaction{tx, new(pgx.Batch)}
		if err := write(t); err != nil {
			return err
		}
		return t.send(ctx)
	})
}

func (t *transaction) queue(ctx context.Context, sql string, args ...any) error {
	if t.queued.Queue(sql, args...); t.queued.Len() < sendRows {
		return nil
	}
	return t.send(ctx)
}

func (t *transaction) send(ctx context.Context) error {
	batch := t.queued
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
	return advanced, err
}

func (t *transaction) put(ctx context.Context, c copyOf, about *Description, table store.Table, row store.Row) error {
	const upsert = `
		INSERT INTO laurel_rows (partition_id, table_name, digest, sort_size, tie_size, dense, key, value, hidden,
			period, segment, member, score, at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)
		ON CONFLICT (partition_id, table_name, digest) DO UPDATE SET (value, hidden, period, segment, member, score, at) =
			($8, $9, $10, $11, $12, $13, $14)`
	decoded := make([]any, 5)
	if about.Entry != nil {
		if e, ok := about.Entry(table, row); ok {
			decoded = []any{e.Period, e.Segment, e.Member, e.Score, e.At}
		}
	}
	return t.queue(ctx, upsert, append([]any{
		c.id, table.Name, []byte(digest(table, row.Key)), int16(table.SortSize), int16(table.TieSize), table.Dense,
		[]byte(row.Key), []byte(row.Value), row.State == store.Hidden,
	}, decoded...)...)
}

func (t *transaction) delete(ctx context.Context, c copyOf, table store.Table, digest string) error {
	return t.queue(ctx, `DELETE FROM laurel_rows WHERE (partition_id, table_name, digest) = ($1, $2, $3)`, c.id, table.Name, []byte(digest))
}

// replace puts some pages in the place of a table, or of everyTable.
func (t *transaction) replace(ctx context.Context, c copyOf, about *Description, table store.Table, with backup.Pages) error {
	old, args := `DELETE FROM laurel_rows WHERE partition_id = $1`, []any{c.id}
	if table != everyTable {
		old, args = old+` AND table_name = $2`, append(args, table.Name)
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
