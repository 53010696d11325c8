package client

import (
	"context"
	"errors"
	"iter"
	"net/http"

	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

// CreateKey makes a named key. It asks once, since a secret is never shown again: after ErrUnavailable, delete the key
// in case it was made, and call again.
func (c *Client) CreateKey(ctx context.Context, terms laureltype.KeyTerms) (laureltype.NewKey, error) {
	return fetch[laureltype.NewKey](ctx, c, request{method: http.MethodPost, path: path{"v1", "keys"}, body: terms, once: true})
}

// Keys returns every named key, in order of name.
func (c *Client) Keys(ctx context.Context) ([]laureltype.Key, error) {
	reply, err := fetch[struct{ Keys []laureltype.Key }](ctx, c, get(path{"v1", "keys"}, nil))
	return reply.Keys, err
}

// DeleteKey ends a named key on every server within a second.
func (c *Client) DeleteKey(ctx context.Context, name string) error {
	result, err := c.call(ctx, request{method: http.MethodDelete, path: path{"v1", "keys", name}}, nil)
	if result.repeated && errors.Is(err, laureltype.ErrKeyNotFound) {
		return nil
	}
	return err
}

// Audit lists, newest first, 90 days of changes to rules and keys, and of actions that override what was submitted.
func (c *Client) Audit(ctx context.Context, q laureltype.AuditQuery) (laureltype.List[laureltype.AuditItem], error) {
	query := pagingParams(q.Paging).with(params{"board": q.Board, "member": q.Member})
	return fetch[laureltype.List[laureltype.AuditItem]](ctx, c, get(path{"v1", "audit"}, query))
}

// AllAudit yields every page of [Client.Audit].
func (c *Client) AllAudit(ctx context.Context, q laureltype.AuditQuery) iter.Seq2[laureltype.AuditItem, error] {
	return lists.WalkFrom(q.Paging, func(paging laureltype.Paging) (laureltype.List[laureltype.AuditItem], error) {
		next := q
		next.Paging = paging
		return c.Audit(ctx, next)
	})
}
