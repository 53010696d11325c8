package mirror

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"testing"
	"time"

	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/store/redis"
)

const never = time.Hour

var (
	here   = store.Partition{Name: "here"}
	scores = store.Table{Name: "scores", SortSize: 8, TieSize: 8}
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// connect is patient, as tests share a small machine.
func connect(t testing.TB, url string, options redis.Options) *redis.Store {
	t.Helper()
	options.Prefix, options.Timeout = "test", cmp.Or(options.Timeout, 20*time.Second)
	s, err := redis.Connect(t.Context(), url, options)
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

func open(t testing.TB, url string) *redis.Store {
	t.Helper()
	return connect(t, url, redis.Options{})
}

// mirrorOf returns a mirror that does nothing by itself, unless the options say so.
func mirrorOf(t testing.TB, feed store.Feed, options Options) *Mirror {
	options.Budget = cmp.Or(options.Budget, 1<<30)
	options.Covers = func(store.Partition) bool { return true }
	options.Logger = slog.New(slog.DiscardHandler)
	options.hotReads, options.tick = cmp.Or(options.hotReads, 1<<30), cmp.Or(options.tick, never)
	m := New(feed, options)
	t.Cleanup(func() { must(t, m.Close()) })
	return m
}

// loaded returns a mirror that holds the scores.
func loaded(t testing.TB, feed store.Feed, options Options) *Mirror {
	t.Helper()
	m := mirrorOf(t, feed, options)
	must(t, m.load(t.Context(), here, scores))
	return m
}

func score(member string, points int) store.Edit {
	return store.Put(scores, member, fmt.Sprintf("%08d", points))
}

func apply(t testing.TB, s store.Store, edits ...store.Edit) {
	t.Helper()
	if applied, err := store.Apply(t.Context(), s, here, edits...); !applied {
		t.Fatalf("a write was not applied: %v", err)
	}
}

// fill gives the members from first up to end their own number of points.
func fill(t testing.TB, s store.Store, first, end int) {
	t.Helper()
	var edits []store.Edit
	for i := first; i < end; i++ {
		edits = append(edits, score(fmt.Sprint("m", i), i))
	}
	apply(t, s, edits...)
}

var everyScore = store.Query{Op: store.Range, Table: scores, Span: store.Span{Limit: 1 << 20}}

type source string

const (
	fromMemory source = "memory"
	fromStore  source = "the store"
)

// wantFresh checks that a mirror gives the scores that its store does, and where it takes them from.
func wantFresh(t testing.TB, m *Mirror, from source) {
	t.Helper()
	hits := m.Stats().Hits
	got, err := store.ReadOne(t.Context(), m, here, everyScore)
	must(t, err)
	want, err := store.ReadOne(t.Context(), m.feed, here, everyScore)
	must(t, err)
	if fmt.Sprint(got.Rows) != fmt.Sprint(want.Rows) {
		t.Errorf("the mirror has %d rows %.200v, and the store %d rows %.200v", len(got.Rows), fmt.Sprint(got.Rows), len(want.Rows), fmt.Sprint(want.Rows))
	}
	if isHit := m.Stats().Hits > hits; isHit != (from == fromMemory) {
		t.Errorf("the read was not answered from %s", from)
	}
}

// pausing lets a test act at the moment after the store has answered a call, before the mirror sees the answer.
type pausing struct {
	store.Feed

	afterScan, afterWrite func()
}

func (p *pausing) ScanAt(ctx context.Context, partition store.Partition, t store.Table, cursor string,
) ([]store.Row, string, store.Revision, error) {
	defer runOnce(&p.afterScan)
	return p.Feed.ScanAt(ctx, partition, t, cursor)
}

func (p *pausing) WriteAfter(ctx context.Context, partition store.Partition, batch store.Batch, since store.Revision, stamp uint64,
) (store.Outcome, []store.Update, error) {
	defer runOnce(&p.afterWrite)
	return p.Feed.WriteAfter(ctx, partition, batch, since, stamp)
}

func runOnce(hook *func()) {
	if run := *hook; run != nil {
		*hook = nil
		run()
	}
}
