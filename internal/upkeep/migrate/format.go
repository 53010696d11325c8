package migrate

import (
	"context"
	"fmt"
	"strconv"

	"github.com/laurelrank/laurel/internal/core/engine"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/store/redis"
	"github.com/laurelrank/laurel/internal/value/fault"
)

// unmarked is the format of a store that names none and holds nothing older, such as a new one.
const unmarked = 0

func isOlder(format int) bool { return format != unmarked && format < layout.Version }

// formatOf returns a store's format, and refuses a newer one than this Laurel knows.
func formatOf(ctx context.Context, e *engine.Engine) (int, error) {
	if s, isRedis := e.Bare.(*redis.Store); isRedis {
		if gated, err := s.HasKey(ctx, layout.Catalog, gatesClosed); err != nil || gated {
			return gatedFormat, err
		}
	}
	row, err := store.GetRow(ctx, e.Store, layout.Catalog, layout.Meta, layout.FormatKey)
	if err != nil {
		return 0, err
	}
	if !row.Exists() {
		return guessFormat(ctx, e)
	}
	return ParseFormat(row)
}

// ParseFormat reads the row in which a store, or a backup of one, names its format. It refuses a newer one.
func ParseFormat(row store.Row) (int, error) {
	format, err := strconv.Atoi(row.Value)
	if err != nil || format < Oldest || format > layout.Version {
		return 0, fmt.Errorf("the store's data has format %s, and this Laurel knows formats %d to %d; upgrade Laurel",
			fault.Quote(row.Value), Oldest, layout.Version)
	}
	return format, nil
}

// guessFormat is for a store that names no format. It can still have boards, if its Redis was emptied while a server
// of any release was running.
func guessFormat(ctx context.Context, e *engine.Engine) (int, error) {
	for listing, err := range e.Catalog.All(ctx) {
		if err != nil {
			return 0, err
		}
		if listing.Board != nil && listing.Board.Definition.Format < layout.Version {
			return Oldest, nil
		}
	}
	return unmarked, nil
}

// stamp writes the newest format into a store that needs no migration, wherever it is missing.
func stamp(ctx context.Context, e *engine.Engine, format int) error {
	if e.Catalog.ReadOnly {
		return nil
	}
	if s, isRedis := e.Bare.(*redis.Store); isRedis {
		if err := s.RaiseLayout(ctx); err != nil { // at every start, in case a failover has lost it
			return err
		}
	}
	if format == layout.Version {
		return nil
	}
	return setFormat(ctx, e, layout.Version)
}

func setFormat(ctx context.Context, e *engine.Engine, format int) error {
	_, err := store.Apply(ctx, e.Store, layout.Catalog, store.Put(layout.Meta, layout.FormatKey, strconv.Itoa(format)))
	return err
}
