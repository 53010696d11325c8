package embedded

import (
	"context"
	"maps"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/laurelrank/laurel/internal/store"
)

var (
	board  = store.Partition{Name: "board", Shard: 1}
	plain  = store.Table{Name: "plain"}
	scores = store.Table{Name: "scores", SortSize: 2, TieSize: 1, Dense: true}
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func failsWith(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Fatalf("got error %v, want one that says %q", err, text)
	}
}

func open(t testing.TB, dir string, options Options) *Store {
	t.Helper()
	s, err := Open(dir, options)
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

func reopen(t testing.TB, s *Store) *Store {
	t.Helper()
	must(t, s.Close())
	return open(t, filepath.Dir(s.disk.path), s.options)
}

func write(t testing.TB, s *Store, edits ...store.Edit) {
	t.Helper()
	applied, err := store.Apply(t.Context(), s, board, edits...)
	must(t, err)
	equal(t, "applied", applied, true)
}

func drop(t testing.TB, s *Store, tables ...store.Table) {
	t.Helper()
	_, err := s.Write(t.Context(), board, store.Batch{Drops: tables})
	must(t, err)
}

// values returns a table's values by key, once the table has passed an audit.
func values(t *testing.T, s *Store, table store.Table) map[string]string {
	t.Helper()
	findings, err := s.Verify(t.Context(), board, table)
	must(t, err)
	equal(t, "findings", findings, nil)
	found := map[string]string{}
	for page, err := range store.RowPages(t.Context(), s, board, table) {
		must(t, err)
		for _, row := range page {
			found[row.Key] = row.Value
		}
	}
	return found
}

func expectValues(t *testing.T, s *Store, table store.Table, want map[string]string) {
	t.Helper()
	if got := values(t, s, table); !maps.Equal(got, want) {
		equal(t, table.Name, got, want)
	}
}

func directory(t *testing.T, s *Store) []store.Table {
	t.Helper()
	tables, err := s.Tables(t.Context(), board, store.Span{Limit: 100})
	must(t, err)
	return tables
}

func loaded(s *Store, table store.Table) bool {
	return s.catalog.partition(board).tables[table.Name].rows.Load() != nil
}

// number runs a query on the writer's connection.
func number(t testing.TB, s *Store, query string) (n int) {
	t.Helper()
	must(t, s.writer.call(t.Context(), func() error { return s.disk.conn.QueryRowContext(t.Context(), query).Scan(&n) }))
	return n
}

// settle waits for the writer to run out of chores.
func settle(t testing.TB, s *Store) {
	t.Helper()
	must(t, s.writer.repeat(t.Context(), func() (bool, error) { return !s.writer.hasChores(), nil }))
}

// stall occupies the writer, as a slow disk would, until resume is called.
func stall(t *testing.T, s *Store) (resume func()) {
	stalled, resumed := make(chan struct{}), make(chan struct{})
	s.writer.queue <- &request{done: make(chan error, 1), task: func() error {
		close(stalled)
		<-resumed
		return nil
	}}
	<-stalled
	resume = sync.OnceFunc(func() { close(resumed) })
	t.Cleanup(resume)
	return resume
}

// enqueue starts a write, and returns once it is in the queue of a stalled writer.
func enqueue(ctx context.Context, s *Store, p store.Partition, batch store.Batch) (wait func() (store.Outcome, error)) {
	queued := len(s.writer.queue)
	wait = sync.OnceValues(func() (store.Outcome, error) { return s.Write(ctx, p, batch) })
	go func() { _, _ = wait() }()
	for len(s.writer.queue) == queued {
		runtime.Gosched()
	}
	return wait
}

func change(edits ...store.Edit) store.Batch { return store.Batch{Changes: []store.Change{edits}} }
