package budget

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/laurelrank/laurel"
)

// These tests run in a synctest bubble, where waiting only moves a simulated clock.

var backend, visitor, ana = Caller{Key, "secret"}, Caller{Address, "192.0.2.1"}, Caller{Player, "ana"}

func takeUntilRefused(t *testing.T, p *Pool, caller Caller) (holds []Hold, _ error) {
	for {
		hold, err := p.Take(t.Context(), caller, 100)
		if err != nil {
			return holds, err
		}
		holds = append(holds, hold)
	}
}

func TestACallerStopsAtItsShare(t *testing.T) {
	for _, test := range []struct {
		caller  Caller
		holds   int
		waits   time.Duration
		refusal error
	}{
		{ana, 3, 2 * time.Second, laurel.ErrRateLimited},
		{visitor, 12, 2 * time.Second, laurel.ErrRateLimited},
		{backend, 24, 10 * time.Second, laurel.ErrUnavailable},
	} {
		synctest.Test(t, func(t *testing.T) {
			p, began := NewPool("room", 3200), time.Now()
			holds, err := takeUntilRefused(t, p, test.caller)
			if len(holds) != test.holds || time.Since(began) != test.waits || !errors.Is(err, test.refusal) {
				t.Errorf("%+v: %d holds, and then %v after %s", test, len(holds), err, time.Since(began))
			}
			if detail := err.Error(); !strings.Contains(detail, "its share") || strings.Contains(detail, test.caller.Name) {
				t.Errorf("the cause is given as %q", detail)
			}
		})
	}
}

func TestACrowdLeavesRoomForKeys(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewPool("room", 3200)
		var err error
		for i := range 30 {
			_, err = takeUntilRefused(t, p, Caller{Player, fmt.Sprint(i)})
		}
		if !errors.Is(err, laurel.ErrUnavailable) || !strings.Contains(err.Error(), "overloaded") {
			t.Errorf("a player who holds nothing was told %v", err)
		}
		if holds, _ := takeUntilRefused(t, p, backend); len(holds) != 6 {
			t.Errorf("a key got %d holds, want 6", len(holds))
		}
	})
}

func TestARequestWaitsOnlyBehindItsOwnCallers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewPool("room", 3200)
		first, _ := p.Take(t.Context(), ana, 200)
		served := make(chan int, 3)
		for i, bytes := range []int{300, 1, 300} {
			go func() {
				hold, _ := p.Take(t.Context(), ana, bytes)
				served <- i
				time.Sleep(time.Millisecond)
				hold.Release()
			}()
			synctest.Wait()
		}
		began := time.Now()
		if _, err := p.Take(t.Context(), backend, 8); err != nil || len(served) > 0 || time.Since(began) > 0 {
			t.Errorf("another caller got %v after %s, and %d jumped the queue", err, time.Since(began), len(served))
		}
		first.Release()
		if order := fmt.Sprint(<-served, <-served, <-served); order != "0 1 2" {
			t.Errorf("served in the order %s", order)
		}
		time.Sleep(time.Second)
	})
}

func TestACallersOnlyRequestMayExceedItsShare(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		if hold, err := NewPool("room", 3200).Take(t.Context(), ana, 1_000_000); err != nil || hold.Bytes() != 1600 {
			t.Errorf("got %d bytes, %v; want half of the pool", hold.Bytes(), err)
		}
	})
}

func TestTheQueueIsBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewPool("room", 3200)
		for range 1000 {
			go func() { _, _ = p.Take(t.Context(), ana, 300) }()
		}
		synctest.Wait()
		if used, waiting := p.Load(); used != 300 || waiting != terms[Player].maxWaiting {
			t.Errorf("%d bytes are lent and %d requests wait", used, waiting)
		}
	})
}

func TestThePoolIsNeverOverdrawnAndEndsEmpty(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewPool("room", 3200)
		var requests sync.WaitGroup
		for i := range 500 {
			requests.Go(func() {
				dice := rand.New(rand.NewPCG(1, uint64(i)))
				ctx, hangUp := context.WithTimeout(t.Context(), time.Duration(dice.IntN(4000))*time.Millisecond)
				defer hangUp()
				hold, _ := p.Take(ctx, Caller{Kind(i % 3), fmt.Sprint(i % 7)}, 1+dice.IntN(900))
				if used, _ := p.Load(); used > 3200 {
					t.Errorf("%d bytes are lent", used)
				}
				hold.Keep(50)
				time.Sleep(time.Duration(dice.IntN(900)) * time.Millisecond)
				hold.Release()
				hold.Release()
			})
		}
		requests.Wait()
		if used, waiting := p.Load(); used+waiting+len(p.held)+len(p.queues) != 0 {
			t.Errorf("left: %d bytes, %d waiting, %v, %v", used, waiting, p.held, p.queues)
		}
	})
}

func TestAnAllowanceLendsNoMoreThanItHas(t *testing.T) {
	a := &Allowance{Size: 10}
	hold, first := a.Take(6)
	_, second := a.Take(6)
	hold.Release()
	if !first || second || a.Used() != 0 {
		t.Errorf("lent: %t, %t; %d left in use", first, second, a.Used())
	}
}
