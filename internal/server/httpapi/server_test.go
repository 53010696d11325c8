package httpapi

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

// client is one connection, on which a test writes HTTP by hand.
type client struct {
	t    testing.TB
	conn net.Conn
	in   *bufio.Reader
}

func dial(t testing.TB, address string) *client {
	t.Helper()
	conn, err := net.Dial("tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	if err := conn.SetDeadline(time.Now().Add(time.Minute)); err != nil {
		t.Fatal(err)
	}
	return &client{t, conn, bufio.NewReader(conn)}
}

func head(credential, line string, headers ...string) string {
	lines := []string{line + " HTTP/1.1", "Host: localhost"}
	if credential != noKey {
		lines = append(lines, "Authorization: Bearer "+credential)
	}
	return strings.Join(append(lines, headers...), "\r\n") + "\r\n\r\n"
}

func (c *client) send(text string) *client {
	c.t.Helper()
	if _, err := io.WriteString(c.conn, text); err != nil {
		c.t.Fatal(err)
	}
	return c
}

// reply returns the body of the next reply, which must have the given status.
func (c *client) reply(status int) *bufio.Reader {
	c.t.Helper()
	response, err := http.ReadResponse(c.in, nil) //nolint:bodyclose // the connection is closed instead
	if err != nil || response.StatusCode != status {
		c.t.Fatalf("got %+v, %v; want status %d", response, err, status)
	}
	return bufio.NewReaderSize(response.Body, 512)
}

func wantPage(t testing.TB, stream *bufio.Reader, part string) {
	t.Helper()
	var event string
	for !strings.HasPrefix(event, "event") || !strings.HasSuffix(event, "\n\n") {
		line, err := stream.ReadString('\n')
		if err != nil {
			t.Fatalf("after %q: %v", event, err)
		}
		if event += line; event == ": heartbeat\n\n" {
			event = ""
		}
	}
	if !strings.HasPrefix(event, "event: page\ndata: {") || !strings.Contains(event, part) {
		t.Fatalf("got %q, want a page with %s", event, part)
	}
}

func wantEnd(t *testing.T, stream *bufio.Reader, code string) {
	t.Helper()
	if rest, err := io.ReadAll(stream); err != nil || string(rest) != ": ended: "+code+"\n\n" {
		t.Errorf("the stream went on with %q, %v; want it to end with %s", rest, err, code)
	}
}

func TestAStreamFollowsWritesAndTheClock(t *testing.T) {
	t.Parallel()
	s := arcade(t)
	address, _ := s.listen()
	stream := dial(t, address).send(head(serverKey, "GET /v1/boards/b/live?period=day&limit=1")).reply(200)
	wantPage(t, stream, s.admin("GET /v1/boards/b/entries?period=day&limit=1").Body.String())
	s.given(`POST /v1/boards/b/scores {"member":"new","score":99,"data":{` + "\n" + `"a": 1}}`)
	wantPage(t, stream, `"data":{"a":1}`)
	s.admin("GET /metrics").is(200, "\nlaurel_streams 1\n", "\nlaurel_stream_views 1\n")
	s.advance(12 * time.Hour)
	wantPage(t, stream, `"id":"2026-05-05"`)
}

func TestAStreamEndsWithThePermissionToReadIt(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	s := newService(t, keyed)
	s.given(`PUT /v1/boards/b {"access":{"read":"public"}}`)
	address, _ := s.listen()
	watch := func(credential string) *bufio.Reader {
		stream := dial(t, address).send(head(credential, "GET /v1/boards/b/live")).reply(200)
		wantPage(t, stream, `"total":0`)
		return stream
	}
	expiring := watch(s.myToken())
	s.advance(time.Minute)
	nobody, player, server := watch(noKey), watch(s.myToken()), watch(serverKey)

	s.advance(59 * time.Minute)
	wantEnd(t, expiring, "unauthorized")
	s.given(`PATCH /v1/boards/b {"access":{"read":"players"}}`, newLeader)
	wantEnd(t, nobody, "unauthorized")
	wantPage(t, player, `"new"`)
	wantPage(t, server, `"new"`)
	s.given(`PATCH /v1/boards/b {"access":{"read":"friends"}}`)
	wantEnd(t, player, "forbidden")
	s.given("DELETE /v1/boards/b")
	wantEnd(t, server, "board_not_found")
}

