package released_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"

	"github.com/laurelrank/laurel/internal/core/engine"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/store/redis"
	"github.com/laurelrank/laurel/internal/testing/released"
	"github.com/laurelrank/laurel/internal/testing/released/sample"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

var errCrashed = errors.New("the upgrade has crashed")

// crashing is a Redis store whose process ends after some writes.
type crashing struct {
	*redis.Store

	left atomic.Int64
}

func (c *crashing) unlessCrashed(write func() error) error {
	if c.left.Add(-1) < 0 {
		return errCrashed
	}
	return write()
}

func (c *crashing) Write(ctx context.Context, p store.Partition, batch store.Batch) (outcome store.Outcome, _ error) {
	err := c.unlessCrashed(func() (err error) {
		outcome, err = c.Store.Write(ctx, p, batch)
		return err
	})
	return outcome, err
}

func (c *crashing) RaiseLayout(ctx context.Context) error {
	return c.unlessCrashed(func() error { return c.Store.RaiseLayout(ctx) })
}

func (c *crashing) Repack(ctx context.Context, p store.Partition) error {
	return c.unlessCrashed(func() error { return c.Store.Repack(ctx, p) })
}

func TestAnUpgradeThatCrashesIsRunAgain(t *testing.T) {
	t.Parallel()
	server := testenv.Redis(t)
	released.First.LoadRedis(t, released.Sample, server.URL)
	s, err := redis.Open(t.Context(), server.URL, "laurel")
	must(t, err)
	defer s.Close()

	crashes := 0
	for ; ; crashes++ {
		front := &crashing{Store: s}
		front.left.Store(int64(3 * crashes))
		e, err := engine.Open(engine.WithRig(t.Context(), &engine.Rig{Bare: front, Front: front}), "", engine.Options{})
		must(t, err)
		if err = e.Upgrade(t.Context()); !errors.Is(err, errCrashed) {
			must(t, err)
			break
		}
	}
	if version := server.Do("GET", "laurel:layout"); crashes < 5 || version != "2" {
		t.Errorf("after %d crashes the layout is %s", crashes, version)
	}
	checkAnswers(t, released.First, redisEvents, sample.Ask(t, server.URL, ""))
}
