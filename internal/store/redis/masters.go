package redis

import (
	"context"
	"errors"
	"net"
	"strconv"
	"strings"

	"github.com/redis/rueidis"
)

var errNoMaster = errors.New("some slots of the cluster have no master")

// slotRun is consecutive slots with one master.
type slotRun struct {
	first, last int
	master      string
}

// slotRuns asks a Cluster where its slots are. Outside a Cluster, the one master has them all.
func (s *Store) slotRuns(ctx context.Context) (runs []slotRun, _ error) {
	if s.client.Mode() != rueidis.ClientModeCluster {
		for addr := range s.client.Nodes() {
			runs = append(runs, slotRun{0, slotCount - 1, addr})
		}
		return runs, nil
	}
	items, err := s.client.Do(ctx, s.client.B().ClusterSlots().Build()).ToArray()
	if err != nil {
		return nil, err
	}
	for i := range items {
		// Each is: first slot, last slot, [host, port, …] of the master, and then the replicas.
		run := reply{items: items[i : i+1]}
		run.items = run.list()
		first, last := run.number(run.next()), run.number(run.next())
		run.items = run.list()
		host, port := run.text(run.next()), run.number(run.next())
		if run.err == nil && first >= 0 && last < slotCount {
			runs = append(runs, slotRun{first, last, net.JoinHostPort(host, strconv.Itoa(port))})
		}
	}
	return runs, nil
}

// masters returns the address of each master, with one of its slots. It fails if some slot has none.
func (s *Store) masters(ctx context.Context) (map[string]uint16, error) {
	runs, err := s.slotRuns(ctx)
	if err != nil {
		return nil, s.explain(err)
	}
	masters, served := map[string]uint16{}, 0
	for _, run := range runs {
		masters[run.master] = uint16(run.first)
		served += run.last - run.first + 1
	}
	if served < slotCount {
		return nil, s.explain(errNoMaster)
	}
	return masters, nil
}

// mastersOf returns the clients of some runs' masters, by address. It leaves out a node that the client has yet to meet.
func (s *Store) mastersOf(runs []slotRun) map[string]rueidis.Client {
	nodes := map[string]rueidis.Client{}
	for _, run := range runs {
		if nodes[run.master] != nil {
			continue
		}
		if node := s.node(run.master); node != nil {
			nodes[run.master] = node
		}
	}
	return nodes
}

// masterOf returns the address of a slot's master as it was last known, or nothing outside a Cluster.
func (s *Store) masterOf(ctx context.Context, slot uint16) (string, error) {
	if s.client.Mode() != rueidis.ClientModeCluster {
		return "", nil
	}
	if master := s.routes[slot].Load(); master != nil {
		return *master, nil
	}
	if err := s.reach(ctx, slot); err != nil {
		return "", unsentError{err}
	}
	runs, err := s.slotRuns(ctx)
	if err != nil {
		return "", unsentError{err}
	}
	for _, run := range runs {
		for served := run.first; served <= run.last; served++ {
			s.routes[served].Store(&run.master)
		}
	}
	if master := s.routes[slot].Load(); master != nil {
		return *master, nil
	}
	return "", unsentError{errNoMaster}
}

// node returns the client of one node, which follows no redirection, or nil if there is none at the address.
func (s *Store) node(addr string) rueidis.Client {
	nodes := s.client.Nodes()
	if node := nodes[addr]; node != nil {
		return node
	}
	// Outside a Cluster there is no address, and a Cluster behind one name tells only the port.
	for known, node := range nodes {
		if addr == "" || addr[0] == ':' && strings.HasSuffix(known, addr) {
			return node
		}
	}
	return nil
}
