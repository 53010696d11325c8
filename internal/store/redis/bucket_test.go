package redis

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

// crowd is a table and what it should hold.
type crowd struct {
	*testing.T
	store *Store
	dice  *rand.Rand
	rows  map[string]store.Content
}

func newCrowd(t *testing.T, s *Store) *crowd {
	return &crowd{t, s, rand.New(rand.NewPCG(1, 2)), map[string]store.Content{}}
}

// text has few letters, those of a header among them, so that a key often recurs inside other rows.
func (c *crowd) text(size int) string {
	text := make([]byte, size)
	for i := range text {
		text[i] = "\x00\x03\x44\x84"[c.dice.IntN(4)]
	}
	return string(text)
}

func (c *crowd) anyContent() store.Content {
	size := []int{2, 3, 4, 8, 61, 62, 63, 64, 300}[c.dice.IntN(9)] // around the size that is kept apart
	return store.Content{Value: c.text(size), State: []store.State{store.Listed, store.Listed, store.Hidden}[c.dice.IntN(3)]}
}

func (c *crowd) write(contents map[string]store.Content) {
	c.Helper()
	var edits []store.Edit
	for _, key := range slices.Sorted(maps.Keys(contents)) {
		edit := store.Replace(dense, store.Row{Key: key, Content: c.rows[key]}, contents[key])
		edit.Guard = c.dice.IntN(2) == 0
		edits, c.rows[key] = append(edits, edit), contents[key]
	}
	maps.DeleteFunc(c.rows, func(_ string, content store.Content) bool { return content.State == store.Absent })
	apply(c, c.store, here, edits...)
}

// churn writes random rows, new and old.
func (c *crowd) churn(count int) {
	c.Helper()
	contents := map[string]store.Content{c.text(store.MaxKeySize): c.anyContent()}
	for range count {
		contents[c.text(1+c.dice.IntN(7))] = c.anyContent()
	}
	c.write(contents)
}

func (c *crowd) thin(count int) {
	c.Helper()
	contents := map[string]store.Content{}
	for _, key := range slices.Sorted(maps.Keys(c.rows))[:min(count, len(c.rows))] {
		contents[key] = store.Content{}
	}
	c.write(contents)
}

func (c *crowd) check() {
	c.Helper()
	scanned, count := map[string]store.Content{}, 0
	for rows, err := range store.RowPages(c.Context(), c.store, here, dense) {
		must(c, err)
		for _, row := range rows {
			scanned[row.Key] = row.Content
			count++
		}
	}
	if !maps.Equal(scanned, c.rows) || count != len(c.rows) {
		c.Fatalf("a scan gave %d rows, which are not the %d that were written", count, len(c.rows))
	}
	queries := []store.Query{{Op: store.Range, Table: dense, Span: store.Span{Limit: 200}}}
	for range 200 {
		queries = append(queries, store.Query{Table: dense, Key: c.text(1 + c.dice.IntN(7))})
	}
	results := read(c, c.store, here, queries...)
	rows := results[0].Rows
	for _, result := range results[1:] {
		rows = append(rows, result.Row)
	}
	for _, row := range rows {
		if row.Content != c.rows[row.Key] {
			c.Fatalf("row %q holds %q, want %q", row.Key, row.Content, c.rows[row.Key])
		}
	}
	if findings := verify(c.T, c.store); findings != "" {
		c.Fatal(findings)
	}
}

func wantKeys(t *testing.T, server *testenv.Server, loose, packed bool) {
	t.Helper()
	got := [2]bool{server.Do("EXISTS", keys.rows(dense)) == "1", server.Do("EXISTS", keys.packed(dense)) == "1"}
	if got != [2]bool{loose, packed} {
		t.Fatalf("whether there are loose and packed rows is %v, want %v and %v", got, loose, packed)
	}
}

func TestATableGrowsAndShrinksInBuckets(t *testing.T) {
	t.Parallel()
	server := testenv.Redis(t)
	c := newCrowd(t, open(t, server.URL))
	raise(t, c.store)
	empty := dump(server)
	c.churn(100)
	wantKeys(t, server, true, false)
	for range 6 {
		c.churn(700)
		c.check()
		wantKeys(t, server, false, true)
	}
	for len(c.rows) > 0 {
		c.thin(400)
		c.check()
		if size := server.Do("HGET", keys.packed(dense), "size"); len(size) > len(fmt.Sprint(len(c.rows)/4)) {
			t.Errorf("%d rows have %s buckets", len(c.rows), size)
		}
	}
	if left := dump(server); left != empty {
		t.Errorf("keys are left:\n%s", left)
	}
}

func TestRepacking(t *testing.T) {
	t.Parallel()
	server := testenv.Redis(t)
	c := newCrowd(t, open(t, server.URL))
	c.churn(4000)
	must(t, c.store.Repack(t.Context(), here))
	wantKeys(t, server, true, false) // a server of the first layout may be reading

	behind := open(t, server.URL)
	raise(t, c.store)
	c.churn(10)
	wantKeys(t, server, true, true)
	upgrading := c.store
	c.store = behind
	c.churn(300)
	c.thin(100)
	c.check()

	must(t, upgrading.Repack(t.Context(), here))
	wantKeys(t, server, false, true)
	c.check()
}

func TestAScanMeetsRowsThatMoveBetweenBuckets(t *testing.T) {
	t.Parallel()
	s := open(t, testenv.Redis(t).URL)
	edit := func(prefix string, content store.Content) {
		var edits []store.Edit
		for i := range 3000 {
			edits = append(edits, store.Set(dense, fmt.Sprint(prefix, i), content))
		}
		apply(t, s, here, edits...)
	}
	listed := store.Content{Value: "11", State: store.Listed}
	edit("lasting", listed)
	raise(t, s)
	changes := []func(){
		func() { must(t, s.Repack(t.Context(), here)) },
		func() {},
		func() { edit("a", listed); edit("b", listed); edit("c", listed) },
		func() {},
		func() { edit("a", store.Content{}); edit("b", store.Content{}); edit("c", store.Content{}) },
	}
	seen := map[string]bool{}
	for rows, err := range store.RowPages(t.Context(), s, here, dense) {
		must(t, err)
		for _, row := range rows {
			if strings.HasPrefix(row.Key, "lasting") {
				seen[row.Key] = true
			}
		}
		if len(changes) > 0 {
			changes[0]()
			changes = changes[1:]
		}
	}
	if len(seen) != 3000 || len(changes) > 0 {
		t.Errorf("the scan met %d of 3000 rows, and ended before %d changes", len(seen), len(changes))
	}
}

func TestAMisplacedRowIsFound(t *testing.T) {
	t.Parallel()
	server := testenv.Redis(t)
	c := newCrowd(t, open(t, server.URL))
	raise(t, c.store)
	c.churn(400)
	server.Do("HSET", keys.packed(dense), "salt", "another")
	if findings := verify(t, c.store); !strings.Contains(findings, "not where a read looks") {
		t.Errorf("the findings are %.300q", findings)
	}
}
