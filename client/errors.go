package client

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/laurelrank/laurel/laureltype"
)

// The kinds of error that only a server gives. The others are the library's. Test for them with [errors.Is].
var (
	ErrUnauthorized error = &laureltype.Error{Code: "unauthorized", Detail: "the credential is missing or bad"}
	ErrForbidden    error = laureltype.ErrForbidden
	ErrTooLarge     error = &laureltype.Error{Code: "too_large", Detail: "the request is too large"}

	// ErrNoServer is within an ErrUnavailable if the last attempt could not connect.
	ErrNoServer = errors.New("no server answers")

	// ErrNotLaurel means that something else answers at the address. It is no [laureltype.Error].
	ErrNotLaurel = errors.New("not Laurel's reply")
)

func invalid(format string, args ...any) *laureltype.Error {
	return &laureltype.Error{Code: "invalid", Detail: fmt.Sprintf(format, args...)}
}

func unavailable(cause error, format string, args ...any) *laureltype.Error {
	err := laureltype.Unavailable(cause)
	err.Detail = fmt.Sprintf(format, args...)
	return err
}

// lost explains a request that got no complete reply.
func (c *Client) lost(ctx context.Context, err error) error {
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted || errors.Is(err, http.ErrSchemeMismatch) {
		return fmt.Errorf("no secure connection to %s: %w", c.address, err) // which waiting would not mend
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	if op, ok := errors.AsType[*net.OpError](err); ok && op.Op == "dial" {
		return unavailable(fmt.Errorf("%w (%w)", ErrNoServer, op.Err), "cannot reach %s", c.address)
	}
	return unavailable(err, "no complete reply from %s", c.address)
}

func (c *Client) notLaurel(answer string) error {
	return fmt.Errorf("%s answered %s, which is %w", c.address, answer, ErrNotLaurel)
}

// refusal returns the error that a reply with a failing status stands for.
func (c *Client) refusal(resp *http.Response, body []byte) error {
	var problem struct {
		Code, Detail, Field string
		Report              *ImportReport
	}
	if json.Unmarshal(body, &problem) != nil || problem.Code == "" {
		if resp.StatusCode < http.StatusInternalServerError {
			return c.notLaurel(resp.Status)
		}
		// A proxy speaks for a server that is away.
		problem.Code, problem.Detail = "unavailable", fmt.Sprintf("%s answered %s", c.address, resp.Status)
	}
	seconds, _ := strconv.Atoi(resp.Header.Get("Retry-After")) // 0 without the header
	refusal := &laureltype.Error{Code: problem.Code, Detail: problem.Detail, Field: problem.Field, RetryAfter: time.Duration(seconds) * time.Second}

	if problem.Report != nil {
		return reportedError{refusal, problem.Report}
	}
	return refusal
}
