package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

// trial is one workload on one system.
type trial struct {
	system   *system
	workload workload
	items    int // scores in a request, if more than one
}

// figures are the medians of a trial's rounds. Rate and costs are per item.
type figures struct {
	rate                float64
	p99                 time.Duration
	serverCPU, redisCPU time.Duration
}

// measure interleaves the trials, so that whatever else the machine does falls on all of them alike.
func (b *bench) measure(ctx context.Context, name string, trials ...trial) ([]figures, error) {
	fmt.Fprintln(os.Stderr, "measuring", name)
	rounds := make([][]figures, len(trials))
	for round := -1; round < b.rounds; round++ {
		for i, t := range trials {
			duration := b.duration
			if round < 0 {
				duration /= 4 // to warm up
			}
			server, redis := t.system.server.cpu(), t.system.redis.cpu()
			got, err := load(ctx, t.system.server.addr, b.connections, duration, t.workload)
			if err != nil {
				return nil, fmt.Errorf("%s on %s: %w", name, t.system.name, err)
			}
			if items := max(1, t.items); round >= 0 {
				count := time.Duration(got.requests * items)
				rounds[i] = append(rounds[i], figures{
					got.rate * float64(items), got.p99, (t.system.server.cpu() - server) / count, (t.system.redis.cpu() - redis) / count,
				})
			}
		}
	}
	medians := make([]figures, len(trials))
	for i, all := range rounds {
		medians[i] = figures{
			median(all, func(f figures) float64 { return f.rate }),
			median(all, func(f figures) time.Duration { return f.p99 }),
			median(all, func(f figures) time.Duration { return f.serverCPU }),
			median(all, func(f figures) time.Duration { return f.redisCPU }),
		}
	}
	return medians, nil
}

func median[T any, V cmp.Ordered](items []T, of func(T) V) V {
	values := make([]V, len(items))
	for i, item := range items {
		values[i] = of(item)
	}
	slices.Sort(values)
	return values[len(values)/2]
}

func (b *bench) wants(row string) bool { return strings.Contains(row, b.rows) }

// table collects rows of tab-separated cells, and aligns them when printed.
type table struct{ rows []string }

func (t *table) add(format string, args ...any) {
	t.rows = append(t.rows, fmt.Sprintf(format, args...))
}

func (b *bench) print(title string, t *table) error {
	w := tabwriter.NewWriter(b.out, 0, 0, 3, ' ', 0)
	fmt.Fprintf(w, "\n%s\n\n%s\n", title, strings.Join(t.rows, "\n"))
	return w.Flush()
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
func microseconds(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }
