package embedded

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

const (
	childFolder  = "LAUREL_TEST_CHILD_FOLDER"
	childWriters = 3
	childRows    = 50
)

func TestMain(m *testing.M) {
	if dir := os.Getenv(childFolder); dir != "" {
		fmt.Fprintln(os.Stderr, writeForever(dir))
		os.Exit(1)
	}
	m.Run()
}

func writerTable(writer int) store.Table { return store.Table{Name: fmt.Sprint("writer", writer)} }

// writeForever has each writer set all the rows of its table to the next number, and print it once acknowledged.
// That makes enough garbage for compaction to be always at work. The first writer's rows are spilled.
func writeForever(dir string) error {
	s, err := Open(dir, Options{
		SyncEverySecond: len(os.Args) > 1,
		IsLookup:        func(t store.Table) bool { return t == writerTable(0) }, LookupMemory: 1,
	})
	if err != nil {
		return err
	}
	writers, ctx := errgroup.WithContext(context.Background())
	for writer := range childWriters {
		writers.Go(func() error {
			for n := 0; ; n++ {
				var edits []store.Edit
				for row := range childRows {
					edits = append(edits, store.Put(writerTable(writer), fmt.Sprint(row), fmt.Sprintf("%0200d", n)))
				}
				if _, err := store.Apply(ctx, s, board, edits...); err != nil {
					return err
				}
				fmt.Println(writer, n)
			}
		})
	}
	return writers.Wait()
}

func TestKilledUnderLoad(t *testing.T) {
	testenv.Slow(t)
	dir := t.TempDir()
	for round, args := range [][]string{nil, {"sync every second"}, nil} {
		child := exec.CommandContext(t.Context(), os.Args[0], args...)
		child.Env, child.Stderr = append(os.Environ(), childFolder+"="+dir), os.Stderr
		out, err := child.StdoutPipe()
		must(t, err)
		must(t, child.Start())

		acknowledged, lines := map[int]int{}, bufio.NewScanner(out)
		for count := 0; lines.Scan(); count++ {
			var writer, n int
			_, err := fmt.Sscan(lines.Text(), &writer, &n)
			must(t, err)
			acknowledged[writer] = n
			if count == 100+round*37 {
				if _, err := Open(dir, Options{}); !errors.Is(err, ErrInUse) {
					t.Errorf("opening the child's folder: %v", err)
				}
				must(t, child.Process.Kill())
			}
		}
		_ = child.Wait() // it was killed
		equal(t, "writers heard from", len(acknowledged), childWriters)

		s := open(t, dir, Options{})
		for writer, last := range acknowledged {
			rows := values(t, s, writerTable(writer))
			equal(t, "rows", len(rows), childRows)
			for _, value := range rows {
				equal(t, "rows of one batch", value, rows["0"])
			}
			if n, _ := strconv.Atoi(rows["0"]); n != last && n != last+1 {
				t.Errorf("write %d was acknowledged, but write %d was found", last, n)
			}
		}
		must(t, s.Close())
	}
}

func TestDiskRefuses(t *testing.T) {
	s, ctx := open(t, t.TempDir(), Options{}), t.Context()
	write(t, s, store.Put(plain, "k", "before"), store.Put(scores, "k", "a1"))
	number(t, s, `PRAGMA max_page_count = 1`) // no more than it has

	batch := change(store.Put(plain, "k", strings.Repeat("x", 100_000)), store.Put(store.Table{Name: "new"}, "k", ""))
	batch.Drops = []store.Table{scores}
	for _, p := range []store.Partition{board, {Name: "new"}} {
		_, err := s.Write(ctx, p, batch)
		failsWith(t, err, "disk is full")
		must(t, s.Ping(ctx))
	}
	expectValues(t, s, plain, map[string]string{"k": "before"})
	equal(t, "directory", directory(t, s), []store.Table{plain, scores})
	equal(t, "partitions", len(s.catalog.partitions), 1)

	number(t, s, `PRAGMA max_page_count = 1000000`)
	write(t, s, store.Put(store.Table{Name: "new"}, "after", ""))

	s = reopen(t, s)
	expectValues(t, s, plain, map[string]string{"k": "before"})
	expectValues(t, s, scores, map[string]string{"k": "a1"})
	expectValues(t, s, store.Table{Name: "new"}, map[string]string{"after": ""})
	equal(t, "records", number(t, s, `SELECT count(*) FROM log`), 3)
}

func TestDiskRefusesCompaction(t *testing.T) {
	s, want := open(t, t.TempDir(), Options{}), map[string]string{}
	for i := range 20 {
		want[fmt.Sprint(i)] = strings.Repeat("x", 10_000)
		write(t, s, store.Put(plain, fmt.Sprint(i), want[fmt.Sprint(i)]))
	}
	write(t, s, store.Delete(plain, "0"))
	delete(want, "0")

	number(t, s, `PRAGMA max_page_count = 1`)
	failsWith(t, s.Scrub(t.Context()), "disk is full")
	number(t, s, `PRAGMA max_page_count = 1000000`)
	must(t, s.Scrub(t.Context()))
	expectValues(t, reopen(t, s), plain, want)
}
