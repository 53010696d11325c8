package redis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/redis/rueidis"

	"github.com/laurelrank/laurel/internal/store"
)

const oldestMajorVersion = 7

// Store keeps its partitions in Redis, under one prefix.
type Store struct {
	client  rueidis.Client
	options Options
	lines   readLines
	convoys convoys

	closed    atomic.Bool
	callers   atomic.Int64
	inFlight  chan struct{}
	awaySince [slotCount]atomic.Pointer[time.Time] // nil while a slot answers
	silent    [slotCount]atomic.Bool
	routes    [slotCount]atomic.Pointer[string] // the masters, for convoys; nil where one must be looked up

	watchedUntil [slotCount]atomic.Int64 // Unix nanoseconds; see watched.go

	// For [Options.AwaitConnected].
	replicated    atomic.Pointer[[]slotRun] // the slots whose masters have a replica
	lacksWait     bool
	stopFollowing context.CancelFunc
}

var (
	_ store.Store     = (*Store)(nil)
	_ store.Auditor   = (*Store)(nil)
	_ store.Feed      = (*Store)(nil)
	_ store.Recoverer = (*Store)(nil)
	_ store.Remote    = (*Store)(nil)
)

// Connect opens the store in the Redis at a URL.
func Connect(ctx context.Context, url string, options Options) (*Store, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	options.Timeout = cmp.Or(options.Timeout, DefaultTimeout)
	client, err := dial(url, options.Timeout)
	if err != nil {
		return nil, err
	}
	s := &Store{client: client, options: options, inFlight: make(chan struct{}, maxInFlight), stopFollowing: func() {}}
	s.lines.next = map[store.Partition]*sharedRead{}
	s.convoys.waiting = map[string][]*convoyedWrite{}
	if err := s.check(ctx); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	if options.AwaitConnected && !options.ReadOnly {
		s.followReplicas(ctx)
	}
	return s, nil
}

func (s *Store) check(ctx context.Context) error {
	if err := s.checkServer(ctx); err != nil {
		return err
	}
	if err := s.checkPermissions(ctx, s.layoutSlot(), s.neededCommands()); err != nil {
		return err
	}
	_, err := s.ReadLayout(ctx)
	return err
}

// Close implements [store.Store].
func (s *Store) Close() error {
	if !s.closed.Swap(true) {
		s.stopFollowing()
		s.client.Close()
	}
	return nil
}

// checkServer asks with HELLO, which no ACL can deny. Naming the protocol would switch to it.
func (s *Store) checkServer(ctx context.Context) error {
	result, err := s.send(ctx, 0, true, func(ctx context.Context) rueidis.RedisResult {
		return s.client.Do(ctx, s.client.B().Hello().Build())
	})
	if refusal, ok := errors.AsType[*rueidis.RedisError](err); ok && classify(refusal) == final {
		if !strings.HasPrefix(refusal.Error(), "NOAUTH") {
			return fmt.Errorf("%w; Laurel needs Redis %d.0 or later, or Valkey", err, oldestMajorVersion)
		}
	}
	if err != nil {
		return err
	}
	hello, err := result.AsStrMap()
	if err != nil {
		return fmt.Errorf("redis: read the reply to HELLO: %w", err)
	}
	return checkHello(hello, s.client.Mode())
}

func checkHello(hello map[string]string, mode rueidis.ClientMode) error {
	major, _, _ := strings.Cut(hello["version"], ".")
	if n, err := strconv.Atoi(major); err != nil || n < oldestMajorVersion {
		return fmt.Errorf("redis: the server is version %s; Laurel needs Redis %d.0 or later, or Valkey",
			hello["version"], oldestMajorVersion)
	}
	if hello["mode"] == "sentinel" {
		return errors.New("redis: the server is a sentinel; add ?master_set=NAME to the URL")
	}
	if hello["mode"] == "cluster" && mode != rueidis.ClientModeCluster {
		return errors.New("redis: the server is a node of a Cluster, but does not tell where the slots are; " +
			"the user's ACL needs +cluster|slots and +cluster|shards")
	}
	if hello["role"] == "replica" && mode == rueidis.ClientModeStandalone {
		return errors.New("redis: the server is a replica; name its master in the URL")
	}
	return nil
}
