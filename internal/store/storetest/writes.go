package storetest

import (
	"fmt"

	"github.com/laurelrank/laurel/internal/store"
)

func testGuards(f fixture) {
	states := []store.Row{absent("k"), listed("k", ""), hidden("k", ""), listed("k", "a"), hidden("k", "a"), listed("k", "a\x00")}
	next := listed("k", "next")
	for _, actual := range states {
		for _, expected := range states {
			f.set(plain, actual)
			outcome := f.write(store.Batch{
				Changes: []store.Change{{store.Replace(plain, expected, next.Content)}},
				Then:    []store.Query{{Table: plain, Key: "k"}},
			})
			want := store.Outcome{Applied: []bool{false}, Results: []store.Result{{Row: actual}}}
			if actual == expected {
				want = store.Outcome{Applied: []bool{true}, Results: []store.Result{{Row: next}}}
			}
			f.equal(fmt.Sprintf("guard %#v on %#v", expected, actual), outcome, want)
		}
	}
}

func testIndependentChanges(f fixture) {
	f.set(plain, listed("flag", "up"), listed("own", "1"))
	unwritten := store.Table{Name: "unwritten"}
	outcome := f.write(store.Batch{
		Changes: []store.Change{
			{store.Put(scores, "a", "b1"), store.Expect(plain, listed("flag", "up")), store.Expect(unwritten, absent("x"))},
			{store.Put(scores, "b", "a1"), store.Put(unwritten, "b", ""), store.Expect(plain, listed("flag", "down"))},
			{store.Put(plain, "own", "2"), store.Expect(plain, listed("own", "1"))}, // guards see the state before
			{store.Expect(plain, listed("flag", "up"))},
			{},
			{store.Put(scores, "c", "a2"), store.Delete(unwritten, "never there")},
		},
		Then: []store.Query{{Table: scores, Key: "a", Want: everything}, {Table: scores, Key: "b"}},
	})
	f.equal("outcome", outcome, store.Outcome{
		Applied: []bool{true, false, true, true, true, true},
		Results: []store.Result{{Row: listed("a", "b1"), Index: 1, Ahead: 1, Ties: 1, Total: 2}, {Row: absent("b")}},
	})
	f.expectRows(plain, listed("flag", "up"), listed("own", "2"))
	f.equal("directory", f.tables(store.Span{Limit: 9}), []store.Table{plain, scores})
}

func testRefused(f fixture) {
	doomed := store.Table{Name: "doomed"}
	f.set(plain, listed("fence", "2"))
	f.set(doomed, listed("k", "v"))
	batch := store.Batch{
		Guards:  []store.Edit{store.Expect(plain, absent("other")), store.Expect(plain, listed("fence", "1"))},
		Changes: []store.Change{{store.Put(scores, "a", "a1")}, {store.Put(plain, "fence", "3")}},
		Drops:   []store.Table{doomed},
		Then:    []store.Query{{Table: plain, Key: "fence"}, {Table: doomed, Key: "k"}},
	}
	f.equal("stale fence", f.write(batch), store.Outcome{
		Refused: true,
		Applied: []bool{false, false},
		Results: []store.Result{{Row: listed("fence", "2")}, {Row: listed("k", "v")}},
	})
	f.expectRows(scores)

	batch.Guards[1] = store.Expect(plain, listed("fence", "2"))
	f.equal("current fence", f.write(batch), store.Outcome{
		Applied: []bool{true, true},
		Results: []store.Result{{Row: listed("fence", "3")}, {Row: absent("k")}},
	})
	f.expectRows(scores, listed("a", "a1"))
}

func testDrops(f fixture) {
	rows := standings(f)
	f.set(plain, listed("k", "v"))
	outcome := f.write(store.Batch{
		Changes: []store.Change{{store.Expect(scores, rows[0]), store.Put(plain, "last", "zoe")}},
		Drops:   []store.Table{scores, {Name: "never there"}},
		Then:    []store.Query{{Table: scores, Key: "ghost", Want: everything}},
	})
	f.equal("outcome", outcome, store.Outcome{Applied: []bool{true}, Results: []store.Result{{Row: absent("ghost")}}})
	f.expectRows(scores)
	f.expectRows(plain, listed("k", "v"), listed("last", "zoe"))
	f.equal("directory", f.tables(store.Span{Limit: 9}), []store.Table{plain})

	f.set(scores, listed("new", "z1"))
	f.expectRows(scores, listed("new", "z1"))
	f.expect(store.Query{Table: scores, Key: "new", Want: everything}, store.Result{Row: listed("new", "z1"), Total: 1})
}

// testLargeBatch goes past 8,000, the most values that Lua can unpack.
func testLargeBatch(f fixture) {
	const n = 8200
	wide := store.Table{Name: "wide", SortSize: 5, TieSize: 5, Dense: true}
	var batch store.Batch
	var rows, gone []store.Row
	for i := range n {
		row := listed(fmt.Sprint("k", n-i), fmt.Sprintf("%05d", i))
		rows, gone = append(rows, row), append(gone, absent(row.Key))
		batch.Changes = append(batch.Changes, store.Change{store.Replace(wide, absent(row.Key), row.Content)})
		batch.Then = append(batch.Then, store.Query{Table: wide, Key: row.Key, Want: everything})
	}
	outcome := f.write(batch)
	results := f.read(batch.Then...)
	for i, row := range rows {
		want := store.Result{Row: row, Index: i, Ahead: i, Ties: i, Total: n}
		f.equal("applied", outcome.Applied[i], true)
		f.equal("result of the write", outcome.Results[i], want)
		f.equal("result of the read", results[i], want)
	}
	f.expectRows(wide, rows...)
	f.set(wide, gone...)
	f.expectRows(wide)
}

func testKeepsNoSlices(f fixture) {
	change := store.Change{store.Put(plain, "k", "first")}
	queries := []store.Query{{Op: store.Range, Table: plain, Span: store.Span{Limit: 9}}}
	outcome := f.write(store.Batch{Changes: []store.Change{change}, Then: queries})
	results := f.read(queries...)
	clear(change)
	clear(queries)
	f.expectRows(plain, listed("k", "first"))

	f.set(plain, listed("k", "later"))
	want := []store.Result{{Rows: []store.Row{listed("k", "first")}}}
	f.equal("earlier outcome", outcome.Results, want)
	f.equal("earlier read", results, want)
}
