package httpapi

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/laurelrank/laurel"
)

const maxCachedBytes = 1 << 20

const newLeader = `POST /v1/boards/b/scores {"member":"new","score":99}`

func TestETags(t *testing.T) {
	s := arcade(t)
	const read = "GET /v1/boards/b/entries"
	etag := s.admin(read).header("Cache-Control", "private, no-cache").Header().Get("ETag")
	for _, known := range []string{etag, "W/" + etag, `"other", ` + etag, "*"} {
		s.admin(read, "If-None-Match: "+known).is(304).header("ETag", etag).lacks("{")
	}
	s.admin(read+"?max_age=5", "If-None-Match: "+etag).is(304).header("Cache-Control", "private, max-age=5")
	s.as(noKey, read, "If-None-Match: "+etag).refused(401, "unauthorized")
	s.given(newLeader)
	s.admin(read, "If-None-Match: "+etag).is(200, `"new"`)
}

func TestAFreshPageIsKeptUntilItChanges(t *testing.T) {
	s := arcade(t)
	const read = "GET /v1/boards/b/entries?limit=2"
	s.admin(read+"&offset=1").is(200, `"total":3`)
	s.admin("GET /metrics").is(200, `"cache"} 0`)

	first := s.admin(read).is(200, `"total":3`).Body.String()
	s.admin("GET /metrics").lacks(`"cache"} 0`)
	s.admin(read, asStrings).is(200, `"score":"`)
	s.admin(read).is(200, first)
	s.given(newLeader)
	s.admin(read).is(200, `"total":4`, `"new"`)
	s.as(noKey, read).refused(401, "unauthorized")
}

func TestMaxAge(t *testing.T) {
	s := arcade(t)
	const read = "GET /v1/boards/b/entries?max_age="
	s.admin(read+"10").is(200, `"total":3`).header("Age", "0").header("Vary", "Prefer, Authorization")
	s.given(newLeader)
	s.advance(3 * time.Second)
	s.admin(read+"10").is(200, `"total":3`).header("Age", "3").header("Cache-Control", "private, max-age=10")
	s.admin(read+"10&limit=9").is(200, `"total":4`)
	s.admin(read+"0").is(200, `"total":4`)
	s.admin(read+"3").is(200, `"total":4`)
	s.admin(read+"10&period=week").refused(422, "invalid").header("Cache-Control", "no-store")
}

func TestACachedPageGoesWithItsBoardOrMember(t *testing.T) {
	s := arcade(t)
	const read = "GET /v1/boards/b/entries?max_age=60"
	s.given(newLeader)
	s.admin(read).is(200, `"total":4`)
	s.given("DELETE /v1/members/new")
	s.admin(read).is(200, `"total":3`)
	s.given("DELETE /v1/boards/b")
	s.given("PUT /v1/boards/b {}")
	s.admin(read).is(200, `"total":0`)
}

func TestACachedPageReachesOnlyThoseWhoMayReadIt(t *testing.T) {
	s := arcade(t)
	const read = "GET /v1/boards/b/entries?max_age=60"
	s.admin(read).is(200, `"total":3`)
	s.as(noKey, read).refused(401, "unauthorized")

	s.given("DELETE /v1/boards/b")
	s.admin(read).refused(404, "board_not_found")
	s.given(`PUT /v1/boards/b {"access":{"read":"public"}}`)
	s.as(noKey, read).is(200, `"total":0`).header("Cache-Control", "public, max-age=60")

	s.given(`PATCH /v1/boards/b {"access":null}`)
	s.as(noKey, read).refused(401, "unauthorized")
}

func TestMissesShareOneReadThatOutlivesItsCaller(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cache, finish := newPageCache(time.Now, maxCachedBytes), make(chan struct{})
		ctx, hangUp := context.WithCancel(t.Context())
		var reads atomic.Int32
		var callers sync.WaitGroup
		for range 20 {
			callers.Go(func() {
				page, _, err := cache.get(ctx, pageKey{}, time.Second, func(ctx context.Context) ([]byte, error) {
					reads.Add(1)
					<-finish
					return []byte("page"), ctx.Err()
				})
				if err != nil || string(page.body) != "page" {
					t.Errorf("got %v, %v", page, err)
				}
			})
		}
		synctest.Wait()
		hangUp()
		close(finish)
		callers.Wait()
		if reads.Load() != 1 {
			t.Errorf("20 misses made %d reads", reads.Load())
		}
	})
}

func TestTheCacheIsBounded(t *testing.T) {
	for _, size := range []int{1, maxCachedBytes / 8} {
		cache := newPageCache(time.Now, maxCachedBytes)
		for i := range 3 * maxCachedPages {
			cache.put(pageKey{query: laurel.PageQuery{Offset: i / 2}}, cachedPage{size: size})
		}
		if want := min(maxCachedPages, maxCachedBytes/size); cache.pages.Len() != want || cache.bytes != want*size {
			t.Errorf("pages of %d bytes: %d held, counted as %d bytes; want %d", size, cache.pages.Len(), cache.bytes, want)
		}
	}
}
