package redis

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"
	"time"

	"github.com/redis/rueidis"
	"golang.org/x/sync/errgroup"
)

const pingTimeout = 2 * time.Second

// Ping implements [store.Store]. It asks every master to start a script that might write.
func (s *Store) Ping(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, pingTimeout)
	defer cancel()
	masters, err := s.masters(ctx)
	if err != nil {
		return err
	}
	var probes errgroup.Group
	for addr, slot := range masters {
		probes.Go(func() error {
			err := s.attempt(ctx, func(ctx context.Context) rueidis.RedisResult {
				return probeScript.Exec(ctx, s.client, []string{vacantKey(s.prefix, slot)}, nil)
			}).Error()
			if err != nil {
				s.leaveReplica(ctx, err)
				return fmt.Errorf("redis: %s: %w", addr, err)
			}
			return nil
		})
	}
	return probes.Wait()
}

// masters returns the address of each master, with one of its slots.
func (s *Store) masters(ctx context.Context) (map[string]uint16, error) {
	masters := map[string]uint16{}
	if s.client.Mode() != rueidis.ClientModeCluster {
		for addr := range s.client.Nodes() {
			masters[addr] = 0
		}
		return masters, nil
	}
	result, err := s.send(ctx, 0, true, func(ctx context.Context) rueidis.RedisResult {
		return s.client.Do(ctx, s.client.B().ClusterSlots().Build())
	})
	if err != nil {
		return nil, err
	}
	runs, err := result.ToArray()
	served := 0
	for i := range runs {
		// Each is: first slot, last slot, [host, port, …] of the master, and then the replicas.
		run := reply{items: []rueidis.RedisMessage{runs[i]}}
		run.items = run.list()
		first, last := run.number(run.next()), run.number(run.next())
		run.items = run.list()
		host, port := run.text(run.next()), run.number(run.next())
		if run.err == nil {
			masters[net.JoinHostPort(host, strconv.Itoa(port))] = uint16(first)
			served += last - first + 1
		}
	}
	if err != nil || served < slotCount {
		return nil, errors.New("redis: some slots of the cluster have no master")
	}
	return masters, nil
}
