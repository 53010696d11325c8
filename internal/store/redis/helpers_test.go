package redis

import (
	"cmp"
	"strings"
	"testing"
	"time"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

const testPrefix = "test"

var (
	here  = store.Partition{Name: "here"}
	plain = store.Table{Name: "plain"}
	dense = store.Table{Name: "dense", SortSize: 2, TieSize: 1, Dense: true}
	keys  = keyspaceOf(testPrefix, here)
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t testing.TB, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want one that says %q", err, text)
	}
}

func open(t testing.TB, url string) *Store {
	t.Helper()
	return openWith(t, url, Options{})
}

// openWith is patient by default, as tests share a small machine.
func openWith(t testing.TB, url string, options Options) *Store {
	t.Helper()
	options.Prefix, options.Timeout = testPrefix, cmp.Or(options.Timeout, 10*time.Second)
	s, err := Connect(t.Context(), url, options)
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

func apply(t testing.TB, s *Store, p store.Partition, edits ...store.Edit) {
	t.Helper()
	if applied, err := store.Apply(t.Context(), s, p, edits...); !applied {
		t.Fatalf("a write was not applied: %v", err)
	}
}

func read(t testing.TB, s *Store, p store.Partition, queries ...store.Query) []store.Result {
	t.Helper()
	results, err := s.Read(t.Context(), p, queries)
	must(t, err)
	return results
}

// wantValue checks a row of the plain table.
func wantValue(t testing.TB, s *Store, key, want string) {
	t.Helper()
	if got := read(t, s, here, store.Query{Table: plain, Key: key})[0].Row.Value; got != want {
		t.Errorf("row %q holds %q, want %q", key, got, want)
	}
}

// put writes a row of the plain table.
func put(t testing.TB, s *Store, key, value string) error {
	_, err := store.Apply(t.Context(), s, here, store.Put(plain, key, value))
	return err
}

func awaitRecovery(t testing.TB, s *Store) {
	t.Helper()
	testenv.Eventually(t, "the store recovers", func() bool { return s.Ping(t.Context()) == nil })
}
