package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http/httputil"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"
)

const adminKey = "benchmark-key-for-loopback-only-0123456789"

// request is reused from one call to the next, so that the generator allocates nothing.
type request struct {
	key        string // if not the admin key
	method     string
	path, body []byte
	expect     []byte // the reply must contain it
	ranks      int    // and at least this many ranks

	call func(context.Context) error // if set, it makes and checks the request in place of all that
}

// workload fills in the next request, and returns false if there is none.
type workload func(r *request, dice *rand.Rand) bool

// sample is one measurement.
type sample struct {
	latencies []time.Duration
	took      time.Duration
}

// load keeps one request in flight on each connection for a while, and checks every reply.
func load(ctx context.Context, addr string, connections int, duration time.Duration, next workload) (sample, error) {
	clients := make([]*client, connections)
	for i := range clients {
		var err error
		if clients[i], err = dial(addr); err != nil {
			return sample{}, err
		}
		defer clients[i].Close()
	}

	latencies := make([][]time.Duration, connections)
	group, ctx := errgroup.WithContext(ctx)
	began := time.Now()
	for i, c := range clients {
		group.Go(func() error {
			var r request
			dice := rand.New(rand.NewPCG(rand.Uint64(), 0))
			for elapsed := time.Duration(0); elapsed < duration && ctx.Err() == nil && next(&r, dice); {
				sent := time.Since(began)
				if err := c.perform(ctx, &r); err != nil {
					return err
				}
				elapsed = time.Since(began)
				latencies[i] = append(latencies[i], elapsed-sent)
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return sample{}, err
	}
	took := time.Since(began)
	return sample{slices.Concat(latencies...), took}, nil
}

// client speaks just enough HTTP/1.1. On shared cores, net/http's client would cost more than the servers do.
type client struct {
	net.Conn
	reader  *bufio.Reader
	out, in []byte
}

func dial(addr string) (*client, error) {
	conn, err := net.Dial("tcp", addr)
	return &client{Conn: conn, reader: bufio.NewReader(conn)}, err
}

// perform makes a request and checks its reply.
func (c *client) perform(ctx context.Context, r *request) error {
	if r.call != nil {
		return r.call(ctx)
	}
	reply, err := c.roundTrip(r)
	if err == nil && (!bytes.Contains(reply, r.expect) || bytes.Count(reply, []byte(`"rank":`)) < r.ranks) {
		return fmt.Errorf("%s %s: wanted %s and %d ranks in %.300s", r.method, r.path, r.expect, r.ranks, reply)
	}
	return err
}

// roundTrip returns the reply's body, which is good until the next call.
func (c *client) roundTrip(r *request) ([]byte, error) {
	out := append(append(append(c.out[:0], r.method...), ' '), r.path...)
	out = append(out, " HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer "...)
	out = append(append(out, cmp.Or(r.key, adminKey)...), "\r\n"...)
	if len(r.body) > 0 {
		out = append(out, "Content-Type: application/json\r\nContent-Length: "...)
		out = append(strconv.AppendInt(out, int64(len(r.body)), 10), "\r\n"...)
	}
	c.out = append(append(out, "\r\n"...), r.body...)
	if _, err := c.Write(c.out); err != nil {
		return nil, err
	}

	line, err := c.reader.ReadSlice('\n')
	succeeded, length := bytes.HasPrefix(line, []byte("HTTP/1.1 20")), -1
	if bytes.HasPrefix(line, []byte("HTTP/1.1 204")) {
		length = 0
	}
	for err == nil && len(line) > len("\r\n") {
		if value, ok := bytes.CutPrefix(line, []byte("Content-Length: ")); ok {
			length, _ = strconv.Atoi(string(bytes.TrimSpace(value)))
		}
		line, err = c.reader.ReadSlice('\n')
	}
	switch {
	case err != nil:
	case length < 0: // only /metrics, on a connection that is not used again
		c.in, err = io.ReadAll(httputil.NewChunkedReader(c.reader))
	default:
		c.in = slices.Grow(c.in[:0], length)[:length]
		_, err = io.ReadFull(c.reader, c.in)
	}
	if err == nil && !succeeded {
		err = fmt.Errorf("%s %s: %.300s", r.method, r.path, c.in)
	}
	return c.in, err
}
