package mirror

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/store/redis"
	"github.com/laurelrank/laurel/internal/store/storetest"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

// eager copies a table before its first read, so that the suite tests the copies rather than Redis.
// Its mirrors take turns, as servers behind a load balancer do.
type eager struct {
	store.Store

	mirrors []*Mirror
	turns   atomic.Int64
	loading sync.Mutex
}

func (e *eager) next(ctx context.Context, p store.Partition, queries []store.Query) *Mirror {
	m := e.mirrors[int(e.turns.Add(1))%len(e.mirrors)]
	e.loading.Lock()
	defer e.loading.Unlock()
	for _, t := range m.missing(p, queries) {
		_ = m.load(ctx, p, t) // an empty partition has no log
	}
	return m
}

func (e *eager) Read(ctx context.Context, p store.Partition, queries []store.Query) ([]store.Result, error) {
	return e.next(ctx, p, queries).Read(ctx, p, queries)
}

func (e *eager) Write(ctx context.Context, p store.Partition, batch store.Batch) (store.Outcome, error) {
	return e.next(ctx, p, batch.Then).Write(ctx, p, batch)
}

func testConformance(t *testing.T, url string) {
	e := &eager{Store: open(t, url)}
	for range 3 {
		e.mirrors = append(e.mirrors, mirrorOf(t, connect(t, url, redis.Options{}), Options{tick: tick}))
	}
	storetest.Run(t, e)
	for _, m := range e.mirrors {
		if stats := m.Stats(); stats.Hits < 4*stats.Misses {
			t.Errorf("too few reads were answered from memory: %+v", stats)
		}
	}
}

func TestConformanceOnRedis(t *testing.T) {
	t.Parallel()
	testConformance(t, testenv.Redis(t).URL)
}

func TestConformanceOnACluster(t *testing.T) {
	t.Parallel()
	testConformance(t, testenv.Cluster(t, 0).URL)
}
