package redis

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/laurelrank/laurel/internal/store"
)

// howToSet follows the CONFIG SET that mends a setting.
const howToSet = " and put that in its configuration, or change it in your provider's settings where CONFIG is blocked"

// Survey implements [store.Remote]. It asks the masters alone, so that a replica which hangs delays nothing.
func (s *Store) Survey(ctx context.Context) (store.Survey, error) {
	ctx, cancel := context.WithTimeout(ctx, s.options.Timeout)
	defer cancel()
	runs, err := s.slotRuns(ctx)
	if err != nil {
		return store.Survey{}, s.explain(err)
	}
	masters := s.mastersOf(runs)
	reports := s.askNodes(ctx, masters)
	if slices.ContainsFunc(runs, func(run slotRun) bool { return masters[run.master] == nil }) {
		err = errNoMaster
	}
	survey := store.Survey{Masters: len(reports)}
	var histories []string
	for _, addr := range slices.Sorted(maps.Keys(reports)) {
		switch master := reports[addr]; {
		case master.err != nil:
			err = fmt.Errorf("redis: %s: %w", addr, master.err)
		case master.field("role") == "slave":
			s.hangUp(ctx)
			err = fmt.Errorf("redis: %s has become a replica", addr)
		default:
			// A restart changes both ids, and a promotion the second. A managed service may tell only one.
			histories = append(histories, master.field("run_id")+master.field("master_replid"))
			survey.Risks = append(survey.Risks, s.risksOf(addr, master.info)...)
		}
	}
	slices.Sort(histories) // servers may know the masters by different addresses
	survey.History = strings.Join(histories, "")
	return survey, err
}

// risksOf judges only what a master tells. The volatile policies are safe: they evict only keys that expire, which are
// those of the mirror's log, and a mirror that loses its log loads its copy again.
func (s *Store) risksOf(addr string, master info) (risks []store.Risk) {
	add := func(kind store.RiskKind, detail string) {
		risks = append(risks, store.Risk{Kind: kind, Detail: "Redis at " + addr + " " + detail})
	}
	if detail := evictionRisk(master); detail != "" {
		add(store.Evicts, detail)
		if master.number("evicted_keys") > 0 {
			add(store.HasEvicted, "has evicted keys, so boards may be missing in part or whole")
		}
	}
	if master.field("aof_enabled") == "0" && master.field("connected_slaves") == "0" {
		add(store.KeepsNothing, "has no append-only file and no replica, so a crash loses every write since its last snapshot; "+
			"run `CONFIG SET appendonly yes`"+howToSet)
	}
	if s.lacksWait && master.number("connected_slaves") > 0 {
		add(store.CannotWait, "has a replica and does not allow WAIT, so a failover loses acknowledged writes; "+
			"add +wait to the user's ACL and start Laurel again, or give --min-replicas 0")
	}
	return risks
}

func evictionRisk(node info) string {
	policy := node.field("maxmemory_policy")
	if !strings.HasPrefix(policy, "allkeys-") {
		return ""
	}
	return "has the eviction policy " + policy + ", which deletes rankings when memory is short; " +
		"run `CONFIG SET maxmemory-policy noeviction`" + howToSet
}

// Warnings implements [store.Auditor]. It examines the replicas of a Cluster too, as any may become a master.
func (s *Store) Warnings(ctx context.Context) ([]string, error) {
	reports := s.askNodes(ctx, s.client.Nodes())
	var warnings []string
	var unreachable error
	reached := false
	for _, addr := range slices.Sorted(maps.Keys(reports)) {
		node := reports[addr]
		if node.err != nil {
			unreachable = fmt.Errorf("redis: %s: %w", addr, node.err)
		}
		reached = reached || node.err == nil
		for _, warning := range s.warningsOf(node) {
			warnings = append(warnings, "Redis at "+addr+" "+warning)
		}
	}
	if !reached {
		return nil, unreachable
	}
	return warnings, nil
}

// warningsOf returns the ends of sentences about one node.
func (s *Store) warningsOf(node report) (warnings []string) {
	if node.err != nil {
		return []string{fmt.Sprintf("cannot be reached (%v)", node.err)}
	}
	if node.info == "" {
		return []string{"does not allow INFO, so its eviction policy, persistence and replicas are unknown, " +
			"and a backup that spans a failover or resharding can miss rows; allow +info"}
	}
	if limit := node.number("maxmemory"); limit > 0 && node.number("used_memory") >= limit {
		warnings = append(warnings, "has reached its maxmemory, and takes only reads and deletes")
	}
	if node.field("role") != "master" {
		if risk := evictionRisk(node.info); risk != "" {
			warnings = append(warnings, "is a replica, and "+risk)
		}
		return warnings
	}
	if replicas := node.number("connected_slaves"); replicas < int64(s.options.MinReplicas) {
		warnings = append(warnings, fmt.Sprintf("has %d replicas of the %d that a write needs, so writes fail", replicas, s.options.MinReplicas))
	}
	return warnings
}
