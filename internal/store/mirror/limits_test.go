package mirror

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/store/redis"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

func TestOnlyWhatIsReadOftenIsCopied(t *testing.T) {
	t.Parallel()
	s := open(t, testenv.Redis(t).URL)
	fill(t, s, 0, 10)
	m := mirrorOf(t, s, Options{hotReads: 3})
	for range 2 {
		wantFresh(t, m, fromStore)
		m.background.Wait()
	}
	wantFresh(t, m, fromStore)
	testenv.Eventually(t, "the table is copied", func() bool {
		r := m.replicaOf(here)
		return r != nil && r.holds([]store.Query{everyScore})
	})
	wantFresh(t, m, fromMemory)

	r := m.replicaOf(here)
	for range idleTicks + 1 {
		must(t, r.reweigh())
	}
	if err := r.reweigh(); !errors.Is(err, errIdle) || m.Stats().Bytes != replicaSize {
		t.Errorf("an idle table left %v and %d bytes", err, m.Stats().Bytes)
	}
}

func TestTheBudget(t *testing.T) {
	t.Parallel()
	s := open(t, testenv.Redis(t).URL)
	fill(t, s, 0, 1000)
	m := loaded(t, s, Options{Budget: 128 << 10})
	r := m.replicaOf(here)
	must(t, r.reweigh())
	wantFresh(t, m, fromMemory)

	fill(t, m, 1000, 3000)
	err := r.reweigh()
	if !errors.Is(err, errOverBudget) {
		t.Fatalf("a table that outgrew the budget gave %v", err)
	}
	r.discard(err)
	if err := m.load(t.Context(), here, scores); !errors.Is(err, errOverBudget) || m.Stats().Bytes != replicaSize {
		t.Errorf("a load that cannot fit gave %v, and left %d bytes in use", err, m.Stats().Bytes)
	}
	wantFresh(t, m, fromStore)
}

func TestTheLogKeepsNoRowForLong(t *testing.T) {
	t.Parallel()
	server := testenv.Redis(t)
	s := open(t, server.URL)
	fill(t, s, 0, 10)
	m := loaded(t, s, Options{tick: 20 * time.Millisecond})
	log := keyOf(server, "log")
	if lease := server.Do("TTL", log); lease == "-1" {
		t.Error("the log would outlast its watchers")
	}
	apply(t, m, score("erased", 1))
	apply(t, m, store.Delete(scores, "erased"))
	testenv.Eventually(t, "the log is trimmed", func() bool {
		return !strings.Contains(server.Do("HVALS", log), "erased")
	})

	_, err := m.Write(t.Context(), here, store.Batch{Drops: []store.Table{scores}})
	must(t, err)
	if keys := server.List("KEYS", "*"); len(keys) > 0 {
		t.Errorf("an empty partition has the keys %q", keys)
	}
}

func TestAReadOnlyProcessFollowsTheLogOfAnother(t *testing.T) {
	t.Parallel()
	server := testenv.Redis(t)
	other := open(t, server.URL)
	fill(t, other, 0, 10)
	m := mirrorOf(t, connect(t, server.URL, redis.Options{ReadOnly: true}), Options{})
	keys := server.Do("DBSIZE")
	if err := m.load(t.Context(), here, scores); !errors.Is(err, store.ErrNoLog) || server.Do("DBSIZE") != keys {
		t.Errorf("a load without a log gave %v, and the keys %q", err, server.List("KEYS", "*"))
	}

	loaded(t, other, Options{})
	must(t, m.load(t.Context(), here, scores))
	apply(t, other, score("new", 1))
	wantFresh(t, m, fromMemory)
}

func TestAFullRedis(t *testing.T) {
	t.Parallel()
	server := testenv.Redis(t)
	s := open(t, server.URL)
	fill(t, s, 0, 500)
	server.Do("CONFIG", "SET", "maxmemory", "1")
	m := loaded(t, s, Options{})
	if _, err := store.Apply(t.Context(), m, here, score("refused", 1)); !errors.Is(err, store.ErrFull) {
		t.Errorf("an addition gave %v", err)
	}
	apply(t, m, store.Delete(scores, "m1"))
	_, err := store.Apply(store.Freeing(t.Context()), m, here, score("bookkeeping", 1))
	must(t, err)
	wantFresh(t, m, fromMemory)
}

func TestAVolatilePolicyEvictsOnlyTheLog(t *testing.T) {
	t.Parallel()
	server := testenv.Redis(t, "--maxmemory-policy", "volatile-lru")
	s := open(t, server.URL)
	fill(t, s, 0, 10)
	m := loaded(t, s, Options{})
	server.Do("CONFIG", "SET", "maxmemory", "1")
	testenv.Eventually(t, "the log is evicted", func() bool { return !strings.Contains(server.Do("INFO", "stats"), "evicted_keys:0") })
	server.Do("CONFIG", "SET", "maxmemory", "0")

	apply(t, s, score("unlogged", 1))
	result, err := store.ReadOne(t.Context(), m, here, store.Query{Op: store.Get, Table: scores, Key: "unlogged", Want: store.WantTotal})
	if err != nil || !result.Row.Exists() || result.Total != 11 {
		t.Errorf("after the eviction: %+v, %v", result, err)
	}
}

func TestADecidingReadWaitsForReplicas(t *testing.T) {
	t.Parallel()
	master := testenv.Redis(t)
	replica := master.AddReplica()
	other := open(t, master.URL)
	fill(t, other, 0, 10)
	replicated := connect(t, master.URL, redis.Options{MinReplicas: 1, Timeout: redis.DefaultTimeout})
	m := loaded(t, replicated, Options{})
	decide := func() (store.Row, error) { return store.GetRow(store.Deciding(t.Context()), m, here, scores, "new") }

	thaw := replica.Freeze()
	apply(t, other, score("new", 1))
	wantFresh(t, m, fromMemory)
	if _, err := decide(); !errors.Is(err, store.ErrUnreplicated) {
		t.Errorf("a deciding read of an unreplicated row gave %v", err)
	}
	thaw()
	testenv.Eventually(t, "the row is replicated", func() bool {
		row, err := decide()
		return err == nil && row.State == store.Listed
	})
}
