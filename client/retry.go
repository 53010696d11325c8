package client

import (
	"cmp"
	"context"
	cryptorand "crypto/rand"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/laurelrank/laurel/laureltype"
)

const (
	firstPause   = 50 * time.Millisecond
	longestPause = 5 * time.Second

	longestAttempt = 5 * time.Minute

	// madeIDWindow is how long the server is asked to remember an id that the client made. No attempt that relies on
	// one begins after madeIDLife, which leaves it time to arrive.
	madeIDWindow = laureltype.Duration(10 * time.Minute)
	madeIDLife   = 9 * time.Minute
)

// makeID gives an id to a call that has none, so that it can be repeated, and reports whether it did.
func (c *Client) makeID(id *string, window *laureltype.Duration) bool {
	if *id != "" || c.opts.NoRetry {
		return false
	}
	*id, *window = cryptorand.Text(), cmp.Or(*window, madeIDWindow)
	return true
}

// retry calls attempt until it gives anything but ErrUnavailable, or there is no time for another.
func (c *Client) retry(ctx context.Context, r request, attempt func(context.Context) error) error {
	if r.once || c.opts.NoRetry {
		return attempt(ctx)
	}
	deadline, hasDeadline := ctx.Deadline()
	timeout := c.opts.AttemptTimeout
	began := time.Now().Round(0) // by the wall clock, which goes on while the machine is suspended
	var pauses backoff
	for {
		var err error
		if r.slow {
			err = attempt(ctx)
		} else {
			err = within(ctx, timeout, attempt)
		}
		if !errors.Is(err, laureltype.ErrUnavailable) || ctx.Err() != nil {
			return err
		}
		if !hasDeadline {
			deadline, hasDeadline = time.Now().Add(c.opts.RetryFor), true
		}
		pause := pauses.next(retryAfter(err))
		if pause >= time.Until(deadline) {
			return err
		}
		if !sleep(ctx, pause) {
			return c.lost(ctx, err)
		}
		if r.hasMadeID && time.Since(began) > madeIDLife {
			return err
		}
		timeout = max(timeout, min(2*timeout, longestAttempt))
	}
}

var errAttemptTimedOut = errors.New("it took too long")

func within(ctx context.Context, timeout time.Duration, attempt func(context.Context) error) error {
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, errAttemptTimedOut)
	defer cancel()
	return attempt(ctx)
}

func retryAfter(err error) time.Duration {
	if refusal, ok := errors.AsType[*laureltype.Error](err); ok {
		return refusal.RetryAfter
	}
	return 0
}

// backoff gives pauses that double. They are spread, so that the callers of a server that was away do not all come
// back at once.
type backoff struct{ last time.Duration }

// next is never shorter than the server asked for.
func (b *backoff) next(asked time.Duration) time.Duration {
	b.last = min(max(2*b.last, firstPause), longestPause)
	return max(asked, b.last/2) + rand.N(b.last/2)
}

// sleep reports whether the whole pause passed before ctx ended.
func sleep(ctx context.Context, pause time.Duration) bool {
	select {
	case <-time.After(pause):
		return true
	case <-ctx.Done():
		return false
	}
}
