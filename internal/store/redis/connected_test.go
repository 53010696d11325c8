package redis

import (
	"errors"
	"strings"
	"testing"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

func TestAWriteWaitsOnlyWhileAReplicaIsConnected(t *testing.T) {
	t.Parallel()
	master := testenv.Redis(t)
	s := openWith(t, withLeastACL(t, master.URL, master), Options{AwaitConnected: true, Timeout: DefaultTimeout})
	master.Do("CONFIG", "RESETSTAT")
	must(t, put(t, s, "row", "1"))
	if stats := master.Do("INFO", "commandstats"); strings.Contains(stats, "cmdstat_wait") {
		t.Errorf("a write without a replica waited:\n%s", stats)
	}

	replica := master.AddReplica()
	testenv.Eventually(t, "the replica is noticed", func() bool { return s.AwaitsReplicas(here) })
	thaw := replica.Freeze()
	if err := put(t, s, "row", "2"); !errors.Is(err, store.ErrUnreplicated) {
		t.Errorf("a write that the replica lacks gave %v", err)
	}
	thaw()

	replica.Kill()
	testenv.Eventually(t, "writes go on alone", func() bool { return put(t, s, "row", "3") == nil })
	wantNothingDenied(t, master)
}

func TestWritesGoOnWhereWaitIsBlocked(t *testing.T) {
	t.Parallel()
	master := testenv.Redis(t, "--rename-command", "WAIT", "")
	master.AddReplica()
	s := openWith(t, master.URL, Options{AwaitConnected: true})
	must(t, put(t, s, "row", "1"))
}

func TestAReplicaCountsOnceItHasItsFirstCopy(t *testing.T) {
	for _, c := range []struct {
		replica, offset string
		had, want       bool
	}{
		{"state=wait_bgsave,offset=0", "9", false, false},
		{"state=send_bulk,offset=0", "9", true, false},
		{"state=online,offset=0", "9", false, false},
		{"state=online,offset=0", "0", false, true},
		{"state=online,offset=0", "9", true, true},
		{"state=online,offset=5", "9", false, true},
	} {
		master := info("role:master\r\nslave0:ip=127.0.0.1,port=1," + c.replica + ",lag=0\r\nmaster_repl_offset:" + c.offset + "\r\n")
		if got := master.hasReplica(c.had); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestPingPassesWhileOnlyWritesAreRefused(t *testing.T) {
	t.Parallel()
	server := testenv.Redis(t)
	server.Do("ACL", "SETUSER", "reader", "on", ">secret", "~*", "+@read", "+@connection", "+eval_ro", "+evalsha_ro")
	must(t, openWith(t, withUser(server.URL, "reader:secret"), Options{ReadOnly: true}).Ping(t.Context()))

	s := open(t, server.URL)
	server.Do("CONFIG", "SET", "min-replicas-to-write", "1")
	wantError(t, put(t, s, "row", "1"), "NOREPLICAS")
	must(t, s.Ping(t.Context()))
	server.Do("CONFIG", "SET", "min-replicas-to-write", "0")

	server.FailSnapshots()
	wantError(t, put(t, s, "row", "1"), "MISCONF")
	must(t, s.Ping(t.Context()))
	wantValue(t, s, "row", "")
}
