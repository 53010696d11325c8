package testenv

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

const sentinelConfig = `port %s
bind 127.0.0.1
sentinel monitor main 127.0.0.1 %s 2
sentinel down-after-milliseconds main 1500
sentinel failover-timeout main 3000
`

// SentinelSet is a master and its replica, watched by three sentinels under the name "main".
type SentinelSet struct {
	URL             string  // names every sentinel
	Master, Replica *Server // as they began; kill Master to cause a failover
	Sentinels       []*Server
}

// Sentinel returns once the sentinels are able to fail over. The arguments are for the master and the replica.
func Sentinel(t testing.TB, args ...string) *SentinelSet {
	t.Helper()
	set := &SentinelSet{Master: Redis(t, args...)}
	set.Replica = Redis(t, append([]string{"--replicaof", loopback, set.Master.Port}, args...)...)
	Eventually(t, "the replica is in step", func() bool {
		return set.Replica.says("master_link_status:up", "INFO", "replication")
	})
	for range 3 {
		s := newServer(t, "redis-server", "+monitor master")
		config := fmt.Appendf(nil, sentinelConfig, s.Port, set.Master.Port)
		if set.Master.password != "" {
			config = fmt.Appendf(config, "sentinel auth-pass main %q\n", set.Master.password)
		}
		path := filepath.Join(s.dir, "sentinel.conf")
		must(t, os.WriteFile(path, config, 0o600))
		s.command = append(s.command, path, "--sentinel")
		s.Start()
		set.Sentinels = append(set.Sentinels, s)
	}
	for _, s := range set.Sentinels {
		Eventually(t, "the sentinels meet", func() bool { return s.says("slaves=1,sentinels=3", "INFO", "sentinel") })
	}
	set.URL = fmt.Sprintf("%s?master_set=main&addr=%s&addr=%s",
		set.Sentinels[0].URL, set.Sentinels[1].Addr, set.Sentinels[2].Addr)
	return set
}
