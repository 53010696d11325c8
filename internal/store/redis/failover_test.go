package redis

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/store/storetest"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

func TestCluster(t *testing.T) {
	t.Parallel()
	cluster := testenv.Cluster(t, 1)
	url := withLeastACL(t, cluster.URL, cluster.Nodes...)
	s, replicated := open(t, url), openWith(t, url, Options{MinReplicas: 1, Timeout: 5 * time.Second})
	t.Run("Conformance", func(t *testing.T) { storetest.Run(t, s) })
	cluster.Run(t, "Placement", func(t *testing.T) { testPlacement(t, cluster) })
	cluster.Run(t, "SlotMovesUnderWrites", func(t *testing.T) { testSlotMovesUnderWrites(t, cluster, s) })
	cluster.Run(t, "SlotMovesUnderReplicatedWrites", func(t *testing.T) {
		testSlotMovesUnderWrites(t, cluster, replicated)
	})
	cluster.Run(t, "WideReadWaitsForMove", func(t *testing.T) { testWideReadWaitsForMove(t, cluster, s) })
	cluster.Run(t, "NeedsOnlyTheLeastACL", func(t *testing.T) { wantNothingDenied(t, cluster.Nodes...) })
	cluster.Run(t, "WithoutClusterSlots", func(t *testing.T) {
		cluster.Nodes[0].Do("ACL", "SETUSER", "blind", "on", ">secret", "~*", "+@all", "-cluster")
		_, err := Connect(t.Context(), withUser(cluster.URL, "blind:secret"), Options{Prefix: testPrefix})
		wantError(t, err, "+cluster|slots")
	})
	cluster.Run(t, "WriteWaitsForMove", func(t *testing.T) { testWriteWaitsForMove(t, cluster, s) })
	cluster.Run(t, "ScanSpansMove", func(t *testing.T) { testScanSpansMove(t, cluster, s) })
	cluster.Run(t, "PingAsksEveryMaster", func(t *testing.T) {
		for _, master := range cluster.Masters() {
			master.Do("ACL", "SETUSER", "laurel", "-exists")
			wantError(t, s.Ping(t.Context()), master.Addr+": NOPERM")
			master.Do("ACL", "SETUSER", "laurel", "+exists")
		}
	})
	cluster.Run(t, "Failover", func(t *testing.T) {
		master := cluster.MasterOf(keys.directory())
		testFailover(t, s, replicated, master)
		// The first address is dead.
		wantValue(t, open(t, master.URL+"?addr="+cluster.Masters()[0].Addr), "after", "2")
	})
}

func TestSentinel(t *testing.T) {
	t.Parallel()
	set := testenv.Sentinel(t, "--requirepass", "secret", "--masterauth", "secret")
	url := withLeastACL(t, set.URL, set.Master, set.Replica) + "&db=2&sentinel_username=laurel&sentinel_password=a+b;c"
	for _, sentinel := range set.Sentinels {
		sentinel.Do(documentedACL(t, "sentinel|", "a+b;c")...)
	}
	s, replicated := open(t, url), openWith(t, url, Options{MinReplicas: 1, Timeout: 5 * time.Second})
	t.Run("Conformance", func(t *testing.T) { storetest.Run(t, s) })
	set.Run(t, "WrongAddress", func(t *testing.T) {
		_, err := Connect(t.Context(), set.Sentinels[0].URL, Options{Prefix: testPrefix})
		wantError(t, err, "master_set")
		_, err = Connect(t.Context(), withUser(set.Replica.URL, ":secret"), Options{Prefix: testPrefix})
		wantError(t, err, "is a replica")
	})
	set.Run(t, "WithoutRole", func(t *testing.T) {
		set.Master.Do("ACL", "SETUSER", "blind", "on", ">secret", "~*", "+@all", "-role")
		_, err := Connect(t.Context(), withUser(set.URL, "blind:secret"), Options{Prefix: testPrefix})
		wantError(t, err, "'role'")
	})
	set.Run(t, "Failover", func(t *testing.T) { testFailover(t, s, replicated, set.Master) })
	set.Run(t, "NeedsOnlyTheLeastACL", func(t *testing.T) { wantNothingDenied(t, append(set.Sentinels, set.Replica)...) })
}

func testFailover(t *testing.T, s, replicated *Store, master *testenv.Server) {
	must(t, put(t, replicated, "before", "1"))
	acknowledged := killUnderWrites(t, replicated, master)
	if s.Ping(t.Context()) == nil {
		t.Error("Ping succeeds without a master")
	}
	awaitRecovery(t, s)
	must(t, put(t, s, "after", "2"))
	wantValue(t, s, "before", "1")
	for _, key := range acknowledged {
		wantValue(t, s, key, "kept")
	}
	testenv.Eventually(t, "replicated writes reach the new master, which has no replica", func() bool {
		return errors.Is(put(t, replicated, "alone", "3"), store.ErrUnreplicated)
	})
}

