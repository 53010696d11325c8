// Package catalog finds boards: their rules as they stand, their shards, and the fences that keep a process with old
// rules from writing.
package catalog

import (
	"context"
	"log/slog"
	"time"

	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/laureltype"
)

// rulesLife is how long a board's rules are cached. Reads and writes check the fence anyway, so this matters only for
// what is decided before either, such as who has access.
const rulesLife = 500 * time.Millisecond

// Catalog is the boards of one store, as one process sees them.
type Catalog struct {
	Store    store.Store
	Gather   store.Gather // from the same store
	Now      func() time.Time
	Logger   *slog.Logger
	ReadOnly bool
	Counters lane.Counters

	// Finish does, or pauses for, the work that a call has been waiting for since some real time. If it returns nil,
	// the call is run again. The engine sets it.
	Finish func(ctx context.Context, b *Board, work []rules.Work, since time.Time) error

	// UseZone, if set, is told the time zone of each board that is read.
	UseZone func(name string)

	cache cache
}

// CheckWritable fails if the process was told not to write.
func (c *Catalog) CheckWritable() error {
	if c.ReadOnly {
		return laureltype.ErrReadOnly
	}
	return nil
}

// Recent returns a board as it was at most half a second ago.
func (c *Catalog) Recent(ctx context.Context, id string) (*Board, error) {
	if known := c.cache.get(id); known.board != nil && time.Since(known.asked) < rulesLife {
		return known.board, nil
	}
	return c.Load(ctx, id)
}

// Load returns a board as it is now.
func (c *Catalog) Load(ctx context.Context, id string) (*Board, error) {
	if err := input.BoardID(id); err != nil {
		return nil, err
	}
	asked := time.Now()
	row, err := store.GetRow(ctx, c.Store, layout.Catalog, layout.Boards, id)
	if err != nil {
		return nil, err
	}
	b, err := c.boardIn(row)
	if err != nil {
		c.cache.put(id, cached{asked: asked})
		return nil, err
	}
	return c.cache.put(id, cached{b, asked}), nil
}

// LoadRef is Load for one generation of a board. One that has been made again, or rebuilt, is not found.
func (c *Catalog) LoadRef(ctx context.Context, ref Ref) (*Board, error) {
	b, err := c.Load(ctx, ref.ID)
	if err == nil && b.Definition.Generation != ref.Generation {
		return nil, ErrNoBoard(ref.ID)
	}
	return b, err
}

// boardIn returns the board that a row holds, without compiling its rules again if the cache has them.
func (c *Catalog) boardIn(row store.Row) (*Board, error) {
	if !row.Exists() {
		return nil, ErrNoBoard(row.Key)
	}
	if known := c.cache.get(row.Key).board; known != nil && known.Row == row {
		return known, nil
	}
	return c.Decode(row)
}

// ErrNoBoard is the error for a board that does not exist.
func ErrNoBoard(id string) error {
	return fault.New(laureltype.ErrBoardNotFound, "there is no board %s; create it first", fault.Quote(id))
}
