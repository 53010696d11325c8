package testenv

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

const (
	clusterMasters = 3
	clusterSlots   = 16384
	manyKeys       = 100 // those of a slot beyond this move together, to save time
)

// RedisCluster is a running Redis Cluster.
type RedisCluster struct {
	URL   string    // names the first node only
	Nodes []*Server // the three first masters, then their replicas

	t testing.TB
}

// Cluster starts three masters that share the slots evenly, each with so many replicas. A failover takes a few seconds.
func Cluster(t testing.TB, replicas int) *RedisCluster {
	t.Helper()
	c := &RedisCluster{t: t}
	var buses []string
	for i := range clusterMasters * (1 + replicas) {
		buses = append(buses, FreePort(t))
		node := Redis(t, "--cluster-enabled", "yes", "--cluster-port", buses[i], "--cluster-node-timeout", "2000",
			"--cluster-replica-validity-factor", "0", "--cluster-allow-replica-migration", "no",
			"--repl-ping-replica-period", "1")
		node.Do("CLUSTER", "SET-CONFIG-EPOCH", strconv.Itoa(i+1))
		if i < clusterMasters {
			first, last := i*clusterSlots/clusterMasters, (i+1)*clusterSlots/clusterMasters-1
			node.Do("CLUSTER", "ADDSLOTSRANGE", strconv.Itoa(first), strconv.Itoa(last))
		}
		for j, other := range c.Nodes {
			node.Do("CLUSTER", "MEET", loopback, other.Port, buses[j])
		}
		c.Nodes = append(c.Nodes, node)
	}
	c.URL = c.Nodes[0].URL

	c.awaitAll("the nodes meet", func(nodes string) bool {
		return strings.Count(nodes, " connected") == len(c.Nodes) && !strings.Contains(nodes, "handshake")
	})
	for i, replica := range c.Nodes[clusterMasters:] {
		replica.Do("CLUSTER", "REPLICATE", c.Nodes[i%clusterMasters].Do("CLUSTER", "MYID"))
	}
	c.awaitAll("the replicas are known", func(nodes string) bool {
		return strings.Count(nodes, "slave") == clusterMasters*replicas
	})
	for i, node := range c.Nodes {
		Eventually(t, "the cluster is up", func() bool {
			return node.says("cluster_state:ok", "CLUSTER", "INFO") &&
				(i < clusterMasters || node.says("master_link_status:up", "INFO", "replication"))
		})
	}
	return c
}

// awaitAll waits until every node's list of nodes is as wanted.
func (c *RedisCluster) awaitAll(what string, wanted func(nodes string) bool) {
	c.t.Helper()
	for _, node := range c.Nodes {
		Eventually(c.t, what, func() bool { return wanted(node.Do("CLUSTER", "NODES")) })
	}
}

// Masters returns the running nodes that are masters now.
func (c *RedisCluster) Masters() []*Server {
	return slices.DeleteFunc(slices.Clone(c.Nodes), func(s *Server) bool {
		return !s.says("role:master", "INFO", "replication")
	})
}

// Keys returns the keys, on all masters, that match a pattern.
func (c *RedisCluster) Keys(pattern string) (keys []string) {
	c.t.Helper()
	for _, master := range c.Masters() {
		keys = append(keys, master.List("KEYS", pattern)...)
	}
	return keys
}

// Slot returns the slot of a key.
func (c *RedisCluster) Slot(key string) int {
	c.t.Helper()
	slot, err := strconv.Atoi(c.Masters()[0].Do("CLUSTER", "KEYSLOT", key))
	must(c.t, err)
	return slot
}

// MasterOf returns the master that serves a key, waiting for a failover if need be. Kill it to cause one.
func (c *RedisCluster) MasterOf(key string) *Server {
	c.t.Helper()
	return c.owner(c.Slot(key))
}

func (c *RedisCluster) owner(slot int) (owner *Server) {
	c.t.Helper()
	Eventually(c.t, "a master serves slot "+strconv.Itoa(slot), func() bool {
		for _, owner = range c.Masters() {
			if ownsSlot(owner.Do("CLUSTER", "NODES"), slot) {
				return true
			}
		}
		return false
	})
	return owner
}

// ownsSlot reads the answering node's own line of CLUSTER NODES, which ends in slots such as "0-5460 7000".
func ownsSlot(nodes string, slot int) bool {
	_, own, _ := strings.Cut(nodes, "myself")
	own, _, _ = strings.Cut(own, "\n")
	_, slots, _ := strings.Cut(own, "connected")
	for run := range strings.FieldsSeq(slots) {
		ends := strings.Split(run, "-")
		first, err := strconv.Atoi(ends[0])
		last, _ := strconv.Atoi(ends[len(ends)-1])
		if err == nil && first <= slot && slot <= last {
			return true
		}
	}
	return false
}

// MoveSlot hands a slot to another master, a key at a time, as resharding does.
func (c *RedisCluster) MoveSlot(slot int) {
	c.t.Helper()
	c.BeginMove(slot).Finish()
}

// Move is a slot on its way from one master to the next.
type Move struct {
	From, To *Server

	masters []*Server
	slot    string
}

// BeginMove marks a slot as migrating, and moves no key yet.
func (c *RedisCluster) BeginMove(slot int) *Move {
	c.t.Helper()
	m := &Move{From: c.owner(slot), masters: c.Masters(), slot: strconv.Itoa(slot)}
	m.To = m.masters[(slices.Index(m.masters, m.From)+1)%len(m.masters)]
	m.To.Do("CLUSTER", "SETSLOT", m.slot, "IMPORTING", m.From.Do("CLUSTER", "MYID"))
	m.From.Do("CLUSTER", "SETSLOT", m.slot, "MIGRATING", m.To.Do("CLUSTER", "MYID"))
	return m
}

// Step moves one key, and reports whether there was one.
func (m *Move) Step() bool {
	keys := m.From.List("CLUSTER", "GETKEYSINSLOT", m.slot, "1")
	for _, key := range keys {
		m.From.Do("MIGRATE", loopback, m.To.Port, key, "0", "30000")
	}
	return len(keys) > 0
}

// Finish moves the remaining keys, and tells every master of the slot's new owner.
func (m *Move) Finish() {
	if keys := m.From.List("CLUSTER", "GETKEYSINSLOT", m.slot, "1000000"); len(keys) > manyKeys {
		m.From.Do(append([]string{"MIGRATE", loopback, m.To.Port, "", "0", "30000", "KEYS"}, keys[manyKeys:]...)...)
	}
	for m.Step() {
	}
	id := m.To.Do("CLUSTER", "MYID")
	for _, master := range append([]*Server{m.To, m.From}, m.masters...) {
		master.Do("CLUSTER", "SETSLOT", m.slot, "NODE", id)
	}
}
