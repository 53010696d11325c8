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

	origin string // if set, a board that has been made again is not this one
	only   *Board // if set, no other version will do
}

// Handle returns a handle on the board with an id, which need not exist.
func (c *Catalog) Handle(id string) Handle { return Handle{Catalog: c, ID: id} }

// Pin returns a handle that follows a board through its rebuilds, but not into another board with its id. It bypasses
// the cache, since a job that read old rules could decide that it has nothing to do.
func (c *Catalog) Pin(ref Ref) Handle {
	return Handle{Catalog: c, ID: ref.ID, origin: ref.Origin()}
}

// Only returns a handle on this version of the board. Once there is a newer one, [With] fails with [lane.ErrStale].
func (b *Board) Only() Handle { return Handle{Catalog: b.Catalog, ID: b.ID, only: b} }

func (h Handle) recent(ctx context.Context) (*Board, error) {
	switch {
	case h.only != nil:
		return h.only, nil
	case h.origin == "":
		return h.Catalog.Recent(ctx, h.ID)
	}
	return h.load(ctx)
}

func (h Handle) load(ctx context.Context) (*Board, error) {
	if h.only != nil {
		return h.only, h.only.Confirm(ctx)
	}
	b, err := h.Catalog.Load(ctx, h.ID)
	if err == nil && h.origin != "" && b.Ref().Origin() != h.origin {
		return nil, ErrNoBoard(h.ID)
	}
	return b, err
}

// With runs a call on the current version of a board. Every call on a board goes through it, and its errors are ready
// for callers to see.
//
// It is the one loop that waits. It runs the call again after a [rules.WaitError], once that work is finished, and
// after [lane.ErrStale], once it has loaded the board again.
func With[T any](ctx context.Context, h Handle, call func(*Board) (T, error)) (T, error) {
	var waiting, stuck stopwatch
	b, err := h.recent(ctx)
	for err == nil {
		var result T
		result, err = call(b)
		if err == nil {
			return result, nil
		}
		if wait, mustWait := errors.AsType[*rules.WaitError](err); mustWait && h.Catalog.Finish != nil {
			err = h.Catalog.Finish(ctx, b, wait.For, waiting.since(wait.For[0].String()))
		}
		switch {
		case err == nil:
			b, err = h.load(ctx)
		case errors.Is(err, lane.ErrStale):
			b, err = h.refresh(ctx, b, &stuck)
		}
	}
	var none T
	return none, fault.Public(err)
}

// stopwatch tells how long a call has been held up by the same thing.
type stopwatch struct {
	what    string
	started time.Time
}

func (s *stopwatch) since(what string) time.Time {
	if what != s.what {
		*s = stopwatch{what, time.Now()}
	}
	return s.started
}

// refresh loads a board again after [lane.ErrStale]. If its version is the same, a fence was behind, and is raised.
func (h Handle) refresh(ctx context.Context, stale *Board, stuck *stopwatch) (*Board, error) {
	b, err := h.load(ctx)
	if err != nil {
		return nil, err
	}
	if time.Since(stuck.since(b.Row.Value)) > lane.Patience {
		return nil, lane.ErrContended
	}
	if b.sameVersion(stale) && !h.Catalog.ReadOnly {
		if err := b.RaiseFences(ctx); !errors.Is(err, lane.ErrStale) {
			return b, err
		}
	}
	return b, nil
}
