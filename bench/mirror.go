package main

import (
	"context"
	"fmt"
	"os"
	"time"
)

const (
	// mirrorBudget holds the largest board that the benchmark makes. It is a limit, and costs nothing until it is used.
	mirrorBudget = "16GiB"

	manyShards = 64
)

// warm reads a board until the server has copied it, as it would have within seconds of the first busy moment.
func (b *bench) warm(ctx context.Context, s *system, board *board) error {
	if s.name != mirroredStore {
		return nil
	}
	const misses = "laurel_mirror_misses_total"
	for began := time.Now(); time.Since(began) < b.longestWarming(); {
		before, err := s.metric(misses)
		if err != nil {
			return err
		}
		for _, next := range []workload{board.reading("", 1), board.submitting(board.repeating)} {
			if _, err := load(ctx, s.server.addr, b.connections, b.duration/turns, next); err != nil {
				return err
			}
		}
		after, err := s.metric(misses)
		if err != nil || after == before {
			return err
		}
	}
	warnCold(board)
	return nil
}

func (b *bench) longestWarming() time.Duration { return 100 * b.duration }

// warnCold is no error, since a short run or a busy machine may never read often enough for a copy.
func warnCold(board *board) {
	fmt.Fprintf(os.Stderr, "warning: the mirror has not taken in all of board %s, so its figures are too low\n", board.id)
}

// shards shows what a rank costs where every shard has to be asked.
func (b *bench) shards(ctx context.Context) error {
	t := &table{}
	t.add("store\ta second\tserver µs\tRedis µs")
	for _, store := range []string{embeddedStore, mirroredStore, unmirroredStore} {
		s, err := b.startLaurel(ctx, store)
		if err != nil {
			return err
		}
		s.board = newBoard("main", b.members)
		if _, err := b.fill(ctx, s, s.board, fmt.Sprintf(`{"shards":%d}`, manyShards)); err != nil {
			return err
		}
		if err := b.warm(ctx, s, s.board); err != nil {
			return err
		}
		got, err := b.measure(ctx, "a sharded rank", trial{s, s.board.reading("", 1), 1})
		if err != nil {
			return err
		}
		if err := s.audit(); err != nil {
			return err
		}
		t.add("%s\t%.0f\t%.0f\t%.0f", store, got[0].rate, microseconds(got[0].serverCPU), microseconds(got[0].redisCPU))
		b.stopAll()
	}
	b.report(fmt.Sprintf("A rank among %d members in %d shards", b.members, manyShards), t)
	return nil
}
