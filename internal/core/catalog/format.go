package catalog

import (
	"context"
	"fmt"
	"strconv"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/laureltype"
)

// Format returns the store's format, or 0 for a store that has never been written to. It refuses a newer one than
// this code knows. Formats only rise, so the store is not asked again once it has the newest.
func (c *Catalog) Format(ctx context.Context) (int, error) {
	if c.format.Load() == layout.Version {
		return layout.Version, nil
	}
	row, err := store.GetRow(ctx, c.Store, layout.Catalog, layout.Meta, layout.FormatKey)
	if err != nil || !row.Exists() {
		return 0, err
	}
	format, err := strconv.Atoi(row.Value)
	if err != nil || format < 1 || format > layout.Version {
		return 0, fmt.Errorf("the store's data has format %s, and this Laurel reads formats 1 to %d; upgrade Laurel", fault.Quote(row.Value), layout.Version)
	}
	c.format.Store(int64(format))
	return format, nil
}

// Require refuses what a store's format cannot hold. What is the subject of the error's sentence.
func (c *Catalog) Require(ctx context.Context, format int, what string) error {
	if int64(format) <= max(1, c.format.Load()) {
		return nil
	}
	current, err := c.Format(ctx)
	if err != nil || current >= format || current == 0 {
		return err
	}
	return fault.New(laureltype.ErrUpgradeNeeded,
		"%s needs format %d, and the store has format %d; stop the servers of older versions, then run `laurel upgrade --store URL`",
		what, format, current)
}
