package suite

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
)

const (
	anyCities = `{"segments": ["city"]}`
	twoCities = `{"segments": ["city"], "segments_per_member": 2}`
)

func inCities(member string, n int, cities ...string) laurel.Submission {
	s := score(member, n)
	s.Segments = laurel.Segments{"city": cities}
	return s
}

func (b board) enters(member string, n int, cities ...string) {
	b.t.Helper()
	must(b.Submit(b.t.Context(), inCities(member, n, cities...)))(b.t)
}

func (b board) cannotEnter(member string, n int, cities ...string) {
	b.t.Helper()
	refused(b.t, errOf(b.Submit(b.t.Context(), inCities(member, n, cities...))), laurel.ErrInvalid, "segments_per_member")
}

func TestAMemberIsInOnlySoManySegmentsOfAPeriod(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		b := db.create("b", `{"segments": ["city"], "segments_per_member": 2, "periods": ["day"], "operator": "sum"}`)
		b.cannotEnter("ana", 100, "lima", "oslo", "rome")
		b.enters("ana", 1, "lima")
		b.cannotEnter("ana", 100, "oslo", "rome")
		b.enters("ana", 1, "lima", "oslo")
		b.cannotEnter("ana", 100, "rome")
		b.enters("bo", 1, "rome")
		b.send(`{"member": "ana", "score": 0, "segments": {"city": "rome"}, "only_existing": true}`)
		b.shows("day", "1 ana 2, 2 bo 1")

		succeed(t, b.Ban(t.Context(), "ana"))
		b.cannotEnter("ana", 1, "rome")
		must(b.Remove(t.Context(), "ana", laurel.Scope{Segment: "city:oslo"}))(t)
		b.enters("ana", 1, "rome")
		succeed(t, b.Unban(t.Context(), "ana"))
		must(b.Pop(t.Context(), laurel.PopQuery{View: laurel.View{Segment: "city:lima"}}))(t)
		b.enters("ana", 1, "baku")

		s.advance(day)
		batch := must(b.SubmitBatch(t.Context(), []laurel.Submission{
			inCities("ana", 1, "a"), inCities("ana", 1, "b", "c"), inCities("ana", 1, "d"), inCities("ana", 1, "e"),
		}))(t)
		equal(t, []int{batch.Accepted, batch.Rejected[0].Index, batch.Rejected[1].Index}, []int{2, 1, 3})

		succeed(t, db.Member("ana").Erase(t.Context()))
		equal(t, s.traces("ana"), nil)
		refused(t, b.tryPut(`{"segments_per_member": -1}`), laurel.ErrInvalid, "segments_per_member")
	})
}

func TestTheLimitOnSegmentsCountsWhatWasThereBefore(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		b := s.server().create("b", anyCities)
		b.enters("ana", 1, "lima", "oslo", "rome")
		b.enters("bo", 1, "lima")
		equal(t, s.traces("/segments "), nil)

		b.put(twoCities)
		b.enters("ana", 2, "lima", "oslo", "rome")
		b.cannotEnter("ana", 1, "baku")
		b.enters("bo", 1, "oslo")
		b.cannotEnter("bo", 1, "rome")

		b.put(anyCities)
		equal(t, s.traces("/segments "), nil)
	})
}

func TestTheLimitOnSegmentsHoldsAfterACrashAtAnyWrite(t *testing.T) {
	t.Parallel()
	for writes, crashed := 0, true; crashed; writes++ {
		s := embeddedSite(t)
		db, doomed := s.server(), s.server()
		b := db.create("b", twoCities)
		b.enters("ana", 1, "lima", "oslo")
		b.enters("bo", 1, "lima")

		// What is left of the index must not count once the rule is back.
		hasCrashed := doomed.tap.crashAfter(writes)
		_ = doomed.board("b").tryPut(anyCities)
		must(b.Remove(t.Context(), "ana", laurel.Scope{Segment: "city:oslo"}))(t)
		b.enters("bo", 1, "oslo")
		_ = doomed.board("b").tryPut(twoCities)
		b.put(twoCities)
		s.advance(time.Minute)
		db.runJobs()

		b.enters("ana", 1, "rome")
		b.cannotEnter("ana", 1, "baku")
		b.cannotEnter("bo", 1, "rome")
		crashed = hasCrashed.Load()
	}
}

