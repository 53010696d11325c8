package redis

import (
	"context"
	"errors"
	"fmt"
	"net"
	"sync/atomic"
	"time"

	"github.com/redis/rueidis"

	"github.com/laurelrank/laurel/internal/store"
)

// A frozen node keeps its connections open, so a call to it can only wait for its timeout. Callers queue behind each
// other, and would wait for one timeout after another. So once a call has gone unanswered, those that follow it fail
// at once, until a probe gets through.

// silence is the flag that tells whether a slot's node is known not to answer.
func (s *Store) silence(slot uint16) *atomic.Bool {
	if s.client.Mode() != rueidis.ClientModeCluster {
		slot = 0 // one node has them all
	}
	return &s.silent[slot]
}

func (s *Store) silenceError() error {
	return fmt.Errorf("redis: %w; the store timeout is %v", store.ErrSilent, s.options.Timeout)
}

// wentUnanswered reports whether an attempt's error shows a silent node, and not a caller who had little time left.
func (s *Store) wentUnanswered(err error, waited time.Duration) bool {
	return isTimeout(err) && waited >= min(s.options.Timeout, dialTimeout)/2
}

func isTimeout(err error) bool {
	netErr, ok := errors.AsType[net.Error](err)
	return ok && netErr.Timeout()
}

// suspend fails the calls to a slot until its node answers, or is found to be gone.
func (s *Store) suspend(slot uint16) {
	silent := s.silence(slot)
	if silent.Swap(true) {
		return
	}
	go func() {
		defer silent.Store(false)
		// No deadline: the client must give the connection up by itself, as only then does it look for a new master.
		for !s.closed.Load() && isTimeout(s.reach(context.Background(), slot)) {
			time.Sleep(firstPause)
		}
	}()
}

// reach sends the least of commands to a slot's master. If that has changed, the client learns of it.
func (s *Store) reach(ctx context.Context, slot uint16) error {
	return s.client.Do(ctx, s.leastRead(slot)).Error()
}

func (s *Store) leastRead(slot uint16) rueidis.Completed {
	return s.client.B().Exists().Key(vacantKey(s.options.Prefix, slot)).Build()
}
