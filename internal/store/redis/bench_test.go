package redis

import (
	"encoding/binary"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

var members = flag.Int("members", 100_000, "rows in the table that the benchmarks use")

// board is a ranking with the tables that accompany it, read and written as the product does.
type board struct {
	*Store
	server *testenv.Server
	values []string // by member
	random *rand.Rand
}

var (
	control = store.Table{Name: "control"}
	marks   = store.Table{Name: "marks"}
	ranking = store.Table{Name: "ranking", SortSize: 16, TieSize: 8}

	fence      = store.Row{Key: "fence", Content: store.Content{State: store.Listed, Value: "1"}}
	readFence  = store.Query{Op: store.Get, Table: control, Key: fence.Key}
	readClaims = store.Query{Op: store.Range, Table: store.Table{Name: "claims"}, Span: store.Span{Limit: 1024}}
)

func memberKey(member int) string { return strconv.Itoa(10_000_000 + member) }

// newValue is a score below a billion, highest first, and a time.
func (b *board) newValue() string {
	value := binary.BigEndian.AppendUint64(nil, math.MaxInt64-b.random.Uint64N(1_000_000_000))
	return string(binary.BigEndian.AppendUint64(value, b.random.Uint64()))
}

// distinct draws so many members.
func (b *board) distinct(count int) []int {
	drawn := make([]int, 0, count)
	for seen := make(map[int]bool, count); len(drawn) < count; {
		if member := b.random.IntN(len(b.values)); !seen[member] {
			seen[member], drawn = true, append(drawn, member)
		}
	}
	return drawn
}

// submit gives members new scores, and asks for their ranks.
func (b *board) submit(t testing.TB, members []int) {
	batch := store.Batch{Guards: []store.Edit{store.Expect(control, fence)}}
	for _, member := range members {
		row := store.Row{Key: memberKey(member)}
		if b.values[member] != "" {
			row.Content = store.Content{State: store.Listed, Value: b.values[member]}
		}
		b.values[member] = b.newValue()
		batch.Changes = append(batch.Changes, store.Change{
			store.Expect(marks, store.Row{Key: row.Key}),
			store.Replace(ranking, row, store.Content{State: store.Listed, Value: b.values[member]}),
		})
		batch.Then = append(batch.Then, store.Query{Table: ranking, Key: row.Key, Want: store.WantIndex | store.WantTotal})
	}
	if outcome, err := b.Write(t.Context(), here, batch); err != nil || slices.Contains(outcome.Applied, false) {
		t.Fatalf("a submission failed: %v", err)
	}
}

// stat reads a number from INFO.
func (b *board) stat(t testing.TB, name string) float64 {
	value, err := strconv.ParseFloat(info(b.server.Do("INFO")).field(name), 64)
	must(t, err)
	return value
}

// run adds Redis's own CPU time for each of the rows in an operation.
func (b *board) run(parent *testing.B, name string, rows int, loop func(*testing.B)) {
	parent.Run(name, func(t *testing.B) {
		cpu := func() float64 { return b.stat(t, "used_cpu_user") + b.stat(t, "used_cpu_sys") }
		before := cpu()
		t.ReportAllocs()
		t.ResetTimer()
		loop(t)
		t.StopTimer()
		t.ReportMetric((cpu()-before)*1e6/float64(t.N*rows), "redis-µs/row")
	})
}

func BenchmarkStore(t *testing.B) {
	b := &board{server: testenv.Redis(t), values: make([]string, *members), random: rand.New(rand.NewPCG(1, 2))}
	b.Store = open(t, b.server.URL)
	apply(t, b.Store, here, store.Put(control, fence.Key, fence.Value))
	empty := b.stat(t, "used_memory")
	for chunk := range slices.Chunk(b.random.Perm(*members), 1000) {
		b.submit(t, chunk)
	}
	perMember := (b.stat(t, "used_memory") - empty) / float64(*members)

	for _, size := range []int{30, 1000} {
		for name, want := range map[string]store.Want{"read": 0, "read with ranks": store.WantIndex | store.WantTotal} {
			b.run(t, fmt.Sprintf("%s/%d", name, size), size, func(t *testing.B) {
				for range t.N {
					queries := []store.Query{readFence, readClaims}
					for _, member := range b.distinct(size) {
						key := memberKey(member)
						queries = append(queries, store.Query{Table: marks, Key: key}, store.Query{Table: ranking, Key: key, Want: want})
					}
					read(t, b.Store, here, queries...)
				}
			})
		}
		b.run(t, fmt.Sprintf("write/%d", size), size, func(t *testing.B) {
			for range t.N {
				b.submit(t, b.distinct(size))
			}
			t.ReportMetric(perMember, "B/member")
		})
	}

	for name, q := range map[string]store.Query{
		"rank":      {Op: store.Get},
		"top":       {Op: store.Range, Span: store.Span{Limit: 10}},
		"deep page": {Op: store.Range, Span: store.Span{Limit: 10}, Offset: *members * 9 / 10},
		"around":    {Op: store.Around, Span: store.Span{Limit: 5}},
	} {
		q.Table, q.Want = ranking, store.WantIndex|store.WantTotal
		b.run(t, "concurrent/"+name, 1, func(t *testing.B) {
			t.SetParallelism(32)
			t.RunParallel(func(pb *testing.PB) {
				for q := q; pb.Next(); {
					if q.Op != store.Range {
						q.Key = memberKey(rand.IntN(*members))
					}
					if _, err := b.Read(t.Context(), here, []store.Query{readFence, q}); err != nil {
						t.Error(err)
					}
				}
			})
		})
	}
}
