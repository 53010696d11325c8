//go:build linux

package e2e

import (
	"context"
	"fmt"
	"log/slog"
	"runtime"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

const (
	sizeMembers = 1000
	sizeEach    = 100 // items for each member
)

func idOf(n int) string { return fmt.Sprintf("%08d", n) }

// BenchmarkBytes reports what one more item of each kind takes, once its member has an entry. Run it once:
//
//	go test ./e2e -run '^$' -bench Bytes -benchtime 1x
func BenchmarkBytes(b *testing.B) {
	type adder func(ctx context.Context, db *laurel.DB, member string, others []string) error
	submitting := func(fill func(*laurel.Submission, string)) adder {
		return func(ctx context.Context, db *laurel.DB, member string, others []string) error {
			scores := make([]laurel.Submission, len(others))
			for i, other := range others {
				scores[i] = laurel.Submission{Member: member, Score: laurel.Int(1)}
				fill(&scores[i], other)
			}
			receipt, err := db.Board("b").SubmitBatch(ctx, scores)
			if err == nil && receipt.Accepted != len(scores) {
				err = fmt.Errorf("not all were accepted: %+v", receipt)
			}
			return err
		}
	}
	kinds := map[string]adder{
		"retry id": submitting(func(s *laurel.Submission, other string) { s.ID = other }),
		"actor":    submitting(func(s *laurel.Submission, other string) { s.Actor = other }),
		"like": func(ctx context.Context, db *laurel.DB, member string, others []string) (err error) {
			for i := 0; i < len(others) && err == nil; i++ {
				_, err = db.Board("b").Like(ctx, member, others[i], "")
			}
			return err
		},
		"friend": func(ctx context.Context, db *laurel.DB, member string, others []string) error {
			_, err := db.Member(member).SetFriends(ctx, others)
			return err
		},
	}
	for kind, add := range kinds {
		measure := func(b *testing.B, location string, used func() int64) {
			db, err := laurel.Open(b.Context(), location, &laurel.Options{Logger: slog.New(slog.DiscardHandler)})
			must(b, err)
			defer db.Close()
			_, _, err = db.Board("b").Put(b.Context(), laurel.Rules{Operator: "sum"})
			must(b, err)
			forEachMember := func(add adder, count int) {
				var group errgroup.Group
				group.SetLimit(128)
				for member := range sizeMembers {
					others := make([]string, count)
					for i := range others {
						others[i] = idOf(sizeMembers + member*count + i)
					}
					group.Go(func() error { return add(b.Context(), db, idOf(member), others) })
				}
				must(b, group.Wait())
			}
			forEachMember(submitting(func(*laurel.Submission, string) {}), 1)
			before := used()
			forEachMember(add, sizeEach)
			b.ReportMetric(float64(used()-before)/(sizeMembers*sizeEach), "B/item")
		}
		b.Run(kind+"/redis", func(b *testing.B) {
			redis := testenv.Redis(b)
			measure(b, redis.URL, func() int64 { return keysMemory(b, redis) })
		})
		b.Run(kind+"/embedded", func(b *testing.B) {
			measure(b, b.TempDir(), liveHeap)
		})
	}
}

func keysMemory(b *testing.B, redis *testenv.Server) (total int64) {
	for _, key := range redis.List("KEYS", "*") {
		var size int64
		_, err := fmt.Sscan(redis.Do("MEMORY", "USAGE", key, "SAMPLES", "0"), &size)
		must(b, err)
		total += size
	}
	return total
}

func liveHeap() int64 {
	runtime.GC()
	runtime.GC() // empties the pools
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}