func TestShutdownEndsStreamsAndFinishesRequests(t *testing.T) {
	t.Parallel()
	s := arcade(t)
	address, stop := s.listen()
	stream := dial(t, address).send(head(serverKey, "GET /v1/boards/b/live")).reply(200)
	wantPage(t, stream, `"total":3`)
	const body = `{"member":"late","score":1}`
	inFlight := dial(t, address).send(head(serverKey, "POST /v1/boards/b/scores", "Expect: 100-continue", fmt.Sprint("Content-Length: ", len(body))))
	inFlight.reply(100)

	stopped := make(chan error)
	go func() { stopped <- stop() }()
	wantEnd(t, stream, "unavailable")
	inFlight.send(body).reply(200)
	if err := <-stopped; err != nil {
		t.Errorf("Serve returned %v", err)
	}
}

func TestTheLimitOnABody(t *testing.T) {
	t.Parallel()
	s := arcade(t)
	address, _ := s.listen()
	const line = "PUT /v1/boards/c"
	padded := func(size int) string { return "{}" + strings.Repeat(" ", size-2) }
	length := func(size int) string { return fmt.Sprint("Content-Length: ", size) }

	dial(t, address).send(head(adminKey, line, length(maxBodyBytes)) + padded(maxBodyBytes)).reply(201)
	dial(t, address).send(head(adminKey, line, length(maxBodyBytes+1))).reply(413) // before any of it is sent

	// These clients read nothing until they have sent everything.
	const large = 4 * maxBodyBytes
	dial(t, address).send(head(adminKey, line, length(large)) + padded(large)).reply(413)
	dial(t, address).send(head(noKey, line, length(large)) + padded(large)).reply(401)
	dial(t, address).send(head(adminKey, line, "Transfer-Encoding: chunked") + fmt.Sprintf("%x\r\n%s\r\n0\r\n\r\n", large, padded(large))).reply(413)
}

// Without a length, the reply would end only when the server gave up waiting for the request's body.
func TestAnEarlyRefusalStatesItsLength(t *testing.T) {
	t.Parallel()
	address, _ := arcade(t).listen()
	c := dial(t, address).send(head(adminKey, "PUT /v1/boards/c", fmt.Sprint("Content-Length: ", maxBodyBytes+1)))
	response, err := http.ReadResponse(c.in, nil) //nolint:bodyclose // the connection is closed instead
	if err != nil || response.StatusCode != http.StatusRequestEntityTooLarge || response.ContentLength <= 0 {
		t.Errorf("got %+v, %v; want status 413 with a length", response, err)
	}
}

func TestABackupCanBeRestored(t *testing.T) {
	s := arcade(t)
	backup := s.admin("GET /v1/backup").is(200).header("Content-Type", mediaBackup).header("Cache-Control", "no-store")
	folder := t.TempDir()
	if err := laurel.Restore(t.Context(), folder, bytes.NewReader(backup.Body.Bytes()), nil); err != nil {
		t.Fatal(err)
	}
	const read = "GET /v1/boards/b/entries"
	newServiceOn(t, keyed, folder, laurel.Options{}).admin(read).is(200, s.admin(read).Body.String())
}

type brokenWriter struct{ *httptest.ResponseRecorder }

func (brokenWriter) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestABackupThatFailsMidwayBreaksTheConnection(t *testing.T) {
	s := arcade(t)
	defer func() {
		if cause, _ := recover().(error); !errors.Is(cause, http.ErrAbortHandler) || !strings.Contains(s.log.String(), "/v1/backup") {
			t.Errorf("ended with %v and logged %q; want an abort, logged", cause, s.log.String())
		}
	}()
	s.ServeHTTP(brokenWriter{httptest.NewRecorder()}, newRequest(adminKey, "GET /v1/backup"))
}

