//go:build linux

package e2e

import (
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/laurelrank/laurel/internal/testing/testenv"
)

func TestFarServerIsNotStarved(t *testing.T) {
	t.Parallel()
	const farWrites = 30
	for name, c := range map[string]struct{ rules, farMember string }{
		"hot member":   {`{"operator": "sum"}`, "hot"},
		"capped board": {`{"operator": "sum", "capacity": 10}`, "other"},
	} {
		t.Run(name, func(t *testing.T) {
			redis := testenv.Redis(t)
			proxy := testenv.Proxy(t, redis.Addr)
			near, far := serve(t, redis.URL), serve(t, proxy.URL)
			near.ok("PUT", "/v1/boards/b", c.rules)
			proxy.SetDelay(3 * time.Millisecond)

			var added atomic.Int64
			add := func(s *server, member string) {
				r := s.call("POST", "/v1/boards/b/scores", fmt.Sprintf(`{"member": %q, "score": 1}`, member))
				if r.status != http.StatusOK {
					t.Errorf("%s: %v", s.addr, r)
				}
				added.Add(1)
			}
			var hammers sync.WaitGroup
			var done atomic.Bool
			stop := func() { done.Store(true); hammers.Wait() }
			defer stop()
			for range 8 {
				hammers.Go(func() {
					for !done.Load() && !t.Failed() {
						add(near, "hot")
					}
				})
			}
			testenv.Eventually(t, "the near server is busy", func() bool { return added.Load() > 100 })
			for i := 0; i < farWrites && !t.Failed(); i++ {
				add(far, c.farMember)
			}
			stop()

			var sum int64
			for _, total := range far.totals("b", "all", "") {
				sum += total
			}
			conflicts := far.metric("laurel_guard_conflicts_total")
			t.Logf("%d far writes among %d, after %v conflicts", farWrites, added.Load(), conflicts)
			if sum != added.Load() {
				t.Errorf("the totals add up to %d, want %d", sum, added.Load())
			}
			// On guards alone, a write would need hundreds of tries to find a gap.
			if conflicts == 0 || conflicts > 10*farWrites {
				t.Errorf("%v conflicts, want a few for each of %d writes", conflicts, farWrites)
			}
		})
	}
}
