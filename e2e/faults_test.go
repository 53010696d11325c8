//go:build linux

package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/laurelrank/laurel/internal/testing/testenv"
)

// system is servers under load, and the faults that their arrangement can suffer.
type system struct {
	*load
	store  string
	record *testenv.PostgresServer // nil if there is none
	faults []fault

	isAsync bool // its servers have --min-replicas 0
}

// fault breaks something, and mends whatever is not Laurel's to mend.
type fault struct {
	name   string
	inject func()
}

func newSystem(t *testing.T, store string, servers int, record *testenv.PostgresServer, flags ...string) *system {
	t.Helper()
	if record != nil {
		flags = append(flags, "--record", record.URL)
	}
	var running []*server
	for range servers {
		running = append(running, serve(t, store, flags...))
	}
	if record != nil {
		running[0].awaitCopied() // so that its tables are there
	}
	s := &system{load: startLoad(t, running...), store: store, record: record}
	s.can("kill Laurel", s.killEachServer)
	if record != nil {
		s.can("stop PostgreSQL", func() {
			record.Stop()
			s.recovered() // scoring does not wait for the record
			record.Start()
		})
	}
	return s
}

func (s *system) can(name string, inject func()) { s.faults = append(s.faults, fault{name, inject}) }

// check ends the load and examines everything. It returns how many writes the failovers lost.
func (s *system) check() (lost int) {
	s.t.Helper()
	lost = s.finish()
	s.expectModeration(s.isAsync)
	var expected []string
	if s.record != nil {
		s.awaitRecord(s.record.URL)
	}
	if s.record != nil && lost > 0 {
		s.t.Logf("lost rows that the record keeps: %s", sql(s.t, s.record.URL, `SELECT state, count(*) FROM laurel_lost GROUP BY 1`))
		expected = append(expected, "laurel record lost")
	}
	for _, server := range s.servers {
		server.terminate()
	}
	doctor(s.t, s.store, expected...)
	return lost
}

// killEachServer spares none, so the one that writes the record is among the killed.
func (s *system) killEachServer() {
	for _, victim := range s.servers {
		victim.kill()
		if len(s.servers) > 1 {
			s.advance()
		}
		victim.start()
	}
}

func onEmbedded(t *testing.T, record *testenv.PostgresServer) *system {
	t.Helper()
	s := newSystem(t, t.TempDir(), 1, record)
	s.can("refuse writes to disk", func() {
		restore := s.servers[0].refuseDisk()
		s.awaitRefusal()
		s.servers[0].ok("GET", "/readyz", "")
		restore()
	})
	s.can("SIGTERM", func() {
		s.servers[0].terminate()
		s.servers[0].start()
	})
	return s
}

// refuseDisk has the kernel refuse the server's every write to a file.
func (s *server) refuseDisk() (restore func()) {
	var limit unix.Rlimit
	must(s.t, unix.Prlimit(s.cmd.Process.Pid, unix.RLIMIT_FSIZE, nil, &limit))
	must(s.t, unix.Prlimit(s.cmd.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Max: limit.Max}, nil))
	return func() { must(s.t, unix.Prlimit(s.cmd.Process.Pid, unix.RLIMIT_FSIZE, &limit, nil)) }
}

var durable = []string{"--appendonly", "yes", "--appendfsync", "always"}

func onOneRedis(t *testing.T, redis *testenv.Server, record *testenv.PostgresServer) *system {
	t.Helper()
	proxy := testenv.Proxy(t, redis.Addr)
	s := newSystem(t, proxy.URL, 2, record)
	s.can("cut a reply off", func() {
		// The text is in the plan of a write. That is never sent again, so its caller is refused.
		before := s.refused.Load()
		testenv.Eventually(t, "a write loses its reply", func() bool {
			proxy.LoseReplyTo(`"listed"`)
			return s.refused.Load() > before
		})
	})
	s.can("flush scripts", func() { redis.Do("SCRIPT", "FLUSH") })
	s.can("restart Redis", func() {
		redis.Kill()
		s.awaitOutage()
		if r := s.servers[0].call("GET", "/v1/boards/plain/entries", ""); !r.unavailable() {
			t.Errorf("a read while Redis is away: %v", r)
		}
		redis.Start()
	})
	s.can("run out of memory", func() { s.fill(redis) })
	return s
}

// fill leaves some servers no memory until callers have been refused.
func (s *system) fill(nodes ...*testenv.Server) {
	for _, node := range nodes {
		node.Do("CONFIG", "SET", "maxmemory", "1")
		defer node.Do("CONFIG", "SET", "maxmemory", "0")
	}
	s.awaitRefusal()
	s.servers[0].ok("GET", "/readyz", "")
	s.servers[0].ok("GET", "/v1/boards/plain/entries", "")
}

func onSentinel(t *testing.T) *system {
	t.Helper()
	set := testenv.Sentinel(t)
	s := newSystem(t, set.URL, 2, nil)
	s.can("kill the master", func() { s.killMaster(set.Master, set.Replica) })
	return s
}

