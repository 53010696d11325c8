// Package migrate brings what a release stored to the one format that Laurel serves. No other package knows an old
// format.
//
// A migration is a list of steps. Each can be repeated, and the store's new format is written last, so a migration
// that was cut short is simply run again. Until it has ended, the store does not open.
//
// What each format added:
//
//	2   the index of names; the season's tag on a rollup's days; in Redis, packed rows and gates
//	3   a board's definition names its format; in Redis, packed rows and gates are gone again;
//	    totals have their number of parts, teams follow ties, and settled groups have their zones;
//	    a board that players write to has the index of its members' segments
package migrate

import (
	"context"
	"errors"
	"fmt"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/engine"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store/redis"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/laureltype"
)

// Oldest is the format of the first release.
const Oldest = 1

// storeSteps change a folder or a Redis in place, in this order. A restore needs none of them, since it builds a new
// store. Each runs if the store's format is lower than its own.
var storeSteps = []struct {
	format int
	run    func(context.Context, *engine.Engine) error
}{
	{3, shutOutOfBoards},
	{3, unpackBoards},
	{3, dropNamesBegun},
	{2, indexNames},
	{3, indexPlayersSegments},
}

// boardSteps rewrite the rows of one board, in this order. They follow the store's steps, and also the restore of a
// backup or of a record. Nothing else writes meanwhile. A step must leave alone the rows that are right already, and
// those that are damaged: if it fails, the store does not open.
var boardSteps = []struct {
	format int
	run    func(context.Context, *engine.Engine, *catalog.Board) error
}{
	{3, tagSeasonDays}, // format 2 tagged a day only when it had to
	{3, restartMovementOfTotals},
	{3, makeRoomForParts},
	{3, countParts},
	{3, recountTeams},
	{3, noteSettledZones},
}

// Prepare makes a store ready to be served. It gives a new store its format, migrates a folder that may be written to,
// and refuses any other store that is older or newer.
func Prepare(ctx context.Context, e *engine.Engine) error {
	format, err := formatOf(ctx, e)
	if err != nil {
		return err
	}
	if !isOlder(format) {
		return stamp(ctx, e, format)
	}
	if _, isShared := e.Bare.(*redis.Store); isShared {
		return fault.New(laureltype.ErrUpgradeNeeded,
			"the store was written by an older Laurel; stop its servers, then run `laurel upgrade --store URL`")
	}
	if e.Catalog.ReadOnly {
		return engine.ErrOlderFolder
	}
	return migrate(ctx, e)
}

// Upgrade migrates the store at a location, unless it has the newest format.
func Upgrade(ctx context.Context, location string, options engine.Options) (err error) {
	if options.ReadOnly {
		return laureltype.ErrReadOnly
	}
	options.MirrorBudget = 0
	e, err := engine.Connect(ctx, location, options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, e.Close()) }()

	format, err := formatOf(ctx, e)
	if err != nil {
		return err
	}
	if !isOlder(format) {
		return stamp(ctx, e, format)
	}
	if err := e.RefuseEviction(ctx); err != nil { // a migration makes the store grow
		return err
	}
	named, err := namedFormat(ctx, e)
	if err != nil {
		return err
	}
	if s, isRedis := e.Bare.(*redis.Store); isRedis && named == layout.Version {
		return migrateAgain(ctx, e, s)
	}
	return migrate(ctx, e)
}

// migrateAgain is for a store that a released server has written to since its upgrade. New servers may be running too.
func migrateAgain(ctx context.Context, e *engine.Engine, s *redis.Store) error {
	if err := refuseRunningServers(ctx, s); err != nil {
		return err
	}
	if err := setFormat(ctx, e, Oldest); err != nil { // before the migration takes away the signs of it
		return err
	}
	if err := migrate(ctx, e); err != nil {
		return err
	}
	return e.Realign(ctx) // its bans from every board have not reached the boards that it could not read
}

func migrate(ctx context.Context, e *engine.Engine) error {
	if s, isRedis := e.Bare.(*redis.Store); isRedis {
		if err := takeOverRedis(ctx, s); err != nil {
			return err
		}
	}
	if err := e.Store.MarkIfRecorded(ctx); err != nil {
		return err
	}
	from, err := formatOf(ctx, e) // only now can the catalog of every Redis be read
	if err != nil || from == layout.Version {
		return err
	}
	from = max(from, Oldest)
	if err := setFormat(ctx, e, from); err != nil { // it may have been guessed from rows that are about to change
		return err
	}
	for _, step := range storeSteps {
		if from >= step.format {
			continue
		}
		if err := step.run(ctx, e); err != nil {
			return err
		}
	}
	if err := Boards(ctx, e, from); err != nil {
		return err
	}
	return setFormat(ctx, e, layout.Version)
}

// Boards rewrites the rows of every board, which may be in any format since from.
func Boards(ctx context.Context, e *engine.Engine, from int) error {
	for _, step := range boardSteps {
		if from >= step.format {
			continue
		}
		err := eachBoard(ctx, e, func(b *catalog.Board) error { return step.run(ctx, e, b) })
		if err != nil {
			return err
		}
	}
	return nil
}

// eachBoard passes over a board whose rules cannot be read, which can only be deleted.
func eachBoard(ctx context.Context, e *engine.Engine, visit func(*catalog.Board) error) error {
	return e.Catalog.Each(ctx, func(listing catalog.Listing) error {
		if listing.Board == nil {
			return nil
		}
		if err := visit(listing.Board); err != nil {
			return fmt.Errorf("migrating board %s: %w", fault.Quote(listing.Ref.ID), err)
		}
		return nil
	})
}
