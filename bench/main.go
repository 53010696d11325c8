// Command bench measures Laurel against the leaderboard service that people write by hand.
//
// It builds Laurel, starts every server that it needs on loopback, and prints tables. It needs redis-server.
// The method and the current figures are in docs/operate/performance.md.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"
)

type settings struct {
	members     int
	boards      int
	connections int
	runs        int
	rounds      int
	duration    time.Duration
	parts       string
	rows        string
	stores      string
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:], os.Stdout)
	stop()
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, out io.Writer) error {
	var s settings
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	flags.IntVar(&s.members, "members", 1_000_000, "members on the board, 1,000 to 10,000,000")
	flags.IntVar(&s.boards, "boards", 5000, "boards in the part of that name, 100 to 100,000")
	flags.IntVar(&s.connections, "connections", 64, "connections, each with one request in flight")
	flags.IntVar(&s.runs, "runs", 3, "times that a part is run whole, on new servers; medians are reported, with their range")
	flags.IntVar(&s.rounds, "rounds", 3, "times that each system is measured in a run, whose figure is their median")
	flags.DurationVar(&s.duration, "duration", 2*time.Second, "how long each system runs in a round")
	flags.StringVar(&s.parts, "parts", "compare", "which of "+partNames+" to run; growth and files load ten times the members")
	flags.StringVar(&s.rows, "rows", "", "only the rows whose name contains this")
	flags.StringVar(&s.stores, "stores", "embedded,redis", "the stores to run Laurel on: embedded, redis, or unmirrored for Redis without the mirror")
	role := flags.String("serve", "", "used by the benchmark itself: be the baseline on this Redis address, or the ceiling")
	listen := flags.String("listen", "", "with -serve: the address to listen on")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if *role != "" {
		return serveReference(*role, *listen)
	}
	if s.members < batchSize || s.members > maxMembers/growthFactor || s.connections < 1 || s.runs < 1 || s.rounds < 1 || s.duration < time.Millisecond {
		return errors.New("-members must be 1,000 to 10,000,000, -connections, -runs and -rounds 1 or more, and -duration 1ms or more")
	}
	if s.boards < profileBoards || s.boards > 100_000 {
		return errors.New("-boards must be 100 to 100,000")
	}

	for name := range strings.SplitSeq(s.parts, ",") {
		if _, exists := parts[name]; !exists {
			return fmt.Errorf("-parts has %q; use any of %s", name, partNames)
		}
	}
	b, err := newBench(ctx, s, out)
	if err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	for name := range strings.SplitSeq(s.parts, ",") {
		if err := b.runPart(ctx, parts[name]); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

type part struct {
	run  func(*bench, context.Context) error
	once bool // each of its rounds starts new processes, and so is a whole run
}

var parts = map[string]part{
	"compare": {run: (*bench).compare}, "writes": {run: (*bench).writes}, "shards": {run: (*bench).shards},
	"shapes": {run: (*bench).shapes}, "restart": {run: (*bench).restart}, "growth": {run: (*bench).growth},
	"log": {run: (*bench).log}, "movement": {run: (*bench).movement},
	"windows": {run: (*bench).windows}, "turn": {run: (*bench).turn, once: true},
	"boards": {run: (*bench).manyBoards}, "names": {run: (*bench).names}, "keys": {run: (*bench).keys},
	"teams": {run: (*bench).teams}, "leagues": {run: (*bench).leagues}, "matches": {run: (*bench).matches}, "rebuild": {run: (*bench).rebuild}, "replicas": {run: (*bench).replicas},
	"prizes": {run: (*bench).prizes},
	"files":  {run: (*bench).files, once: true}, "overload": {run: (*bench).overload, once: true},
}

var partNames = strings.Join(slices.Sorted(maps.Keys(parts)), ", ")

func (b *bench) runPart(ctx context.Context, p part) error {
	runs := make([][]*table, b.runs)
	if p.once {
		runs = runs[:1]
	}
	for i := range runs {
		err := p.run(b, ctx)
		b.stopAll()
		if err != nil {
			return err
		}
		runs[i], b.tables = b.tables, nil
	}
	return printRuns(b.out, runs)
}
