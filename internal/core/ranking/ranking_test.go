package ranking

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/store/embedded"
)

const (
	shardCount = 4
	rowCount   = 4000
	tieLength  = 700
)

var table = store.Table{Name: "rank", SortSize: 1, TieSize: 1}

// shards is a Source on the embedded store that counts the rows that it hands out.
type shards struct {
	store    store.Store
	rowsRead atomic.Int64
}

func (s *shards) Shards() int { return shardCount }

func (s *shards) ReadEach(ctx context.Context, queries [][]store.Query) (_ [][]store.Result, err error) {
	results := make([][]store.Result, shardCount)
	for shard := range results {
		if results[shard], err = s.Read(ctx, shard, queries[shard]); err != nil {
			return nil, err
		}
	}
	return results, nil
}

func (s *shards) Read(ctx context.Context, shard int, queries []store.Query) ([]store.Result, error) {
	results, err := s.store.Read(ctx, store.Partition{Name: "board", Shard: shard}, queries)
	for _, result := range results {
		s.rowsRead.Add(int64(len(result.Rows)))
	}
	return results, err
}

// nth is the row at an index of the ranking, with its competition rank.
func nth(i int) Ranked {
	content := store.Content{Value: string(rune('a' + i/tieLength)), State: store.Listed}
	return Ranked{store.Row{Key: fmt.Sprintf("%05d", i), Content: content}, i/tieLength*tieLength + 1}
}

func filled(t *testing.T, shardOf func(index int) int) *shards {
	engine, err := embedded.Open(t.TempDir(), embedded.Options{SyncEverySecond: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { engine.Close() })
	var edits [shardCount][]store.Edit
	for i := range rowCount {
		edits[shardOf(i)] = append(edits[shardOf(i)], store.Set(table, nth(i).Key, nth(i).Content))
	}
	for shard := range edits {
		if _, err := store.Apply(t.Context(), engine, store.Partition{Name: "board", Shard: shard}, edits[shard]...); err != nil {
			t.Fatal(err)
		}
	}
	return &shards{store: engine}
}

func TestDeepPagesAreExactAndCheapHoweverRowsAreSpread(t *testing.T) {
	for name, shardOf := range map[string]func(int) int{
		"evenly":       func(i int) int { return i % shardCount },
		"in runs":      func(i int) int { return i * shardCount / rowCount },
		"mostly alone": func(i int) int { return min(i/3, shardCount-1) },
	} {
		t.Run(name, func(t *testing.T) {
			source := filled(t, shardOf)
			sharded := Ranking{source, table, Competition}
			for _, span := range []store.Span{{Limit: 5}, {Limit: 5, Reverse: true}, {From: "b", To: "e", Limit: 5}, {From: "b", To: "e", Limit: 5, Reverse: true}} {
				var within []Ranked
				for i := range rowCount {
					if row := nth(i); row.Value >= span.From && (span.To == "" || row.Value < span.To) {
						within = append(within, row)
					}
				}
				if span.Reverse {
					slices.Reverse(within)
				}
				size := len(within)
				for _, offset := range []int{0, nearEnough, nearEnough + 1, 698, 1000, 1777, size - 6, size - 5, size - 1, size, 1 << 30} {
					source.rowsRead.Store(0)
					page, err := sharded.Page(t.Context(), Selection{Span: span, Offset: offset, Match: true})
					want := within[min(offset, size):min(offset+span.Limit, size)]
					if err != nil || !slices.Equal(page.Rows, want) || page.More != (offset+span.Limit < size) || page.Matched != size || page.Total != rowCount {
						t.Fatalf("%+v at %d: got %+v, %v; want %+v", span, offset, page, err, want)
					}
					if read := source.rowsRead.Load(); read > 200 {
						t.Errorf("%+v at %d read %d rows", span, offset, read)
					}
				}
			}
		})
	}
}
