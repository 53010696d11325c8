package client

import (
	"context"
	"io"
	"net"
	"net/http"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// pipes is a network in memory, so that the test's clock can be a fake one.
type pipes struct {
	net.Listener
	dialed chan net.Conn
}

func (p pipes) Accept() (net.Conn, error) {
	if conn, open := <-p.dialed; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (p pipes) Addr() net.Addr { return &net.TCPAddr{} }

func (p pipes) Close() error {
	close(p.dialed)
	return nil
}

// losingConn loses all that is written to it once it is dead, as a route does that a gateway has forgotten.
type losingConn struct {
	net.Conn
	dead atomic.Bool
}

func (c *losingConn) Write(p []byte) (int, error) {
	if c.dead.Load() {
		return len(p), nil
	}
	return c.Conn.Write(p)
}

func TestADeadHTTP2ConnectionIsLeft(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var http2 http.Protocols
		http2.SetUnencryptedHTTP2(true)
		network := pipes{dialed: make(chan net.Conn)}
		server := &http.Server{Protocols: &http2, Handler: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			_, _ = io.WriteString(w, `{"id": "b"}`)
		})}
		go server.Serve(network) //nolint:errcheck // it ends with Close
		defer server.Close()

		var latest atomic.Pointer[losingConn]
		transport := newTransport()
		transport.Proxy, transport.Protocols = nil, &http2
		transport.DialContext = func(context.Context, string, string) (net.Conn, error) {
			near, far := net.Pipe()
			network.dialed <- far
			latest.Store(&losingConn{Conn: near})
			return latest.Load(), nil
		}
		c, err := New("http://127.0.0.1", &Options{HTTPClient: &http.Client{Transport: transport}})
		if err != nil {
			t.Fatal(err)
		}
		defer c.Close()
		if _, err := c.Board("b").Info(t.Context()); err != nil {
			t.Fatal(err)
		}

		latest.Load().dead.Store(true)
		began := time.Now()
		if _, err := c.Board("b").Info(t.Context()); err != nil || time.Since(began) > 10*time.Second {
			t.Errorf("after %s: %v", time.Since(began), err)
		}
	})
}
