package storetest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/laurelrank/laurel/internal/store"
)

func testDirectory(f fixture) {
	a, ab, b, c := store.Table{Name: "a"}, store.Table{Name: "a/b", SortSize: 2}, store.Table{Name: "b", SortSize: 2, TieSize: 1}, scores
	for _, t := range []store.Table{c, ab, b, a} {
		f.set(t, listed("1", "xx"), hidden("2", "xx"))
	}
	for span, want := range map[store.Span][]store.Table{
		{}:                                 nil,
		{Limit: 9}:                         {a, ab, b, c},
		{Limit: 2}:                         {a, ab},
		{Limit: 2, Reverse: true}:          {c, b},
		{From: "a/b", To: "b", Limit: 9}:   {ab},
		{From: store.After("a"), Limit: 2}: {ab, b},
		{From: "b", To: "a", Limit: 9}:     nil,
		{To: "b", Limit: 9, Reverse: true}: {ab, a},
		store.Prefixed("a", 9):             {a, ab},
	} {
		f.equal(fmt.Sprintf("%#v", span), f.tables(span), want)
	}

	f.set(a, absent("1"))
	f.set(b, absent("1"), absent("2"))
	f.set(ab, absent("1"), absent("2"), listed("3", "xx"))
	f.equal("after deletes", f.tables(store.Span{Limit: 9}), []store.Table{a, ab, c})

	var many, got []store.Table
	var change store.Change
	for i := range 1100 {
		many = append(many, store.Table{Name: fmt.Sprintf("many/%04d", i)})
		change = append(change, store.Put(many[i], "k", ""))
	}
	f.write(store.Batch{Changes: []store.Change{change}})
	for page, err := range store.TablePages(f.Context(), f.store, f.partition, "many/") {
		f.must(err)
		got = append(got, page...)
	}
	f.equal("pages", got, many)
	f.write(store.Batch{Drops: many})
	f.equal("after drops", f.tables(store.Span{Limit: 9}), []store.Table{a, ab, c})
}

func testTableNames(f fixture) {
	names := []string{
		"t", "T", "t ", " t", "t:", "t:h", "t:z", "t:d", "t/", "t!", "{t}", "}{", "{}", "a b", "排行榜", "🏆", "*", "%", "[", "(", "-", "+",
		"'; DROP TABLE log; --", `"\`, "../t", "1", "01", strings.Repeat("long", 300),
	}
	slices.Sort(names)
	var tables []store.Table
	for _, name := range names {
		t := store.Table{Name: name, SortSize: 1, TieSize: 1, Dense: true}
		tables = append(tables, t)
		f.set(t, listed("k", name))
	}
	f.equal("directory", f.tables(store.Span{Limit: 99}), tables)
	for _, t := range tables {
		f.expectRows(t, listed("k", t.Name))
		f.equal("span of one name", f.tables(store.Span{From: t.Name, To: store.After(t.Name), Limit: 9}), []store.Table{t})
		f.write(store.Batch{Drops: []store.Table{t}})
	}
	f.equal("emptied directory", f.tables(store.Span{Limit: 99}), []store.Table{})
}

func testPartitions(f fixture) {
	name := f.partition.Name
	partitions := []store.Partition{
		{Name: name}, {Name: name, Shard: 1}, {Name: name, Shard: 11}, {Name: name + "1", Shard: 1},
		{Name: name + ":1"}, {Name: name + ":1", Shard: 1}, {Name: name + `/*'"\`},
	}
	for _, f.partition = range partitions {
		f.set(plain, listed("k", fmt.Sprint(f.partition)))
	}
	for _, f.partition = range partitions {
		f.expectRows(plain, listed("k", fmt.Sprint(f.partition)))
		f.equal("directory", f.tables(store.Span{Limit: 9}), []store.Table{plain})
		f.write(store.Batch{Drops: []store.Table{plain}})
	}
}
