package httpapi

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/importer"
	"github.com/laurelrank/laurel/internal/server/httpapi/live"
	"github.com/laurelrank/laurel/internal/server/httpapi/wire"
)

// problem is the body of every failure, as RFC 9457 lays it out. Its type is always "about:blank", and so left out.
type problem struct {
	Title  string `json:"title"`
	Status int    `json:"status"`
	Code   string `json:"code"`
	Detail string `json:"detail"`
	Field  string `json:"field,omitzero"`

	Report *importer.ImportReport `json:"report,omitzero"`
}

var statusOfCode = map[string]int{
	"invalid":             http.StatusUnprocessableEntity,
	"out_of_range":        http.StatusUnprocessableEntity,
	"unauthorized":        http.StatusUnauthorized,
	"forbidden":           http.StatusForbidden,
	"board_not_found":     http.StatusNotFound,
	"entry_not_found":     http.StatusNotFound,
	"match_not_found":     http.StatusNotFound,
	"member_not_found":    http.StatusNotFound,
	"period_not_found":    http.StatusNotFound,
	"key_not_found":       http.StatusNotFound,
	"finals_not_found":    http.StatusNotFound,
	"not_found":           http.StatusNotFound,
	"method_not_allowed":  http.StatusMethodNotAllowed,
	"key_exists":          http.StatusConflict,
	"rule_locked":         http.StatusConflict,
	"not_entered":         http.StatusConflict,
	"no_attempts_left":    http.StatusConflict,
	"full":                http.StatusConflict,
	"period_open":         http.StatusConflict,
	"already_claimed":     http.StatusConflict,
	"no_open_period":      http.StatusConflict,
	"upgrade_needed":      http.StatusConflict,
	"precondition_failed": http.StatusPreconditionFailed,
	"too_large":           http.StatusRequestEntityTooLarge,
	"rate_limited":        http.StatusTooManyRequests,
	"internal":            http.StatusInternalServerError,
	"unavailable":         http.StatusServiceUnavailable,
}

// statusCallerLeft is counted, never sent: it keeps callers who hang up out of the rate of server errors.
const statusCallerLeft = 499

var problemType = []string{"application/problem+json"}

func refusal(code, format string, args ...any) error {
	return &laurel.Error{Code: code, Detail: fmt.Sprintf(format, args...)}
}

func unauthorized(format string, args ...any) error { return refusal("unauthorized", format, args...) }
func forbidden(format string, args ...any) error    { return refusal("forbidden", format, args...) }

func notFound(r *http.Request) error {
	return refusal("not_found", "no route has the path %.200q; /openapi.json lists them, and a member must be percent-encoded",
		r.URL.EscapedPath())
}

// problemOf never shows a caller the cause of a failure, which may name the store's address or files.
func problemOf(err error) (p problem, retryAfter time.Duration) {
	p = problem{Code: "internal", Detail: "the server failed; its log says why"}
	if known, ok := errors.AsType[*laurel.Error](err); ok {
		p, retryAfter = problem{Code: known.Code, Detail: known.Detail, Field: known.Field}, known.RetryAfter
	} else if errors.Is(err, wire.ErrNotJSON) {
		p = problem{Status: http.StatusBadRequest, Code: "invalid", Detail: err.Error()}
	}
	if failed, ok := errors.AsType[reportedError](err); ok {
		p.Report = failed.report
	}
	p.Status = cmp.Or(p.Status, statusOfCode[p.Code], http.StatusInternalServerError)
	p.Title = http.StatusText(p.Status)
	return p, retryAfter
}

// fail answers with the problem that err is.
func (c *call) fail(err error) {
	p, retryAfter := problemOf(err)
	retryAfter = max(retryAfter, time.Second)
	header := c.w.Header()
	delete(header, "Preference-Applied")
	switch p.Status {
	case http.StatusUnauthorized:
		header.Set("WWW-Authenticate", `Bearer realm="laurel"`)
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		header.Set("Retry-After", strconv.Itoa(int((retryAfter+time.Second-1)/time.Second)))
	}
	if c.unread {
		defer c.lingerForBody()()
	}
	if live.IsPassing(err) && c.endpoint != nil && c.endpoint.media == mediaEvents {
		c.sendRetry(p, retryAfter)
	} else {
		body, _ := wire.Marshal(p) // strings and a number always encode
		c.send(p.Status, problemType, body)
	}

	if p.Status >= http.StatusInternalServerError {
		if c.ctx().Err() != nil {
			c.status = statusCallerLeft
			return
		}
		c.logFailure(err)
	}
}

// logFailure names the route and never the URL, which may hold a token or a member. An outage fails every request
// alike, so it gets one line a second.
func (c *call) logFailure(err error) {
	if errors.Is(err, laurel.ErrUnavailable) {
		if second := c.server.cfg.Now().Unix(); c.server.lastOutageLog.Swap(second) == second {
			return
		}
	}
	method, path := c.endpoint.labels()
	c.server.cfg.Logger.ErrorContext(c.ctx(), "request failed", "method", method, "route", path, "error", err)
}
