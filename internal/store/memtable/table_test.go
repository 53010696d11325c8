package memtable

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

func be(n uint64) string { return string(binary.BigEndian.AppendUint64(nil, n)) }

func listed(value string) store.Content { return store.Content{Value: value, State: store.Listed} }

// subject is a table, the record of its writes, and the map that it should equal.
type subject struct {
	shape  store.Table
	table  *Table
	record Record
	model  map[string]store.Content
}

func newSubject(shape store.Table) *subject {
	return &subject{shape: shape, table: New(shape), model: map[string]store.Content{}}
}

func (s *subject) set(key string, content store.Content) {
	s.table.Set(key, content)
	s.record = s.record.Append(key, content)
	if s.model[key] = content; content.State == store.Absent {
		delete(s.model, key)
	}
}

// check compares the whole order with the model's, and the counts of a thousand rows or so.
func (s *subject) check(t *testing.T) {
	t.Helper()
	var positions []string
	for key, content := range s.model {
		if content.State == store.Listed {
			positions = append(positions, s.shape.Position(store.Row{Key: key, Content: content}))
		}
	}
	slices.Sort(positions)
	ask := func(q store.Query) store.Result { return Answer([]store.Query{q}, []*Table{s.table})[0] }
	rows := ask(store.Query{Op: store.Range, Span: store.Span{Limit: len(s.model)}}).Rows
	if len(rows) != len(positions) || s.table.Len() != len(s.model) {
		t.Fatalf("%d of %d rows are listed, want %d of %d", len(rows), s.table.Len(), len(positions), len(s.model))
	}
	want := store.Result{Total: len(rows)}
	for i, row := range rows {
		if s.shape.Position(row) != positions[i] || row.Content != s.model[row.Key] {
			t.Fatalf("row %d is %q, want the one at %q", i, row, positions[i])
		}
		if n := s.shape.TieSize; i > 0 && positions[i][:n] != positions[i-1][:n] {
			want.Ahead, want.Ties = i, want.Ties+1
		}
		if want.Row, want.Index = row, i; i%(len(rows)/1000+1) != 0 {
			continue
		}
		got := ask(store.Query{Key: row.Key, Want: store.WantIndex | store.WantAhead | store.WantTies | store.WantTotal})
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("got %#v, want %#v", got, want)
		}
	}
}

func (s *subject) reload(t *testing.T) {
	t.Helper()
	var err error
	if s.table, err = Load(s.shape, []Record{s.record}); err != nil {
		t.Fatal(err)
	}
}

func findings(table *Table) string {
	return strings.Join(slices.Concat(slices.Collect(table.Verify())...), "\n")
}

func TestLargeTable(t *testing.T) {
	testenv.Slow(t)
	const n = 200_000
	s, random := newSubject(store.Table{SortSize: 8, TieSize: 7, Dense: true}), rand.New(rand.NewPCG(1, 1))
	for i := range uint64(n) {
		s.set(be(i), listed(be(random.Uint64N(1<<20))))
	}
	s.check(t)
	s.reload(t)
	for range n / 10 {
		s.set(be(random.Uint64N(n)), store.Content{})
		s.set(be(random.Uint64N(n)), listed(be(random.Uint64N(1<<20))))
	}
	s.check(t)
}

func TestShapesOfData(t *testing.T) {
	const n = 5000
	random := rand.New(rand.NewPCG(2, 2))
	long := strings.Repeat("same", 30)
	for name, c := range map[string]struct {
		sortSize, tieSize uint8
		row               func(i uint64) (key, value string)
	}{
		"ascending":      {8, 8, func(i uint64) (string, string) { return be(i), be(i) }},
		"descending":     {8, 7, func(i uint64) (string, string) { return be(i), be(^i) }},
		"one tie":        {16, 8, func(i uint64) (string, string) { return fmt.Sprint("player-", i), be(1) + be(1) }},
		"skewed":         {16, 8, func(i uint64) (string, string) { return be(i), be(random.Uint64()>>random.IntN(64)) + be(i%3) }},
		"long ties":      {128, 128, func(i uint64) (string, string) { return be(i), long + be(random.Uint64N(900)) }},
		"trailing zeros": {0, 0, func(i uint64) (string, string) { return fmt.Sprint(i/100) + strings.Repeat("\x00", int(i%100)), "" }},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSubject(store.Table{SortSize: c.sortSize, TieSize: c.tieSize, Dense: true})
			for i := range uint64(n) {
				key, value := c.row(i)
				s.set(key, listed(value))
			}
			s.check(t)
			for range n {
				key, value := c.row(random.Uint64N(n))
				s.set(key, store.Content{Value: value + long[:random.IntN(40)], State: store.State(random.IntN(3))})
			}
			s.check(t)
			s.reload(t)
			s.check(t)
			if found := findings(s.table); found != "" {
				t.Fatal(found)
			}
			for i, key := range slices.Sorted(maps.Keys(s.model)) {
				if s.set(key, store.Content{}); i%1500 == 0 {
					s.check(t)
				}
			}
			s.check(t)
		})
	}
}

