package client

import (
	"context"
	"errors"
	"iter"
	"net/http"

	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

// PutMatch enters a match, or replaces the one with this id.
func (b Board) PutMatch(ctx context.Context, id string, m laureltype.Match) (laureltype.MatchReceipt, error) {
	m.At = m.At.UTC()
	return fetch[laureltype.MatchReceipt](ctx, b.client, request{method: http.MethodPut, path: b.path("matches", id), body: m, slow: true})
}

// DeleteMatch takes a match back.
func (b Board) DeleteMatch(ctx context.Context, id string) error {
	result, err := b.client.call(ctx, request{method: http.MethodDelete, path: b.path("matches", id), slow: true}, nil)
	if result.repeated && errors.Is(err, laureltype.ErrMatchNotFound) {
		return nil
	}
	return err
}

// Match returns a match, with what it did to each member. The server sets the view, by the client's credential.
func (b Board) Match(ctx context.Context, id string, _ laureltype.MatchView) (laureltype.StoredMatch, error) {
	return fetch[laureltype.StoredMatch](ctx, b.client, get(b.path("matches", id), nil))
}

// Matches lists the board's matches, or one member's, newest first. The server sets the view, as in [Board.Match].
func (b Board) Matches(ctx context.Context, q laureltype.MatchQuery) (laureltype.List[laureltype.StoredMatch], error) {
	return fetch[laureltype.List[laureltype.StoredMatch]](ctx, b.client, get(b.path("matches"), pagingParams(q.Paging).with(params{"member": q.Member})))
}

// AllMatches yields every page of [Board.Matches].
func (b Board) AllMatches(ctx context.Context, q laureltype.MatchQuery) iter.Seq2[laureltype.StoredMatch, error] {
	return lists.WalkFrom(q.Paging, func(paging laureltype.Paging) (laureltype.List[laureltype.StoredMatch], error) {
		next := q
		next.Paging = paging
		return b.Matches(ctx, next)
	})
}
