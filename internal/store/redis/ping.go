package redis

import (
	"context"
	"fmt"
	"time"

	"github.com/redis/rueidis"
	"golang.org/x/sync/errgroup"
)

const pingTimeout = 2 * time.Second

// Ping implements [store.Store]. It asks every master for a key. PING would not do: Redis refuses it after a failed
// snapshot, while it still answers reads.
func (s *Store) Ping(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, min(pingTimeout, s.options.Timeout))
	defer cancel()
	masters, err := s.masters(ctx)
	if err != nil {
		return err
	}
	var probes errgroup.Group
	for addr, slot := range masters {
		probes.Go(func() error {
			err := s.attempt(ctx, func(ctx context.Context) rueidis.RedisResult {
				return s.client.Do(ctx, s.leastRead(slot))
			}).Error()
			if err != nil {
				return fmt.Errorf("redis: %s: %w", addr, err)
			}
			return nil
		})
	}
	return probes.Wait()
}
