package client

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"strings"
)

const maxReplyBytes = 64 << 20 // several times the largest page

// path is the parts of a route, not yet escaped.
type path []string

// request is one call to the server.
type request struct {
	method string
	path   path
	params params
	header map[string]string
	body   any // sent as JSON

	slow bool // it may rightly take longer than an attempt's timeout
	once bool // it is not safe to repeat

	hasMadeID bool // it is safe to repeat only while the server remembers an id from [Client.makeID]
}

func get(p path, query params) request {
	return request{method: http.MethodGet, path: p, params: query}
}

// outcome is what a call learns besides the body of its reply.
type outcome struct {
	status   int
	etag     string
	repeated bool // an earlier attempt may have been applied
}

// fetch makes a call and returns its reply.
func fetch[T any](ctx context.Context, c *Client, r request) (T, error) {
	var reply T
	if _, err := c.call(ctx, r, &reply); err != nil {
		return *new(T), err
	}
	return reply, nil
}

// perform makes a call whose reply says nothing new.
func (c *Client) perform(ctx context.Context, r request) error {
	_, err := c.call(ctx, r, nil)
	return err
}

// call makes a call, as often as it takes, and decodes its reply unless that is nil.
func (c *Client) call(ctx context.Context, r request, reply any) (result outcome, err error) {
	var body []byte
	if r.body != nil {
		if body, err = encode(r.body); err != nil {
			return result, err
		}
	}
	attempts := 0
	err = c.retry(ctx, r, func(ctx context.Context) (err error) {
		attempts++
		result, err = c.attempt(ctx, r, body, reply)
		return err
	})
	result.repeated = attempts > 1
	return result, err
}

// attempt makes a call once, with its body already encoded.
func (c *Client) attempt(ctx context.Context, r request, body []byte, reply any) (outcome, error) {
	resp, err := c.send(ctx, r, bytes.NewReader(body))
	if err != nil {
		return outcome{}, err
	}
	defer resp.Body.Close()
	return outcome{status: resp.StatusCode, etag: resp.Header.Get("ETag")}, c.decode(ctx, resp, reply)
}

// send makes one attempt, and returns a reply that has begun well.
func (c *Client) send(ctx context.Context, r request, body io.Reader) (*http.Response, error) {
	req, err := c.build(ctx, r, body)
	if err != nil {
		return nil, err
	}
	if c.guest != nil {
		return c.guest.send(req, c.do)
	}
	return c.do(req)
}

func (c *Client) do(req *http.Request) (*http.Response, error) {
	ctx := req.Context()
	resp, err := c.http.Do(req)
	if err != nil {
		return nil, c.lost(ctx, err)
	}
	if resp.StatusCode >= http.StatusMultipleChoices {
		defer resp.Body.Close()
		problem, err := c.read(ctx, resp)
		if err != nil {
			return nil, err
		}
		return nil, c.refusal(resp, problem)
	}
	// A site that answers every path with its home page would otherwise seem to have taken a ban, or given a backup.
	if hasType(resp, "text/html") {
		defer resp.Body.Close()
		return nil, c.notLaurel("with a web page")
	}
	return resp, nil
}

func (c *Client) build(ctx context.Context, r request, body io.Reader) (*http.Request, error) {
	parts := []string{c.address}
	for _, part := range r.path {
		if part == "" || part == "." || part == ".." { // as part of a path, these would name another route
			return nil, invalid("%q cannot be the id of a board or a member", part)
		}
		parts = append(parts, url.PathEscape(part))
	}
	req, err := http.NewRequestWithContext(ctx, r.method, strings.Join(parts, "/"), body)
	if err != nil {
		return nil, err
	}
	req.URL.RawQuery = r.params.encode()
	for name, value := range r.header {
		req.Header.Set(name, value)
	}
	if r.method == http.MethodPatch {
		req.Header.Set("Content-Type", "application/merge-patch+json")
	} else if r.body != nil {
		req.Header.Set("Content-Type", "application/json")
	}
	if c.opts.Key != "" {
		req.Header.Set("Authorization", "Bearer "+c.opts.Key)
	}
	return req, nil
}

// read returns the whole body of a reply.
func (c *Client) read(ctx context.Context, resp *http.Response) ([]byte, error) {
	body, err := io.ReadAll(io.LimitReader(resp.Body, maxReplyBytes+1))
	if err != nil {
		return nil, c.lost(ctx, err)
	}
	if len(body) > maxReplyBytes {
		return nil, c.notLaurel("with more than 64 MiB")
	}
	// Where a proxy marks the end of a body only by hanging up, one that was cut off shows in no other way.
	isJSON := hasType(resp, "application/json") || hasType(resp, "application/problem+json")
	if isJSON && resp.ContentLength < 0 && !json.Valid(body) {
		return nil, c.lost(ctx, io.ErrUnexpectedEOF)
	}
	return body, nil
}

func (c *Client) decode(ctx context.Context, resp *http.Response, reply any) error {
	body, err := c.read(ctx, resp)
	if err != nil || reply == nil {
		return err
	}
	if err := json.Unmarshal(body, reply); err != nil {
		return c.notLaurel("with a body that cannot be read (" + err.Error() + ")")
	}
	return nil
}

func hasType(resp *http.Response, media string) bool {
	return strings.HasPrefix(resp.Header.Get("Content-Type"), media)
}
