package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"time"
)

// memoryCap is how far above its data a server may grow before the benchmark kills it and fails.
const memoryCap = 1 << 30

// strain is what one flood did to a server.
type strain struct {
	serverBytes, redisBytes int // the most that each grew
	cores                   float64
	p99                     time.Duration // of a read of another board
	served, refused         int
}

// overload floods a fresh server in each of the ways that docs/operate/performance.md lists.
func (b *bench) overload(ctx context.Context) error {
	var t table
	t.add("flood\tstore\tserver, MB\tRedis, MB\tcores\tother board p99, ms\tserved\trefused")
	for _, f := range floods() {
		for store := range strings.SplitSeq(b.stores, ",") {
			if !b.wants(f.name) || (f.freezesRedis && store != "redis") {
				continue
			}
			rounds := make([]strain, b.rounds)
			for i := range rounds {
				var err error
				if rounds[i], err = b.strainOnce(ctx, f, store); err != nil {
					return fmt.Errorf("%s, on %s: %w", f.name, store, err)
				}
			}
			t.add("%s\t%s\t%d\t%d\t%.2f\t%.0f\t%d\t%d", f.name, store,
				median(rounds, func(s strain) int { return s.serverBytes / 1e6 }),
				median(rounds, func(s strain) int { return s.redisBytes / 1e6 }),
				median(rounds, func(s strain) float64 { return s.cores }),
				milliseconds(median(rounds, func(s strain) time.Duration { return s.p99 })),
				median(rounds, func(s strain) int { return s.served }),
				median(rounds, func(s strain) int { return s.refused }))
		}
	}
	b.report("Overload: peak memory above the data", &t)
	return nil
}

func (b *bench) strainOnce(ctx context.Context, f flood, store string) (result strain, err error) {
	defer b.stopAll()
	s, err := b.startLaurel(ctx, store)
	if err != nil {
		return result, err
	}
	other := newBoard("other", batchSize)
	if _, err := b.fill(ctx, s, other, "{}"); err != nil {
		return result, err
	}
	if err := f.prepare(ctx, s); err != nil {
		return result, err
	}

	// Each connection's last request is seen through, so the flood outlasts its duration.
	cpuBefore, began := s.processorTime(), time.Now()
	watching, stopWatching := context.WithCancel(ctx)
	var memoryErr, readErr error
	var watchers sync.WaitGroup
	watchers.Go(func() { memoryErr = s.watchMemory(watching, &result) })
	watchers.Go(func() { result.p99, readErr = s.readSteadily(watching, other, f.freezesRedis) })
	result.served, result.refused, err = f.run(ctx, s, b.duration)
	stopWatching()
	watchers.Wait()
	result.cores = float64(s.processorTime()-cpuBefore) / float64(time.Since(began))
	if memoryErr != nil {
		return result, memoryErr // it explains any other error
	}
	if readErr != nil {
		return result, readErr
	}
	return result, err
}

func (s *system) processorTime() time.Duration { return s.server.cpu() + s.redis.cpu() }

// watchMemory notes the growth in resident memory until ctx ends, and enforces memoryCap.
func (s *system) watchMemory(ctx context.Context, result *strain) error {
	server, redis := s.server.resident(), s.redis.resident()
	for ; ctx.Err() == nil; time.Sleep(5 * time.Millisecond) {
		result.serverBytes = max(result.serverBytes, s.server.resident()-server)
		result.redisBytes = max(result.redisBytes, s.redis.resident()-redis)
		if result.serverBytes+result.redisBytes > memoryCap {
			_ = s.server.Process.Signal(os.Kill) // it may have ended already
			return fmt.Errorf("the server grew by %d MB and Redis by %d MB", result.serverBytes/1e6, result.redisBytes/1e6)
		}
	}
	return nil
}

// readSteadily reads the top ten a hundred times a second, with the admin key, and returns the p99. Each read is sent
// on time whether or not the last has been answered, so that a stall counts for as long as it lasts.
func (s *system) readSteadily(ctx context.Context, board *board, mayFail bool) (p99 time.Duration, failure error) {
	var latencies []time.Duration
	var mu sync.Mutex
	var reads sync.WaitGroup
	var top request
	board.paging(0)(&top, rand.New(rand.NewPCG(1, 1)))
	for tick := time.Tick(10 * time.Millisecond); ; <-tick {
		reads.Go(func() {
			began := time.Now()
			_, err := s.call(top.method, string(top.path), "")
			took := time.Since(began)
			mu.Lock()
			defer mu.Unlock()
			latencies = append(latencies, took)
			if err != nil && !mayFail {
				failure = err
			}
		})
		if ctx.Err() != nil {
			break
		}
	}
	reads.Wait()
	slices.Sort(latencies)
	return latencies[len(latencies)*99/100], failure
}
