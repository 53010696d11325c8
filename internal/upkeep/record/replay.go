package record

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
)

const (
	replayMembers = 100             // in one write
	replayTimeout = 2 * time.Second // for that write
)

// replayRequested puts lost rows back for one tick, if an operator has asked. The worker does it because it alone
// clears marks, which are how it knows that a row has not been written since.
func (w *worker) replayRequested(ctx context.Context) error {
	for began := time.Now(); w.lost > 0 && time.Since(began) < tick; {
		var p store.Partition
		err := w.db.scan(ctx, `SELECT name, shard FROM laurel_lost_rows WHERE state = 'requested' LIMIT 1`, nil, &p.Name, &p.Shard)
		if errors.Is(err, pgx.ErrNoRows) {
			return nil
		}
		if err != nil {
			return err
		}
		if err := w.replay(ctx, p); err != nil {
			return err
		}
		if err := w.countLost(ctx); err != nil {
			return err
		}
	}
	return nil
}

// replay writes the lost rows of some members of a partition: all of a member's, or none.
func (w *worker) replay(ctx context.Context, p store.Partition) error {
	if err := w.copy(ctx, []store.Partition{p}); err != nil { // which outdates the members written to since
		return err
	}
	if _, err := store.Apply(ctx, w.store.Store, layout.Catalog, store.Set(state, replayingKey, hidden(""))); err != nil {
		return err
	}
	owners, applied, err := w.writeLost(ctx, p)
	if err != nil {
		return err // the next worker withdraws the announcement
	}
	if err := w.catalog.Replayed(ctx); err != nil { // while the rows are still requested, so that a crash repeats it
		return err
	}
	err = w.db.transact(ctx, func(tx *transaction) error {
		for i, owner := range owners {
			action := `UPDATE laurel_lost_rows SET state = 'changed'`
			if applied[i] {
				action = `DELETE FROM laurel_lost_rows`
			}
			if err := tx.queue(ctx, action+` WHERE (name, shard, owner, state) = ($1, $2, $3, 'requested')`, p.Name, p.Shard, owner); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	_, err = store.Apply(ctx, w.store.Store, layout.Catalog, store.Delete(state, replayingKey))
	return err
}

func (w *worker) writeLost(ctx context.Context, p store.Partition) (owners []int, applied []bool, _ error) {
	writeCtx, cancel := context.WithTimeout(ctx, replayTimeout) // after which an erasure no longer waits
	defer cancel()
	notices, err := w.readErasures(ctx)
	if err != nil {
		return nil, nil, err
	}
	if err := w.eraseLost(ctx, notices); err != nil {
		return nil, nil, err
	}
	owners, changes, err := w.db.readRequested(ctx, p)
	if err != nil || len(owners) == 0 {
		return nil, nil, err
	}
	outcome, err := w.store.Write(writeCtx, p, store.Batch{Changes: changes})
	return owners, outcome.Applied, err
}

// readRequested returns a change for each of some members. It holds only if their rows are as the failover left
// them, and no deletion or ban has come since the last copy.
func (db *database) readRequested(ctx context.Context, p store.Partition) (owners []int, changes []store.Change, err error) {
	const query = `
		WITH requested AS (SELECT * FROM laurel_lost_rows WHERE (name, shard, state) = ($1, $2, 'requested'))
		SELECT owner, table_name, sort_size, tie_size, dense, key, value, hidden, found, found_hidden, removal FROM requested
		WHERE owner IN (SELECT DISTINCT owner FROM requested ORDER BY owner LIMIT $3) ORDER BY owner`
	err = db.transact(ctx, func(tx *transaction) error {
		rows, _ := tx.tx.Query(ctx, query, p.Name, p.Shard, replayMembers) // the rows hold any error
		defer rows.Close()
		for rows.Next() {
			var owner int
			var removal []byte
			r, err := scanLostRow(rows, &owner, &removal)
			if err != nil {
				return err
			}
			if len(owners) == 0 || owner != owners[len(owners)-1] {
				owners, changes = append(owners, owner), append(changes, nil)
			}
			change := &changes[len(changes)-1]
			*change = append(*change, store.Replace(r.table, store.Row{Key: r.key, Content: r.found}, r.lost), unmarked(digest(r.table, r.key)+deleted))
			if removal != nil {
				*change = append(*change, unmarked(string(removal)+deleted), unmarked(string(removal)+written))
			}
		}
		return rows.Err()
	})
	return owners, changes, err
}

func unmarked(key string) store.Edit { return store.Expect(marks, store.Row{Key: key}) }
