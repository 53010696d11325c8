package httpapi

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/laurelrank/laurel/internal/server/httpapi/auth"
	"github.com/laurelrank/laurel/internal/server/httpapi/wire"
)

const (
	maxBodyBytes = 4 << 20
	maxSmallBody = 8 << 10 // it is read without asking the budget, as the headers are

	// How long a body may take to arrive. One that comes with a key has the whole of readTimeout.
	anonymousBodyTime = 5 * time.Second
	playerBodyTime    = 15 * time.Second
	unwantedBodyTime  = time.Second // the rest of a small body, once its request has been refused
)

var (
	errTooLarge   = refusal("too_large", "the body is over the limit of 4 MiB; send less at a time")
	errBodyCutOff = fmt.Errorf("%w: it was cut off, or took too long to arrive; send it again", wire.ErrNotJSON)
)

// readBody pays no heed to Content-Type, so that "curl -d" works. That gives a form on another site nothing: it
// cannot send a credential, and a keyless server refuses it.
func (c *call) readBody() error {
	if !c.unread || c.endpoint.upload {
		return nil
	}
	if c.r.ContentLength > maxBodyBytes {
		return errTooLarge
	}
	err := c.readUpTo(maxSmallBody)
	if err == nil && c.in.Len() > maxSmallBody {
		err = c.readLargeBody()
	}
	if err != nil {
		return err
	}
	c.unread = false
	c.body = bytes.TrimPrefix(c.in.Bytes(), []byte("\uFEFF"))
	if c.endpoint.body == nil && len(c.body) > 0 {
		return wire.Decode(c.body, &struct{}{})
	}
	return nil
}

// readLargeBody leaves the rest of the body on the network until there is room for it.
func (c *call) readLargeBody() (err error) {
	size := int(c.r.ContentLength)
	if size < 0 {
		size = maxBodyBytes
	}
	c.bodyHold, err = c.server.memory.bodies.Take(c.ctx(), c.account(), bodyWeight(size))
	if err != nil {
		return err
	}
	c.in.Grow(max(0, int(c.r.ContentLength)-c.in.Len()) + bytes.MinRead)
	if err := c.readUpTo(maxBodyBytes); err != nil {
		return err
	}
	if c.in.Len() > maxBodyBytes {
		return errTooLarge
	}
	c.bodyHold.Keep(bodyWeight(c.in.Len()))
	return nil
}

// readUpTo reads until the body ends, or the buffer has one byte more than size.
func (c *call) readUpTo(size int) error {
	switch c.caller.Role {
	case auth.Anonymous:
		c.limitBodyTime(anonymousBodyTime)
	case auth.Player:
		c.limitBodyTime(playerBodyTime)
	}
	c.limited = io.LimitedReader{R: c.r.Body, N: int64(size + 1 - c.in.Len())}
	if _, err := c.in.ReadFrom(&c.limited); err != nil {
		return errBodyCutOff
	}
	return nil
}

func (c *call) limitBodyTime(most time.Duration) {
	// Only a writer that is not a connection refuses, and it has no deadline.
	_ = http.NewResponseController(c.w).SetReadDeadline(time.Now().Add(most))
}

// lingerForBody is called before a refusal is sent, and its result after. Many clients send the whole body before
// they read; if the connection closed on a large one, they would see a reset and never the refusal.
func (c *call) lingerForBody() (discard func()) {
	const (
		netHTTPDiscards = 256 << 10
		mostBytes       = 64 << 20
		mostTime        = 5 * time.Second
	)
	control := http.NewResponseController(c.w)
	isSmall := c.r.ContentLength >= 0 && c.r.ContentLength < netHTTPDiscards
	if isSmall || control.EnableFullDuplex() != nil {
		c.limitBodyTime(unwantedBodyTime) // net/http reads the rest before it sends the reply
		return func() {}
	}
	c.w.Header().Set("Connection", "close")
	return func() {
		if control.Flush() == nil && control.SetReadDeadline(time.Now().Add(mostTime)) == nil {
			_, _ = io.CopyN(io.Discard, c.r.Body, mostBytes)
		}
	}
}

// http2Windows gives a connection room for the unread bodies of all its requests. With less, those that wait for the
// budget would use up the window, and stall the ones that they are waiting for.
func http2Windows() *http.HTTP2Config {
	const requests, window = 128, 64 << 10
	return &http.HTTP2Config{
		MaxConcurrentStreams:          requests,
		MaxReceiveBufferPerStream:     window,
		MaxReceiveBufferPerConnection: requests * window,
	}
}
