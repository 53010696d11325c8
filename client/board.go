package client

import (
	"context"
	"errors"
	"net/http"

	"github.com/laurelrank/laurel/laureltype"
)

// Board is a handle on a board, which need not exist yet. It is cheap to make and to copy.
// The library's Board documents its methods in full.
type Board struct {
	client *Client
	id     string
}

// Board returns the board with an id.
func (c *Client) Board(id string) Board {
	return Board{c, id}
}

// ID returns the board's id.
func (b Board) ID() string {
	return b.id
}

func (b Board) path(rest ...string) path {
	return append(path{"v1", "boards", b.id}, rest...)
}

// Delete removes the board and all that belongs to it.
func (b Board) Delete(ctx context.Context) error {
	result, err := b.client.call(ctx, request{method: http.MethodDelete, path: b.path(), slow: true}, nil)
	if result.repeated && errors.Is(err, laureltype.ErrBoardNotFound) {
		return nil
	}
	return err
}

// Remove deletes a member's entries, and their likes, and returns from how many rankings.
func (b Board) Remove(ctx context.Context, member string, scope laureltype.Scope) (rankings int, err error) {
	query := params{"period": scope.Period, "segment": scope.Segment}
	reply, err := fetch[struct{ Removed int }](ctx, b.client, request{method: http.MethodDelete, path: b.path("entries", member), params: query, slow: true})
	return reply.Removed, err
}

// Pop removes a run of entries from one ranking and returns them. If it fails with [laureltype.ErrUnavailable], they
// may be gone all the same, and only a query that had an ID of its own can ask for them again.
func (b Board) Pop(ctx context.Context, q laureltype.PopQuery) (laureltype.Page, error) {
	r := request{method: http.MethodPost, path: b.path("pop"), params: viewParams(q.View)}
	r.hasMadeID = b.client.makeID(&q.ID, &q.RetryWindow)
	r.body = struct {
		Count       int                 `json:"count,omitzero"`
		Offset      int                 `json:"offset,omitzero"`
		From        string              `json:"from,omitzero"`
		ID          string              `json:"id,omitzero"`
		RetryWindow laureltype.Duration `json:"retry_window,omitzero"`
	}{q.Count, q.Offset, from(q.FromBottom), q.ID, q.RetryWindow}
	return fetch[laureltype.Page](ctx, b.client, r)
}

// Correct sets a member's entry in the one ranking that v picks. With an IfScore it is never retried, since a second
// try would be refused for what the first had done: after [laureltype.ErrUnavailable], read the entry.
func (b Board) Correct(ctx context.Context, member string, c laureltype.Correction, v laureltype.View) (laureltype.Standing, error) {
	c.At = c.At.UTC()
	put := request{method: http.MethodPut, path: b.path("entries", member), params: viewParams(v), body: c, once: !c.IfScore.IsZero()}
	return fetch[laureltype.Standing](ctx, b.client, put)
}

// Void takes back some of a member's submissions, and returns how many were not voided before.
func (b Board) Void(ctx context.Context, member string, q laureltype.VoidQuery) (voided int, err error) {
	q.Since = q.Since.UTC()
	reply, err := fetch[struct{ Voided int }](ctx, b.client, request{method: http.MethodPost, path: b.path("entries", member, "void"), body: q, slow: true})
	return reply.Voided, err
}

// Clear empties the rankings in a scope. With the zero Scope it empties the whole board, and keeps its rules, bans and finals.
func (b Board) Clear(ctx context.Context, scope laureltype.Scope) error {
	body := struct {
		Period  string `json:"period,omitzero"`
		Segment string `json:"segment,omitzero"`
	}{scope.Period, scope.Segment}
	return b.client.perform(ctx, request{method: http.MethodPost, path: b.path("clear"), body: body, slow: true})
}

// Like has liker like a member's entry in a period, once, and returns its likes.
func (b Board) Like(ctx context.Context, member, liker, period string) (likes int, err error) {
	return b.setLike(ctx, http.MethodPut, member, liker, period)
}

// Unlike takes a like back, if there is one, and returns the entry's likes.
func (b Board) Unlike(ctx context.Context, member, liker, period string) (likes int, err error) {
	return b.setLike(ctx, http.MethodDelete, member, liker, period)
}

func (b Board) setLike(ctx context.Context, method, member, liker, period string) (int, error) {
	r := request{method: method, path: b.path("entries", member, "likes", liker), params: params{"period": period}}
	reply, err := fetch[laureltype.Likes](ctx, b.client, r)
	return reply.Likes, err
}
