package storetest

import (
	"math"
	"strings"

	"github.com/laurelrank/laurel/internal/store"
)

// standings writes six listed rows in three ties and a hidden one, and returns the listed ones in order.
func standings(f fixture) []store.Row {
	rows := []store.Row{
		listed("zoe", "b1"),
		listed("max", "d1 payload"),
		listed("ann", "d2 z"),
		listed("bob", "d2 a"),
		listed("eve", "f1"),
		listed("dan", "f5"),
	}
	f.set(scores, rows[3], rows[5], rows[0], hidden("ghost", "c1"), rows[4], rows[1], rows[2])
	return rows
}

func testMissingTable(f fixture) {
	span := store.Span{Limit: 5}
	f.expect(store.Query{Op: store.Get, Table: scores, Key: "k", Want: everything}, store.Result{Row: absent("k")})
	f.expect(store.Query{Op: store.Around, Table: scores, Key: "k", Span: span, Want: everything}, store.Result{Row: absent("k")})
	f.expect(store.Query{Op: store.Count, Table: scores, Key: "k", Want: everything &^ store.WantAhead}, store.Result{})
	f.expect(store.Query{Op: store.Range, Table: scores, Span: span, Want: everything}, store.Result{})
	f.expectRows(scores)
	f.equal("directory", f.tables(span), []store.Table{})
	f.read()
	f.equal("empty batch", f.write(store.Batch{}), store.Outcome{})
}

func testGet(f fixture) {
	rows := standings(f)
	ahead, ties := []int{0, 1, 1, 1, 4, 4}, []int{0, 1, 1, 1, 2, 2}
	for i, row := range rows {
		f.expect(store.Query{Table: scores, Key: row.Key, Want: everything},
			store.Result{Row: row, Index: i, Ahead: ahead[i], Ties: ties[i], Total: 6})
	}
	f.expect(store.Query{Table: scores, Key: "nobody", Want: everything}, store.Result{Row: absent("nobody"), Total: 6})
}

func testCount(f fixture) {
	standings(f)
	for position, want := range map[string]struct{ index, ties int }{
		"":          {0, 0},
		"b":         {0, 0},
		"b0":        {0, 1}, // the tie "b" sorts before it, though none of its rows does
		"b1zoe":     {0, 1},
		"b1zoe\x00": {1, 1},
		"d":         {1, 1},
		"d2b":       {3, 2},
		"e":         {4, 2},
		"\xff":      {6, 3},
	} {
		f.expect(store.Query{Op: store.Count, Table: scores, Key: position, Want: everything &^ store.WantAhead},
			store.Result{Index: want.index, Ties: want.ties, Total: 6})
	}
}

func testRange(f fixture) {
	r := standings(f)
	for _, c := range []struct {
		span   store.Span
		offset int
		want   store.Result
	}{
		{store.Span{Limit: math.MaxInt}, 0, store.Result{Rows: r}},
		{store.Span{}, 2, store.Result{}},
		{store.Span{Limit: 2}, 2, store.Result{Rows: r[2:4], Index: 2, Ahead: 1, Ties: 1}},
		{store.Span{Limit: 9}, 5, store.Result{Rows: r[5:], Index: 5, Ahead: 4, Ties: 2}},
		{store.Span{Limit: 9}, 6, store.Result{}},
		{store.Span{Limit: 9}, math.MaxInt, store.Result{}},
		{store.Span{From: "d2ann", To: "f1eve", Limit: 9}, 0, store.Result{Rows: r[2:4], Index: 2, Ahead: 1, Ties: 1}},
		{store.Span{From: store.After("d2ann"), Limit: 1}, 1, store.Result{Rows: r[4:5], Index: 4, Ahead: 4, Ties: 2}},
		{store.Prefixed("d", 9), 0, store.Result{Rows: r[1:4], Index: 1, Ahead: 1, Ties: 1}},
		{store.Prefixed("d", 9), 3, store.Result{}},
		{store.Prefixed("c", 9), 0, store.Result{}},
		{store.Span{From: "f", To: "d", Limit: 9}, 0, store.Result{}},
		{store.Span{Limit: 2, Reverse: true}, 0, store.Result{Rows: []store.Row{r[5], r[4]}, Index: 4, Ahead: 4, Ties: 2}},
		{store.Span{Limit: 2, Reverse: true}, 1, store.Result{Rows: []store.Row{r[4], r[3]}, Index: 3, Ahead: 1, Ties: 1}},
		{store.Span{From: "d", To: "f", Limit: 9, Reverse: true}, 1, store.Result{Rows: []store.Row{r[2], r[1]}, Index: 1, Ahead: 1, Ties: 1}},
		{store.Span{From: "d", To: "f", Limit: 9, Reverse: true}, 3, store.Result{}},
	} {
		c.want.Total = 6
		f.expect(store.Query{Op: store.Range, Table: scores, Span: c.span, Offset: c.offset, Want: everything}, c.want)
	}
}

