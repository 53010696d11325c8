package redis

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

func verify(t *testing.T, s *Store) string {
	t.Helper()
	findings, err := s.Verify(t.Context(), here, dense)
	must(t, err)
	return strings.Join(findings, "\n")
}

func TestVerifyFindsDamage(t *testing.T) {
	t.Parallel()
	server := testenv.Redis(t)
	s := open(t, server.URL)
	for want, damage := range map[string][]string{
		"":                                  {"PING"},
		`row "c" is malformed`:              {"HSET", keys.rows(dense), "c", "junk"},
		`row "a" is missing from the order`: {"ZREM", keys.order(dense), "11a"},
		`the tie of row "a" is not counted`: {"ZREM", keys.ties(dense), "1"},
		`pages leave out part of row "b"`:   {"DEL", keys.tails(dense)},
		`a place for "a" that no listed`:    {"HDEL", keys.rows(dense), "a"},
		`"b" has a Redis score`:             {"ZADD", keys.order(dense), "5", "22b"},
		`tie 39 is counted`:                 {"ZADD", keys.ties(dense), "0", "9"},
		`whether table "dense" exists`:      {"DEL", keys.directory()},
	} {
		server.Do("FLUSHALL")
		apply(t, s, here, store.Put(dense, "a", "11"), store.Put(dense, "b", "22 and data"))
		server.Do(damage...)
		if got := verify(t, s); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("after %q, found %q; want %q", damage, got, want)
		}
	}
}

func TestDamageIsAnErrorToReaders(t *testing.T) {
	t.Parallel()
	server := testenv.Redis(t)
	s := open(t, server.URL)
	apply(t, s, here, store.Put(dense, "a", "11"), store.Put(dense, "b", "22 and data"))
	server.Do("ZREM", keys.order(dense), "11a")
	server.Do("HDEL", keys.rows(dense), "b")
	for _, q := range []store.Query{
		{Op: store.Get, Table: dense, Key: "a", Want: store.WantIndex},
		{Op: store.Around, Table: dense, Key: "a"},
		{Op: store.Range, Table: dense, Span: store.Span{Limit: 5}},
	} {
		if got, err := store.ReadOne(t.Context(), s, here, q); !errors.Is(err, errDamaged) {
			t.Errorf("%+v gave %+v, %v", q, got, err)
		}
	}
}

func TestVerifyLargeTable(t *testing.T) {
	t.Parallel()
	server := testenv.Redis(t)
	s := open(t, server.URL)
	edits := func(round int) []store.Edit {
		edits := make([]store.Edit, 1500)
		for i := range edits {
			edits[i] = store.Put(dense, fmt.Sprint(i), string([]byte{byte(i%100 + round*7), 0}))
		}
		return edits
	}
	apply(t, s, here, edits(0)...)
	var writer sync.WaitGroup
	writer.Go(func() {
		for round := range 10 {
			if _, err := store.Apply(t.Context(), s, here, edits(round)...); err != nil {
				t.Error(err)
			}
		}
	})
	if got := verify(t, s); got != "" {
		t.Errorf("concurrent writes caused findings:\n%s", got)
	}
	writer.Wait()

	server.Do("DEL", keys.order(dense))
	if got := verify(t, s); strings.Count(got, "\n") != maxFindings {
		t.Errorf("want %d findings and a note that there are more, got:\n%s", maxFindings, got)
	}
}

func TestWarnings(t *testing.T) {
	t.Parallel()
	for want, args := range map[string][]string{
		"":                      {"--appendonly", "yes", "--maxmemory-policy", "volatile-lru"},
		"reached its maxmemory": {"--appendonly", "yes"},
		"does not allow INFO":   {"--rename-command", "INFO", ""},
	} {
		server := testenv.Redis(t, args...)
		s := open(t, server.URL)
		if strings.Contains(want, "maxmemory") {
			server.Do("CONFIG", "SET", "maxmemory", "1")
		}
		got, err := s.Warnings(t.Context())
		must(t, err)
		if len(got) != min(len(want), 1) || !strings.Contains(strings.Join(got, ""), want) {
			t.Errorf("with %q, the warnings are %q; want %q", args, got, want)
		}
	}
}
