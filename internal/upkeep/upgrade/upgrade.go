// Package upgrade raises a store to the newest format.
//
// Formats only rise. A store records its own, the code works on every earlier one, and what needs a later one is
// refused until then. Raising is a list of steps that each can be repeated and can run beside writes, and the new
// number is written last. So an upgrade that was cut short is simply run again.
//
// Format 2 has the same rows as format 1, and more kinds of table and of rule, which servers of format 1 would not
// keep in step. Raising a store therefore shuts those servers out, and then fills in what format 2 keeps for all data.
package upgrade

import (
	"context"
	"slices"
	"strconv"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/people"
	"github.com/laurelrank/laurel/internal/store"
)

// Store is what the steps work on.
type Store struct {
	Catalog *catalog.Catalog
	People  *people.People
	Bare    store.Store
}

type step func(context.Context, Store) error

// shutOuts stop the servers of format 1, in this order.
var shutOuts = []step{ifShared(shutOutOldServers), ifShared(raiseEveryFence), ifShared(raiseLayout)}

// fillIns add what format 2 keeps for data that is already stored.
var fillIns = []step{indexNames}

func indexNames(ctx context.Context, s Store) error { return s.People.IndexNames(ctx) }

// Stamp refuses a store in a newer format, and gives a new store this one.
func Stamp(ctx context.Context, s Store) error {
	format, err := s.Catalog.Format(ctx)
	if err != nil || s.Catalog.ReadOnly {
		return err
	}
	switch format {
	case 0:
		return Run(ctx, s) // an old server may be running, with a Redis that has been emptied
	case layout.Version:
		return ifShared(raiseLayout)(ctx, s) // again, in case a failover lost it
	}
	return nil
}

// Run raises a store to the newest format, unless it has it.
func Run(ctx context.Context, s Store) error {
	format, err := s.Catalog.Format(ctx)
	if err != nil || format == layout.Version {
		return err
	}
	if err := s.Catalog.CheckWritable(); err != nil {
		return err
	}
	if err := s.run(ctx, slices.Concat(shutOuts, fillIns, []step{ifShared(repackBoards)})); err != nil {
		return err
	}
	var was store.Content
	if format != 0 {
		was = store.Listing(strconv.Itoa(format))
	}
	return setFormat(ctx, s.Catalog, was)
}

// FillIn adds what the newest format keeps, whichever format the store says that it has. A restore of older data needs that.
func FillIn(ctx context.Context, s Store) error { return s.run(ctx, fillIns) }

func (s Store) run(ctx context.Context, steps []step) error {
	for _, do := range steps {
		if err := do(ctx, s); err != nil {
			return err
		}
	}
	return nil
}

// setFormat leaves alone a store whose format someone else has set meanwhile.
func setFormat(ctx context.Context, c *catalog.Catalog, was store.Content) error {
	row := store.Row{Key: layout.FormatKey, Content: was}
	if _, err := store.Apply(ctx, c.Store, layout.Catalog, store.Replace(layout.Meta, row, store.Listing(strconv.Itoa(layout.Version)))); err != nil {
		return err
	}
	_, err := c.Format(ctx)
	return err
}
