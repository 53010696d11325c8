package client

import (
	"net"
	"net/http"
	"time"
)

const (
	connectTimeout = 5 * time.Second

	// An HTTP/2 connection that has been silent for pingAfter is pinged, and closed unless it answers in pingTimeout.
	pingAfter   = 4 * time.Second
	pingTimeout = 5 * time.Second
)

func newTransport() *http.Transport {
	return &http.Transport{
		Proxy:                 http.ProxyFromEnvironment,
		DialContext:           (&net.Dialer{Timeout: connectTimeout}).DialContext,
		ForceAttemptHTTP2:     true,
		TLSHandshakeTimeout:   connectTimeout,
		ResponseHeaderTimeout: 5 * time.Minute, // a ban or an erasure answers only when its sweep is complete
		MaxIdleConnsPerHost:   256,             // with the usual 2, concurrent calls would each open a connection
		IdleConnTimeout:       30 * time.Second,
	}
}

// withHealthCheck returns a copy of a transport that leaves dead HTTP/2 connections, or nil if it needs none or cannot
// be copied. HTTP/2 keeps a connection after a call on it has timed out, so every retry would take the same dead one.
func withHealthCheck(given http.RoundTripper) *http.Transport {
	if given == nil {
		given = http.DefaultTransport
	}
	transport, ok := given.(*http.Transport)
	if !ok || !transport.ForceAttemptHTTP2 || transport.HTTP2 != nil {
		return nil
	}
	transport = transport.Clone()
	transport.HTTP2 = &http.HTTP2Config{SendPingTimeout: pingAfter, PingTimeout: pingTimeout}
	return transport
}
