package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
)

// operation is a row of the main table.
type operation struct {
	name     string
	workload func(*board) workload
	baseline func(*board) workload // if it has no such call
	items    int

	onLaurel func(*system) (workload, error) // in place of workload, for one that makes its own connections
}

func (op operation) on(laurel *system) (workload, error) {
	if op.onLaurel != nil {
		return op.onLaurel(laurel)
	}
	return op.workload(laurel.board), nil
}

func submit(bests float64) func(*board) workload {
	return func(b *board) workload { return b.submitting(b.playing(bests)) }
}

func batch(bests float64) func(*board) workload {
	return func(b *board) workload { return b.batching(b.playing(bests)) }
}

var headline = []operation{
	{name: "submit", workload: submit(0.5)},
	{name: "rank", workload: func(b *board) workload { return b.reading("", 1) }},
	{name: "top 10", workload: func(b *board) workload { return b.paging(0) }},
	{name: "around", workload: func(b *board) workload { return b.reading("/around?radius=5", 6) }},
}

var heavyWrites = []operation{
	{name: "batch", workload: batch(0.5), baseline: submit(0.5), items: batchSize},
	{name: "submit, all bests", workload: submit(1)},
	{name: "batch, all bests", workload: batch(1), baseline: submit(1), items: batchSize},
}

// compare prints the main table: each operation on the baseline, on Laurel and on a server that does nothing.
func (b *bench) compare(ctx context.Context) error {
	return b.compareOn(ctx, headline, slices.Concat(mixed, withIDs))
}

// writes is compare for batches, and for scores that all change their entry.
func (b *bench) writes(ctx context.Context) error { return b.compareOn(ctx, heavyWrites, nil) }

// compareOn measures memory before the later operations, whose ids and large requests would count as the members'.
func (b *bench) compareOn(ctx context.Context, operations, later []operation) error {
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
	memory.add(memoryHeading)
	for _, s := range laurels {
		s.board = newBoard("main", b.members)
		took, err := b.fill(ctx, s, s.board, "{}")
		if err != nil {
			return err
		}
		rates.add("loading, once\t%s\t%.0f\t\t\t\t", s.name, float64(b.members)/took.Seconds())
		if err := b.warm(ctx, s, s.board); err != nil {
			return err
		}
	}
	compared := comparison{baseline: baseline, ceiling: ceiling, laurels: laurels, rates: rates}
	if err := b.addRates(ctx, compared, operations); err != nil {
		return err
	}
	all := slices.Concat(laurels, []*system{baseline})
	for _, s := range all {
		if err := s.addMemory(ctx, memory); err != nil {
			return err
		}
	}
	if err := b.addRates(ctx, compared, later); err != nil {
		return err
	}
	for _, s := range all {
		if err := s.audit(); err != nil {
			return err
		}
	}
	title := fmt.Sprintf("%d members, %d connections, medians of %d × %s. µs are processor time per request, or per score of a batch.",
		b.members, b.connections, b.rounds, b.duration)
	b.report(title, rates)
	b.report("Bytes per member", memory)
	return nil
}

// comparison is the systems of a table of rates.
type comparison struct {
	baseline, ceiling *system
	laurels           []*system
	rates             *table
}

func (b *bench) addRates(ctx context.Context, c comparison, operations []operation) error {
	for _, op := range operations {
		if !b.wants(op.name) {
			continue
		}
		trials, err := c.trialsOf(op)
		if err != nil {
			return err
		}
		got, err := b.measure(ctx, op.name, trials...)
		if err != nil {
			return err
		}
		for i, f := range got {
			c.rates.add("%s\t%s\t%.0f\t%.2f\t%.2f\t%.1f\t%.1f", op.name, trials[i].system.name, f.rate, f.ratio,
				milliseconds(f.p99), microseconds(f.serverCPU), microseconds(f.redisCPU))
		}
	}
	return nil
}

// trialsOf puts the baseline first.
func (c comparison) trialsOf(op operation) (trials []trial, _ error) {
	if op.baseline != nil {
		trials = []trial{{c.baseline, op.baseline(c.baseline.board), 1}}
	} else {
		ignored := newBoard("main", len(c.baseline.board.scores))
		trials = []trial{{c.baseline, op.workload(c.baseline.board), 1}, {c.ceiling, unchecked(op.workload(ignored)), 1}}
	}
	for _, s := range c.laurels {
		work, err := op.on(s)
		if err != nil {
			return nil, err
		}
		trials = append(trials, trial{s, work, op.items})
	}
	return trials, nil
}

// unchecked is a workload for the ceiling, whose reply is the same whatever is asked.
func unchecked(next workload) workload {
	return func(r *request, dice *rand.Rand) bool {
		more := next(r, dice)
		r.expect, r.ranks = r.expect[:0], 1
		return more
	}
}

const memoryHeading = "system\tmembers\tin Redis\tserver, resident\tserver, live heap"

// addMemory adds a row of bytes per member. The server's are those of the whole process.
func (s *system) addMemory(ctx context.Context, t *table) error {
	members := len(s.board.scores)
	var inRedis int
	var live float64
	var err error
	if s.redis != nil {
		if inRedis, err = s.redisBytes(ctx); err != nil {
			return err
		}
	}
	if s.store != "" { // the baseline has no metrics
		live, err = s.metric("go_gc_heap_live_bytes")
	}
	each := 1 / float64(members)
	t.add("%s\t%d\t%.0f\t%.0f\t%.0f", s.name, members, each*float64(inRedis), each*float64(s.server.resident()), each*live)
	return err
}
