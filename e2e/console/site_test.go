package console_test

import (
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/demo"
	"github.com/laurelrank/laurel/internal/server/httpapi"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

const (
	adminKey  = "an-admin-key-for-the-console-tests"
	serverKey = "a-server-key-for-the-console-tests"

	pathPrefix = "/games/laurel"
)

// setup says how a scenario's Laurel is run. The zero setup is an embedded store, without keys, reached directly.
type setup struct {
	keyed      bool
	redis      bool
	guests     bool
	game       bool          // it serves the example game, as the demo does
	bothStores bool          // the scenario is run on the embedded store, and again on Redis
	proxied    bool          // reached through a proxy, under pathPrefix
	delay      time.Duration // that the proxy adds to each call of the API
	behind     time.Duration // how far the store's clock starts in the past
}

// site is a running Laurel.
type site struct {
	*testing.T
	setup
	server  *httptest.Server
	address string // that the browser is given

	lag    atomic.Int64           // of the store's clock
	doomed atomic.Pointer[string] // the call whose reply the proxy is to lose
}

func startSite(t *testing.T, how setup) *site {
	t.Helper()
	s := &site{T: t, setup: how}
	s.lag.Store(int64(how.behind))
	location := t.TempDir()
	if how.redis {
		location = testenv.Redis(t).URL
	}
	now := func() time.Time { return time.Now().Add(-time.Duration(s.lag.Load())) }
	db, err := laurel.Open(t.Context(), location, &laurel.Options{Now: now, SyncEverySecond: !how.redis, Logger: slog.New(slog.DiscardHandler)})
	check(t, err)
	t.Cleanup(func() { check(t, db.Close()) })

	cfg := httpapi.Config{Logger: slog.New(slog.DiscardHandler)}
	if how.keyed {
		cfg.AdminKeys, cfg.ServerKeys = []string{adminKey}, []string{serverKey}
	}
	if how.guests {
		cfg.Guests, cfg.PlayerEdits, cfg.TokenSecret = true, httpapi.AllEdits(), "a secret of exactly thirty-two b"
	}
	if how.game {
		cfg.Demo = true
		check(t, demo.AddGame(t.Context(), db))
	}
	service, err := httpapi.New(db, cfg)
	check(t, err)
	s.server = serve(t, service)
	s.address = s.server.URL
	if how.proxied {
		s.address = serve(t, http.StripPrefix(pathPrefix, s.proxy())).URL + pathPrefix
	}
	return s
}

func serve(t *testing.T, handler http.Handler) *httptest.Server {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server
}

// catchUp puts the store's clock right.
func (s *site) catchUp() { s.lag.Store(0) }

// loseReplyTo lets the next call that is like "POST /scores" be carried out, and cuts off its reply.
func (s *site) loseReplyTo(call string) { s.doomed.Store(&call) }

func (s *site) proxy() http.Handler {
	target, err := url.Parse(s.server.URL)
	check(s.T, err)
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ErrorLog = slog.NewLogLogger(slog.DiscardHandler, slog.LevelError)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/v1/") {
			time.Sleep(s.delay)
		}
		if !s.takeDoom(r) {
			proxy.ServeHTTP(w, r)
			return
		}
		proxy.ServeHTTP(httptest.NewRecorder(), r)
		// A browser sends a request again by itself if not a byte comes back, so the reply is begun.
		fmt.Fprint(w, "{")
		_ = http.NewResponseController(w).Flush()
		panic(http.ErrAbortHandler)
	})
}

func (s *site) takeDoom(r *http.Request) bool {
	doomed := s.doomed.Load()
	if doomed == nil {
		return false
	}
	method, suffix, _ := strings.Cut(*doomed, " ")
	return r.Method == method && strings.HasSuffix(r.URL.Path, suffix) && s.doomed.CompareAndSwap(doomed, nil)
}

// call makes a request such as `PUT boards/b {"title":"B"}` as an admin, and returns the reply.
func (s *site) call(line string) (status int, body string) {
	s.Helper()
	method, rest, _ := strings.Cut(line, " ")
	path, sent, _ := strings.Cut(rest, " ")
	request, err := http.NewRequestWithContext(s.Context(), method, s.server.URL+"/v1/"+path, strings.NewReader(sent))
	check(s.T, err)
	if s.keyed {
		request.Header.Set("Authorization", "Bearer "+adminKey)
	}
	reply, err := s.server.Client().Do(request)
	check(s.T, err)
	defer reply.Body.Close()
	content, err := io.ReadAll(reply.Body)
	check(s.T, err)
	return reply.StatusCode, string(content)
}

// given makes calls that must succeed.
func (s *site) given(lines ...string) {
	s.Helper()
	for _, line := range lines {
		status, body := s.call(line)
		if status >= http.StatusMultipleChoices || strings.Contains(body, `"rejected":[{`) {
			s.Fatalf("%.200s: %d %s", line, status, body)
		}
	}
}

// score submits for a member. Further fields follow the score, as in `40, "segments": {"city": "oslo"}`.
func (s *site) score(board, member, score string) {
	s.Helper()
	s.given(fmt.Sprintf(`POST boards/%s/scores {"member": %q, "score": %s}`, board, member, score))
}

// crowd submits for the members p0, p1 and so on.
func (s *site) crowd(board string, size int, score func(i int) string) {
	s.Helper()
	rows := make([]string, size)
	for i := range rows {
		rows[i] = fmt.Sprintf(`{"member": "p%d", "score": %s}`, i, score(i))
	}
	s.given(fmt.Sprintf(`POST boards/%s/batch {"scores": [%s]}`, board, strings.Join(rows, ",")))
}

// stored fails unless the reply to a GET has all of these parts.
func (s *site) stored(path string, parts ...string) {
	s.Helper()
	_, body := s.call("GET " + path)
	for _, part := range parts {
		if !strings.Contains(body, part) {
			s.Fatalf("%s is %s, which lacks %s", path, body, part)
		}
	}
}

// daysAgo is an instant, as a JSON string.
func daysAgo(days int) string {
	return time.Now().UTC().AddDate(0, 0, -days).Format(`"` + time.RFC3339 + `"`)
}
