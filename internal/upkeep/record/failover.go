package record

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
)

const (
	// shortLoss is the most that a partition may have lost, counting only the time in which it was being written.
	shortLoss = 2 * time.Minute

	// uptimeSlack covers the rounding of a server's uptime.
	uptimeSlack = time.Second
)

// setBackError says that a partition has a lower checkpoint in the store than in the record.
type setBackError struct{ *pass }

func (e setBackError) Error() string {
	offered, _ := e.numbers()
	return fmt.Sprintf("the store has lost data: shard %d of %s is at checkpoint %d, and the record at %d",
		e.partition.Shard, e.partition.Name, offered, e.copy.checkpoint)
}

// recoverFromFailover carries on from a store that has been set back, if a failover or a power cut explains all of
// its losses. Otherwise it stops, having changed nothing.
func (w *worker) recoverFromFailover(ctx context.Context, passes []*pass) error {
	var setBack []*pass
	for _, p := range passes {
		if !p.setBack() {
			continue
		}
		objection, err := w.objectToFailover(ctx, p)
		if err != nil {
			return err
		}
		if objection != "" {
			return lostData("%v (%s)", setBackError{p}, objection)
		}
		setBack = append(setBack, p)
	}
	for _, p := range setBack {
		if p.partition == layout.Catalog { // whose rows in the record are all that tells a lost board from a deleted one
			if err := w.keepLostBoards(ctx, p, passes); err != nil {
				return err
			}
		}
		if err := w.db.transact(ctx, func(tx *transaction) error { return w.copyKeepingLost(ctx, tx, p) }); err != nil {
			return err
		}
		w.copies[p.partition] = p.copy
		w.log.Warn("a failover or a restart has lost writes; the SQL record keeps them and carries on; see `laurel record lost`",
			"partition", p.partition.Name, "shard", p.partition.Shard)
	}
	return nil
}

// objectToFailover says why a loss cannot be put down to a failover or a power cut, or returns "" if it can.
func (w *worker) objectToFailover(ctx context.Context, p *pass) (string, error) {
	if w.store.Origin == nil {
		return "this store has no failovers", nil
	}
	recovery, err := w.store.Origin.Recovery(ctx, p.partition)
	if err != nil {
		return "", err
	}
	stopped, err := store.GetRow(ctx, w.store, layout.Catalog, state, stoppedKey)
	if err != nil || stopped.State != store.Absent {
		return "the record had stopped already", err
	}

	var ranAtLastCopy, young bool
	const query = `SELECT coalesce(now() - copied_at <= $2, false), coalesce(copied_at - begun_at <= $3, false)
		FROM laurel_partitions WHERE id = $1`
	if err := w.db.scan(ctx, query, []any{p.copy.id, recovery.Uptime + uptimeSlack, shortLoss}, &ranAtLastCopy, &young); err != nil {
		return "", err
	}
	offered, _ := p.numbers()
	tookOver := recovery.Promoted && ranAtLastCopy
	switch {
	case recovery.IsKnown && !recovery.LosesTail && !tookOver:
		return "it has come back from a snapshot or a copy, which may be of any age", nil
	case offered == 0 && (!young || p.about.Board == ""): // only a board that has just been made may be missing whole
		return "it has been emptied", nil
	case p.copy.checkpoint-offered > int64(shortLoss/tick):
		return "it is too far behind", nil
	}
	return "", nil
}

// copyKeepingLost replaces the record's copy of a partition, and sets aside what only that copy had. It lowers the
// record's checkpoint and leaves the store's alone, so the loss is found again if it is cut short.
func (w *worker) copyKeepingLost(ctx context.Context, tx *transaction, p *pass) (err error) {
	old := p.copy
	offered, _ := p.numbers()
	if _, err := tx.tx.Exec(ctx, `DELETE FROM laurel_partitions WHERE id = $1`, old.id); err != nil {
		return err
	}
	if p.copy, err = tx.advance(ctx, p.partition, p.about, copyOf{}, offered); err != nil {
		return err
	}
	if err := p.rescan(ctx, tx, w.store, everyTable); err != nil {
		return err
	}
	uncopied, err := w.store.readUncopied(ctx, p.partition)
	if err != nil {
		return err
	}
	err = tx.eachDifference(ctx, old, p.copy, func(d difference) error {
		if d.checkpoint <= offered && uncopied(d.table, d.key) {
			return nil // an ordinary write, which had not been copied yet
		}
		return tx.keep(ctx, p, d.lostRow, true)
	})
	if err != nil {
		return err
	}
	if err := tx.forgetRows(ctx, old); err != nil {
		return err
	}
	return p.moveCheckpoint(ctx, w.store, p.checkpoint.Content) // to itself, which fails if it was lost meanwhile
}

