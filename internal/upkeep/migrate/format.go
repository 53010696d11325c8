package migrate

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"

	"github.com/laurelrank/laurel/internal/core/catalog"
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
//
// A store can hold what is older than the format that it names. A released server may have been frozen during the upgrade,
// and have written to the catalog since; or Redis was emptied while one was running, and so names no format at all.
func formatOf(ctx context.Context, e *engine.Engine) (int, error) {
	named, err := namedFormat(ctx, e)
	s, isRedis := e.Bare.(*redis.Store)
	if err != nil || isOlder(named) || named != unmarked && !isRedis {
		return named, err
	}
	if isRedis {
		if isPacked, err := hasPackedCatalog(ctx, s); err != nil || isPacked {
			return Oldest, err
		}
	}
	if isBehind, err := hasOlderBoard(ctx, e); err != nil || isBehind {
		return Oldest, err
	}
	return named, nil
}

// namedFormat returns the format that a store says it has.
func namedFormat(ctx context.Context, e *engine.Engine) (int, error) {
	if s, isRedis := e.Bare.(*redis.Store); isRedis {
		if gated, err := s.HasKey(ctx, layout.Catalog, gatesClosed); err != nil || gated {
			return gatedFormat, err
		}
	}
	row, err := store.GetRow(ctx, e.Store, layout.Catalog, layout.Meta, layout.FormatKey)
	if err != nil || !row.Exists() {
		return unmarked, err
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

// hasOlderBoard passes over a board whose rules cannot be read, which no migration changes.
func hasOlderBoard(ctx context.Context, e *engine.Engine) (bool, error) {
	isOlderBoard := func(row store.Row) bool {
		var stored catalog.Definition
		if json.Unmarshal([]byte(row.Value), &stored) != nil || stored.Format >= layout.Version {
			return false // which spares every start the compiling of all rules
		}
		_, err := e.Catalog.Decode(row)
		return err == nil
	}
	for rows, err := range store.RowPages(ctx, e.Bare, layout.Catalog, layout.Boards) {
		if err != nil || slices.ContainsFunc(rows, isOlderBoard) {
			return err == nil, err
		}
	}
	return false, nil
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
