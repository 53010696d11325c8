package record

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
)

// NoteErasure must precede the erasure of a member. It has the record delete the lost rows that name them, and once
// it returns, no replay writes any of those.
//
// It leaves its notice and then looks for a replay, while a replay announces itself and then looks for notices, so at
// least one sees the other.
func (s *Store) NoteErasure(ctx context.Context, member string) error {
	results, err := s.Read(ctx, layout.Catalog, []store.Query{getState(idKey)})
	if err != nil || results[0].Row.State == store.Absent {
		return err
	}
	if _, err := store.Apply(ctx, s.Store, layout.Catalog, store.Put(erasures, strconv.Itoa(hashOf(member)), random())); err != nil {
		return err
	}
	// A replay's write has ended by this time, even if its process died before saying so.
	for deadline := time.Now().Add(2 * replayTimeout); time.Now().Before(deadline); {
		replay, err := store.GetRow(ctx, s, layout.Catalog, state, replayingKey)
		if err != nil || replay.State == store.Absent {
			return err
		}
		if !pause(ctx, tick) {
			return ctx.Err()
		}
	}
	return nil
}

func (w *worker) readErasures(ctx context.Context) (notices []store.Row, _ error) {
	for rows, err := range store.RowPages(ctx, w.store, layout.Catalog, erasures) {
		if err != nil {
			return nil, err
		}
		notices = append(notices, rows...)
	}
	return notices, nil
}

// eraseLost deletes the lost rows that name erased members. An entry that one of them had liked now counts a like too
// many, so it is not replayed. A lost deletion holds only what the store holds, and goes when that does.
func (w *worker) eraseLost(ctx context.Context, notices []store.Row) error {
	if len(notices) == 0 || w.lost == 0 {
		return nil
	}
	hashes := make([]int, len(notices))
	for i, notice := range notices {
		hashes[i], _ = strconv.Atoi(notice.Key) // NoteErasure wrote it
	}
	return w.db.transact(ctx, func(tx *transaction) error {
		const outdate = `UPDATE laurel_lost_rows SET state = 'changed' WHERE state <> 'manual' AND (name, shard, owner) IN (
			SELECT name, shard, owner FROM laurel_lost_rows WHERE value IS NOT NULL AND mentions && $1)`
		if err := tx.queue(ctx, outdate, hashes); err != nil {
			return err
		}
		return tx.queue(ctx, `DELETE FROM laurel_lost_rows WHERE value IS NOT NULL AND mentions && $1`, hashes)
	})
}

// finishErasures is called between two rounds of visits. A notice is cleared only after a whole round, by when any
// loss that came before it has been found.
func (w *worker) finishErasures(ctx context.Context) (err error) {
	if err := w.eraseLost(ctx, w.erasures); err != nil {
		return err
	}
	for notices := range slices.Chunk(w.erasures, writeRows) {
		if _, err := w.store.Store.Write(ctx, layout.Catalog, deleteUnchanged(erasures, notices)); err != nil {
			return err
		}
	}
	if w.erasures, err = w.readErasures(ctx); err != nil {
		return err
	}
	return w.eraseLost(ctx, w.erasures)
}
