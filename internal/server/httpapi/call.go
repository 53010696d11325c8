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
	"github.com/laurelrank/laurel/internal/server/httpapi/auth"
	"github.com/laurelrank/laurel/internal/server/httpapi/budget"
	"github.com/laurelrank/laurel/internal/server/httpapi/wire"
)

const maxPooledBytes = 256 << 10 // a larger buffer is let go, or one big call would pin its memory for good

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
	context  context.Context // the request's, with who is calling
	began    time.Time
	endpoint *endpoint
	path     pathValues
	query    query
	caller   auth.Caller
	format   wire.Format
	body     []byte
	unread   bool // the request has a body that has not been read to its end
	status   int  // set once the reply has begun

	bodyHold, work budget.Hold

	in      bytes.Buffer
	limited io.LimitedReader
	out     []byte
}

var calls = sync.Pool{New: func() any { return new(call) }}

func newCall(s *Server, w http.ResponseWriter, r *http.Request) *call {
	c := calls.Get().(*call)
	c.server, c.w, c.r, c.began, c.unread = s, w, r, time.Now(), r.ContentLength != 0
	c.context = r.Context()
	header := w.Header()
	header["X-Content-Type-Options"] = noSniff
	header["X-Frame-Options"] = noFrames
	header["Cache-Control"] = noStore
	return c
}

func (c *call) release() {
	c.bodyHold.Release()
	c.work.Release()
	if c.in.Cap() > maxPooledBytes || cap(c.out) > maxPooledBytes {
		return
	}
	c.in.Reset()
	*c = call{in: c.in, out: c.out[:0]}
	calls.Put(c)
}

func (c *call) ctx() context.Context  { return c.context }
func (c *call) board() laurel.Board   { return c.server.db.Board(c.path.board) }
func (c *call) member() laurel.Member { return c.server.db.Member(c.path.member) }

// send writes a whole reply, with its length, in one piece.
func (c *call) send(status int, contentType []string, body []byte) {
	if c.work.Bytes() > maxSmallWork {
		c.work.Keep(callBytes + cap(body)) // a slow reader holds only its reply
	}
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
	body, err := c.format.Marshal(value)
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
	return c.replyEncoded(c.format.AppendPage(c.out, &page))
}

// replyEncoded answers with what was appended to c.out.
func (c *call) replyEncoded(out []byte, err error) error {
	if err != nil {
		return err
	}
	c.out = out
	c.send(http.StatusOK, jsonType, out)
	return nil
}

func (c *call) replyNothing(err error) error {
	if err != nil {
		return err
	}
	c.sendStatus(http.StatusNoContent)
	return nil
}
