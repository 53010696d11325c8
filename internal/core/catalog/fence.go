package catalog

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"sync"

	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/laureltype"
)

// The catalog says what a board's rules are, but a write can only guard rows of its own partition. So each shard
// has a fence: a copy of the version of the rules, which every write guards and every read looks at. Once the
// fences have been raised, nothing that was decided under older rules can be written.

// FenceQuery reads a shard's fence.
var FenceQuery = store.Query{Op: store.Get, Table: layout.Control, Key: layout.FenceKey}

// FenceGuard holds in a shard for as long as this version of the board is in force there.
func (b *Board) FenceGuard() store.Edit {
	return store.Expect(layout.Control, store.Row{Key: layout.FenceKey, Content: store.Listing(b.Definition.Fence())})
}

// Read implements [ranking.Source]. It fails with [lane.ErrStale] if the board has changed.
func (b *Board) Read(ctx context.Context, shard int, queries []store.Query) ([]store.Result, error) {
	results, err := b.Catalog.Store.Read(ctx, b.Partition(shard), append(queries, FenceQuery))
	if err != nil {
		return nil, err
	}
	return b.checkFence(ctx, shard, results)
}

// ReadEach implements [ranking.Source], and fails as [Board.Read] does.
func (b *Board) ReadEach(ctx context.Context, queries [][]store.Query) ([][]store.Result, error) {
	for shard := range queries {
		if len(queries[shard]) > 0 {
			queries[shard] = append(queries[shard], FenceQuery)
		}
	}
	answers, err := b.Catalog.Gather(ctx, b.partitions, queries)
	if err != nil {
		return nil, err
	}
	for shard, results := range answers {
		if len(results) == 0 {
			continue
		}
		if answers[shard], err = b.checkFence(ctx, shard, results); err != nil {
			return nil, err
		}
	}
	return answers, nil
}

// checkFence takes results that end with a shard's fence, and returns the others.
func (b *Board) checkFence(ctx context.Context, shard int, results []store.Result) ([]store.Result, error) {
	last := len(results) - 1
	if results[last].Row.Value != b.Lanes[shard].Fence {
		if err := b.Confirm(ctx); err != nil { // the fence may only be lagging
			return nil, err
		}
	}
	return results[:last], nil
}

// Confirm fails unless the catalog still has this version of the board.
func (b *Board) Confirm(ctx context.Context) error {
	current, err := b.Catalog.Load(ctx, b.ID)
	if err == nil && !b.sameVersion(current) {
		return lane.ErrStale
	}
	return err
}

func (b *Board) sameVersion(other *Board) bool {
	return b.Definition.Generation == other.Definition.Generation && b.Definition.Version == other.Definition.Version
}

// RaiseFences brings every shard's fence up to the board's version. Any process may do so, so a crash half-way blocks
// nobody.
func (b *Board) RaiseFences(ctx context.Context) error {
	ctx = store.Freeing(ctx) // a full store must let a deletion get this far
	inheritBans := sync.OnceValue(func() error { return b.inheritBans(ctx) })
	anyCreated := false
	for shard := range b.Lanes {
		created, err := b.raiseFence(ctx, shard, inheritBans)
		if err != nil {
			return err
		}
		anyCreated = anyCreated || created
	}
	if !anyCreated {
		return nil
	}
	// The fence may have been absent because the board was just deleted or rebuilt. Drop the new one, or nothing ever would.
	_, err := b.Catalog.LoadRef(ctx, b.Ref())
	if errors.Is(err, laureltype.ErrBoardNotFound) {
		if dropErr := b.Catalog.Drop(ctx, b.Ref()); dropErr != nil {
			return dropErr
		}
		return b.Confirm(ctx)
	}
	return err
}

func (b *Board) raiseFence(ctx context.Context, shard int, beforeFirst func() error) (created bool, _ error) {
	s, partition := b.Catalog.Store, b.Partition(shard)
	for {
		fence, err := store.GetRow(ctx, s, partition, layout.Control, layout.FenceKey)
		if err != nil {
			return false, err
		}
		version, _ := strconv.ParseInt(fence.Value, 10, 64) // 0 if absent
		if version == b.Definition.Version {
			return created, nil
		}
		if version > b.Definition.Version {
			// Usually b is simply out of date, and Save is refused. But if a failover has set the catalog back, this
			// moves its version past the fence. Either way the caller needs the newer board.
			next := b.Definition
			next.Version = version + 1
			return false, cmp.Or(b.Save(ctx, next), lane.ErrStale)
		}
		if !fence.Exists() {
			if err := beforeFirst(); err != nil {
				return false, err
			}
		}
		raise := store.Replace(layout.Control, fence, store.Listing(b.Definition.Fence()))
		if _, err := store.Apply(ctx, s, partition, raise); err != nil {
			return false, err
		}
		created = created || !fence.Exists()
	}
}

// Unfenced reads the board without checking the fence. It is for the reply to a write that is already stored, which
// must not be run again.
func (b *Board) Unfenced() ranking.Source { return unfenced{b} }

type unfenced struct{ *Board }

// Read implements [ranking.Source].
func (u unfenced) Read(ctx context.Context, shard int, queries []store.Query) ([]store.Result, error) {
	return u.Catalog.Store.Read(ctx, u.Partition(shard), queries)
}

// ReadEach implements [ranking.Source].
func (u unfenced) ReadEach(ctx context.Context, queries [][]store.Query) ([][]store.Result, error) {
	return u.Catalog.Gather(ctx, u.partitions, queries)
}

// Drop deletes the partitions of a board that has left the catalog.
func (c *Catalog) Drop(ctx context.Context, ref Ref) error {
	ctx = store.Freeing(ctx)
	for _, partition := range ref.Partitions() {
		// The fence goes first, so that no write lands behind the deletion.
		if _, err := c.Store.Write(ctx, partition, store.Batch{Drops: []store.Table{layout.Control}}); err != nil {
			return err
		}
		if err := store.DropTables(ctx, c.Store, partition, ""); err != nil {
			return err
		}
	}
	return nil
}
