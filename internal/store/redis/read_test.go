package redis

import (
	"context"
	"errors"
	"strconv"
	"sync"
	"testing"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

// holdReads makes the partition's reads wait as they do while a call is out, until the test calls serve.
func holdReads(s *Store) {
	s.lines.mu.Lock()
	defer s.lines.mu.Unlock()
	s.lines.next[here] = nil
}

func queriesWaiting(s *Store) int {
	s.lines.mu.Lock()
	defer s.lines.mu.Unlock()
	if shared := s.lines.next[here]; shared != nil {
		return len(shared.queries)
	}
	return 0
}

func TestReadsShareOneCall(t *testing.T) {
	t.Parallel()
	const readers = 20
	s := open(t, testenv.Redis(t).URL)
	for i := range readers {
		must(t, put(t, s, strconv.Itoa(i), "value "+strconv.Itoa(i)))
	}
	holdReads(s)

	var wg sync.WaitGroup
	impatient, hangUp := context.WithCancel(t.Context())
	wg.Go(func() {
		if _, err := store.GetRow(impatient, s, here, plain, "first"); !errors.Is(err, context.Canceled) {
			t.Errorf("the reader that hung up got %v", err)
		}
	})
	testenv.Eventually(t, "the first reader waits", func() bool { return queriesWaiting(s) == 1 })
	hangUp()
	wg.Wait()

	for i := range readers {
		wg.Go(func() {
			got, err := s.Read(t.Context(), here, []store.Query{{Table: plain, Key: "0"}, {Table: plain, Key: strconv.Itoa(i)}})
			if err != nil || got[0].Row.Value != "value 0" || got[1].Row.Value != "value "+strconv.Itoa(i) {
				t.Errorf("reader %d got %v, %v", i, got, err)
			}
		})
	}
	testenv.Eventually(t, "each query waits, once", func() bool {
		return s.callers.Load() == readers && queriesWaiting(s) == 1+readers
	})
	s.serve(here)
	wg.Wait()
}

func TestFullCallLeavesAtOnce(t *testing.T) {
	t.Parallel()
	s := open(t, testenv.Redis(t).URL)
	holdReads(s)
	var wg sync.WaitGroup
	for offset := range maxSharedRows / maxJoiningRows {
		wg.Go(func() {
			page := store.Query{Op: store.Range, Table: plain, Offset: offset, Span: store.Span{Limit: maxJoiningRows - 1}}
			if _, err := store.ReadOne(t.Context(), s, here, page); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
}

func TestSharedReadsAreFresh(t *testing.T) {
	t.Parallel()
	s := open(t, testenv.Redis(t).URL)
	var wg sync.WaitGroup
	for writer := range 8 {
		wg.Go(func() {
			for i := range 100 {
				// Every writer's row, so that each query is also in the others' calls.
				queries := make([]store.Query, 8)
				for k := range queries {
					queries[k] = store.Query{Table: plain, Key: strconv.Itoa(k)}
				}
				written := put(t, s, strconv.Itoa(writer), strconv.Itoa(i))
				got, err := s.Read(t.Context(), here, queries)
				if err = errors.Join(written, err); err != nil || got[writer].Row.Value != strconv.Itoa(i) {
					t.Errorf("after writing %d, read %v, %v", i, got, err)
					return
				}
			}
		})
	}
	wg.Wait()
}
