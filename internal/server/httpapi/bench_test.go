package httpapi

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/budget"
	"github.com/laurelrank/laurel/internal/server/httpapi/live"
)

// sink is a ResponseWriter that costs next to nothing.
type sink struct {
	header http.Header
	status int
}

func (s *sink) Header() http.Header         { return s.header }
func (s *sink) WriteHeader(status int)      { s.status = status }
func (s *sink) Write(p []byte) (int, error) { return len(p), nil }

// BenchmarkRoutes times each busy route beside the call of the library that it makes. The difference is this
// package's cost.
func BenchmarkRoutes(b *testing.B) {
	s := newService(b, keyed)
	scores, items := make([]laurel.Submission, 1000), make([]string, 1000)
	for i := range scores {
		scores[i] = laurel.Submission{Member: fmt.Sprintf("p%07d", i), Score: laurel.Int(int64(i))}
		items[i] = fmt.Sprintf(`{"member":"p%07d","score":%d}`, i, i)
	}
	batch := `POST /v1/boards/b/batch {"scores":[` + strings.Join(items, ",") + "]}"
	s.given("PUT /v1/boards/b {}", batch)
	board, ctx := s.db.Board("b"), b.Context()
	failed := func(_ any, err error) error { return err }

	for _, route := range []struct {
		name, line string
		direct     func() error
	}{
		{"rank", "GET /v1/boards/b/entries/p0000500", func() error { return failed(board.Entry(ctx, "p0000500", laurel.View{})) }},
		{"top", "GET /v1/boards/b/entries?limit=10", func() error { return failed(board.Entries(ctx, laurel.PageQuery{})) }},
		{"around", "GET /v1/boards/b/entries/p0000500/around", func() error { return failed(board.Around(ctx, "p0000500", laurel.AroundQuery{Radius: 5})) }},
		{"submit", "POST /v1/boards/b/scores " + items[500], func() error { return failed(board.Submit(ctx, scores[500])) }},
		{"batch", batch, func() error { return failed(board.SubmitBatch(ctx, scores)) }},
	} {
		b.Run(route.name+"/library", func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := route.direct(); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run(route.name+"/handler", func(b *testing.B) {
			r, w := newRequest(serverKey, route.line).WithContext(ctx), &sink{header: http.Header{}}
			text := route.line[len(route.line)-int(r.ContentLength):]
			body := new(strings.Reader)
			r.Body = io.NopCloser(body)
			b.ReportAllocs()
			for b.Loop() {
				body.Reset(text)
				clear(w.header)
				if s.ServeHTTP(w, r); w.status != http.StatusOK {
					b.Fatalf("status %d", w.status)
				}
			}
		})
	}
}

// BenchmarkSubscribers sends each change to 5,000 connections that watch one view. The memory reported covers both
// ends of a connection, since the clients are in this process.
func BenchmarkSubscribers(b *testing.B) {
	const subscribers = 5000
	s := arcade(b)
	var reads atomic.Int64
	s.hub = live.NewHub(func(ctx context.Context, view live.View, reader budget.Caller) ([]byte, laurel.Audience, error) {
		reads.Add(1)
		return s.readLive(ctx, view, reader)
	}, s.memory.views)
	address, _ := s.listen()

	before := memoryInUse()
	clients, streams := make([]*client, subscribers), make([]*bufio.Reader, subscribers)
	for i := range clients {
		clients[i] = dial(b, address).send(head(serverKey, "GET /v1/boards/b/live"))
	}
	for i := range clients {
		streams[i] = clients[i].reply(200)
		wantPage(b, streams[i], `"total":3`)
	}
	memory := memoryInUse() - before

	reads.Store(0)
	for score := 100; b.Loop(); score++ {
		s.given(fmt.Sprintf(`POST /v1/boards/b/scores {"member":"a","score":%d}`, score))
		want := fmt.Sprintf(`"score":%d`, score)
		for _, stream := range streams {
			wantPage(b, stream, want)
		}
	}
	b.ReportMetric(float64(memory)/subscribers/1024, "KiB/subscriber")
	b.ReportMetric(float64(reads.Load())/b.Elapsed().Seconds(), "reads/s")
}

func memoryInUse() uint64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc + stats.StackInuse
}
