package keys

import (
	"context"
	"errors"
	"maps"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/laurelrank/laurel/laureltype"
)

// source is what a cache reads from. A read sees it as it is when the read begins, and takes 10 ms.
type source struct {
	mu    sync.Mutex
	keys  map[digest]laureltype.Key
	err   error
	reads int
}

func (s *source) load(context.Context) (map[digest]laureltype.Key, error) {
	defer time.Sleep(10 * time.Millisecond)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.reads++
	return maps.Clone(s.keys), s.err
}

func (s *source) change(do func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	do()
}

var known, other = digestOf("known"), digestOf("other")

func withCache(t *testing.T, test func(t *testing.T, s *source, c *cache, finds func(digest) bool)) {
	synctest.Test(t, func(t *testing.T) {
		s := &source{keys: map[digest]laureltype.Key{known: {}}}
		c := newCache(s.load)
		finds := func(d digest) bool {
			_, found, err := c.find(t.Context(), d)
			if err != nil {
				t.Error(err)
			}
			return found
		}
		if !finds(known) {
			t.Fatal("the key was not found")
		}
		test(t, s, c, finds)
		time.Sleep(time.Second) // for any read in the background
	})
}

func TestAKeyInUseNeverWaitsForTheStore(t *testing.T) {
	withCache(t, func(t *testing.T, s *source, _ *cache, finds func(digest) bool) {
		for range 1000 {
			time.Sleep(2 * time.Millisecond)
			if began := time.Now(); !finds(known) || time.Since(began) > 0 {
				t.Fatal("the key was not found at once")
			}
		}
		s.change(func() {
			if s.reads > 9 {
				t.Errorf("two seconds took %d reads", s.reads)
			}
		})
	})
}

func TestADeletedKeyEndsWithinHalfASecond(t *testing.T) {
	withCache(t, func(t *testing.T, s *source, _ *cache, finds func(digest) bool) {
		s.change(func() { delete(s.keys, known) })
		time.Sleep(500 * time.Millisecond)
		if finds(known) {
			t.Error("the key still works")
		}
	})
}

func TestANewKeyWorksAtOnceEvenDuringARead(t *testing.T) {
	withCache(t, func(t *testing.T, s *source, c *cache, finds func(digest) bool) {
		time.Sleep(time.Second)
		c.reload()
		time.Sleep(time.Millisecond)
		s.change(func() { s.keys[other] = laureltype.Key{} })
		if !finds(other) {
			t.Error("the key was refused")
		}
	})
}

func TestWrongSecretsShareTwentyReadsASecond(t *testing.T) {
	withCache(t, func(t *testing.T, s *source, _ *cache, finds func(digest) bool) {
		began := time.Now()
		var strangers sync.WaitGroup
		for range 1000 {
			strangers.Go(func() { finds(other) })
			time.Sleep(time.Millisecond)
		}
		strangers.Wait()
		if most := 2 + int(20*time.Since(began).Seconds()); s.reads > most {
			t.Errorf("%d reads, want at most %d", s.reads, most)
		}
	})
}

func TestAKeyIsNotTrustedWhileTheStoreIsAway(t *testing.T) {
	withCache(t, func(t *testing.T, s *source, c *cache, _ func(digest) bool) {
		away := errors.New("away")
		s.change(func() { s.err = away })
		time.Sleep(500 * time.Millisecond)
		if _, wasKnown, err := c.find(t.Context(), known); !wasKnown || !errors.Is(err, away) {
			t.Errorf("got %v, %v", wasKnown, err)
		}
	})
}
