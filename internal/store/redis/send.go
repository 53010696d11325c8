package redis

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/redis/rueidis"
)

const (
	// outageGrace is how long calls wait for a node that is away. After that they fail at once, until it is back.
	outageGrace = time.Second

	firstPause, longestPause = 2 * time.Millisecond, 100 * time.Millisecond

	maxInFlight = 512   // fewer than a connection's queue holds, as a wait for room in that cannot be cancelled
	maxCallers  = 16384 // in flight or waiting
)

var (
	errOverloaded = errors.New("redis: too many calls are waiting")
	errClosed     = errors.New("the store is closed")
)

// admit counts a caller in, or refuses it so that work does not pile up. If it succeeds, call leave.
func (s *Store) admit(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if s.callers.Add(1) > maxCallers {
		s.leave()
		return errOverloaded
	}
	return nil
}

func (s *Store) leave() { s.callers.Add(-1) }

// failure is what an error tells of a command.
type failure int

const (
	final   failure = iota // sending it again will not help
	stalled                // not applied: its slot is moving, or Redis is busy
	away                   // not applied: no master serves its slot
	lost                   // it may have been applied
)

func classify(err error) failure {
	if refusal, ok := rueidis.IsRedisErr(err); ok {
		switch code, _, _ := strings.Cut(refusal.Error(), " "); code {
		case "TRYAGAIN", "MOVED", "ASK", "BUSY", "NOSCRIPT":
			return stalled
		case "CLUSTERDOWN", "LOADING", "MASTERDOWN", "READONLY":
			return away
		}
		return final
	}
	if _, unsent := errors.AsType[unsentError](err); unsent || errors.Is(err, rueidis.ErrNoSlot) {
		return away
	}
	return lost
}

// send runs a command on a slot, again and again for as long as that is safe and may help.
// A nil reply is not an error.
func (s *Store) send(ctx context.Context, slot uint16, repeatable bool,
	command func(context.Context) rueidis.RedisResult,
) (none rueidis.RedisResult, _ error) {
	ctx, cancel := context.WithTimeout(ctx, s.options.Timeout)
	defer cancel()
	for pause := firstPause; !s.silence(slot).Load(); pause = min(2*pause, longestPause) {
		began := time.Now()
		result := s.attempt(ctx, command)
		err := result.Error()
		if err == nil || rueidis.IsRedisNil(err) {
			s.awaySince[slot].Store(nil)
			return result, nil
		}
		if s.wentUnanswered(err, time.Since(began)) {
			s.suspend(slot)
			break
		}
		if ctx.Err() != nil && classify(err) == stalled {
			return none, gaveUp(ctx, err)
		}
		if ctx.Err() != nil || s.closed.Load() || !s.worthRetrying(ctx, slot, repeatable, err) {
			return none, s.explain(err)
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return none, gaveUp(ctx, err)
		}
	}
	return none, s.silenceError()
}

// gaveUp is the error for a command that would have been sent again, had there been time.
func gaveUp(ctx context.Context, last error) error {
	return fmt.Errorf("redis: %w, after %w", ctx.Err(), last)
}

func (s *Store) attempt(ctx context.Context, command func(context.Context) rueidis.RedisResult) rueidis.RedisResult {
	if s.closed.Load() {
		return rueidis.NewErrorResult(errClosed)
	}
	select {
	case s.inFlight <- struct{}{}:
		defer func() { <-s.inFlight }()
		return command(ctx)
	case <-ctx.Done():
		return rueidis.NewErrorResult(ctx.Err())
	}
}

func (s *Store) worthRetrying(ctx context.Context, slot uint16, repeatable bool, err error) bool {
	switch kind := classify(err); {
	case kind == stalled:
		return true
	case kind == away, kind == lost && repeatable:
		if strings.HasPrefix(err.Error(), "READONLY") {
			s.hangUp(ctx)
		}
		now := time.Now()
		s.awaySince[slot].CompareAndSwap(nil, &now)
		since := s.awaySince[slot].Load()
		return since == nil || now.Sub(*since) < outageGrace
	}
	return false
}

// hangUp leaves a lone server that has become a replica. Managed services fail over by pointing the same
// name at the new master, which only a new connection finds.
func (s *Store) hangUp(ctx context.Context) {
	if s.client.Mode() != rueidis.ClientModeStandalone {
		return
	}
	s.client.Do(ctx, s.client.B().Quit().Build())
	if s.options.MinReplicas > 0 || s.options.AwaitConnected {
		// Beside a blocking command, QUIT goes to the connection that the convoys use.
		s.client.DoMulti(ctx, s.client.B().Quit().Build(), s.client.B().Wait().Numreplicas(0).Timeout(1).Build())
	}
}
