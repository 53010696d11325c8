//go:build linux

package e2e

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/laurelrank/laurel/internal/testing/testenv"
)

var (
	soakWrites = flag.Int("writes", 2000, "the fewest writes that TestSoak makes on each arrangement")
	soakFaults = flag.Int("faults", 0, "how many faults TestSoak injects in each arrangement; by default, one of each kind")
	seed       = flag.Uint64("seed", 1, "chooses the order of the faults, and their victims")
)

// recopying is how long the record may take over a failover, after which it copies all the writes again.
func recopying() time.Duration { return time.Duration(*soakWrites) * time.Millisecond }

func newDice(stream int) *rand.Rand { return rand.New(rand.NewPCG(*seed, uint64(stream))) }

// arrangement is a way to run Laurel. All but the one that loses have default flags.
type arrangement struct {
	name  string
	loses bool // its failovers take back acknowledged writes
	once  bool // its faults cannot be repeated
	start func(*testing.T) *system
}

var arrangements = []arrangement{
	{name: "cluster-async", loses: true, start: func(t *testing.T) *system { return onCluster(t, true) }},
	{name: "cluster", start: func(t *testing.T) *system { return onCluster(t, false) }},
	{name: "sentinel", once: true, start: onSentinel},
	{name: "redis", start: func(t *testing.T) *system { return onOneRedis(t, testenv.Redis(t, durable...), testenv.Postgres(t)) }},
	{name: "valkey", start: func(t *testing.T) *system { return onOneRedis(t, testenv.Valkey(t, durable...), nil) }},
	{name: "embedded", start: func(t *testing.T) *system { return onEmbedded(t, nil) }},
	{name: "embedded-record", start: func(t *testing.T) *system { return onEmbedded(t, testenv.Postgres(t)) }},
}

// TestSoak injects faults under load, and then wants exact totals in the store and in the record, and whole bans and windows.
func TestSoak(t *testing.T) {
	t.Parallel()
	for _, a := range arrangements {
		t.Run(a.name, func(t *testing.T) {
			t.Parallel()
			s := a.start(t)
			count := max(*soakFaults, len(s.faults))
			if a.once {
				count = len(s.faults)
			}
			s.endure(deal(s.faults, count), *soakWrites)
			s.awaitModeration()
			if lost := s.check(); a.loses && lost == 0 {
				t.Error("the failovers lost nothing, so the test did not reach its hard case")
			}
		})
	}
}

// deal returns so many faults, in shuffled rounds that each have one of every kind.
func deal(kinds []fault, count int) (faults []fault) {
	dice := newDice(1)
	for len(faults) < count {
		round := slices.Clone(kinds)
		dice.Shuffle(len(round), func(i, j int) { round[i], round[j] = round[j], round[i] })
		faults = append(faults, round...)
	}
	return faults[:count]
}

// endure spreads writes evenly over faults, so that each strikes while batches are on their way.
func (s *system) endure(faults []fault, writes int) {
	suffered := map[string]int{}
	for i, f := range faults {
		s.t.Logf("%s fault %d: %s", time.Now().Format(time.TimeOnly), i+1, f.name)
		s.quota.Store(int64(writes * (i + 1) / len(faults) / len(s.ledgers)))
		f.inject()
		s.recovered()
		s.meetQuota()
		suffered[f.name]++
	}
	s.t.Logf("%d faults: %v", len(faults), suffered)
}
