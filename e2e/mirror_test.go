//go:build linux

package e2e

import (
	"crypto/rand"
	"flag"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/anishathalye/porcupine"
	"github.com/go-json-experiment/json"

	"github.com/laurelrank/laurel/internal/testing/testenv"
)

var mirrorRounds = flag.Int("mirror-rounds", 1, "how often the mirrors suffer each fault")

// mirrored is three servers that each keep a copy of one ranking in a Cluster.
type mirrored struct {
	t       *testing.T
	cluster *testenv.RedisCluster
	servers []*server
	witness *server // keeps no copy
	log     string  // the key of the ranking's log
}

func TestMirrorsAreLinearizableUnderFaults(t *testing.T) {
	t.Parallel()
	m := &mirrored{t: t, cluster: testenv.Cluster(t, 1)}
	m.servers = []*server{serve(t, m.cluster.URL), serve(t, m.cluster.URL), serve(t, m.cluster.URL)}
	m.witness = serve(t, m.cluster.URL, "--mirror-budget", "0")
	m.witness.ok("PUT", "/v1/boards/b", `{"operator": "sum", "ties": "member"}`)
	m.check("nothing", func() {})
	m.log = m.cluster.Keys("laurel:*board/b/*:log")[0]

	for range *mirrorRounds {
		m.check("killed servers", func() {
			for _, s := range m.servers {
				s.kill()
				s.start()
			}
		})
		m.check("a lost log", func() { m.cluster.MasterOf(m.log).Do("DEL", m.log) })
		m.check("a moved slot", func() { moveSlot(t, m.cluster, m.log) })
		m.check("a failover", m.failOver)
		m.loseWrites()
		m.check("a failover that lost writes", func() {})
	}
	if hits := m.witness.metric("laurel_mirror_hits_total"); hits > 0 {
		t.Errorf("a server without a budget had %v hits", hits)
	}
}

// check judges the history of calls before, during and after a fault. It begins with the ranking as Redis has it.
func (m *mirrored) check(fault string, inject func()) {
	m.t.Helper()
	var start scores
	for _, e := range m.witness.insist(action{kind: "page"}).Entries {
		start[slices.Index(players[:], e.Member)] = e.Score
	}
	model := oneRanking
	model.Init = func() any { return start }
	history := m.record(func() {
		m.awaitHits()
		inject()
		m.awaitHits()
	})
	if verdict := porcupine.CheckOperationsTimeout(model, history, time.Minute); verdict != porcupine.Ok {
		m.t.Fatalf("with %s, the history of %d calls is %s", fault, len(history), verdict)
	}
}

// awaitHits makes sure that it is the copies which are being tested.
func (m *mirrored) awaitHits() {
	for _, s := range m.servers {
		m.awaitCopy(s)
		before := s.metric("laurel_mirror_hits_total")
		testenv.Eventually(m.t, s.addr+" answers from its copy", func() bool { return s.metric("laurel_mirror_hits_total") > before+50 })
	}
}

// awaitCopy reads in bursts until a server has a copy. It makes one only of a ranking that is read often, and on a slow
// machine the recorded callers, who wait for their writes, are too slow for that.
func (m *mirrored) awaitCopy(s *server) {
	const burst = 32
	before := s.metric("laurel_mirror_hits_total")
	testenv.Eventually(m.t, s.addr+" has a copy", func() bool {
		var reading sync.WaitGroup
		for range burst {
			reading.Go(func() { s.insist(action{kind: "page"}) })
		}
		reading.Wait()
		return s.metric("laurel_mirror_hits_total") > before
	})
}

// record has callers at work for as long as a function runs.
func (m *mirrored) record(meanwhile func()) (history []porcupine.Operation) {
	const callers = 5
	kinds := []string{"submit", "entry", "entry", "page"}
	var clock atomic.Int64
	var stopped atomic.Bool
	var running sync.WaitGroup
	calls := make([][]porcupine.Operation, callers)
	for caller := range callers {
		running.Go(func() {
			for dice := newDice(caller); !stopped.Load(); {
				a := action{kinds[dice.IntN(len(kinds))], dice.IntN(len(players)), 1 + dice.Int64N(9)}
				began := clock.Add(1)
				got := m.servers[dice.IntN(len(m.servers))].insist(a)
				calls[caller] = append(calls[caller], porcupine.Operation{ClientId: caller, Input: a, Call: began, Output: got, Return: clock.Add(1)})
			}
		})
	}
	defer func() {
		stopped.Store(true)
		running.Wait()
		history = slices.Concat(calls...)
	}()
	meanwhile()
	return nil
}

// insist repeats a call until it is answered. A submission has an id, so it takes effect once, at some time meanwhile.
func (s *server) insist(a action) (got outcome) {
	body := fmt.Sprintf(`{"member": %q, "score": %d, "id": %q}`, players[a.player], a.amount, rand.Text())
	try := func() (err error) {
		if a.kind != "submit" {
			got, err = s.perform(a)
			return err
		}
		r := s.call("POST", "/v1/boards/b/scores", body)
		if r.status != http.StatusOK {
			return fmt.Errorf("%+v: %v", a, r)
		}
		return json.Unmarshal(r.body, &got)
	}
	deadline := time.Now().Add(time.Minute)
	for err := try(); err != nil; err = try() {
		if time.Now().After(deadline) {
			s.t.Error(err)
			return outcome{Duplicate: true}
		}
		time.Sleep(10 * time.Millisecond)
	}
	return got
}

func (m *mirrored) masterAndHeir() (master, heir *testenv.Server) {
	master = m.cluster.MasterOf(m.log)
	testenv.Eventually(m.t, "the master has a replica", func() bool {
		i := slices.IndexFunc(m.cluster.Nodes, func(n *testenv.Server) bool { return follows(n, master) })
		heir = m.cluster.Nodes[max(i, 0)]
		return i >= 0
	})
	return master, heir
}

// failOver has the replica take over once it has every write.
func (m *mirrored) failOver() {
	master, heir := m.masterAndHeir()
	testenv.Eventually(m.t, "the old master follows the new", func() bool {
		_, _ = heir.Try("CLUSTER", "FAILOVER") // refused once it is the master
		return follows(master, heir)
	})
	awaitOwner(m.t, m.cluster, m.log, heir)
}

// loseWrites kills a master whose last writes are in the copies, and not in its replica. No history that spans this
// is linearizable, with or without copies.
func (m *mirrored) loseWrites() {
	master, heir := m.masterAndHeir()
	master.AwaitReplicas()
	heir.Do("CONFIG", "SET", "masterauth", "wrong")
	master.Do("CLIENT", "KILL", "TYPE", "replica")
	m.record(m.awaitHits)
	master.Kill()
	heir.Do("CONFIG", "SET", "masterauth", "")
	m.cluster.MasterOf(m.log) // back any sooner, it would resume as a master that has nothing
	master.Start()
	awaitOwner(m.t, m.cluster, m.log, heir)
}
