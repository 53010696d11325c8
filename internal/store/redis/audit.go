package redis

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/redis/rueidis"

	"github.com/laurelrank/laurel/internal/store"
)

// maxFindings ends the verification of a table that is beyond listing.
const maxFindings = 100

// faults words what verify.lua finds.
var faults = map[string]string{
	"malformed": "row %q is malformed",
	"unordered": "row %q is missing from the order",
	"uncounted": "the tie of row %q is not counted",
	"tail":      "pages leave out part of row %q",
	"stray":     "the order has a place for %q that no listed row matches",
	"scored":    "the place of row %q has a Redis score other than 0",
	"tie":       "tie %x is counted, but no row matches it",
	"directory": "the directory is wrong about whether table %q exists",
}

// Verify implements [store.Auditor]. Each step checks a few hundred entries at one instant.
func (s *Store) Verify(ctx context.Context, p store.Partition, t store.Table) ([]string, error) {
	parts := []string{"rows", "order"}
	if t.Dense {
		parts = append(parts, "ties")
	}
	var findings []string
	for _, part := range parts {
		for cursor, more := "", true; more; more = cursor != "" {
			r := s.newRequest(p, 1)
			plan := scanPlan{tableKeys: r.wholeTable(t), Directory: r.key(r.directory()), Part: part, Cursor: cursor}
			reply, err := s.eval(ctx, verifyScript, r, plan)
			if err != nil {
				return nil, err
			}
			cursor = reply.text(reply.next())
			for found := reply.list(); len(found) >= 2; found = found[2:] {
				finding := fmt.Sprintf(faults[reply.text(&found[0])], reply.text(&found[1]))
				if slices.Contains(findings, finding) {
					continue // a scan may repeat itself
				}
				if len(findings) == maxFindings {
					return append(findings, "there are more faults than these"), nil
				}
				findings = append(findings, finding)
			}
			if reply.err != nil {
				return nil, reply.err
			}
		}
	}
	return findings, nil
}

// Warnings implements [store.Auditor]. It examines the replicas of a Cluster too, as any may become a master.
func (s *Store) Warnings(ctx context.Context) ([]string, error) {
	ctx, cancel := context.WithTimeout(ctx, s.options.Timeout)
	defer cancel()
	nodes := s.client.Nodes()
	var warnings []string
	var unreachable error
	reached := false
	for _, addr := range slices.Sorted(maps.Keys(nodes)) {
		risks, err := s.examine(ctx, nodes[addr])
		if err != nil {
			unreachable = fmt.Errorf("redis: %s: %w", addr, err)
			risks = []string{fmt.Sprintf("cannot be reached (%v)", err)}
		}
		reached = reached || err == nil
		for _, risk := range risks {
			warnings = append(warnings, "Redis at "+addr+" "+risk)
		}
	}
	if !reached {
		return nil, unreachable
	}
	return warnings, nil
}

// examine returns the ends of sentences about one node.
func (s *Store) examine(ctx context.Context, node rueidis.Client) (risks []string, err error) {
	info, err := node.Do(ctx, node.B().Info().Build()).ToString()
	if _, refused := rueidis.IsRedisErr(err); refused {
		return []string{"does not allow INFO, so its eviction policy and persistence are unknown, " +
			"and a backup that spans a failover or resharding can miss rows"}, nil
	}
	if err != nil {
		return nil, err
	}
	risks = append(memoryRisks(info), s.replicaRisks(info)...)
	if infoField(info, "aof_enabled") == "1" {
		return risks, nil
	}
	// Only CONFIG tells of snapshots, and managed services block it.
	config, err := node.Do(ctx, node.B().ConfigGet().Parameter("save").Build()).AsStrMap()
	switch schedule, known := config["save"]; {
	case err != nil || !known:
		risks = append(risks, "has no append-only file, and does not tell whether it takes snapshots: "+
			"without persistence a restart loses every score")
	case schedule == "":
		risks = append(risks, "has no persistence: a restart loses every score; set appendonly to yes")
	}
	return risks, nil
}

func memoryRisks(info string) (risks []string) {
	// The volatile policies evict only keys that expire, and none of Laurel's does.
	if policy := infoField(info, "maxmemory_policy"); strings.HasPrefix(policy, "allkeys-") {
		risks = append(risks, "has the eviction policy "+policy+", which can drop half of a ranking; "+
			"set maxmemory-policy to noeviction")
	}
	if limit := infoNumber(info, "maxmemory"); limit > 0 && infoNumber(info, "used_memory") >= limit {
		risks = append(risks, "has reached its maxmemory, and takes only reads and deletes")
	}
	return risks
}

func (s *Store) replicaRisks(info string) []string {
	replicas := infoNumber(info, "connected_slaves")
	if infoField(info, "role") != "master" || replicas >= int64(s.options.MinReplicas) {
		return nil
	}
	return []string{fmt.Sprintf("has %d replicas of the %d that a write needs, so writes fail", replicas, s.options.MinReplicas)}
}

// infoNumber is 0 for a field that the server does not tell.
func infoNumber(info, name string) int64 {
	n, _ := strconv.ParseInt(infoField(info, name), 10, 64)
	return n
}

func infoField(info, name string) string {
	_, value, _ := strings.Cut(info, "\n"+name+":")
	value, _, _ = strings.Cut(value, "\r")
	return value
}
