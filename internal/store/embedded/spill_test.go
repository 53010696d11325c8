package embedded

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/store/storetest"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

var timed = store.Table{Name: "timed", SortSize: 1}

func spilling(memory int) Options {
	return Options{SyncEverySecond: true, IsLookup: func(store.Table) bool { return true }, LookupMemory: memory}
}

func spillKeys(t *testing.T, s *Store, table store.Table, keys ...string) {
	t.Helper()
	must(t, s.writer.call(t.Context(), func() error { return s.writer.spill(s.catalog.partition(board).tables[table.Name], keys) }))
}

// With one byte, rows leave memory after every commit. With more, tables are in both places.
func TestContractWhileSpilling(t *testing.T) {
	testenv.Slow(t)
	for _, memory := range []int{1, 400} {
		t.Run(fmt.Sprint(memory), func(t *testing.T) {
			s := open(t, t.TempDir(), spilling(memory))
			storetest.Run(t, s)
			if number(t, s, `SELECT count(*) FROM spilled`) == 0 {
				t.Error("nothing was spilled")
			}
		})
	}
}

func TestLookupsStayWithinTheirMemory(t *testing.T) {
	const memory = 20_000
	options := spilling(memory)
	options.IsLookup = func(table store.Table) bool { return table == timed }
	s, want := open(t, t.TempDir(), options), map[string]string{}
	for batch := range 30 {
		var edits []store.Edit
		for i := range 200 {
			key := fmt.Sprint(i, "/", batch)
			want[key] = string(rune('A' + batch))
			edits = append(edits, store.Put(timed, key, want[key]), store.Put(plain, key, want[key]))
		}
		write(t, s, edits...)
	}
	settle(t, s)
	for range 2 {
		expectValues(t, s, timed, want)
		expectValues(t, s, plain, want)
		tables := s.catalog.partition(board).tables
		if size := tables[timed.Name].rows.Load().Size(); size == 0 || size > memory*(1+1.0/10) {
			t.Errorf("%d bytes are in memory, want some, and about %d at most", size, memory)
		}
		equal(t, "rows of another table in memory", tables[plain.Name].rows.Load().Len(), len(want))
		s = reopen(t, s)
	}

	drop(t, s, timed)
	settle(t, s)
	equal(t, "rows left on disk", number(t, s, `SELECT (SELECT count(*) FROM spilled) + count(*) FROM spilled_counts`), 0)
}

func TestSplitTableEndsWithItsLastRow(t *testing.T) {
	for _, order := range [][]string{{"disk", "memory"}, {"memory", "disk"}} {
		s := open(t, t.TempDir(), Options{SyncEverySecond: true})
		write(t, s, store.Put(timed, "disk", "1"), store.Put(timed, "memory", "2"))
		spillKeys(t, s, timed, "disk")
		write(t, s, store.Delete(timed, order[0]))
		s = reopen(t, s)
		equal(t, "rows", len(values(t, s, timed)), 1)
		write(t, s, store.Delete(timed, order[1]))
		equal(t, "tables", len(directory(t, s)), 0)
	}
}

func TestWritesToASplitTableSeeEachOther(t *testing.T) {
	s := open(t, t.TempDir(), Options{SyncEverySecond: true})
	write(t, s, store.Put(timed, "a", "1"), store.Put(timed, "b", "1"))
	spillKeys(t, s, timed, "a", "b")
	resume := stall(t, s)
	look := enqueue(t.Context(), s, board, store.Batch{Then: []store.Query{{Table: timed, Key: "a"}}})
	enqueue(t.Context(), s, board, change(store.Delete(timed, "a")))
	last := enqueue(t.Context(), s, board, change(store.Put(timed, "a", "2")))
	resume()
	outcome, err := look()
	must(t, err)
	equal(t, "the row before its deletion", outcome.Results[0].Row.Value, "1")
	_, err = last()
	must(t, err)
	expectValues(t, s, timed, map[string]string{"a": "2", "b": "1"})
}

func TestScrubReachesSpilledRows(t *testing.T) {
	s := open(t, t.TempDir(), spilling(1))
	var puts, deletes []store.Edit
	for i := range 2000 {
		key := fmt.Sprintf("<member-%05d", i*7919%2000)
		puts = append(puts, store.Put(timed, key, "1"))
		if i > 0 {
			deletes = append(deletes, store.Delete(timed, key))
		}
	}
	for _, edits := range slices.Collect(slices.Chunk(slices.Concat(puts, deletes), 250)) {
		write(t, s, edits...)
		settle(t, s)
	}
	must(t, s.Scrub(t.Context()))
	equal(t, "traces", traces(t, s), map[string]bool{"": true, "member-00000": true})
	equal(t, "SQLite finds the file sound", number(t, s, `SELECT integrity_check = 'ok' FROM pragma_integrity_check`), 1)
}

func TestVerifyFindsDamageOnDisk(t *testing.T) {
	for tamper, want := range map[string]string{
		`UPDATE spilled SET value = x'39'`:    "1 rows on disk are out of order",
		`DELETE FROM spilled WHERE state = 2`: "the rows on disk are miscounted",
	} {
		s, err := openGolden(t, tamper)
		must(t, err)
		findings, err := s.Verify(t.Context(), board, timed)
		must(t, err)
		equal(t, "findings", strings.Join(findings, "\n"), want)
	}
}

// BenchmarkLookups adds retry ids as a round of 1,000 submissions does: a read, then a guarded write.
func BenchmarkLookups(b *testing.B) {
	retries := store.Table{Name: "retries", SortSize: 8}
	for name, memory := range map[string]int{"resident": 1 << 30, "spilling": 4 << 20} {
		b.Run(name, func(b *testing.B) {
			s, ids := open(b, b.TempDir(), spilling(memory)), uint64(0)
			for b.Loop() {
				var queries []store.Query
				var batch store.Batch
				for range 1000 {
					ids++
					arrival := binary.BigEndian.AppendUint64(nil, ids)
					digest := sha256.Sum256(arrival)
					row := store.Row{Key: string(digest[:16])}
					queries = append(queries, store.Query{Table: retries, Key: row.Key})
					batch.Changes = append(batch.Changes,
						store.Change{store.Replace(retries, row, store.Content{Value: string(arrival), State: store.Listed})})
				}
				_, err := s.Read(b.Context(), board, queries)
				must(b, err)
				_, err = s.Write(b.Context(), board, batch)
				must(b, err)
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(ids), "µs/id")
			settle(b, s)
			runtime.GC()
			var heap runtime.MemStats
			runtime.ReadMemStats(&heap)
			b.ReportMetric(float64(heap.HeapAlloc)/1e6, "heap-MB")
		})
	}
}