// killUnderWrites returns the keys of the writes that were acknowledged.
func killUnderWrites(t *testing.T, s *Store, master *testenv.Server) []string {
	var writers sync.WaitGroup
	var written atomic.Int64
	keys := make([][]string, 8)
	for writer := range keys {
		writers.Go(func() {
			for {
				key := fmt.Sprint("write ", written.Add(1))
				if put(t, s, key, "kept") != nil {
					return
				}
				keys[writer] = append(keys[writer], key)
			}
		})
	}
	testenv.Eventually(t, "writes flow", func() bool { return written.Load() > 200 })
	master.Kill()
	writers.Wait()
	return slices.Concat(keys...)
}

func testPlacement(t *testing.T, cluster *testenv.RedisCluster) {
	for _, name := range []string{"a", "board/weekly/1"} {
		var previous *testenv.Server
		for shard := range 8 {
			space := keyspaceOf(testPrefix, store.Partition{Name: name, Shard: shard})
			key := space.rows(store.Table{Name: "{city}"})
			if slot := cluster.Slot(key); slot != int(space.slot) {
				t.Errorf("%s is in slot %d, want %d", key, slot, space.slot)
			}
			master := cluster.MasterOf(key)
			if master == previous {
				t.Errorf("shards %d and %d of %s share a node", shard-1, shard, name)
			}
			previous = master
		}
	}
}

// Each writer moves the only row of a table, which empties its keys within the script.
func testSlotMovesUnderWrites(t *testing.T, cluster *testenv.RedisCluster, s *Store) {
	p := store.Partition{Name: t.Name()}
	var writers sync.WaitGroup
	var writes atomic.Int64
	var stop atomic.Bool
	for writer := range 3 {
		table := store.Table{Name: strconv.Itoa(writer), SortSize: 8, TieSize: 8, Dense: true}
		writers.Go(func() {
			for row := (store.Row{Key: "only"}); !stop.Load(); {
				next := store.Content{State: store.Listed, Value: fmt.Sprintf("%08d", writes.Add(1))}
				if applied, err := store.Apply(t.Context(), s, p, store.Replace(table, row, next)); !applied {
					t.Errorf("a write failed or was applied twice: %v", err)
					return
				}
				row.Content = next
				got, err := store.ReadOne(t.Context(), s, p, store.Query{Op: store.Range, Table: table, Span: store.Span{Limit: 9}})
				if err != nil || len(got.Rows) != 1 || got.Rows[0] != row {
					t.Errorf("read %v, %v; want %v", got.Rows, err, row)
				}
			}
		})
	}
	defer writers.Wait()
	defer stop.Store(true)
	for range 4 {
		before := writes.Load()
		testenv.Eventually(t, "writes go on", func() bool { return writes.Load() > before+10 || t.Failed() })
		cluster.MoveSlot(int(keyspaceOf(testPrefix, p).slot))
	}
}

func testWriteWaitsForMove(t *testing.T, cluster *testenv.RedisCluster, s *Store) {
	must(t, put(t, s, "row", "old"))
	move := cluster.BeginMove(int(keys.slot))
	move.From.Do("CONFIG", "RESETSTAT")
	written := make(chan error, 1)
	go func() { written <- put(t, s, "row", "new") }()
	testenv.Eventually(t, "the write is turned away", func() bool {
		return info(move.From.Do("INFO", "errorstats")).field("errorstat_TRYAGAIN") != ""
	})

	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := store.Apply(ctx, s, here, store.Delete(plain, "row")); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a write that gave up returned %v", err)
	}
	move.Finish()
	must(t, <-written)
	wantValue(t, s, "row", "new")
}

func testScanSpansMove(t *testing.T, cluster *testenv.RedisCluster, s *Store) {
	p := store.Partition{Name: "scanned"}
	edits := make([]store.Edit, 3000)
	for i := range edits {
		edits[i] = store.Put(plain, strconv.Itoa(i), "")
	}
	apply(t, s, p, edits...)
	seen := map[string]bool{}
	for rows, err := range store.RowPages(t.Context(), s, p, plain) {
		must(t, err)
		if len(seen) == 0 {
			cluster.MoveSlot(int(keyspaceOf(testPrefix, p).slot))
		}
		for _, row := range rows {
			seen[row.Key] = true
		}
	}
	if len(seen) != len(edits) {
		t.Errorf("the scan found %d rows of %d", len(seen), len(edits))
	}
}
