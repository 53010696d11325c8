package httpapi

import (
	"crypto/tls"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/laurelrank/laurel/internal/server/httpapi/budget"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

func ordinaryBatch(size int) string {
	return `POST /v1/boards/b/batch {"scores":[` + strings.Repeat(`{"member":"a","score":1},`, size-1) + `{"member":"a","score":1}]}`
}

func (s *service) holdsNothing() {
	s.t.Helper()
	s.admin("GET /metrics").is(200, `used_bytes{part="bodies"} 0`+"\n", `used_bytes{part="work"} 0`+"\n", "laurel_budget_waiting 0\n")
}

func TestABusyBackendWaitsAndIsNotRefused(t *testing.T) {
	cfg := keyed
	cfg.MemoryBudget = MinMemoryBudget
	s := newService(t, cfg)
	s.given("PUT /v1/boards/b {}")
	var connections sync.WaitGroup
	for range 100 {
		connections.Go(func() { s.as(serverKey, ordinaryBatch(400)).is(200, `"accepted":400`) })
	}
	connections.Wait()
	s.admin("POST /v1/boards/b/batch {"+strings.Repeat(" ", 1<<20)).refused(400, "invalid")
	s.admin("GET /v1/boards/b/entries?limit=1000&include=profile").is(200)
	s.holdsNothing()
}

func TestBodiesThatWaitDoNotStallTheirHTTP2Connection(t *testing.T) {
	certified := httptest.NewUnstartedServer(nil) // for its certificate, and a client that trusts it
	certified.EnableHTTP2 = true
	certified.StartTLS()
	defer certified.Close()
	cfg := keyed
	cfg.MemoryBudget, cfg.TLS = MinMemoryBudget, &tls.Config{Certificates: certified.TLS.Certificates}
	s := newService(t, cfg)
	s.given("PUT /v1/boards/b {}")
	address, _ := s.listen()
	body := `{"scores":[]}` + strings.Repeat(" ", 512<<10)
	post := func() {
		r, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, "https://"+address+"/v1/boards/b/batch", strings.NewReader(body))
		r.Header.Set("Authorization", "Bearer "+serverKey)
		reply, err := certified.Client().Do(r)
		if err != nil {
			t.Error(err)
			return
		}
		defer reply.Body.Close()
		if reply.StatusCode != http.StatusOK || reply.ProtoMajor != 2 {
			t.Errorf("got %s over %s", reply.Status, reply.Proto)
		}
	}
	post() // so that the others share its connection
	var requests sync.WaitGroup
	for range 60 {
		requests.Go(post)
	}
	requests.Wait()
}

func TestACallerAtItsShareIsRefusedAlone(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	s := newService(t, keyed)
	s.given(`PUT /v1/boards/b {"access":{"read":"public"}}`)
	me := budget.Caller{Kind: budget.Player, Name: "me"}
	work, _ := s.memory.work.Take(t.Context(), me, 8<<20)
	body, _ := s.memory.bodies.Take(t.Context(), me, 8<<20)

	const largeRead = "GET /v1/boards/b/entries?limit=1000"
	largeBody := `POST /v1/boards/b/lookup {"members":[]}` + strings.Repeat(" ", maxSmallBody)
	var refusals sync.WaitGroup
	for line, cause := range map[string]string{largeRead: "requests in flight", largeBody: "request bodies"} {
		refusals.Go(func() {
			s.as(s.myToken(), line).refused(429, "rate_limited", "this player", cause).header("Retry-After", "1")
		})
		s.as(noKey, line).is(200)
		s.as(serverKey, line).is(200)
	}
	refusals.Go(func() {
		s.as(s.myToken(), "GET /v1/boards/b/live?limit=1000").is(200, "retry: ", "this player", ": ended: rate_limited").lacks("data:")
	})
	s.as(s.myToken(), "GET /v1/boards/b/entries").is(200) // small requests do not queue
	refusals.Wait()

	work.Release()
	body.Release()
	s.as(s.myToken(), largeRead).is(200)
	s.holdsNothing()
}

// stalled is a connection on which the reply is not taken until the test says so.
type stalled struct {
	*httptest.ResponseRecorder
	writing func()
}

