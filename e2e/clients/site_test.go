// Package clients_test holds the Go, TypeScript and C# clients to a real server, also through a link that fails.
package clients_test

import (
	"context"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/client"
	"github.com/laurelrank/laurel/internal/server/httpapi"
	"github.com/laurelrank/laurel/internal/server/token"
)

const (
	adminKey    = "an-admin-key-for-the-clients-tests"
	tokenSecret = "a secret of exactly thirty-two b"
)

var noon = time.Date(2026, 5, 4, 12, 0, 0, 0, time.UTC)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// openDB returns an empty store whose clock stands at noon.
func openDB(t *testing.T) *laurel.DB {
	t.Helper()
	db, err := laurel.Open(t.Context(), t.TempDir(), &laurel.Options{
		Now: func() time.Time { return noon }, SyncEverySecond: true, Logger: slog.New(slog.DiscardHandler),
	})
	check(t, err)
	t.Cleanup(func() { check(t, db.Close()) })
	return db
}

// newService returns the API of an empty store, which needs a key or a token.
func newService(t *testing.T, corsOrigins ...string) http.Handler {
	t.Helper()
	service, err := httpapi.New(openDB(t), httpapi.Config{
		AdminKeys: []string{adminKey}, TokenSecret: tokenSecret, CORSOrigins: corsOrigins, Guests: true, PlayerEdits: httpapi.AllEdits(),
		Now: func() time.Time { return noon }, Logger: slog.New(slog.DiscardHandler),
	})
	check(t, err)
	return service
}

// serve returns the address at which a handler answers until the test ends.
func serve(t *testing.T, handler http.Handler) string {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL
}

func connect(t *testing.T, address, key string) *client.Client {
	t.Helper()
	c, err := client.New(address, &client.Options{Key: key})
	check(t, err)
	t.Cleanup(func() { check(t, c.Close()) })
	return c
}

func anasToken(t *testing.T) string {
	t.Helper()
	signed, err := token.Sign(tokenSecret, "ana", noon.Add(time.Hour))
	check(t, err)
	return signed
}

func describedBy(t *testing.T, service http.Handler) string {
	t.Helper()
	var description strings.Builder
	check(t, connect(t, serve(t, service), "").OpenAPI(t.Context(), &description))
	return description.String()
}

// fault is something that a network or a proxy does to a request.
type fault func(w http.ResponseWriter, r *http.Request, service http.Handler)

func dropRequest(http.ResponseWriter, *http.Request, http.Handler) { panic(http.ErrAbortHandler) }

func badGateway(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
	w.Header().Set("Access-Control-Allow-Origin", "*")
	w.WriteHeader(http.StatusBadGateway)
	_, _ = io.WriteString(w, "<html>Bad Gateway</html>")
}

func loseReply(_ http.ResponseWriter, r *http.Request, service http.Handler) {
	service.ServeHTTP(httptest.NewRecorder(), r)
	panic(http.ErrAbortHandler)
}

// cutReply sends half of the JSON that a route of the API gives. Any other reply is lost whole.
func cutReply(w http.ResponseWriter, r *http.Request, service http.Handler) {
	reply := httptest.NewRecorder()
	service.ServeHTTP(reply, r)
	if strings.HasPrefix(r.URL.Path, "/v1/") && strings.HasSuffix(reply.Header().Get("Content-Type"), "json") {
		maps.Copy(w.Header(), reply.Header())
		w.WriteHeader(reply.Code)
		_, _ = w.Write(reply.Body.Next(reply.Body.Len() / 2))
		_ = http.NewResponseController(w).Flush()
	}
	panic(http.ErrAbortHandler)
}

var everyFault = []fault{dropRequest, loseReply, badGateway, cutReply}

// link stands before a service, and does the next of its faults to every other request. It breaks each stream after
// one event. It spares the calls that no client repeats.
type link struct {
	service  http.Handler
	faults   []fault
	requests atomic.Int64
}

// serveLossy returns the address of a link, and fails the test if none of its faults was needed.
func serveLossy(t *testing.T, service http.Handler, faults ...fault) string {
	t.Helper()
	l := &link{service: service, faults: faults}
	t.Cleanup(func() {
		if l.requests.Load() == 0 {
			t.Error("nothing went through the link")
		}
	})
	return serve(t, l)
}

func (l *link) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	path := r.URL.Path
	if r.Method == http.MethodOptions || path == "/readyz" || path == "/healthz" {
		l.service.ServeHTTP(w, r)
		return
	}
	n := l.requests.Add(1)
	switch isStream := strings.HasSuffix(path, "/live"); {
	case isStream && n%2 == 1:
		dropRequest(w, r, l.service)
	case isStream:
		breakStream(w, r, l.service)
	case n%2 == 1:
		l.faults[int(n/2)%len(l.faults)](w, r, l.service)
	default:
		l.service.ServeHTTP(w, r)
	}
}

// breakStream passes on the first event, and half of another.
func breakStream(w http.ResponseWriter, r *http.Request, service http.Handler) {
	ctx, hangUp := context.WithCancel(r.Context())
	defer hangUp()
	service.ServeHTTP(firstEvent{w, hangUp}, r.WithContext(ctx))
	if ctx.Err() != nil {
		_, _ = io.WriteString(w, "event: page\ndata: {\"total\": -1}\n")
		_ = http.NewResponseController(w).Flush()
		time.Sleep(20 * time.Millisecond) // a browser discards what it has not yet handed to the page
		panic(http.ErrAbortHandler)
	}
}

type firstEvent struct {
	http.ResponseWriter
	hangUp context.CancelFunc
}

func (w firstEvent) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w firstEvent) FlushError() error {
	defer w.hangUp()
	return http.NewResponseController(w.ResponseWriter).Flush()
}
