package embedded

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/laurelrank/laurel/internal/store"
)

const benchRows = 1_000_000

var ranking = store.Table{Name: "ranking", SortSize: 16, TieSize: 8}

func memberKey(i int) string { return string(binary.BigEndian.AppendUint64(nil, uint64(i))) }

// submissions is a batch of the usual kind: for each member two guards, a write and a rank.
func submissions(first, n int) store.Batch {
	var batch store.Batch
	for i := first; i < first+n; i++ {
		key := memberKey(i % benchRows * 7919 % benchRows)
		value := memberKey(rand.IntN(100_000)) + memberKey(rand.Int())
		batch.Changes = append(batch.Changes, store.Change{
			store.Expect(plain, store.Row{Key: key}), store.Expect(ranking, store.Row{Key: key + "?"}), store.Put(ranking, key, value),
		})
		batch.Then = append(batch.Then, store.Query{Table: ranking, Key: key, Want: store.WantIndex})
	}
	return batch
}

func fill(b *testing.B, s *Store, first, n int) {
	for i := first; i < first+n; i += 4000 {
		_, err := s.Write(b.Context(), board, submissions(i, 4000))
		must(b, err)
	}
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the first only demotes what is pooled
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func BenchmarkMillionRows(b *testing.B) {
	s, before := open(b, b.TempDir(), Options{}), liveHeap()
	fill(b, s, 0, benchRows)
	perRow := (liveHeap() - before) / benchRows

	keys := make([]string, benchRows)
	for i, n := range rand.Perm(benchRows) {
		keys[i] = memberKey(n)
	}
	const want = store.WantIndex | store.WantAhead | store.WantTotal
	for name, q := range map[string]store.Query{
		"Get":      {Op: store.Get},
		"Around":   {Op: store.Around, Span: store.Span{Limit: 5}},
		"TopTen":   {Op: store.Range, Span: store.Span{Limit: 10}},
		"DeepPage": {Op: store.Range, Span: store.Span{Limit: 10}, Offset: 900_000},
	} {
		b.Run(name, func(b *testing.B) {
			q.Table, q.Want = ranking, want
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				q.Key = keys[i%benchRows]
				if _, err := s.Read(b.Context(), board, []store.Query{q}); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(perRow, "heap-B/row")
		})
	}
	for _, size := range []int{1, 30, 4000} {
		b.Run(fmt.Sprint("Rewrite", size), func(b *testing.B) {
			batches := make([]store.Batch, 100_000/(size+4))
			for i := range batches {
				batches[i] = submissions(i*size, size)
			}
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				_, err := s.Write(b.Context(), board, batches[i%len(batches)])
				must(b, err)
			}
			b.ReportMetric(float64(b.N*size)/b.Elapsed().Seconds(), "rows/s")
		})
	}
}

func BenchmarkInsertMillionRows(b *testing.B) {
	batches := make([]store.Batch, benchRows/4000)
	for i := range batches {
		batches[i] = submissions(i*4000, 4000)
	}
	for b.Loop() {
		s := open(b, b.TempDir(), Options{})
		for _, batch := range batches {
			_, err := s.Write(b.Context(), board, batch)
			must(b, err)
		}
	}
	b.ReportMetric(float64(b.N*benchRows)/b.Elapsed().Seconds(), "rows/s")
}

// BenchmarkBareSync is the floor under a small commit.
func BenchmarkBareSync(b *testing.B) {
	file, err := os.Create(filepath.Join(b.TempDir(), "file"))
	must(b, err)
	defer file.Close()
	for page := make([]byte, 4096); b.Loop(); {
		_, err := file.WriteAt(page, 0)
		must(b, errors.Join(err, file.Sync()))
	}
}

func BenchmarkRestart(b *testing.B) {
	for name, rewritten := range map[string]int{"Compact": 0, "DueForCompaction": benchRows * 4 / 10} {
		b.Run(name, func(b *testing.B) {
			s := open(b, b.TempDir(), Options{})
			fill(b, s, 0, benchRows+rewritten)
			must(b, s.Close())
			dir := filepath.Dir(s.disk.path)
			for b.Loop() {
				s, err := Open(dir, Options{})
				must(b, err)
				_, err = store.GetRow(b.Context(), s, board, ranking, memberKey(1))
				must(b, err)
				must(b, s.Close())
			}
		})
	}
}

func BenchmarkOpenManyTables(b *testing.B) {
	const tables = 100_000
	dir, before := b.TempDir(), liveHeap()
	s := open(b, dir, Options{})
	for i := 0; i < tables; i += 1000 {
		var edits []store.Edit
		for j := range 1000 {
			edits = append(edits, store.Put(store.Table{Name: fmt.Sprint("friends/", (i+j)*7919%tables)}, memberKey(j), ""))
		}
		write(b, s, edits...)
	}
	perTable := (liveHeap() - before) / tables
	must(b, s.Close())
	for b.Loop() {
		s, err := Open(dir, Options{})
		must(b, err)
		must(b, s.Close())
	}
	b.ReportMetric(perTable, "heap-B/loaded-table")
}
