package rebuild

import (
	"context"
	"maps"
	"slices"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/store"
)

// These bound one write, so that none holds up the store.
const (
	rowsPerWrite  = 2000
	bytesPerWrite = 1 << 20
)

// Loader writes rows straight to a board's shards, many at a time and past the followers. It is for a board that nothing
// else writes to. Its writes guard the fence.
type Loader struct {
	board   *catalog.Board
	pending []pending // by shard
}

type pending struct {
	edits map[cell]store.Edit // a scan may repeat a row, and a write may not
	bytes int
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
	return l.flush(ctx, shard)
}

// Flush writes the rows that are waiting.
func (l *Loader) Flush(ctx context.Context) error {
	for shard := range l.pending {
		if err := l.flush(ctx, shard); err != nil {
			return err
		}
	}
	return nil
}

func (l *Loader) flush(ctx context.Context, shard int) error {
	p := &l.pending[shard]
	if len(p.edits) == 0 {
		return nil
	}
	batch := store.Batch{Changes: []store.Change{slices.Collect(maps.Values(p.edits))}}
	clear(p.edits)
	p.bytes = 0
	return l.board.WriteFenced(ctx, shard, batch)
}