func testAround(f fixture) {
	r := standings(f)
	for _, c := range []struct {
		radius int
		want   store.Result
	}{
		{0, store.Result{Row: r[3], Rows: r[3:4], Index: 3, Ahead: 1, Ties: 1}},
		{1, store.Result{Row: r[3], Rows: r[2:5], Index: 2, Ahead: 1, Ties: 1}},
		{2, store.Result{Row: r[0], Rows: r[:3]}},
		{1, store.Result{Row: r[5], Rows: r[4:], Index: 4, Ahead: 4, Ties: 2}},
		{noLimit, store.Result{Row: r[2], Rows: r}},
		{2, store.Result{Row: hidden("ghost", "c1")}},
		{2, store.Result{Row: absent("nobody")}},
	} {
		c.want.Total = 6
		f.expect(store.Query{Op: store.Around, Table: scores, Key: c.want.Row.Key, Span: store.Span{Limit: c.radius}, Want: everything}, c.want)
	}
}

func testWants(f fixture) {
	dan := standings(f)[5]
	for want := range everything + 1 {
		counts := only(want, store.Result{Index: 5, Ahead: 4, Ties: 2, Total: 6})
		get, page, around := counts, counts, counts
		get.Row, around.Row = dan, dan
		page.Rows, around.Rows = []store.Row{dan}, []store.Row{dan}
		f.expect(store.Query{Op: store.Get, Table: scores, Key: "dan", Want: want}, get)
		f.expect(store.Query{Op: store.Around, Table: scores, Key: "dan", Want: want}, around)
		f.expect(store.Query{Op: store.Range, Table: scores, Span: store.Span{Limit: 1}, Offset: 5, Want: want}, page)
		if want&store.WantAhead == 0 {
			f.expect(store.Query{Op: store.Count, Table: scores, Key: "f5", Want: want},
				only(want, store.Result{Index: 5, Ties: 3, Total: 6}))
		}
	}
}

// testRevisions lets a store give no revisions, but never one that outlasts a change.
func testRevisions(f fixture) {
	page := store.Query{Op: store.Range, Table: scores, Span: store.Span{Limit: 1}, Want: store.WantRevision}
	for i, row := range []store.Row{listed("ann", "b1"), listed("ann", "b1+"), listed("bob", "a1"), listed("cat", "c1")} {
		if i == 3 {
			f.write(store.Batch{Drops: []store.Table{scores}})
		}
		f.set(scores, row)
		changed := f.read(page)[0]
		f.equal("the rows after a change", changed.Rows, []store.Row{row})

		page.Known = changed.Revision
		if again := f.read(page)[0]; again.Revision != 0 && again.Revision == page.Known {
			f.equal("the rows of a known revision", len(again.Rows), 0)
		}
	}
}

