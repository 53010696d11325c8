package testenv

import "testing"

// Run is t.Run for a subtest that uses the cluster, which reports to that subtest meanwhile. It must not be parallel.
func (c *RedisCluster) Run(t *testing.T, name string, test func(*testing.T)) {
	t.Run(name, func(t *testing.T) {
		reportTo(t, &c.t)
		for _, node := range c.Nodes {
			reportTo(t, &node.t)
		}
		test(t)
	})
}

// Run is like [RedisCluster.Run].
func (s *SentinelSet) Run(t *testing.T, name string, test func(*testing.T)) {
	t.Run(name, func(t *testing.T) {
		for _, server := range append([]*Server{s.Master, s.Replica}, s.Sentinels...) {
			reportTo(t, &server.t)
		}
		test(t)
	})
}

// reportTo puts a subtest in its parent's place until it ends.
func reportTo(t testing.TB, place *testing.TB) {
	parent := *place
	*place = t
	t.Cleanup(func() { *place = parent })
}
