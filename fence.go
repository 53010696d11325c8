package laurel

import (
	"context"
	"errors"
	"strconv"

	"github.com/laurelrank/laurel/internal/lane"
	"github.com/laurelrank/laurel/internal/layout"
	"github.com/laurelrank/laurel/internal/store"
)

// The catalog says what a board's rules are, but a write can only guard rows of its own partition. So each shard
// has a fence: a copy of the version of the rules, which every write guards and every read looks at. Once the
// fences have been raised, nothing that was decided under older rules can be written.

var fenceQuery = store.Query{Op: store.Get, Table: layout.Control, Key: layout.FenceKey}

// Shards implements [view.Source].
func (b *board) Shards() int { return len(b.lanes) }

// Read implements [view.Source]. It fails with [lane.ErrStale] if the board has changed or gone.
func (b *board) Read(ctx context.Context, shard int, queries []store.Query) ([]store.Result, error) {
	results, err := b.db.store.Read(ctx, b.partition(shard), append(queries, fenceQuery))
	if err == nil && results[len(queries)].Row.Value != b.lanes[shard].Fence {
		err = b.confirm(ctx) // the fence may only be lagging
	}
	if err != nil {
		return nil, err
	}
	return results[:len(queries)], nil
}

// confirm fails unless the catalog still has this version of the board.
func (b *board) confirm(ctx context.Context) error {
	current, err := b.db.loadBoard(ctx, b.id)
	if err == nil && !b.sameVersion(current) {
		return lane.ErrStale
	}
	return err
}

func (b *board) sameVersion(other *board) bool {
	return b.record.Generation == other.record.Generation && b.record.Version == other.record.Version
}

// raiseFences brings every shard's fence up to the board's version. Anyone may, so a crash half-way blocks nobody.
func (b *board) raiseFences(ctx context.Context) error {
	created := false
	for shard := range b.lanes {
		for {
			fence, err := store.GetRow(ctx, b.db.store, b.partition(shard), layout.Control, layout.FenceKey)
			if err != nil {
				return err
			}
			version, _ := strconv.ParseInt(fence.Value, 10, 64) // 0 if absent
			if version == b.record.Version {
				break
			}
			if version > b.record.Version {
				// Normally b is stale and this saves nothing. It does if a failover set the catalog back.
				record := b.record
				record.Version = version + 1
				return b.save(ctx, record)
			}
			if _, err := store.Apply(ctx, b.db.store, b.partition(shard), store.Replace(layout.Control, fence, listed(b.record.fence()))); err != nil {
				return err
			}
			created = created || fence.State == store.Absent
		}
	}
	if !created {
		return nil
	}
	// The fence may have been absent because the board was just deleted.
	_, err := b.db.loadGeneration(ctx, b.ref())
	if errors.Is(err, ErrBoardNotFound) {
		if dropErr := b.db.dropBoard(ctx, b.ref()); dropErr != nil {
			return dropErr
		}
	}
	return err
}

// unfenced reads a board whatever has become of its rules, to finish the reply to a write that has been applied.
type unfenced struct{ *board }

// Read implements [view.Source].
func (u unfenced) Read(ctx context.Context, shard int, queries []store.Query) ([]store.Result, error) {
	return u.db.store.Read(ctx, u.partition(shard), queries)
}
