package httpapi

import (
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/value/fault"
)

// throttledCallers bounds a throttle's memory, to about 5 MB. Beyond it, the caller who was seen longest ago is forgotten.
const throttledCallers = 1 << 14

// throttle limits how often each caller may do one thing on this server.
type throttle struct {
	count int
	per   time.Duration
	now   func() time.Time

	mu      sync.Mutex
	callers *simplelru.LRU[string, *rate.Limiter]
}

func newThrottle(count int, per time.Duration, now func() time.Time) *throttle {
	callers, _ := simplelru.NewLRU[string, *rate.Limiter](throttledCallers, nil) // fails only for a size below 1
	return &throttle{count: count, per: per, now: now, callers: callers}
}

// wait returns how long a caller must wait for their next turn. If they need not, a call that counts takes that turn.
func (t *throttle) wait(caller string, counts bool) time.Duration {
	t.mu.Lock()
	defer t.mu.Unlock()
	now, interval := t.now(), t.per/time.Duration(t.count)
	limiter, isKnown := t.callers.Get(caller)
	if !isKnown {
		limiter = rate.NewLimiter(rate.Every(interval), t.count)
	}
	if lacking := 1 - limiter.TokensAt(now); lacking > 0 {
		return time.Duration(lacking * float64(interval))
	}
	if counts {
		limiter.AllowN(now, 1)
		t.callers.Add(caller, limiter)
	}
	return 0
}

func tooSoon(wait time.Duration, detail string) error {
	err := fault.New(laurel.ErrRateLimited, "%s", detail)
	err.RetryAfter = wait
	return err
}
