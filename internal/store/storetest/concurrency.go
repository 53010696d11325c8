package storetest

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/laurelrank/laurel/internal/store"
)

// testScanUnderChange moves, resizes, hides, adds and deletes rows between the pages of a scan.
func testScanUnderChange(f fixture) {
	const n = 1500
	churn := func(round int) {
		var rows []store.Row
		for i := range n {
			stayer := listed(fmt.Sprint("stay", i), fmt.Sprintf("%02d%s", (i+round*37)%100, strings.Repeat("x", round%3*20)))
			if (i+round)%5 == 0 {
				stayer.State = store.Hidden
			}
			rows = append(rows, absent(fmt.Sprint(round-1, "pass", i)), stayer)
			if round%2 == 0 {
				rows = append(rows, listed(fmt.Sprint(round, "pass", i), "00"))
			}
		}
		f.set(scores, rows...)
	}
	churn(0)
	seen := map[string]bool{}
	for round, cursor := 1, ""; ; round++ {
		rows, next, err := f.store.Scan(f.Context(), f.partition, scores, cursor)
		f.must(err)
		for _, row := range rows {
			seen[row.Key] = true
		}
		if cursor = next; cursor == "" {
			break
		}
		if round <= 3 {
			churn(round)
		}
	}
	for i := range n {
		f.equal(fmt.Sprint("stay", i, " was scanned"), seen[fmt.Sprint("stay", i)], true)
	}
}

func testConcurrentIncrements(f fixture) {
	const writers, each = 6, 15
	var group errgroup.Group
	for range writers {
		group.Go(func() error {
			row := absent("counter")
			for done := 0; done < each; {
				n, _ := strconv.Atoi(row.Value) // an absent counter is zero
				next := listed(row.Key, strconv.Itoa(n+1))
				outcome, err := f.store.Write(f.Context(), f.partition, store.Batch{
					Changes: []store.Change{{store.Replace(plain, row, next.Content)}},
					Then:    []store.Query{{Table: plain, Key: row.Key}},
				})
				if err != nil {
					return err
				}
				if row = outcome.Results[0].Row; outcome.Applied[0] {
					done++
					if row != next {
						return fmt.Errorf("wrote %v, but the batch left %v", next, row)
					}
				}
			}
			return nil
		})
	}
	f.must(group.Wait())
	f.expectRows(plain, listed("counter", strconv.Itoa(writers*each)))
}

// testSnapshots has writers keep two tables equal, while a reader and an auditor look for half a batch.
func testSnapshots(f fixture) {
	var writers errgroup.Group
	for w := range 3 {
		writers.Go(func() error {
			for i := range 40 {
				if err := writePair(f.Context(), f, fmt.Sprintf("%02d by %d", i, w)); err != nil {
					return err
				}
			}
			return nil
		})
	}
	done := make(chan error, 1)
	go func() { done <- writers.Wait() }()
	defer func() { f.must(<-done) }()
	for len(done) == 0 {
		pair := f.read(store.Query{Table: scores, Key: "k"}, store.Query{Table: plain, Key: "k"})
		f.equal("rows written together", pair[0].Row, pair[1].Row)
		f.verify(scores)
	}
}

func writePair(ctx context.Context, f fixture, value string) error {
	outcome, err := f.store.Write(ctx, f.partition, store.Batch{
		Changes: []store.Change{{store.Put(scores, "k", value)}, {store.Put(plain, "k", value), store.Put(plain, value, "")}},
		Then:    []store.Query{{Table: scores, Key: "k"}},
	})
	if err != nil {
		return err
	}
	if got := outcome.Results[0].Row.Value; got != value {
		return fmt.Errorf("wrote %q, but the batch left %q", value, got)
	}
	row, err := store.GetRow(ctx, f.store, f.partition, plain, value)
	if err == nil && row.State != store.Listed {
		return fmt.Errorf("the acknowledged write %q cannot be read", value)
	}
	return err
}
