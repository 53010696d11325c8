package redis

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/redis/rueidis"

	"github.com/laurelrank/laurel/internal/store"
)

// With [Options.AwaitConnected], the masters are asked in the background whether they have a replica. So a write to one
// that has none is sent exactly as if nothing ever waited.

// replicasInterval is how long a replica that has come or gone may stay unnoticed.
const replicasInterval = 250 * time.Millisecond

// AwaitsReplicas implements [store.Feed].
func (s *Store) AwaitsReplicas(p store.Partition) bool {
	if s.options.MinReplicas > 0 {
		return true
	}
	runs := s.replicated.Load()
	if runs == nil || len(*runs) == 0 {
		return false
	}
	slot := int(keyspaceOf(s.options.Prefix, p).slot)
	return slices.ContainsFunc(*runs, func(run slotRun) bool { return run.first <= slot && slot <= run.last })
}

// followReplicas looks once, and then goes on in the background until the store is closed.
func (s *Store) followReplicas(ctx context.Context) {
	if s.lacksWait = s.refusesWait(ctx); s.lacksWait {
		return
	}
	s.replicated.Store(new([]slotRun))
	s.findReplicas(ctx)
	ctx, s.stopFollowing = context.WithCancel(context.WithoutCancel(ctx))
	go func() {
		for {
			select {
			case <-time.After(replicasInterval):
				s.findReplicas(ctx)
			case <-ctx.Done():
				return
			}
		}
	}()
}

// refusesWait reports whether WAIT is blocked, as on some managed services. Waiting for no replica ends at once.
func (s *Store) refusesWait(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, s.options.Timeout)
	defer cancel()
	runs, _ := s.slotRuns(ctx) // a store that is away refuses nothing
	for _, master := range s.mastersOf(runs) {
		err := master.Do(ctx, master.B().Arbitrary("WAIT", "0", "1").Build()).Error()
		if refusal, isRefused := rueidis.IsRedisErr(err); isRefused && classify(refusal) == final {
			return true
		}
	}
	return false
}

// findReplicas notes the slots whose masters have a replica. A master that does not answer stays as it was.
func (s *Store) findReplicas(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, s.options.Timeout)
	defer cancel()
	runs, err := s.slotRuns(ctx)
	if err != nil {
		return
	}
	before, reports := *s.replicated.Load(), s.askNodes(ctx, s.mastersOf(runs), "replication")
	runs = slices.DeleteFunc(runs, func(run slotRun) bool {
		had := slices.ContainsFunc(before, func(old slotRun) bool { return old.master == run.master })
		master, isAsked := reports[run.master]
		if !isAsked || master.err != nil {
			return !had
		}
		return !master.hasReplica(had)
	})
	s.replicated.Store(&runs)
}

// hasReplica leaves out a new replica that is still receiving or loading its first copy, since that can take minutes.
// While it loads it is online, but at offset 0.
func (i info) hasReplica(had bool) bool {
	online := strings.Count(string(i), ",state=online,")
	if !had && i.number("master_repl_offset") > 0 {
		online -= strings.Count(string(i), ",state=online,offset=0,")
	}
	return online > 0
}
