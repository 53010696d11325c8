package httpapi

import (
	"bytes"
	"context"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/token"
)

const (
	adminKey    = "the-new-admin-key"
	serverKey   = "a-long-server-key"
	tokenSecret = "a secret of exactly thirty-two b"
	noKey       = ""
)

var (
	keyed = Config{AdminKeys: []string{"the-old-admin-key", adminKey}, ServerKeys: []string{serverKey}, TokenSecret: tokenSecret}
	noon  = time.Date(2026, 5, 4, 12, 0, 0, 0, time.UTC)
)

// service is a Server on a real database, with a clock that only the test moves.
type service struct {
	*Server
	t       testing.TB
	elapsed atomic.Int64
	log     logBuffer
}

type logBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *logBuffer) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *logBuffer) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

func newService(t testing.TB, cfg Config) *service {
	return newServiceOn(t, cfg, t.TempDir(), laurel.Options{SyncEverySecond: true})
}

func newServiceOn(t testing.TB, cfg Config, location string, opts laurel.Options) *service {
	t.Helper()
	s := &service{t: t}
	opts.Now, opts.Logger = s.now, slog.New(slog.DiscardHandler)
	db, err := laurel.Open(t.Context(), location, &opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	cfg.Now, cfg.Logger = s.now, slog.New(slog.NewTextHandler(&s.log, nil))
	if s.Server, err = New(db, cfg); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.hub.Close)
	return s
}

func (s *service) now() time.Time          { return noon.Add(time.Duration(s.elapsed.Load())) }
func (s *service) advance(d time.Duration) { s.elapsed.Add(int64(d)) }

// myToken returns a token for the member "me" that lasts an hour.
func (s *service) myToken() string {
	text, err := token.Sign(tokenSecret, "me", s.now().Add(time.Hour))
	if err != nil {
		s.t.Fatal(err)
	}
	return text
}

// listen serves on loopback. Calling stop shuts the server down, and returns what Serve did.
func (s *service) listen() (address string, stop func() error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		s.t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(s.t.Context())
	served := make(chan error, 1)
	go func() { served <- s.Serve(ctx, listener) }()
	stop = sync.OnceValue(func() error { cancel(); return <-served })
	s.t.Cleanup(func() { _ = stop() })
	return listener.Addr().String(), stop
}

// newRequest makes a local request from a line such as `PUT /path {"a": 1}`, and headers such as "Name: value".
func newRequest(credential, line string, headers ...string) *http.Request {
	method, rest, _ := strings.Cut(line, " ")
	target, body, _ := strings.Cut(rest, " ")
	r := httptest.NewRequest(method, target, strings.NewReader(body))
	r.Host, r.RemoteAddr = "127.0.0.1:7373", "127.0.0.1:50000"
	if credential != noKey {
		r.Header.Set("Authorization", "Bearer "+credential)
	}
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		r.Header.Add(name, value)
	}
	return r
}

type answer struct {
	*httptest.ResponseRecorder
	t    testing.TB
	line string
}

func (s *service) do(r *http.Request) answer {
	a := answer{httptest.NewRecorder(), s.t, r.Method + " " + r.RequestURI}
	s.ServeHTTP(a.ResponseRecorder, r)
	s.wantDescribed(r, a.ResponseRecorder)
	return a
}

func (s *service) as(credential, line string, headers ...string) answer {
	a := s.do(newRequest(credential, line, headers...))
	a.line = line
	return a
}

func (s *service) admin(line string, headers ...string) answer {
	return s.as(adminKey, line, headers...)
}

// given makes calls that must succeed.
func (s *service) given(lines ...string) {
	s.t.Helper()
	for _, line := range lines {
		if a := s.admin(line); a.Code >= http.StatusMultipleChoices {
			s.t.Fatalf("%.200s: %d %s", line, a.Code, a.Body)
		}
	}
}

// is checks the status, and that the body has each of the parts.
func (a answer) is(status int, parts ...string) answer {
	a.t.Helper()
	ok := a.Code == status
	for _, part := range parts {
		ok = ok && strings.Contains(a.Body.String(), part)
	}
	if !ok {
		a.t.Errorf("%.200s\n got %d %.600s\nwant %d %s", a.line, a.Code, a.Body, status, parts)
	}
	return a
}

func (a answer) lacks(part string) answer {
	a.t.Helper()
	if strings.Contains(a.Body.String(), part) {
		a.t.Errorf("%.200s\n got %.600s\nwant it without %s", a.line, a.Body, part)
	}
	return a
}

func (a answer) header(name, want string) answer {
	a.t.Helper()
	if got := strings.Join(a.Header().Values(name), ", "); got != want {
		a.t.Errorf("%.200s: %s is %q, want %q", a.line, name, got, want)
	}
	return a
}

// refused checks that the answer is a whole problem, with each of the parts in its detail.
func (a answer) refused(status int, code string, parts ...string) answer {
	a.t.Helper()
	var p problem
	err := json.Unmarshal(a.Body.Bytes(), &p)
	ok := err == nil && a.Code == status && p.Status == status && p.Code == code && p.Title != "" && p.Detail != ""
	for _, part := range parts {
		ok = ok && strings.Contains(p.Detail, part)
	}
	if !ok {
		a.t.Errorf("%.200s\n got %d %.600s\nwant %d %s %s", a.line, a.Code, a.Body, status, code, parts)
		return a
	}
	return a.header("Content-Type", "application/problem+json")
}

func (a answer) nextCursor() string {
	a.t.Helper()
	var page struct {
		NextCursor string `json:"next_cursor"`
	}
	if err := json.Unmarshal(a.Body.Bytes(), &page); err != nil || page.NextCursor == "" {
		a.t.Fatalf("%s: no next_cursor in %s", a.line, a.Body)
	}
	return page.NextCursor
}
