package httpapi

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/httpapi/auth"
	"github.com/laurelrank/laurel/internal/httpapi/wire"
)

const (
	maxBodyBytes   = 4 << 20
	maxPooledBytes = 256 << 10 // a larger buffer is let go, or one big call would pin its memory for good
)

// Header values shared by all replies, which saves allocating them. Nothing may write to them.
var (
	jsonType = []string{"application/json"}
	noSniff  = []string{"nosniff"}
	noFrames = []string{"DENY"}
	noStore  = []string{"no-store"}
)

// call is one request and its reply. Calls are pooled, so nothing may keep one, or its body, after the handler returns.
type call struct {
	server   *Server
	w        http.ResponseWriter
	r        *http.Request
	began    time.Time
	endpoint *endpoint
	path     pathValues
	query    query
	caller   auth.Caller
	body     []byte
	unread   bool // the request has a body that has not been read to its end
	status   int  // set once the reply has begun

	in      bytes.Buffer
	limited io.LimitedReader
	out     []byte
}

var calls = sync.Pool{New: func() any { return new(call) }}

func newCall(s *Server, w http.ResponseWriter, r *http.Request) *call {
	c := calls.Get().(*call)
	c.server, c.w, c.r, c.began, c.unread = s, w, r, time.Now(), r.ContentLength != 0
	header := w.Header()
	header["X-Content-Type-Options"] = noSniff
	header["X-Frame-Options"] = noFrames
	header["Cache-Control"] = noStore
	return c
}

func (c *call) release() {
	if c.in.Cap() > maxPooledBytes || cap(c.out) > maxPooledBytes {
		return
	}
	c.in.Reset()
	*c = call{in: c.in, out: c.out[:0]}
	calls.Put(c)
}

func (c *call) ctx() context.Context  { return c.r.Context() }
func (c *call) board() laurel.Board   { return c.server.db.Board(c.path.board) }
func (c *call) member() laurel.Member { return c.server.db.Member(c.path.member) }

var errTooLarge = refusal("too_large", "the body is over the limit of 4 MiB; send less at a time")

// readBody pays no heed to Content-Type, so that "curl -d" works. That gives a form on another site nothing: it
// cannot send a credential, and a keyless server refuses it.
func (c *call) readBody() error {
	if !c.unread {
		return nil
	}
	if c.r.ContentLength > maxBodyBytes {
		return errTooLarge
	}
	c.limited = io.LimitedReader{R: c.r.Body, N: maxBodyBytes + 1}
	if _, err := c.in.ReadFrom(&c.limited); err != nil {
		return errBodyCutOff
	}
	if c.in.Len() > maxBodyBytes {
		return errTooLarge
	}
	c.unread = false
	c.body = bytes.TrimPrefix(c.in.Bytes(), []byte("\uFEFF"))
	if c.endpoint.body == nil && len(c.body) > 0 {
		return wire.Decode(c.body, &struct{}{})
	}
	return nil
}

// send writes a whole reply, with its length, in one piece.
func (c *call) send(status int, contentType []string, body []byte) {
	header := c.w.Header()
	header["Content-Type"] = contentType
	header["Content-Length"] = []string{strconv.Itoa(len(body))}
	c.sendStatus(status)
	_, _ = c.w.Write(body) // a caller who has gone cannot be told
}

func (c *call) sendStatus(status int) {
	c.status = status
	c.w.WriteHeader(status)
}

// reply answers with what a call of the library returned.
func (c *call) reply(value any, err error) error {
	if err != nil {
		return err
	}
	return c.replyWith(http.StatusOK, value)
}

func (c *call) replyWith(status int, value any) error {
	body, err := wire.Marshal(value)
	if err != nil {
		return err
	}
	c.send(status, jsonType, body)
	return nil
}

func (c *call) replyPage(page laurel.Page, err error) error {
	if err != nil {
		return err
	}
	c.out = wire.AppendPage(c.out, &page)
	c.send(http.StatusOK, jsonType, c.out)
	return nil
}

func (c *call) replyNothing(err error) error {
	if err != nil {
		return err
	}
	c.sendStatus(http.StatusNoContent)
	return nil
}
