package redis

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

var update = flag.Bool("update", false, "rewrite the golden file")

// dump lists every key, and what it holds.
func dump(server *testenv.Server) string {
	var text strings.Builder
	for _, key := range slices.Sorted(slices.Values(server.List("KEYS", "*"))) {
		kind := server.Do("TYPE", key)
		fmt.Fprintf(&text, "%s %s\n", kind, key)
		switch kind {
		case "string":
			fmt.Fprintf(&text, "\t%q\n", server.Do("GET", key))
		case "hash":
			for _, field := range slices.Sorted(slices.Values(server.List("HKEYS", key))) {
				fmt.Fprintf(&text, "\t%+q %+q\n", field, server.Do("HGET", key, field))
			}
		case "zset":
			for _, member := range server.List("ZRANGE", key, "0", "-1") {
				fmt.Fprintf(&text, "\t%s %+q\n", server.Do("ZSCORE", key, member), member)
			}
		}
	}
	return text.String()
}

func wantGolden(t *testing.T, server *testenv.Server) {
	t.Helper()
	golden := fmt.Sprintf("testdata/layout-%d.golden", Layout)
	if *update {
		must(t, os.WriteFile(golden, []byte(dump(server)), 0o644))
	}
	want, err := os.ReadFile(golden)
	must(t, err)
	if diff := cmp.Diff(string(want), dump(server)); diff != "" {
		t.Errorf("layout %d changed, and needs a new version (-want +got):\n%s", Layout, diff)
	}
}

func TestLayout(t *testing.T) {
	t.Parallel()
	server := testenv.Redis(t)
	s := open(t, server.URL)
	must(t, s.RaiseLayout(t.Context()))
	board := store.Partition{Name: "board/arcade", Shard: 1}
	scores := store.Table{Name: "city={seoul}", SortSize: 9, TieSize: 8, Dense: true}
	apply(t, s, board,
		store.Put(scores, "ana", "\x7f\xff\xff\xff\xff\xff\xfa\x23a"),
		store.Put(scores, "bo", "\x80\x00\x00\x00\x00\x00\x00\x00b and data"),
		store.Set(scores, "cy", store.Content{State: store.Hidden, Value: "123456789"}))
	apply(t, s, store.Partition{Name: "catalog"}, store.Put(plain, "key", ""))
	wantGolden(t, server)

	for version, want := range map[string]string{"4": "upgrade Laurel", "text": "another prefix"} {
		server.Do("SET", layoutKey(testPrefix), version)
		_, err := Connect(t.Context(), server.URL, Options{Prefix: testPrefix})
		wantError(t, err, want)
	}
}

func TestLayoutOfTheLog(t *testing.T) {
	t.Parallel()
	server := testenv.Redis(t)
	s := open(t, server.URL)
	apply(t, s, here, store.Put(dense, "a", "11"))
	_, err := s.Watch(t.Context(), here, 0)
	must(t, err)
	server.Do("HSET", keys.log(), newestField, "previous0")

	since := store.Revision{Stamp: decodeStamp("previous")}
	_, updates, err := s.WriteAfter(t.Context(), here, store.Batch{
		Changes: []store.Change{{store.Expect(plain, store.Row{Key: "x", Content: store.Content{State: store.Listed}}), store.Delete(plain, "b")}, {store.Put(plain, "c", "3")}},
		Drops:   []store.Table{dense},
	}, since, decodeStamp("ownstamp"))
	must(t, err)
	want := []string{"ownstamp1", "1", "previousownstamp1;t\x09dense\x00\x02\x01\x01dc\x01t\x09plain\x00\x00\x00\x00r\x00\x01b\x00c\x02r\x01\x01c\x013"}
	if diff := cmp.Diff(want, server.List("HMGET", keys.log(), newestField, "oldest", "1")); diff != "" {
		t.Errorf("the log changed, and needs a new layout (-want +got):\n%s", diff)
	}
	update := store.Update{
		From: since, To: store.Revision{Number: 1, Stamp: decodeStamp("ownstamp")},
		Edits: []store.Edit{store.Put(plain, "c", "3")}, Drops: []store.Table{dense},
	}
	if diff := cmp.Diff([]store.Update{update}, updates); diff != "" {
		t.Errorf("the updates (-want +got):\n%s", diff)
	}
}

func TestNoKeyIsLeft(t *testing.T) {
	t.Parallel()
	server := testenv.Redis(t)
	s := open(t, server.URL)
	before := dump(server)
	fill := func() {
		apply(t, s, here, store.Put(dense, "a", "11 and data"), store.Put(dense, "b", "22"), store.Put(plain, "c", "3"),
			store.Set(dense, "hidden", store.Content{State: store.Hidden, Value: "44"}))
	}
	absent := store.Expect(plain, store.Row{Key: "x", Content: store.Content{State: store.Listed}})
	for _, batch := range []store.Batch{
		{Drops: []store.Table{dense, plain}},
		{Changes: []store.Change{
			{store.Delete(dense, "a"), store.Delete(dense, "b"), store.Delete(dense, "hidden"), store.Delete(plain, "c")},
			{absent, store.Put(store.Table{Name: "never"}, "d", "refused")},
		}},
	} {
		fill()
		_, err := s.Write(t.Context(), here, batch)
		must(t, err)
		if diff := cmp.Diff(before, dump(server)); diff != "" {
			t.Errorf("keys are left:\n%s", diff)
		}
	}
}

func TestPrefixesAreApart(t *testing.T) {
	t.Parallel()
	server := testenv.Redis(t)
	must(t, put(t, open(t, server.URL), "row", "mine"))
	other, err := Connect(t.Context(), server.URL, Options{Prefix: testPrefix + ":other"})
	must(t, err)
	defer other.Close()
	wantValue(t, other, "row", "")

	for _, prefix := range []string{"", "a{b}", "a b", "*", strings.Repeat("a", 65)} {
		_, err := Connect(t.Context(), server.URL, Options{Prefix: prefix})
		wantError(t, err, errPrefix.Error())
	}
}

// Go and Lua both read stored values, so this goes through both.
func TestHeadsOfValues(t *testing.T) {
	t.Parallel()
	s := open(t, testenv.Redis(t).URL)
	rapid.Check(t, func(check *rapid.T) {
		head := rapid.SampledFrom([]string{aboveZero, belowZero}).Draw(check, "head")[:rapid.IntRange(0, 8).Draw(check, "length")]
		value := head + string(rapid.SliceOfN(rapid.SampledFrom([]byte{0, 1, 0x7f, 0x80, 0xff}), 0, 4).Draw(check, "rest"))
		size := rapid.IntRange(0, len(value)).Draw(check, "sort size")
		table := store.Table{Name: fmt.Sprint(size), SortSize: uint8(size)}
		apply(t, s, here, store.Put(table, "only", value))

		got := read(t, s, here, store.Query{Op: store.Around, Table: table, Key: "only", Span: store.Span{Limit: 1}})[0]
		if got.Row.Value != value || len(got.Rows) != 1 || got.Rows[0] != got.Row {
			check.Fatalf("wrote %q, and read %q and %q", value, got.Row, got.Rows)
		}
	})
}