func testHiddenRows(f fixture) {
	f.set(scores, hidden("ann", "a1"), listed("bob", "b1"))
	f.expect(store.Query{Table: scores, Key: "ann", Want: everything}, store.Result{Row: hidden("ann", "a1"), Total: 1})
	f.expect(store.Query{Table: scores, Key: "bob", Want: everything}, store.Result{Row: listed("bob", "b1"), Total: 1})
	f.expectRows(scores, hidden("ann", "a1"), listed("bob", "b1"))

	f.set(scores, listed("ann", "a1"), hidden("bob", "b1"))
	f.expectRows(scores, listed("ann", "a1"), hidden("bob", "b1"))

	f.set(scores, absent("ann"), hidden("bob", "c1"))
	f.expectRows(scores, hidden("bob", "c1"))
	f.equal("directory", f.tables(store.Span{Limit: 9}), []store.Table{scores})
}

func testDenseTies(f fixture) {
	f.set(scores, listed("last", "z0"))
	for _, step := range []struct {
		rows []store.Row
		ties int
	}{
		{[]store.Row{listed("a", "a1"), listed("b", "a2")}, 1},
		{[]store.Row{listed("a", "a3")}, 1},
		{[]store.Row{listed("a", "b1")}, 2},
		{[]store.Row{listed("a", "a1"), listed("b", "b1")}, 2}, // each tie loses one row and gains another
		{[]store.Row{hidden("a", "a1")}, 1},
		{[]store.Row{listed("b", "c1")}, 1},
		{[]store.Row{absent("a")}, 1},
		{[]store.Row{absent("b")}, 0},
	} {
		f.set(scores, step.rows...)
		f.equal("ties", f.read(store.Query{Table: scores, Key: "last", Want: store.WantTies})[0].Ties, step.ties)
		f.verify(scores)
	}
}

func testBinaryRows(f fixture) {
	zeros, ones := strings.Repeat("\x00", 8), strings.Repeat("\xff", 8)
	ascending := []string{
		"\x00", "\x00\x00", zeros, zeros + "\x00", zeros + "\x01", "\x00\xff", "\r\n", "(", "+", "-", "10", "9", "B", "[",
		"a", "a\x00", "a\x00b", "a\xff", "\x7f", "\x80", "é", "\xff", "\xff\x00", ones, ones + "\x00", ones + "\xff",
	}
	var byKey, byValue []store.Row
	for i, s := range ascending {
		byKey = append(byKey, listed(s, ascending[len(ascending)-1-i][1:]))
		byValue = append(byValue, listed(s, (s + zeros + zeros)[:10]))
	}
	wide := store.Table{Name: "wide", SortSize: 10, TieSize: 9, Dense: true}
	f.set(plain, byKey...)
	f.set(wide, byValue...)
	f.expectRows(plain, byKey...)
	f.expectRows(wide, byValue...)
	for i, key := range ascending {
		f.expect(store.Query{Table: plain, Key: key, Want: store.WantIndex | store.WantAhead}, store.Result{Row: byKey[i], Index: i})
		f.expect(store.Query{Op: store.Count, Table: plain, Key: key, Want: store.WantIndex}, store.Result{Index: i})
	}
	f.expect(store.Query{Op: store.Range, Table: plain, Span: store.Prefixed("\xff", 9)}, store.Result{Rows: byKey[21:]})

	f.set(scores, listed("\xff", "\xff\xff"), listed("\x00", "\xff\xff"), listed("low", "\x00\x00"))
	f.set(scores, absent("\x00"))
	f.expect(store.Query{Op: store.Count, Table: scores, Key: "\xff\x00", Want: store.WantTies}, store.Result{Ties: 2})
}

func testLargestRow(f fixture) {
	widest := store.Table{Name: "widest", SortSize: 255, TieSize: 255, Dense: true}
	small := listed("k", strings.Repeat("a", 255))
	large := listed(strings.Repeat("k", store.MaxKeySize), strings.Repeat("v", store.MaxValueSize))
	f.set(widest, large, small)
	f.expectRows(widest, small, large)
	f.expect(store.Query{Table: widest, Key: large.Key, Want: everything},
		store.Result{Row: large, Index: 1, Ahead: 1, Ties: 1, Total: 2})
}
