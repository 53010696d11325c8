package httpapi

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/sync/singleflight"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/wire"
)

const (
	maxCachedPages    = 4096
	sharedReadTimeout = 10 * time.Second
)

// pageCache holds encoded pages: by their age for callers who send max_age, and by their revision for the others.
// It knows nothing of credentials: callers are authorised first.
type pageCache struct {
	now      func() time.Time
	maxBytes int
	reads    singleflight.Group

	mu    sync.Mutex
	pages *simplelru.LRU[pageKey, cachedPage]
	bytes int
}

type pageKey struct {
	board  string
	query  laurel.PageQuery
	format wire.Format

	// readers keeps the pages of a private board from outliving it under a public one with the same id.
	readers laurel.Audience

	isFresh bool // it is checked by its revision, and has no age
}

type cachedPage struct {
	body     []byte
	etag     string
	readAt   time.Time
	revision uint64
	size     int // with its key, whose text the caller chose
}

func newPageCache(now func() time.Time, maxBytes int) *pageCache {
	c := &pageCache{now: now, maxBytes: maxBytes}
	// It fails only for a size below 1.
	c.pages, _ = simplelru.NewLRU(maxCachedPages, func(_ pageKey, page cachedPage) { c.bytes -= page.size })
	return c
}

// get returns a page younger than maxAge, and its age. Callers who miss together share one call of read, which
// goes on if the first of them hangs up.
func (c *pageCache) get(ctx context.Context, key pageKey, maxAge time.Duration,
	read func(context.Context) ([]byte, error),
) (cachedPage, time.Duration, error) {
	if page := c.find(key); page.body != nil {
		if age := c.now().Sub(page.readAt); age >= 0 && age < maxAge {
			return page, age, nil
		}
	}

	name := fmt.Sprintf("%#v", key)
	shared, err, _ := c.reads.Do(name, func() (any, error) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), sharedReadTimeout)
		defer cancel()
		readAt := c.now()
		body, err := read(ctx)
		if err != nil {
			return nil, err
		}
		page := cachedPage{body: body, etag: etagOf(body), readAt: readAt, size: cap(body) + len(name)}
		c.put(key, page)
		return page, nil
	})
	if err != nil {
		return cachedPage{}, 0, err
	}
	return shared.(cachedPage), 0, nil
}

// find returns the zero page if it has none.
func (c *pageCache) find(key pageKey) cachedPage {
	c.mu.Lock()
	defer c.mu.Unlock()
	page, _ := c.pages.Get(key)
	return page
}

// clear is for calls after which an older page would show what should be gone.
func (c *pageCache) clear() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pages.Purge()
}

func (c *pageCache) size() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.bytes
}

func (c *pageCache) put(key pageKey, page cachedPage) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pages.Remove(key) // replacing it would skip the callback that counts its bytes out
	c.pages.Add(key, page)
	for c.bytes += page.size; c.bytes > c.maxBytes; {
		c.pages.RemoveOldest()
	}
}
