package redis

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/store/storetest"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

func TestConformanceWithMinReplicas(t *testing.T) {
	t.Parallel()
	master := testenv.Redis(t)
	master.AddReplica()
	storetest.Run(t, openWith(t, master.URL, Options{MinReplicas: 1}))
}

func TestUnreplicatedWritesFail(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]func(testing.TB, ...string) *testenv.Server{"Redis": testenv.Redis, "Valkey": testenv.Valkey} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			master := start(t)
			replica := master.AddReplica()
			s, other := openWith(t, master.URL, Options{MinReplicas: 1, Timeout: DefaultTimeout}), open(t, master.URL)
			testenv.Eventually(t, "a write is replicated", func() bool { return put(t, s, "row", "1") == nil })

			// A batch that writes nothing still vouches for what it saw, which is here another server's write.
			thaw := replica.Freeze()
			must(t, put(t, other, "row", "2"))
			seen := store.Expect(plain, store.Row{Key: "row", Content: store.Content{State: store.Listed, Value: "2"}})
			if _, err := store.Apply(t.Context(), s, here, seen); !errors.Is(err, store.ErrUnreplicated) {
				t.Errorf("a guard on an unreplicated row gave %v", err)
			}
			if _, err := store.GetRow(store.Deciding(t.Context()), s, here, plain, "row"); !errors.Is(err, store.ErrUnreplicated) {
				t.Errorf("a deciding read of an unreplicated row gave %v", err)
			}
			wantValue(t, s, "row", "2")
			wantError(t, put(t, s, "row", "3"), "0 of 1")
			must(t, s.Ping(t.Context()))

			thaw()
			testenv.Eventually(t, "a write is replicated", func() bool { return put(t, s, "row", "4") == nil })
			if row, err := store.GetRow(store.Deciding(t.Context()), s, here, plain, "row"); row.Value != "4" {
				t.Errorf("a deciding read gave %v, %v", row, err)
			}
		})
	}
}

func TestWritesShareAWaitThatReadsPass(t *testing.T) {
	t.Parallel()
	master := testenv.Redis(t)
	replica := master.AddReplica()
	s := openWith(t, master.URL, Options{MinReplicas: 1, Timeout: time.Minute})
	must(t, put(t, s, "row", "1"))
	master.Do("CONFIG", "RESETSTAT")

	const writes = 20
	thaw := replica.Freeze()
	var writers sync.WaitGroup
	write := func() {
		if err := put(t, s, "row", "2"); err != nil {
			t.Error(err)
		}
	}
	writers.Go(write)
	testenv.Eventually(t, "the first write waits", func() bool { return info(master.Do("INFO")).number("blocked_clients") == 1 })
	for range writes {
		writers.Go(write)
	}
	testenv.Eventually(t, "the others queue", func() bool {
		s.convoys.mu.Lock()
		defer s.convoys.mu.Unlock()
		return len(s.convoys.waiting[""]) == writes
	})
	wantValue(t, s, "row", "2")
	thaw()
	writers.Wait()
	if stats := info(master.Do("INFO", "commandstats")).field("cmdstat_wait"); !strings.HasPrefix(stats, "calls=2,") {
		t.Errorf("want two WAITs, got %s", stats)
	}
}

func TestConvoysLeaveADemotedMaster(t *testing.T) {
	t.Parallel()
	master, other := testenv.Redis(t), testenv.Redis(t)
	master.AddReplica()
	s := openWith(t, master.URL, Options{MinReplicas: 1})
	must(t, put(t, s, "row", "1"))
	connection := regexp.MustCompile(`id=(\d+) .* cmd=wait`).FindStringSubmatch(master.Do("CLIENT", "LIST"))[1]

	master.Do("REPLICAOF", "127.0.0.1", other.Port)
	if put(t, s, "row", "2") == nil {
		t.Error("a replica took a write")
	}
	if left := master.Do("CLIENT", "LIST", "ID", connection); strings.Contains(left, "id=") {
		t.Errorf("the convoys stay connected to a replica: %s", left)
	}
}

func TestTooFewReplicasAreWarnedOf(t *testing.T) {
	t.Parallel()
	warnings, err := openWith(t, testenv.Redis(t, "--appendonly", "yes").URL, Options{MinReplicas: 2}).Warnings(t.Context())
	must(t, err)
	if len(warnings) != 1 || !strings.Contains(warnings[0], "0 replicas of the 2") {
		t.Errorf("the warnings are %q", warnings)
	}
}

// BenchmarkMinReplicas writes single rows, each writer to a partition of its own. The replica runs in every case.
func BenchmarkMinReplicas(b *testing.B) {
	master := testenv.Redis(b)
	master.AddReplica()
	for _, writers := range []int{1, 64} {
		for replicas := range 2 {
			s := openWith(b, master.URL, Options{MinReplicas: replicas})
			b.Run(fmt.Sprintf("writers=%d/replicas=%d", writers, replicas), func(b *testing.B) {
				var running sync.WaitGroup
				var written atomic.Int64
				for writer := range writers {
					running.Go(func() {
						p := store.Partition{Name: strconv.Itoa(writer)}
						for n := written.Add(1); n <= int64(b.N); n = written.Add(1) {
							if _, err := store.Apply(b.Context(), s, p, store.Put(ranking, "row", fmt.Sprintf("%016d", n))); err != nil {
								b.Error(err)
							}
						}
					})
				}
				running.Wait()
			})
		}
	}
}
