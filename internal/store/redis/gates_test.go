package redis

import (
	"strconv"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

var (
	catalog = store.Partition{Name: "catalog"}
	boards  = store.Table{Name: "boards"}
	jobs    = store.Table{Name: "jobs", SortSize: 8}
)

// raise gives a store the newest layout.
func raise(t testing.TB, s *Store) {
	t.Helper()
	must(t, s.ShutOut(t.Context()))
	must(t, s.RaiseLayout(t.Context()))
}

func TestGatesCloseBesideWrites(t *testing.T) {
	t.Parallel()
	t.Run("by renaming", func(t *testing.T) {
		server := testenv.Redis(t)
		testGates(t, server.URL, server)
	})
	t.Run("by copying, on a Cluster", func(t *testing.T) {
		cluster := testenv.Cluster(t, 0)
		url := withLeastACL(t, cluster.URL, cluster.Nodes...)
		testGates(t, url, cluster.MasterOf(keyspaceOf(testPrefix, catalog).directory()))
		wantNothingDenied(t, cluster.Nodes...)
	})
}

func testGates(t *testing.T, url string, catalogNode *testenv.Server) {
	const before, meanwhile = 1200, 100
	serving, upgrading := open(t, url), open(t, url)
	add := func(i int) []store.Edit {
		key := strconv.Itoa(i)
		return []store.Edit{store.Put(boards, key, "rules of "+key), store.Put(jobs, key, "12345678"+key)}
	}
	var edits []store.Edit
	for i := range before {
		edits = append(edits, add(i)...)
	}
	apply(t, serving, catalog, edits...)

	var upgrades errgroup.Group
	for range 2 {
		upgrades.Go(func() error { return upgrading.ShutOut(t.Context()) })
	}
	for i := range meanwhile {
		apply(t, serving, catalog, add(before+i)...)
	}
	must(t, upgrades.Wait())

	for _, table := range []store.Table{boards, jobs} {
		all := read(t, serving, catalog, store.Query{Op: store.Range, Table: table, Span: store.Span{Limit: 5000}})[0]
		if len(all.Rows) != before+meanwhile {
			t.Errorf("%s has %d rows, want %d", table.Name, len(all.Rows), before+meanwhile)
		}
		findings, err := serving.Verify(t.Context(), catalog, table)
		if must(t, err); len(findings) > 0 {
			t.Error(findings)
		}
		old := keyspaceOf(testPrefix, catalog)
		_, err = catalogNode.Try("HMGET", old.rows(table), "1")
		wantError(t, err, "WRONGTYPE")
		_, err = catalogNode.Try("ZADD", old.order(table), "0", "1")
		wantError(t, err, "WRONGTYPE")
	}
}
