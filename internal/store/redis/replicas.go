package redis

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/redis/rueidis"

	"github.com/laurelrank/laurel/internal/store"
)

// convoys sends the writes that must be replicated. Those that arrive while a master is busy with others travel
// together, followed by one WAIT.
//
// WAIT has to share the writes' connection: on another it could reach a master that was promoted without them. It also
// holds up all that follows it, so that connection is not the one which reads use.
type convoys struct {
	mu      sync.Mutex
	waiting map[string][]*convoyedWrite // by master; has an entry, which may be empty, while a goroutine serves it
}

type convoyedWrite struct {
	ctx     context.Context
	command rueidis.Completed
	done    chan rueidis.RedisResult
}

// execReplicated runs the script of a write, and fails unless enough replicas then have all that it saw and did.
func (s *Store) execReplicated(ctx context.Context, slot uint16, script script, keys []string, packed string) rueidis.RedisResult {
	master, err := s.masterOf(ctx, slot)
	if err != nil {
		return rueidis.NewErrorResult(err)
	}
	count := int64(len(keys))
	result := s.convoy(ctx, master, s.client.B().Evalsha().Sha1(script.sha).Numkeys(count).Key(keys...).Arg(packed).Build())
	if refusal, ok := rueidis.IsRedisErr(result.Error()); ok && refusal.IsNoScript() {
		result = s.convoy(ctx, master, s.client.B().Eval().Script(script.source).Numkeys(count).Key(keys...).Arg(packed).Build())
	}
	if err := result.Error(); err != nil && !errors.Is(err, store.ErrUnreplicated) {
		s.routes[slot].Store(nil)
	}
	return result
}

// convoy adds a command to a master's next convoy, and waits for its result.
func (s *Store) convoy(ctx context.Context, master string, command rueidis.Completed) rueidis.RedisResult {
	write := &convoyedWrite{ctx: ctx, command: command, done: make(chan rueidis.RedisResult, 1)}
	s.convoys.mu.Lock()
	waiting, served := s.convoys.waiting[master]
	s.convoys.waiting[master] = append(waiting, write)
	s.convoys.mu.Unlock()
	if !served {
		go s.serveConvoys(master)
	}
	select {
	case result := <-write.done:
		return result
	case <-ctx.Done():
		return rueidis.NewErrorResult(ctx.Err())
	}
}

func (s *Store) serveConvoys(master string) {
	for writes := s.convoys.take(master); len(writes) > 0; writes = s.convoys.take(master) {
		for i, result := range s.sendConvoy(master, writes) {
			writes[i].done <- result
		}
	}
}

// take returns the writes whose callers still wait.
func (c *convoys) take(master string) []*convoyedWrite {
	c.mu.Lock()
	defer c.mu.Unlock()
	writes := slices.DeleteFunc(c.waiting[master], func(w *convoyedWrite) bool { return w.ctx.Err() != nil })
	if len(writes) == 0 {
		delete(c.waiting, master)
	} else {
		c.waiting[master] = nil
	}
	return writes
}

// sendConvoy returns a result for each write.
func (s *Store) sendConvoy(master string, writes []*convoyedWrite) []rueidis.RedisResult {
	node := s.node(master)
	if node == nil {
		unknown := unsentError{fmt.Errorf("the master %s is not yet known", master)}
		return slices.Repeat([]rueidis.RedisResult{rueidis.NewErrorResult(unknown)}, len(writes))
	}
	commands := make([]rueidis.Completed, 0, len(writes)+1)
	for _, write := range writes {
		commands = append(commands, write.command)
	}
	// The client takes a connection from a pool for commands that include a blocking one.
	wait := node.B().Wait().Numreplicas(s.replicasNeeded()).Timeout(s.replicaPatience().Milliseconds())
	ctx, cancel := context.WithTimeout(context.Background(), s.options.Timeout)
	defer cancel()
	results := node.DoMulti(ctx, append(commands, wait.Build())...)

	unreplicated := s.checkReplicas(results[len(writes)])
	results = results[:len(writes)]
	for i, result := range results {
		if unreplicated != nil && result.Error() == nil {
			results[i] = rueidis.NewErrorResult(unreplicated)
		}
	}
	return results
}

// replicasNeeded is for a write that waits at all.
func (s *Store) replicasNeeded() int64 { return int64(max(s.options.MinReplicas, 1)) }

// replicaPatience lets a write sit out the convoy before its own, and still learn the true cause of its failure.
func (s *Store) replicaPatience() time.Duration {
	return max(s.options.Timeout*2/5, time.Millisecond) // to WAIT, 0 means for ever
}

// checkReplicas reads the reply to WAIT. Its error wraps none of Redis's, which could pass for "not applied".
func (s *Store) checkReplicas(reply rueidis.RedisResult) error {
	confirmed, err := reply.AsInt64()
	if err != nil {
		return fmt.Errorf("%w: WAIT failed: %s", store.ErrUnreplicated, err.Error())
	}
	if confirmed < s.replicasNeeded() {
		return fmt.Errorf("%w: %d of %d within %v", store.ErrUnreplicated, confirmed, s.replicasNeeded(), s.replicaPatience())
	}
	return nil
}