func (w stalled) Write(p []byte) (int, error) {
	w.writing()
	return w.ResponseRecorder.Write(p)
}

func TestAReplyIsCountedUntilItIsTaken(t *testing.T) {
	s := arcade(t)
	for i := range 100 {
		s.given(fmt.Sprintf(`POST /v1/boards/b/scores {"member":"m%d","score":1,"data":{"x":"%s"}}`, i, strings.Repeat("x", 2000)))
	}
	var held int
	w := stalled{httptest.NewRecorder(), func() { held, _ = s.memory.work.Load() }}
	s.ServeHTTP(w, newRequest(serverKey, "GET /v1/boards/b/entries?limit=1000"))
	if size := w.Body.Len(); held < size || held > 2*size {
		t.Errorf("a reply of %d bytes was counted as %d", size, held)
	}
}

// deadlines is a connection that notes how long it is given to send its body.
type deadlines struct {
	*httptest.ResponseRecorder
	given *time.Duration
}

func (w deadlines) SetReadDeadline(deadline time.Time) error {
	*w.given = time.Until(deadline).Round(time.Second)
	return nil
}

func TestABodyWithoutAKeyHasLittleTime(t *testing.T) {
	cfg := keyed
	cfg.CORSOrigins = []string{"*"}
	s := newService(t, cfg)
	s.given(`PUT /v1/boards/b {"access":{"read":"public"}}`)
	const lookup = `POST /v1/boards/b/lookup {"members":[]}`
	for r, want := range map[*http.Request]time.Duration{
		newRequest(noKey, lookup):             anonymousBodyTime,
		newRequest(noKey, "GET /healthz {}"):  anonymousBodyTime,
		newRequest(s.myToken(), lookup):       playerBodyTime,
		newRequest(serverKey, lookup):         0,
		newRequest(noKey, "POST /nowhere {}"): unwantedBodyTime,

		newRequest(noKey, "OPTIONS /v1/boards {}", "Access-Control-Request-Method: GET"): unwantedBodyTime,
	} {
		var given time.Duration
		if s.ServeHTTP(deadlines{httptest.NewRecorder(), &given}, r); given != want {
			t.Errorf("%s %s had %s for its body, want %s", r.Method, r.URL, given, want)
		}
	}
}

func TestARefusalDoesNotWaitForASlowBody(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	address, _ := arcade(t).listen()
	c := dial(t, address).send(head(noKey, "POST /v1/boards/b/scores", "Content-Length: 100") + "{")
	if err := c.conn.SetDeadline(time.Now().Add(readTimeout / 2)); err != nil {
		t.Fatal(err)
	}
	c.reply(401)
}

func TestWhoseShareAnAnonymousCallIs(t *testing.T) {
	for _, test := range []struct{ peer, forwardedFor, want string }{
		{"192.0.2.1:5", "", "192.0.2.1"},
		{"192.0.2.1:5", "198.51.100.7", "192.0.2.1"},
		{"10.0.0.1:5", "203.0.113.9, 198.51.100.7", "198.51.100.7"},
		{"10.0.0.1:5", "198.51.100.7:40123", "198.51.100.7"},
		{"10.0.0.1:5", "[2001:db8::7]:40123", "2001:db8::/64"},
		{"100.64.0.1:5", "198.51.100.7", "198.51.100.7"},
		{"100.128.0.1:5", "198.51.100.7", "100.128.0.1"},
		{"127.0.0.1:5", "203.0.113.9, 198.51.100.7, 100.127.0.1, 10.0.0.2", "198.51.100.7"},
		{"127.0.0.1:5", "10.0.0.2", "10.0.0.2"},
		{"127.0.0.1:5", "nonsense", "127.0.0.1"},
		{"[::ffff:192.0.2.1]:5", "", "192.0.2.1"},
		{"[2001:db8::1:2:3:4]:5", "", "2001:db8::/64"},
	} {
		r := newRequest(noKey, "GET /", "X-Forwarded-For: "+test.forwardedFor)
		r.RemoteAddr = test.peer
		if got := networkOf(r); got != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}
