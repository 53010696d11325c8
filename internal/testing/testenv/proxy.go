package testenv

import (
	"bytes"
	"context"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// TCPProxy stands between a client and a server, as a slow or faulty network would.
type TCPProxy struct {
	Addr string
	URL  string // Addr as a Redis URL

	delay atomic.Int64
	cutAt atomic.Pointer[[]byte]
}

// Proxy forwards connections to addr until the test ends.
func Proxy(t testing.TB, addr string) *TCPProxy {
	t.Helper()
	listener, err := net.Listen("tcp", net.JoinHostPort(loopback, "0"))
	must(t, err)
	p := &TCPProxy{Addr: listener.Addr().String(), URL: "redis://" + listener.Addr().String()}

	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			running.Go(func() { p.serve(ctx, client, addr) })
		}
	})
	t.Cleanup(func() {
		cancel()
		_ = listener.Close()
		running.Wait()
	})
	return p
}

// SetDelay holds back everything that clients send from now on, which lengthens a round trip by d.
func (p *TCPProxy) SetDelay(d time.Duration) { p.delay.Store(int64(d)) }

// LoseReplyTo lets the next request that holds text reach the server, and cuts its connection in place of the reply.
func (p *TCPProxy) LoseReplyTo(text string) { p.cutAt.Store(new([]byte(text))) }

func (p *TCPProxy) serve(ctx context.Context, client net.Conn, addr string) {
	defer client.Close()
	server, err := net.Dial("tcp", addr)
	if err != nil {
		return
	}
	ctx, hangUp := context.WithCancel(ctx)
	context.AfterFunc(ctx, func() { _, _ = client.Close(), server.Close() })

	var doomed atomic.Bool
	var requests sync.WaitGroup
	requests.Go(func() {
		defer hangUp()
		forward(server, client, func(request []byte) bool {
			time.Sleep(time.Duration(p.delay.Load()))
			if text := p.cutAt.Load(); text != nil && bytes.Contains(request, *text) && p.cutAt.CompareAndSwap(text, nil) {
				doomed.Store(true)
			}
			return true
		})
	})
	forward(client, server, func([]byte) bool { return !doomed.Load() })
	hangUp()
	requests.Wait()
}

// forward copies until either side closes, or pass refuses what was read.
func forward(to, from net.Conn, pass func([]byte) bool) {
	buffer := make([]byte, 64<<10)
	for {
		n, err := from.Read(buffer)
		if err != nil || !pass(buffer[:n]) {
			return
		}
		if _, err := to.Write(buffer[:n]); err != nil {
			return
		}
	}
}