func TestGarbageIsReclaimed(t *testing.T) {
	s, random := newSubject(store.Table{SortSize: 1, TieSize: 1, Dense: true}), rand.New(rand.NewPCG(3, 3))
	checkWaste := func() {
		t.Helper()
		s.check(t)
		held := 8 * len(s.table.index.cells)
		for _, c := range s.table.arena.chunks {
			held += cap(c.data)
		}
		if held > 3*s.table.Size()+chunkSize {
			t.Fatalf("%d bytes are held for %d of rows", held, s.table.Size())
		}
	}
	for i := range 20_000 {
		size := 1 + random.IntN(300)
		if i%1000 == 0 {
			size = 2 * chunkSize
		}
		s.set(be(random.Uint64N(2000)), listed(strings.Repeat(string(rune('a'+i%26)), size)))
	}
	checkWaste()
	for range 50 {
		s.set("large", listed(strings.Repeat("a", 2*chunkSize)))
		s.set("large", store.Content{})
	}
	for i := range uint64(1990) {
		s.set(be(i), store.Content{})
	}
	checkWaste()
}

func TestWalkSurvivesReload(t *testing.T) {
	s := newSubject(store.Table{})
	for i := range uint64(3000) {
		s.set(be(i), listed(""))
	}
	seen := map[string]store.Content{}
	rows, cursor := s.table.Scan(0)
	for s.reload(t); cursor != 0; {
		var more []store.Row
		more, cursor = s.table.Scan(cursor)
		rows = append(rows, more...)
	}
	for _, row := range rows {
		seen[row.Key] = row.Content
	}
	if !maps.Equal(seen, s.model) {
		t.Fatalf("saw %d of %d rows", len(seen), len(s.model))
	}
}

func TestVerifyFindsDamage(t *testing.T) {
	for want, damage := range map[string]func(*Table){
		`row "b" is out of order`:           func(t *Table) { t.arena.row(t.find("b")).value[0] = '9' },
		`row "b" is missing from the order`: func(t *Table) { t.order.remove([]byte("2b")) },
		`tie of row "b" is not counted`:     func(t *Table) { t.ties.remove([]byte("2")) },
		`"b" has a place in the order, but`: func(t *Table) { t.arena.discard(t.find("b")) },
	} {
		table := New(store.Table{SortSize: 1, TieSize: 1, Dense: true})
		for key, value := range map[string]string{"a": "1", "b": "2", "c": "3"} {
			table.Set(key, listed(value))
		}
		if damage(table); !strings.Contains(findings(table), want) {
			t.Errorf("found %q, want %q", findings(table), want)
		}
	}
}

func TestLoadRefusesMalformedRecords(t *testing.T) {
	whole := Record(nil).Append("key", listed(strings.Repeat("v", 200)))
	bad := []Record{{0x01, 0}, {0x07, 0, 'k'}, Record(strings.Repeat("\xff", 20))}
	for n := 1; n < len(whole); n++ {
		bad = append(bad, whole[:n])
	}
	for _, record := range bad {
		if _, err := Load(store.Table{}, []Record{whole, record}); err == nil {
			t.Errorf("loaded %q", record)
		}
	}
}

func BenchmarkMillionRows(b *testing.B) {
	const n = 1_000_000
	shape := store.Table{SortSize: 16, TieSize: 8}
	var record Record
	keys, contents := make([]string, n), make([]store.Content, n-1)
	for i := range contents {
		contents[i] = listed(be(rand.Uint64N(100_000)) + be(rand.Uint64()))
	}
	for i, k := range rand.Perm(n) {
		keys[i] = be(uint64(k))
		record = record.Append(be(uint64(i)), contents[i%len(contents)])
	}
	load := func(b *testing.B) *Table {
		table, err := Load(shape, []Record{record})
		if err != nil {
			b.Fatal(err)
		}
		return table
	}
	b.Run("Load", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			load(b)
		}
	})
	b.Run("Set", func(b *testing.B) {
		table := load(b)
		b.ReportAllocs()
		for i := 0; b.Loop(); i++ {
			table.Set(keys[i%n], contents[i*7%len(contents)])
		}
	})
	b.Run("Rank", func(b *testing.B) {
		table := load(b)
		b.ReportAllocs()
		for i := 0; b.Loop(); i++ {
			Answer([]store.Query{{Key: keys[i%n], Want: store.WantIndex}}, []*Table{table})
		}
	})
}
