package rebuild

import (
	"context"
	"crypto/rand"
	"maps"
	"slices"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
)

// These bound one write, so that none holds up the store.
const (
	rowsPerWrite  = 2000
	bytesPerWrite = 1 << 20
)

// loadedKey is a row of [layout.Control] while a loader is between two writes to its shard.
const loadedKey = "loaded"

// Loader writes rows straight to a board's shards, many at a time and past the followers. It is for a board that nothing
// else writes to. It fails with [lane.ErrStale] if a fence has changed, or if a shard has lost an earlier write, as in a
// failover.
type Loader struct {
	board   *catalog.Board
	pending []pending // by shard
}

type pending struct {
	edits map[cell]store.Edit // a scan may repeat a row, and a write may not
	bytes int
	token store.Content // that the last write left under loadedKey, and the next one guards
}

type cell struct{ table, key string }

// NewLoader returns a loader for a board.
func NewLoader(b *catalog.Board) *Loader {
	return &Loader{board: b, pending: make([]pending, b.Shards())}
}

// Put writes a row, by the end of the next Flush.
func (l *Loader) Put(ctx context.Context, shard int, t store.Table, row store.Row) error {
	p := &l.pending[shard]
	if p.edits == nil {
		p.edits = map[cell]store.Edit{}
	}
	p.edits[cell{t.Name, row.Key}] = store.Set(t, row.Key, row.Content)
	p.bytes += len(row.Key) + len(row.Value)
	if len(p.edits) < rowsPerWrite && p.bytes < bytesPerWrite {
		return nil
	}
	return l.write(ctx, shard, store.Listing(rand.Text()))
}

// Flush writes the rows that are waiting.
func (l *Loader) Flush(ctx context.Context) error {
	for shard := range l.pending {
		if err := l.write(ctx, shard, store.Content{}); err != nil {
			return err
		}
	}
	return nil
}

func (l *Loader) write(ctx context.Context, shard int, nextToken store.Content) error {
	p := &l.pending[shard]
	if len(p.edits) == 0 && !p.token.Exists() {
		return nil
	}
	chain := store.Replace(layout.Control, store.Row{Key: loadedKey, Content: p.token}, nextToken)
	chain.Guard = p.token.Exists() // a loader that died may have left its own
	change := append(slices.Collect(maps.Values(p.edits)), chain)
	clear(p.edits)
	p.bytes, p.token = 0, nextToken

	batch := store.Batch{Guards: []store.Edit{l.board.FenceGuard()}, Changes: []store.Change{change}}
	outcome, err := l.board.Catalog.Store.Write(ctx, l.board.Partition(shard), batch)
	if err == nil && !outcome.Applied[0] {
		return lane.ErrStale
	}
	return err
}
