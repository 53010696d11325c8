package redis

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

func TestFlushedScripts(t *testing.T) {
	t.Parallel()
	server := testenv.Redis(t)
	s := open(t, server.URL)
	for _, value := range []string{"1", "2"} {
		must(t, put(t, s, "row", value))
		wantValue(t, s, "row", value)
		server.Do("SCRIPT", "FLUSH")
	}
}

func TestRestart(t *testing.T) {
	t.Parallel()
	server := testenv.Redis(t, "--appendonly", "yes", "--appendfsync", "always")
	s := open(t, server.URL)
	must(t, put(t, s, "row", "kept"))

	server.Kill()
	wantError(t, s.Ping(t.Context()), server.Addr)
	_, err := store.GetRow(t.Context(), s, here, plain, "row")
	if err == nil || errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("without Redis, a read returned %v; want it to give up before its deadline", err)
	}
	if s.worthRetrying(t.Context(), keys.slot, false, put(t, s, "row", "lost")) {
		t.Error("calls still wait for a server that is known to be away")
	}

	server.Start()
	awaitRecovery(t, s)
	wantValue(t, s, "row", "kept")
}

func TestLostReply(t *testing.T) {
	t.Parallel()
	server := testenv.Redis(t)
	proxy := testenv.Proxy(t, server.Addr)
	s := open(t, proxy.URL)
	must(t, put(t, s, "row", "first")) // loads the script
	server.Do("CONFIG", "RESETSTAT")

	proxy.LoseReplyTo("second")
	if put(t, s, "row", "second") == nil {
		t.Error("a write succeeded without a reply")
	}
	if stats := info(server.Do("INFO", "commandstats")).field("cmdstat_evalsha"); !strings.HasPrefix(stats, "calls=1,") {
		t.Errorf("the write was not sent exactly once: %s", stats)
	}
	wantValue(t, s, "row", "second")

	proxy.LoseReplyTo("EVALSHA_RO")
	wantValue(t, s, "row", "second") // a read is sent again
}

func TestOutOfMemory(t *testing.T) {
	t.Parallel()
	server := testenv.Redis(t)
	s := open(t, server.URL)
	apply(t, s, here, store.Put(plain, "kept", "1"), store.Put(plain, "deleted", "2"), store.Put(dense, "dropped", "ab"))

	server.Do("CONFIG", "SET", "maxmemory", "1")
	must(t, s.Ping(t.Context()))
	_, err := store.Apply(t.Context(), s, here, store.Delete(plain, "kept"), store.Put(plain, "new", "3"))
	wantError(t, err, store.ErrFull.Error())
	wantValue(t, open(t, server.URL), "kept", "1")

	_, err = s.Write(t.Context(), here, store.Batch{
		Changes: []store.Change{{store.Delete(plain, "deleted")}}, Drops: []store.Table{dense},
	})
	must(t, err)
	wantValue(t, s, "deleted", "")

	server.Do("SCRIPT", "FLUSH")
	_, err = store.Apply(store.Freeing(t.Context()), s, here, store.Delete(plain, "kept"), store.Put(plain, "note", "4"))
	must(t, err)
	wantValue(t, s, "note", "4")

	server.Do("CONFIG", "SET", "maxmemory", "0")
	must(t, put(t, s, "new", "3"))
}

func TestDemotedMaster(t *testing.T) {
	t.Parallel()
	server, other := testenv.Redis(t), testenv.Redis(t)
	s := open(t, server.URL)
	server.Do("REPLICAOF", "127.0.0.1", other.Port)
	server.Do("CONFIG", "RESETSTAT")
	_, err := s.Survey(t.Context())
	wantError(t, err, "has become a replica")
	if info(server.Do("INFO", "commandstats")).field("cmdstat_quit") == "" {
		t.Error("the store stays connected to a replica")
	}
	server.Do("REPLICAOF", "NO", "ONE")
	awaitRecovery(t, s)
	must(t, put(t, s, "row", "1"))
}

func TestFrozenServer(t *testing.T) {
	t.Parallel()
	server := testenv.Redis(t)
	s := openWith(t, server.URL, Options{Timeout: time.Second})
	must(t, put(t, s, "row", "1"))

	thaw := server.Freeze()
	wantError(t, put(t, s, "unanswered", "2"), "the store timeout is 1s")
	// Calls that were queued behind that one, for any partition, are not sent to wait for a timeout of their own.
	_, err := store.Apply(t.Context(), s, store.Partition{Name: "other"}, store.Put(plain, "unsent", "3"))
	wantError(t, err, store.ErrSilent.Error())
	_, err = store.GetRow(t.Context(), s, here, plain, "row")
	wantError(t, err, store.ErrSilent.Error())

	thaw()
	testenv.Eventually(t, "calls are sent again", func() bool { return put(t, s, "row", "4") == nil })
	if written := server.List("KEYS", "*other*"); len(written) > 0 {
		t.Errorf("a write was sent to a server known to be silent: %q", written)
	}
}

func TestRefusals(t *testing.T) {
	t.Parallel()
	s := open(t, testenv.Redis(t).URL)
	for _, bad := range []store.Edit{
		store.Put(plain, "", ""),
		store.Put(plain, strings.Repeat("k", store.MaxKeySize+1), ""),
		store.Put(plain, "long", strings.Repeat("v", store.MaxValueSize+1)),
		store.Put(dense, "short", "a"),
	} {
		_, err := store.Apply(t.Context(), s, here, store.Put(plain, "row", "1"), bad)
		wantError(t, err, "does not fit")
	}

	s.callers.Add(maxCallers)
	wantError(t, put(t, s, "row", "1"), "too many calls")
	s.callers.Add(-maxCallers)
	wantValue(t, s, "row", "")

	must(t, s.Close())
	wantError(t, put(t, s, "row", "1"), "closed")
	wantError(t, s.Ping(t.Context()), "closed")
}