func TestTheLimitOnSegmentsHoldsAcrossServers(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		s.server().create("b", twoCities).add("ana", 100) // so that no later score changes the whole board
		servers := []server{s.server(), s.server(), s.server()}
		var accepted atomic.Int64
		concurrently(t, 24, func(i int) error {
			_, err := servers[i%3].Board("b").Submit(t.Context(), inCities("ana", 1, fmt.Sprint(i)))
			if err == nil {
				accepted.Add(1)
			} else if !errors.Is(err, laurel.ErrInvalid) {
				return err
			}
			return nil
		})
		equal(t, accepted.Load(), 2)
	})
}

func TestTheLimitOnSegmentsFollowsCapacityAndRollups(t *testing.T) {
	onBothStores(t, func(_ *testing.T, s *site) {
		capped := s.server().create("capped", `{"segments": ["city"], "segments_per_member": 1, "capacity": 1}`)
		capped.enters("ana", 5, "lima")
		capped.enters("bo", 1, "oslo")
		capped.enters("bo", 1, "lima") // which misses the cut
		capped.cannotEnter("bo", 9, "lima")
		capped.enters("cy", 9, "lima")
		capped.enters("ana", 5, "rome")

		const rolled = `{"segments": ["city"], "periods": ["day", "week"], "rollup": true`
		b := s.server().create("rolled", rolled+`}`)
		b.enters("ana", 1, "lima", "oslo")
		b.put(rolled + `, "segments_per_member": 2}`)
		s.advance(day)
		b.enters("ana", 1, "lima")
		b.cannotEnter("ana", 1, "rome")
		s.advance(7 * day)
		b.enters("ana", 1, "rome")
	})
}

func TestTheLimitOnSegmentsIsRestored(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	db := s.server()
	members := numbered("m", 8)
	b := db.create("b", twoCities)
	for _, member := range members {
		b.enters(member, 1, "lima", "oslo")
	}
	var file bytes.Buffer
	succeed(t, db.Backup(t.Context(), &file))
	folder := t.TempDir()
	succeed(t, laurel.Restore(t.Context(), folder, &file, &laurel.RestoreOptions{Shards: map[string]int{"b": 4}}))
	restored := (&site{t: t, location: folder}).start().server()
	for range 2 {
		for _, member := range members {
			restored.board("b").cannotEnter(member, 1, "rome")
		}
		restored.runJobs()
	}
}

// BenchmarkRemoveFromManySegments shows whether the time for each segment grows with their number.
func BenchmarkRemoveFromManySegments(b *testing.B) {
	stores := map[string]func(testing.TB) *site{"embedded": embeddedSite, "redis": redisSite}
	for _, name := range []string{"embedded", "redis"} {
		for _, segments := range []int{3000, 30_000, 300_000} {
			b.Run(fmt.Sprint(name, "/", segments), func(b *testing.B) {
				crowded := stores[name](b).server().create("b", anyCities)
				for b.Loop() {
					b.StopTimer()
					var scores []laurel.Submission
					for cities := range slices.Chunk(numbered("c", segments), 50) {
						scores = append(scores, inCities("ana", 1, cities...))
					}
					for batch := range slices.Chunk(scores, 100) {
						must(crowded.SubmitBatch(b.Context(), batch))(b)
					}
					b.StartTimer()
					equal(b, must(crowded.Remove(b.Context(), "ana", laurel.Scope{}))(b), segments+1)
				}
				b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*segments), "µs/segment")
			})
		}
	}
}
