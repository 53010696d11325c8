package redis

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/laurelrank/laurel/internal/store/storetest"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

// The suite runs on Cluster and Sentinel in failover_test.go, which has them at hand.

func TestConformanceOnRedis(t *testing.T) {
	t.Parallel()
	testUnderLeastACL(t, testenv.Redis(t))
}

func TestConformanceOnValkey(t *testing.T) {
	t.Parallel()
	testUnderLeastACL(t, testenv.Valkey(t))
}

func TestConformanceWhereLuaSortsByLocale(t *testing.T) {
	t.Parallel()
	server, locales := testenv.Redis(t), t.TempDir()
	// A system that lacks the locale can often build it.
	_ = exec.Command("localedef", "-i", "en_US", "-f", "ISO-8859-1", filepath.Join(locales, "en_US")).Run()
	server.Env = []string{"LC_ALL=en_US", "LOCPATH=" + locales}
	server.Kill()
	server.Start()
	if server.Do("EVAL", "return 'a' < 'B'", "0") != "1" {
		testenv.Missing(t, "the locale en_US or its sources")
	}
	storetest.Run(t, open(t, server.URL))
}