func TestAPanicIsLoggedAndAnswered(t *testing.T) {
	s := newService(t, keyed)
	s.router = newRouter([]route{{method: "GET", path: "/bug", who: anyone, handle: func(*call) error { panic("oops") }}}, s.metrics)
	s.admin("GET /bug").refused(500, "internal").lacks("oops")
	if log := s.log.String(); !strings.Contains(log, "oops") || !strings.Contains(log, "server_test.go") {
		t.Errorf("the log lacks the panic or its stack: %s", log)
	}
}

func TestMetrics(t *testing.T) {
	s := newService(t, keyed)
	s.given("PUT /v1/boards/b {}", `POST /v1/boards/b/scores {"member":"zebra","score":1,"id":"x"}`,
		`POST /v1/boards/b/batch {"scores":[{"member":"zebra","score":1,"id":"x"},{"member":"zebra","score":2},7]}`)
	s.admin(`POST /v1/boards/b/scores {"member":"zebra"}`)
	s.admin("GET /v1/boards/b/entries/zebra")
	s.admin("ZEBRA /zebra")
	s.as(serverKey, "GET /metrics").lacks("zebra").lacks("ZEBRA").is(200,
		`laurel_http_requests_total{method="PUT",route="/v1/boards/{board}",status="201"} 1`,
		`laurel_http_requests_total{method="POST",route="/v1/boards/{board}/scores",status="422"} 1`,
		`laurel_http_requests_total{method="other",route="unmatched",status="404"} 1`,
		`laurel_http_request_duration_seconds_count{method="GET",route="/v1/boards/{board}/entries/{member}"} 1`,
		`laurel_submissions_total{outcome="accepted"} 2`, `laurel_submissions_total{outcome="duplicate"} 1`,
		`laurel_submissions_total{outcome="invalid"} 2`, "laurel_batch_size_sum 3", "laurel_store_up 1",
		"laurel_guard_conflicts_total 0", "laurel_webhook_backlog 0")
	if log := s.log.String(); log != "" {
		t.Errorf("nothing failed, yet the log has %s", log)
	}
}

func TestWhileTheStoreIsAway(t *testing.T) {
	t.Parallel()
	redis := testenv.Redis(t)
	s := newServiceOn(t, keyed, redis.URL, laurel.Options{})
	s.given(`PUT /v1/boards/b {"access":{"read":"public"}}`)
	s.admin("GET /readyz").is(200)
	redis.Kill()

	player := s.myToken()
	for _, line := range []string{"GET /readyz", "GET /v1/boards/c/entries"} {
		s.as(noKey, line).refused(503, "unavailable").header("Retry-After", "1").lacks("127.0.0.1")
	}
	// Whoever asks, and for whichever board, a stream says only that it should be tried again.
	for _, line := range []string{"GET /v1/boards/c/live?access_token=" + player, "GET /v1/boards/c/live"} {
		s.as(noKey, line).is(200, "retry: ", ": ended: unavailable\n\n").header("Content-Type", mediaEvents).lacks("data:").lacks("127.0.0.1")
	}
	s.admin("GET /v1/boards/b/live").is(200, "retry: ").lacks("data:")
	s.as("wrong", "GET /v1/boards/b/live").refused(401, "unauthorized")
	s.admin("GET /v1/backup").refused(503, "unavailable")
	s.admin("GET /healthz").is(200)
	s.admin("GET /metrics").is(200, "laurel_store_up 0", "laurel_writes_total", `route="/readyz",status="503"} 1`).lacks("laurel_jobs_due")
	if log := s.log.String(); strings.Count(log, "\n") != 1 || strings.Contains(log, player) {
		t.Errorf("want one line for a second of outage, and no token; got %s", log)
	}
}
