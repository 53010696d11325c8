package main

import (
	"context"
	"fmt"
	"net"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
)

// replicas shows what `--min-replicas auto` costs, beside a server that never waits, with a replica and without one.
func (b *bench) replicas(ctx context.Context) error {
	t := &table{}
	t.add("replica\tauto, a second\t0, a second\tauto / 0")
	for _, hasReplica := range []bool{false, true} {
		var trials []trial
		for _, minReplicas := range []string{"auto", "0"} {
			s, err := b.startReplicated(ctx, minReplicas, hasReplica)
			if err != nil {
				return err
			}
			trials = append(trials, trial{s, s.board.submitting(s.board.playing(1)), 1})
		}
		got, err := b.measure(ctx, "a submission", trials...)
		if err != nil {
			return err
		}
		t.add("%s\t%.0f\t%.0f\t%.2f", map[bool]string{false: "none", true: "one"}[hasReplica], got[0].rate, got[1].rate, got[0].rate/got[1].rate)
		b.stopAll()
	}
	b.report(fmt.Sprintf("Submissions that change an entry among %d members, by --min-replicas", b.members), t)
	return nil
}

// startReplicated returns a Laurel on Redis with its board loaded.
func (b *bench) startReplicated(ctx context.Context, minReplicas string, hasReplica bool) (s *system, err error) {
	s = &system{name: mirroredStore, board: newBoard("main", b.members)}
	if s.redis, err = b.startRedis(ctx); err != nil {
		return nil, err
	}
	s.store = "redis://" + s.redis.addr
	if hasReplica {
		if err := b.addReplica(ctx, s.redis); err != nil {
			return nil, err
		}
	}
	if err := b.serve(ctx, s, "--min-replicas", minReplicas); err != nil {
		return nil, err
	}
	if _, err := b.fill(ctx, s, s.board, `{}`); err != nil {
		return nil, err
	}
	return s, b.warm(ctx, s, s.board)
}

// addReplica returns once the replica is in step.
func (b *bench) addReplica(ctx context.Context, master *process) error {
	host, port, _ := net.SplitHostPort(master.addr)
	if _, err := b.startRedis(ctx, "--replicaof", host, port); err != nil {
		return err
	}
	client := redis.NewClient(&redis.Options{Addr: master.addr})
	defer client.Close()
	for began := time.Now(); time.Since(began) < startTimeout; time.Sleep(10 * time.Millisecond) {
		info, err := client.Info(ctx, "replication").Result()
		if err != nil || strings.Contains(info, "state=online") {
			return err
		}
	}
	return fmt.Errorf("the replica of %s did not connect", master.addr)
}
