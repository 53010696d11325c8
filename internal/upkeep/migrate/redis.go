package migrate

import (
	"context"
	_ "embed"
	"errors"
	"time"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/engine"
	"github.com/laurelrank/laurel/internal/core/jobs"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/people"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/store/redis"
	"github.com/laurelrank/laurel/internal/value/lists"
)

var (
	//go:embed lua/probe.lua
	probeScript string
	//go:embed lua/gates.lua
	gatesScript string
)

// ErrServerRunning is the refusal to migrate a store that a server is using.
var ErrServerRunning = errors.New("a server is still using the store; stop every one of them")

// takeOverRedis keeps released servers away, and makes the catalog readable.
func takeOverRedis(ctx context.Context, s *redis.Store) error {
	version, err := s.ReadLayout(ctx)
	if err != nil {
		return err
	}
	if version < redis.Layout { // otherwise an earlier run has looked, and none can have started since
		if err := refuseRunningServers(ctx, s); err != nil {
			return err
		}
	}
	if err := s.RaiseLayout(ctx); err != nil {
		return err
	}
	if err := openGates(ctx, s); err != nil {
		return err
	}
	return unpack(ctx, s, layout.Catalog)
}

// probeWait is ten times as long as a released server goes without looking for jobs.
const probeWait = 2 * time.Second

// refuseRunningServers offers a job that does nothing, and fails if anybody takes it. That finds every process which
// can write to this store and no other, and needs no permission beyond a server's own.
func refuseRunningServers(ctx context.Context, s *redis.Store) error {
	noBoard := catalog.Ref{ID: "laurel-upgrade", Generation: "none"}
	job := jobs.Schedule(engine.BoardJob(engine.UpkeepJob, noBoard), time.Unix(0, 0))
	keys := []string{gatesClosed, "rows:jobs", "order:jobs", "rows2:jobs", "order2:jobs", "tails:jobs"}
	due, rest := job.New.Value[:layout.Jobs.SortSize], job.New.Value[layout.Jobs.SortSize:]
	const dueAtZero = "\x08" // the header of a stored value that stands for those eight bytes

	if _, err := s.RunScript(ctx, layout.Catalog, probeScript, keys, "offer", job.Key, due+job.Key, dueAtZero+rest); err != nil {
		return err
	}
	select {
	case <-time.After(probeWait):
	case <-ctx.Done():
		return ctx.Err()
	}
	withdrawn, err := s.RunScript(ctx, layout.Catalog, probeScript, keys, "withdraw", job.Key, due+job.Key)
	if err == nil && withdrawn == 0 {
		return ErrServerRunning
	}
	return err
}

// Format 2 stopped the servers of format 1 with gates. It moved some hashes from rows:TABLE to rows2:TABLE, and some
// sorted sets from order:TABLE to order2:TABLE, and left strings in their place, on which those servers failed.
const (
	gatedFormat = 2
	gatesClosed = "closed" // the key that says so of a partition
)

var catalogGates = []string{"meta", "boards", "jobs", "outbox", "~record", "~record/pending", "~record/erasures"}

// openGates moves those keys back. The catalog comes last, since its gates are what shows that any are closed.
func openGates(ctx context.Context, s *redis.Store) error {
	err := lists.Each(people.Partitions(), func(p store.Partition) error {
		return openGatesOf(ctx, s, p, []string{"control"}, []string{"profiles"})
	})
	if err != nil {
		return err
	}
	return openGatesOf(ctx, s, layout.Catalog, catalogGates, catalogGates)
}

func openGatesOf(ctx context.Context, s *redis.Store, p store.Partition, rows, orders []string) error {
	keys, kinds := []string{gatesClosed}, []string{}
	for _, table := range rows {
		keys, kinds = append(keys, "rows:"+table, "rows2:"+table), append(kinds, "hash")
	}
	for _, table := range orders {
		keys, kinds = append(keys, "order:"+table, "order2:"+table), append(kinds, "set")
	}
	_, err := s.RunScript(ctx, p, gatesScript, keys, kinds...)
	return err
}
