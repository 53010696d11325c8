package catalog

import (
	"context"
	"errors"
	"time"

	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/value/fault"
)

// Handle stands for a board, in whichever version is current.
type Handle struct {
	Catalog *Catalog
	ID      string

	generation string // if set, a board that has been made again is not this one
}

// Handle returns a handle on the board with an id, which need not exist.
func (c *Catalog) Handle(id string) Handle { return Handle{Catalog: c, ID: id} }

// Pin returns a handle on one generation of a board, which never uses remembered rules. Jobs act on what they find,
// and must not find the past.
func (c *Catalog) Pin(ref Ref) Handle { return Handle{c, ref.ID, ref.Generation} }

func (h Handle) recent(ctx context.Context) (*Board, error) {
	if h.generation == "" {
		return h.Catalog.Recent(ctx, h.ID)
	}
	return h.load(ctx)
}

func (h Handle) load(ctx context.Context) (*Board, error) {
	if h.generation == "" {
		return h.Catalog.Load(ctx, h.ID)
	}
	return h.Catalog.LoadRef(ctx, Ref{ID: h.ID, Generation: h.generation})
}

// With runs a call on the current version of a board, and again whenever that turns out to have changed. It is the
// way in for every call on a board, and its errors are ready for callers to see.
func With[T any](ctx context.Context, h Handle, call func(*Board) (T, error)) (T, error) {
	var stuckSince time.Time
	var wait WindowWait
	b, err := h.recent(ctx)
	for err == nil {
		var result T
		result, err = call(b)
		if err == nil {
			return result, nil
		}
		_, isUnready := errors.AsType[*rules.UnreadyError](err)
		switch {
		case isUnready:
			b, err = h.awaitWindow(ctx, b, &wait, err)
		case errors.Is(err, lane.ErrStale):
			b, err = h.refresh(ctx, b, &stuckSince)
		}
	}
	var none T
	return none, fault.Public(err)
}

// refresh returns the board to try again with. If that is the same, it was a fence that lagged.
func (h Handle) refresh(ctx context.Context, stale *Board, stuckSince *time.Time) (*Board, error) {
	b, err := h.load(ctx)
	if err != nil {
		return nil, err
	}
	if stuckSince.IsZero() || b.Row != stale.Row {
		*stuckSince = time.Now()
	}
	if time.Since(*stuckSince) > lane.Patience {
		return nil, lane.ErrContended
	}
	if b.sameVersion(stale) && !h.Catalog.ReadOnly {
		if err := b.RaiseFences(ctx); !errors.Is(err, lane.ErrStale) {
			return b, err
		}
	}
	return b, nil
}