// readUncopied returns a function that reports whether a row has a mark, or its table is to be rescanned.
func (s *Store) readUncopied(ctx context.Context, p store.Partition) (func(store.Table, string) bool, error) {
	digests := map[string]bool{}
	for _, t := range []store.Table{marks, rescans} {
		for rows, err := range store.RowPages(ctx, s, p, t) {
			if err != nil {
				return nil, err
			}
			for _, row := range rows {
				if t == marks {
					row.Key = digestOf(row)
				}
				digests[row.Key] = true
			}
		}
	}
	return func(t store.Table, key string) bool { return digests[digest(t, key)] || digests[layout.Digest(t.Name)] }, nil
}

// keepLostBoards sets aside all rows of the boards whose making the catalog has lost.
func (w *worker) keepLostBoards(ctx context.Context, catalog *pass, passes []*pass) error {
	offered, _ := catalog.numbers()
	for _, p := range passes {
		if p.about != nil || catalog.about.LostBoard == nil {
			continue
		}
		id, _, _ := layout.ParseBoard(p.partition)
		var board []byte
		const query = `SELECT (SELECT value FROM laurel_rows WHERE (partition_id, table_name, digest) = ($1, $2, $3) AND checkpoint > $4)`
		err := w.db.scan(ctx, query, []any{catalog.copy.id, layout.Boards.Name, []byte(digest(layout.Boards, id)), offered}, &board)
		if err != nil {
			return err
		}
		if board == nil {
			continue // it was deleted
		}
		lost := &pass{partition: p.partition, about: catalog.about.LostBoard(p.partition, store.Row{Key: id, Content: contentOf(board, nil)})}
		if lost.about == nil {
			continue // an earlier board with that id was deleted
		}
		err = w.db.transact(ctx, func(tx *transaction) error {
			err := tx.eachDifference(ctx, p.copy, copyOf{}, func(d difference) error { return tx.keep(ctx, lost, d.lostRow, false) })
			if err != nil {
				return err
			}
			return tx.forgetRows(ctx, p.copy)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// difference is a row that two copies of a partition do not agree on.
type difference struct {
	lostRow
	checkpoint int64 // when the old copy got it; 0 if it has none
}

// eachDifference reads through a cursor, so that do may write.
func (t *transaction) eachDifference(ctx context.Context, old, fresh copyOf, do func(difference) error) error {
	const declare = `DECLARE differences CURSOR FOR
		SELECT coalesce(o.checkpoint, 0), table_name, sort_size, tie_size, dense, key, o.value, o.hidden, f.value, f.hidden
		FROM (SELECT * FROM laurel_rows WHERE partition_id = %d) o
		FULL JOIN (SELECT * FROM laurel_rows WHERE partition_id = %d) f USING (table_name, sort_size, tie_size, dense, key)
		WHERE (o.value, o.hidden) IS DISTINCT FROM (f.value, f.hidden)`
	if err := t.send(ctx); err != nil {
		return err
	}
	if _, err := t.tx.Exec(ctx, fmt.Sprintf(declare, old.id, fresh.id)); err != nil {
		return err
	}
	for {
		rows, _ := t.tx.Query(ctx, fmt.Sprintf(`FETCH %d FROM differences`, pageRows)) // the rows hold any error
		page, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (d difference, err error) {
			d.lostRow, err = scanLostRow(row, &d.checkpoint)
			return d, err
		})
		if err != nil || len(page) == 0 {
			return err
		}
		for _, d := range page {
			if err := do(d); err != nil {
				return err
			}
		}
	}
}
