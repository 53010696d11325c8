package redis

import (
	"context"
	"fmt"
	"strconv"

	"github.com/redis/rueidis"
)

// Layout is the version of the keys that this package reads and writes.
const Layout = 3

func (s *Store) layoutSlot() uint16 { return crc16([]byte(layoutKey(s.options.Prefix))) % slotCount }

// ReadLayout returns the version that the keys name, or 0 if they name none. It refuses those of a newer release.
func (s *Store) ReadLayout(ctx context.Context) (int, error) {
	key := layoutKey(s.options.Prefix)
	result, err := s.send(ctx, s.layoutSlot(), true, func(ctx context.Context) rueidis.RedisResult {
		return s.client.Do(ctx, s.client.B().Get().Key(key).Build())
	})
	if err != nil {
		return 0, err
	}
	version, err := result.AsInt64()
	switch {
	case rueidis.IsRedisNil(err):
		return 0, nil
	case err != nil || version < 1:
		return 0, fmt.Errorf("redis: key %s is not Laurel's; choose another prefix", key)
	case version > Layout:
		return 0, fmt.Errorf("redis: the keys under %s: have layout %d, newer than this release's %d; upgrade Laurel",
			s.options.Prefix, version, Layout)
	}
	return int(version), nil
}

// RaiseLayout has the keys name [Layout], which keeps every older release from opening them.
func (s *Store) RaiseLayout(ctx context.Context) error {
	version, err := s.ReadLayout(ctx)
	if err != nil || version == Layout {
		return err
	}
	_, err = s.send(ctx, s.layoutSlot(), true, func(ctx context.Context) rueidis.RedisResult {
		return s.client.Do(ctx, s.client.B().Set().Key(layoutKey(s.options.Prefix)).Value(strconv.Itoa(Layout)).Build())
	})
	return err
}
