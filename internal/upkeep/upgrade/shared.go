package upgrade

import (
	"cmp"
	"context"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/store"
)

// ifShared is a step that a store with one owner does not need.
func ifShared(do func(context.Context, Store, store.Shared) error) step {
	return func(ctx context.Context, s Store) error {
		shared, isShared := s.Bare.(store.Shared)
		if !isShared {
			return nil
		}
		return do(ctx, s, shared)
	}
}

// shutOutOldServers has a server of format 1 fail at whatever it does with the catalog or with members.
func shutOutOldServers(ctx context.Context, _ Store, shared store.Shared) error {
	return shared.ShutOut(ctx)
}

// raiseEveryFence sends each server back to the catalog before its next write to a board, and an old one fails there.
func raiseEveryFence(ctx context.Context, s Store, _ store.Shared) error {
	return s.Catalog.Each(ctx, func(listing catalog.Listing) error {
		if listing.Board == nil {
			return nil // no server can write to it
		}
		_, err := catalog.With(ctx, s.Catalog.Pin(listing.Ref), func(b *catalog.Board) (none struct{}, _ error) {
			if b.Definition.Version > listing.Board.Definition.Version {
				return none, b.RaiseFences(ctx)
			}
			next := b.Definition
			next.Version++
			return none, cmp.Or(b.Save(ctx, next), lane.ErrStale) // which sends the call round again
		})
		return catalog.UnlessGone(err)
	})
}

// raiseLayout may run only once no old server can write: from here on, the others trust that none does.
func raiseLayout(ctx context.Context, _ Store, shared store.Shared) error {
	return shared.RaiseLayout(ctx)
}

// repackBoards goes through one shard at a time, so that serving keeps most of the store's time.
func repackBoards(ctx context.Context, s Store, shared store.Shared) error {
	for listing, err := range s.Catalog.All(ctx) {
		if err != nil {
			return err
		}
		for _, partition := range listing.Ref.Partitions() {
			if err := shared.Repack(ctx, partition); err != nil {
				return err
			}
		}
	}
	return nil
}
