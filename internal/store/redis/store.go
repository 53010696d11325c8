package redis

import (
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
	client rueidis.Client
	prefix string
	lines  readLines

	closed    atomic.Bool
	callers   atomic.Int64
	inFlight  chan struct{}
	awaySince [slotCount]atomic.Pointer[time.Time] // nil while a slot answers
}

var (
	_ store.Store   = (*Store)(nil)
	_ store.Auditor = (*Store)(nil)
)

// Open connects to the Redis at a URL. Every key that the store touches begins with prefix and a colon.
func Open(ctx context.Context, url, prefix string) (*Store, error) {
	return openAt(ctx, url, prefix, true)
}

// OpenToRead is Open for a caller who will not write. It leaves no key in a Redis that has none.
func OpenToRead(ctx context.Context, url, prefix string) (*Store, error) {
	return openAt(ctx, url, prefix, false)
}

func openAt(ctx context.Context, url, prefix string, stamp bool) (*Store, error) {
	if !validPrefix.MatchString(prefix) {
		return nil, fmt.Errorf("redis: prefix %q: %w", prefix, errPrefix)
	}
	client, err := Dial(url)
	if err != nil {
		return nil, err
	}
	s := &Store{client: client, prefix: prefix, inFlight: make(chan struct{}, maxInFlight)}
	s.lines.next = map[store.Partition]*sharedRead{}
	if err = s.checkServer(ctx); err == nil {
		err = s.checkLayout(ctx, stamp)
	}
	if err != nil {
		client.Close()
		return nil, err
	}
	return s, nil
}

// Close implements [store.Store].
func (s *Store) Close() error {
	if !s.closed.Swap(true) {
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
	if hello["role"] == "replica" && mode == rueidis.ClientModeStandalone {
		return errors.New("redis: the server is a replica; name its master in the URL")
	}
	return nil
}

// checkLayout refuses keys written by a newer release, and may stamp new ones as ours.
func (s *Store) checkLayout(ctx context.Context, stamp bool) error {
	key := layoutKey(s.prefix)
	slot := crc16([]byte(key)) % slotCount
	result, err := s.send(ctx, slot, true, func(ctx context.Context) rueidis.RedisResult {
		result := s.client.Do(ctx, s.client.B().Get().Key(key).Build())
		if !stamp || !rueidis.IsRedisNil(result.Error()) {
			return result
		}
		return s.client.Do(ctx, s.client.B().Set().Key(key).Value(strconv.Itoa(layoutVersion)).Nx().Get().Build())
	})
	if err != nil || rueidis.IsRedisNil(result.Error()) {
		return err
	}
	switch version, err := result.AsInt64(); {
	case err != nil || version < 1:
		return fmt.Errorf("redis: key %s is not Laurel's; choose another prefix", key)
	case version > layoutVersion:
		return fmt.Errorf("redis: the keys under %s: have layout %d, newer than this release's %d; upgrade Laurel",
			s.prefix, version, layoutVersion)
	}
	return nil
}
