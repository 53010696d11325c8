package main

import (
	"context"
	"fmt"
	"math/rand/v2"
)

// operation is a row of the main table.
type operation struct {
	name     string
	workload func(*board) workload
	baseline func(*board) workload // if it has no such call
	items    int
}

func submit(bests float64) func(*board) workload {
	return func(b *board) workload { return b.submitting(b.playing(bests)) }
}

func batch(bests float64) func(*board) workload {
	return func(b *board) workload { return b.batching(b.playing(bests)) }
}

var operations = []operation{
	{name: "submit", workload: submit(0.5)},
	{name: "rank", workload: func(b *board) workload { return b.reading("", 1) }},
	{name: "top 10", workload: func(b *board) workload { return b.paging(0) }},
	{name: "around", workload: func(b *board) workload { return b.reading("/around?radius=5", 6) }},
	{name: "batch", workload: batch(0.5), baseline: submit(0.5), items: batchSize},
	{name: "submit, all bests", workload: submit(1)},
	{name: "batch, all bests", workload: batch(1), baseline: submit(1), items: batchSize},
}

// compare prints the main table: each operation on the baseline, on Laurel and on a server that does nothing.
func (b *bench) compare(ctx context.Context) error {
	baseline, err := b.startBaseline(ctx)
	if err != nil {
		return err
	}
	ceiling := &system{name: ceilingRole}
	if ceiling.server, err = b.startReference(ctx, ceilingRole); err != nil {
		return err
	}
	laurels, err := b.startLaurels(ctx)
	if err != nil {
		return err
	}
	rates, memory := &table{}, &table{}
	rates.add("operation\tsystem\ta second\t× baseline\tp99 ms\tserver µs\tRedis µs")
	memory.add("system\twhen\tin Redis\tresident\tlive heap")
	for _, s := range laurels {
		s.board = newBoard("main", b.members)
		took, err := b.fill(ctx, s, s.board, "{}")
		if err != nil {
			return err
		}
		rates.add("loading, once\t%s\t%.0f\t\t\t\t", s.name, float64(b.members)/took.Seconds())
	}
	for _, op := range operations {
		if !b.wants(op.name) {
			continue
		}
		trials := []trial{{baseline, op.workload(baseline.board), 1}}
		if op.baseline != nil {
			trials[0].workload = op.baseline(baseline.board)
		} else {
			trials = append(trials, trial{ceiling, unchecked(op.workload(newBoard("main", b.members))), 1})
		}
		for _, s := range laurels {
			trials = append(trials, trial{s, op.workload(s.board), op.items})
		}
		got, err := b.measure(ctx, op.name, trials...)
		if err != nil {
			return err
		}
		for i, f := range got {
			rates.add("%s\t%s\t%.0f\t%.2f\t%.2f\t%.1f\t%.1f", op.name, trials[i].system.name, f.rate, f.ratio,
				milliseconds(f.p99), microseconds(f.serverCPU), microseconds(f.redisCPU))
		}
		if op.name == "around" || op.name == "batch" {
			for _, s := range append([]*system{baseline}, laurels...) {
				if err := s.addMemory(ctx, memory, "after "+op.name); err != nil {
					return err
				}
			}
		}
	}
	for _, s := range append(laurels, baseline) {
		if err := s.audit(); err != nil {
			return err
		}
	}
	title := fmt.Sprintf("%d members, %d connections, medians of %d × %s. µs are processor time per request, or per score of a batch.",
		b.members, b.connections, b.rounds, b.duration)
	if err := b.print(title, rates); err != nil {
		return err
	}
	return b.print("Bytes per member", memory)
}

// unchecked is a workload for the ceiling, whose reply is the same whatever is asked.
func unchecked(next workload) workload {
	return func(r *request, dice *rand.Rand) bool {
		more := next(r, dice)
		r.expect, r.ranks = r.expect[:0], 1
		return more
	}
}

func (s *system) addMemory(ctx context.Context, t *table, when string) error {
	members := len(s.board.scores)
	if s.redis != nil {
		used, err := s.redisBytes(ctx)
		t.add("%s\t%s\t%d\t\t", s.name, when, used/members)
		return err
	}
	live, err := s.liveHeap()
	t.add("%s\t%s\t\t%d\t%d", s.name, when, s.server.resident()/members, live/members)
	return err
}
