package keys

import (
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/laurelrank/laurel/laureltype"
)

// These are spans of real time, since a deleted key must end whatever the wall clock does.
const (
	maxAge     = 500 * time.Millisecond // how long a key outlives its deletion by another process
	refreshAge = maxAge / 2             // a key in use is read again in the background, so that no call waits
	minGap     = 50 * time.Millisecond  // between two reads, however many wrong secrets arrive

	loadTimeout = 5 * time.Second
)

// cache holds all the keys. It reads them only while secrets are being looked up.
type cache struct {
	load   func(context.Context) (map[digest]laureltype.Key, error)
	latest atomic.Pointer[snapshot]

	loads    singleflight.Group
	lastLoad time.Time // used only within loads
}

// snapshot shows every change that was made before it began.
type snapshot struct {
	began time.Time
	keys  map[digest]laureltype.Key
}

func newCache(load func(context.Context) (map[digest]laureltype.Key, error)) *cache {
	c := &cache{load: load}
	c.latest.Store(&snapshot{})
	return c
}

// find answers "no" only from a read that began after the call, so a new key works at once on every server. With an
// error, it returns the key as it was last known.
func (c *cache) find(ctx context.Context, d digest) (key laureltype.Key, found bool, _ error) {
	known := c.latest.Load()
	key, found = known.keys[d]
	if age := time.Since(known.began); found && age < maxAge {
		if age > refreshAge {
			c.reload()
		}
		return key, true, nil
	}
	fresh, err := c.since(ctx, time.Now())
	if err != nil {
		return key, found, err
	}
	key, found = fresh.keys[d]
	return key, found, nil
}

// since waits for a snapshot that began no earlier than an instant.
func (c *cache) since(ctx context.Context, instant time.Time) (*snapshot, error) {
	for {
		select {
		case done := <-c.reload():
			if done.Err != nil {
				return nil, done.Err
			}
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
		if latest := c.latest.Load(); !latest.began.Before(instant) {
			return latest, nil
		}
	}
}

// reload starts a read, unless one is under way. Many callers share it, so none of them can cancel it.
func (c *cache) reload() <-chan singleflight.Result {
	return c.loads.DoChan("", func() (any, error) {
		time.Sleep(time.Until(c.lastLoad.Add(minGap)))
		c.lastLoad = time.Now()
		ctx, cancel := context.WithTimeout(context.Background(), loadTimeout)
		defer cancel()
		keys, err := c.load(ctx)
		if err == nil {
			c.latest.Store(&snapshot{c.lastLoad, keys})
		}
		return nil, err
	})
}
