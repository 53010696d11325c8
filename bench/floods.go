package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os/exec"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/laurelrank/laurel/internal/server/token"
)

const (
	tokenSecret = "benchmark-secret-for-loopback-only-0123456789"
	floodedPath = "/v1/boards/flooded"
)

// flood is many connections that each send one request again and again.
type flood struct {
	name         string
	connections  int
	credential   string
	method, path string // under the flooded board, unless it begins with /v1; any %d in it is the connection's number
	body         string // any %r in it is new for each request
	status       int    // of a request that is served

	rules             string // more of the board's, each followed by a comma
	entries           string // a batch that the board holds beforehand
	stallsAfter       int    // if set, only so many bytes of the body are ever sent
	freezesRedis      bool
	spread            bool // each request is forwarded for a network of its own
	ignoresRetryAfter bool
}

func floods() []flood {
	player, _ := token.Sign(tokenSecret, "player", time.Now().Add(24*time.Hour)) // the arguments are valid
	plain := `{"scores":[` + numbered(batchSize, `{"member":"m%d","score":1}`) + `]}`
	heavy := `{"scores":[` + numbered(batchSize, `{"member":"m%d","score":1,"data":{"x":"`+strings.Repeat("x", 2040)+`"}}`) + `]}`
	const streams = "/live?limit=1000&gt=-%d"
	return []flood{
		{name: "300,000 segment names", connections: 32, credential: adminKey, method: "POST", path: "/scores", status: 422,
			body: `{"member":"a","score":1,"segments":{` + numbered(300_000, `"%d":"a"`) + `}}`},
		{name: "batches with 2 KiB of data", connections: 200, credential: adminKey, method: "POST", path: "/batch", status: 200,
			body: heavy, entries: heavy},
		{name: "ordinary batches", connections: 200, credential: adminKey, method: "POST", path: "/batch", status: 200,
			body: plain, entries: plain},
		{name: "a player's streams", connections: 1000, credential: player, method: "GET", path: streams, status: 200, entries: plain},
		{name: "a player's streams, with data", connections: 1000, credential: player, method: "GET", path: streams, status: 200, entries: heavy},
		{name: "a player's new segments", connections: 32, credential: player, method: "POST", path: "/scores", status: 422,
			body:    `{"member":"player","score":1,"segments":{"city":[` + numbered(50, `"%r-%d"`) + `]}}`,
			entries: `{"scores":[{"member":"player","score":1,"segments":{"city":[` + numbered(50, `"%d"`) + `]}}]}`, rules: `"segments_per_member":50,`},
		{name: "anonymous pages, with data", connections: 200, method: "GET", path: "/entries?limit=1000", status: 200, entries: heavy},
		{name: "anonymous slow bodies", connections: 1000, method: "POST", path: "/lookup", status: 400, body: heavy, stallsAfter: 16 << 10},
		{name: "new guests from one address", connections: 200, method: "POST", path: "/v1/guests", status: 201, body: `{"name":"Guest %r"}`, ignoresRetryAfter: true},
		{name: "new guests from many addresses", connections: 200, method: "POST", path: "/v1/guests", status: 201, body: `{"name":"Guest %r"}`, spread: true},
		{name: "batches to a frozen Redis", connections: 200, credential: adminKey, method: "POST", path: "/batch", status: 200,
			body: heavy, entries: heavy, freezesRedis: true},
	}
}

func numbered(count int, item string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = strings.Replace(item, "%d", strconv.Itoa(i), 1)
	}
	return strings.Join(items, ",")
}

// prepare makes the flooded board, under rules by which every submission is a write.
func (f *flood) prepare(ctx context.Context, s *system) error {
	_, err := s.call("PUT", floodedPath, `{`+f.rules+`"operator":"sum","segments":["city"],"access":{"read":"public","write":"players"}}`)
	if err == nil && f.entries != "" {
		_, err = s.call("POST", floodedPath+"/batch", f.entries)
	}
	if err == nil && f.freezesRedis {
		err = exec.CommandContext(ctx, "kill", "-STOP", strconv.Itoa(s.redis.Process.Pid)).Run()
	}
	return err
}

// run counts the requests that were served and those that were told to come back. Any other answer is an error.
func (f *flood) run(ctx context.Context, s *system, duration time.Duration) (served, refused int, _ error) {
	var servedSoFar, refusedSoFar atomic.Int64
	end := time.Now().Add(duration)
	group, ctx := errgroup.WithContext(ctx)
	for connection := range f.connections {
		group.Go(func() error {
			for first := true; first || (time.Now().Before(end) && ctx.Err() == nil); first = false {
				wasServed, err := f.send(s.server.addr, connection, end)
				if err != nil {
					return err
				}
				if wasServed {
					servedSoFar.Add(1)
					continue
				}
				refusedSoFar.Add(1)
				if !f.ignoresRetryAfter {
					time.Sleep(min(time.Second, time.Until(end)))
				}
			}
			return nil
		})
	}
	err := group.Wait()
	return int(servedSoFar.Load()), int(refusedSoFar.Load()), err
}

// send makes one request on a connection of its own. It stays with a stream until the end.
func (f *flood) send(addr string, connection int, end time.Time) (served bool, _ error) {
	c, err := dial(addr)
	if err != nil {
		return false, err
	}
	defer c.Close()
	path := strings.Replace(f.path, "%d", strconv.Itoa(connection), 1)
	if !strings.HasPrefix(path, "/v1") {
		path = floodedPath + path
	}
	body := strings.ReplaceAll(f.body, "%r", strconv.FormatUint(rand.Uint64(), 36))
	head := fmt.Sprintf("%s %s HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: %d\r\n", f.method, path, len(body))
	if f.credential != "" {
		head += "Authorization: Bearer " + f.credential + "\r\n"
	}
	if f.spread {
		head += fmt.Sprintf("X-Forwarded-For: 3fff:%x:%x::1\r\n", rand.N(1<<12), rand.N(1<<16)) // a /48 of the range for documentation
	}
	if f.stallsAfter > 0 {
		body = body[:f.stallsAfter]
	}
	go func() { // the reply may come first, and says more than a failure here would
		_, _ = io.Copy(c.Conn, io.MultiReader(strings.NewReader(head+"\r\n"), strings.NewReader(body)))
	}()

	reply, err := http.ReadResponse(c.reader, nil) //nolint:bodyclose // the connection is closed instead
	switch {
	case err != nil:
		return false, err
	case reply.Header.Get("Retry-After") != "":
		return false, nil
	case reply.StatusCode != f.status:
		said, _ := bufio.NewReader(reply.Body).ReadString('\n')
		return false, fmt.Errorf("%s: wanted %d, and got %d %.300s", path, f.status, reply.StatusCode, said)
	}
	if reply.ContentLength < 0 {
		_ = c.SetReadDeadline(end) // only a closed connection refuses
	}
	_, _ = io.Copy(io.Discard, reply.Body)
	return true, nil
}
