// Package storetest holds an implementation of [store.Store] to its contract.
package storetest

import (
	"crypto/rand"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/laurelrank/laurel/internal/store"
)

// Run tests s, and leaves it open. Each subtest has a partition of its own, so s need not be empty.
func Run(t *testing.T, s store.Store) {
	t.Helper()
	for _, test := range []struct {
		name string
		run  func(fixture)
	}{
		{"Ping", testPing},
		{"MissingTable", testMissingTable},
		{"Get", testGet},
		{"Count", testCount},
		{"Range", testRange},
		{"Around", testAround},
		{"Wants", testWants},
		{"Revisions", testRevisions},
		{"HiddenRows", testHiddenRows},
		{"DenseTies", testDenseTies},
		{"BinaryRows", testBinaryRows},
		{"LargestRow", testLargestRow},
		{"Guards", testGuards},
		{"IndependentChanges", testIndependentChanges},
		{"Refused", testRefused},
		{"Drops", testDrops},
		{"LargeBatch", testLargeBatch},
		{"ManyTables", testManyTables},
		{"KeepsNoSlices", testKeepsNoSlices},
		{"Directory", testDirectory},
		{"TableNames", testTableNames},
		{"Partitions", testPartitions},
		{"ScanUnderChange", testScanUnderChange},
		{"ConcurrentIncrements", testConcurrentIncrements},
		{"Snapshots", testSnapshots},
		{"Random", testRandom},
	} {
		t.Run(test.name, func(t *testing.T) {
			test.run(fixture{t, s, store.Partition{Name: test.name + ":" + rand.Text()}})
		})
	}
}

const (
	everything = store.WantIndex | store.WantAhead | store.WantTies | store.WantTotal
	noLimit    = 1 << 20
)

var (
	// scores has values of a tie byte, a tiebreak byte and a payload.
	scores = store.Table{Name: "scores", SortSize: 2, TieSize: 1, Dense: true}
	plain  = store.Table{Name: "plain"}
)

// fixture is one subtest's partition. Its helpers end the test if the store returns an error.
type fixture struct {
	*testing.T
	store     store.Store
	partition store.Partition
}

func listed(key, value string) store.Row {
	return store.Row{Key: key, Content: store.Content{Value: value, State: store.Listed}}
}

func hidden(key, value string) store.Row {
	return store.Row{Key: key, Content: store.Content{Value: value, State: store.Hidden}}
}

func absent(key string) store.Row { return store.Row{Key: key} }

func (f fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f fixture) write(batch store.Batch) store.Outcome {
	f.Helper()
	outcome, err := f.store.Write(f.Context(), f.partition, batch)
	f.must(err)
	return outcome
}

func (f fixture) set(t store.Table, rows ...store.Row) {
	f.Helper()
	var change store.Change
	for _, row := range rows {
		change = append(change, store.Set(t, row.Key, row.Content))
	}
	f.equal("unguarded write", f.write(store.Batch{Changes: []store.Change{change}}).Applied, []bool{true})
}

func (f fixture) read(queries ...store.Query) []store.Result {
	f.Helper()
	results, err := f.store.Read(f.Context(), f.partition, queries)
	f.must(err)
	f.equal("number of results", len(results), len(queries))
	return results
}

func (f fixture) tables(names store.Span) []store.Table {
	f.Helper()
	tables, err := f.store.Tables(f.Context(), f.partition, names)
	f.must(err)
	return tables
}

func (f fixture) expect(q store.Query, want store.Result) {
	f.Helper()
	f.equal(fmt.Sprintf("%#v", q), f.read(q)[0], want)
}

// expectRows checks all that a table holds, given its listed rows in order and its hidden rows anywhere.
func (f fixture) expectRows(t store.Table, rows ...store.Row) {
	f.Helper()
	want, got := map[string]store.Content{}, map[string]store.Content{}
	for _, row := range rows {
		want[row.Key] = row.Content
	}
	for page, err := range store.RowPages(f.Context(), f.store, f.partition, t) {
		f.must(err)
		for _, row := range page {
			got[row.Key] = row.Content
		}
	}
	f.equal("scan of "+t.Name, got, want)

	rows = slices.DeleteFunc(slices.Clone(rows), func(r store.Row) bool { return r.State != store.Listed })
	f.expect(store.Query{Op: store.Range, Table: t, Span: store.Span{Limit: noLimit}, Want: store.WantTotal},
		store.Result{Rows: rows, Total: len(rows)})
	f.verify(t)
}

func (f fixture) verify(t store.Table) {
	f.Helper()
	if auditor, ok := f.store.(store.Auditor); ok {
		findings, err := auditor.Verify(f.Context(), f.partition, t)
		f.must(err)
		f.equal("findings in "+t.Name, findings, []string{})
	}
}

func (f fixture) equal(what string, got, want any) {
	f.Helper()
	if reflect.DeepEqual(got, want) { // far quicker than cmp on large tables
		return
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		f.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func testPing(f fixture) {
	f.must(f.store.Ping(f.Context()))
	if auditor, ok := f.store.(store.Auditor); ok {
		_, err := auditor.Warnings(f.Context())
		f.must(err)
	}
}
