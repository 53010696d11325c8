package migrate

import (
	"context"
	_ "embed"
	"strconv"

	"github.com/laurelrank/laurel/internal/core/engine"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/store/redis"
	"github.com/laurelrank/laurel/internal/upkeep/backup"
	"github.com/laurelrank/laurel/internal/value/lists"
)

//go:embed lua/unpack.lua
var unpackScript string

// unpackBoards gives every row in Redis a field of its own again. Format 2 packed those of large sorted tables.
func unpackBoards(ctx context.Context, e *engine.Engine) error {
	s, isRedis := e.Bare.(*redis.Store)
	if !isRedis {
		return nil
	}
	partitions, err := boardPartitions(ctx, e)
	if err != nil {
		return err
	}
	return lists.Each(partitions, func(p store.Partition) error { return unpack(ctx, s, p) })
}

// boardPartitions includes those that a deletion or a restore has left half done: whoever deletes their tables later
// would leave packed rows behind.
func boardPartitions(ctx context.Context, e *engine.Engine) ([]store.Partition, error) {
	partitions, err := backup.TouchedPartitions(ctx, e.Bare)
	if err != nil {
		return nil, err
	}
	for listing, err := range e.Catalog.All(ctx) {
		if err != nil {
			return nil, err
		}
		partitions = append(partitions, listing.Ref.Partitions()...)
	}
	for rows, err := range store.RowPages(ctx, e.Bare, layout.Catalog, layout.Jobs) {
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			if job, args, err := engine.DecodeJob(row); err == nil && job.Kind == engine.DropJob {
				partitions = append(partitions, args.Board.Partitions()...)
			}
		}
	}
	return partitions, nil
}

// hasPackedCatalog looks at every table that the catalog of format 2 could pack.
func hasPackedCatalog(ctx context.Context, s *redis.Store) (bool, error) {
	for _, table := range catalogGates {
		if isPacked, err := s.HasKey(ctx, layout.Catalog, "packed:"+table); err != nil || isPacked {
			return isPacked, err
		}
	}
	return false, nil
}

func unpack(ctx context.Context, s *redis.Store, p store.Partition) error {
	for tables, err := range store.TablePages(ctx, s, p, "") {
		if err != nil {
			return err
		}
		if err := lists.Each(tables, func(t store.Table) error { return unpackTable(ctx, s, p, t) }); err != nil {
			return err
		}
	}
	return nil
}

func unpackTable(ctx context.Context, s *redis.Store, p store.Partition, t store.Table) (err error) {
	if t.SortSize == 0 {
		return nil
	}
	keys := []string{"packed:" + t.Name, "rows:" + t.Name}
	for done := 0; ; {
		if done, err = s.RunScript(ctx, p, unpackScript, keys, strconv.Itoa(done)); err != nil || done == 0 {
			return err
		}
	}
}