func onCluster(t *testing.T, isAsync bool) *system {
	t.Helper()
	cluster, dice := testenv.Cluster(t, 1), newDice(0)
	var flags []string
	if isAsync {
		flags = []string{"--min-replicas", "0"}
	}
	s := newSystem(t, cluster.URL, 2, testenv.Postgres(t), flags...)
	s.isAsync = isAsync
	// Moving a large key holds both nodes up, which must not pass for their death.
	suspectAfter := func(timeout time.Duration) {
		for _, node := range cluster.Nodes {
			node.Do("CONFIG", "SET", "cluster-node-timeout", fmt.Sprint(timeout.Milliseconds()))
		}
	}
	suspectAfter(time.Minute)
	anyKey := func(of string) string {
		keys := cluster.Keys("laurel:*" + of + "*:tables")
		slices.Sort(keys)
		return keys[dice.IntN(len(keys))]
	}
	s.can("move slots", func() {
		for _, partition := range []string{"board/plain", "board/sharded", "catalog"} {
			moveSlot(t, cluster, anyKey(partition))
			s.advance()
		}
	})
	s.can("flush scripts", func() {
		for _, master := range cluster.Masters() {
			master.Do("SCRIPT", "FLUSH")
		}
	})
	s.can("run out of memory", func() { s.fill(cluster.Masters()...) })
	s.can("kill a master", func() {
		key := anyKey("board/plain")
		master := cluster.MasterOf(key)
		heir := cluster.Nodes[slices.IndexFunc(cluster.Nodes, func(n *testenv.Server) bool { return follows(n, master) })]
		suspectAfter(2 * time.Second)
		defer suspectAfter(time.Minute)
		if isAsync {
			s.killAheadMaster(master, heir)
		} else {
			s.killMaster(master, heir)
		}
		cluster.MasterOf(key) // back any sooner, it would resume as the master
		master.Start()
		testenv.Eventually(t, "the old master follows the new", func() bool { return follows(master, heir) })
		awaitOwner(t, cluster, key, heir)
	})
	return s
}

func follows(replica, master *testenv.Server) bool {
	info, _ := replica.Try("INFO", "replication") // one that cannot answer does not follow yet
	return strings.Contains(info, "master_port:"+master.Port+"\r") && strings.Contains(info, "master_link_status:up")
}

func moveSlot(t *testing.T, cluster *testenv.RedisCluster, key string) {
	t.Helper()
	move := cluster.BeginMove(cluster.Slot(key))
	move.Finish()
	awaitOwner(t, cluster, key, move.To)
}

// awaitOwner returns once every node knows who serves a key.
func awaitOwner(t *testing.T, cluster *testenv.RedisCluster, key string, owner *testenv.Server) {
	t.Helper()
	for _, node := range cluster.Nodes {
		testenv.Eventually(t, node.Addr+" learns of the slot's owner", func() bool {
			_, err := node.Try("EXISTS", key)
			return node == owner || err != nil && strings.HasSuffix(err.Error(), owner.Addr)
		})
	}
}

// killMaster first has the replica stop applying writes while it stays connected. So the failover takes back all that
// was written meanwhile, none of which may have been acknowledged.
func (s *system) killMaster(master, replica *testenv.Server) {
	master.Do("CONFIG", "RESETSTAT")
	testenv.Eventually(s.t, "writes wait for the replica", func() bool { return strings.Contains(master.Do("INFO", "commandstats"), "cmdstat_wait") })
	replica.Do("CLIENT", "PAUSE", "600000", "WRITE")
	s.awaitRefusal()
	master.Kill()
	replica.Do("CLIENT", "KILL", "TYPE", "master")
	replica.Do("CLIENT", "UNPAUSE")
}

// killAheadMaster first cuts the replica off for a while, so that the failover is sure to take back acknowledged writes
// that the record has copied, with halves of bans and windows among them.
func (s *system) killAheadMaster(master, replica *testenv.Server) {
	for _, ledger := range s.ledgers {
		defer ledger.expose()()
	}
	master.AwaitReplicas()
	replica.Do("CONFIG", "SET", "masterauth", "wrong")
	master.Do("CLIENT", "KILL", "TYPE", "replica")
	s.advance()
	s.awaitModeration()
	s.awaitCopy()
	master.Kill()
	replica.Do("CONFIG", "SET", "masterauth", "")
}

// awaitCopy returns once any record has copied the plain board again.
func (s *system) awaitCopy() {
	if s.record == nil {
		return
	}
	const checkpoint = `SELECT checkpoint FROM laurel_partitions WHERE board = 'plain'`
	before := sql(s.t, s.record.URL, checkpoint)
	testenv.EventuallyAfter(s.t, recopying(), "the record copies", func() bool { return sql(s.t, s.record.URL, checkpoint) != before })
}
