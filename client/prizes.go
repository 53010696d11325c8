package client

import (
	"context"
	"iter"
	"net/http"

	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

// Join enters a member in the running period of a tournament, or in a later one.
func (b Board) Join(ctx context.Context, member string, j laureltype.Joining) (laureltype.Entrant, error) {
	r := request{method: http.MethodPut, path: b.path("entrants", member), params: params{"period": j.Period}, body: j}
	return fetch[laureltype.Entrant](ctx, b.client, r)
}

// Leave frees a member's place in a period. It takes no score away, and gives no attempt back.
func (b Board) Leave(ctx context.Context, member, period string) error {
	return b.client.perform(ctx, request{method: http.MethodDelete, path: b.path("entrants", member), params: params{"period": period}})
}

// Entrant returns a member's attempts in a period, or [laureltype.ErrEntryNotFound] if they have yet to join.
func (b Board) Entrant(ctx context.Context, member, period string) (laureltype.Entrant, error) {
	return fetch[laureltype.Entrant](ctx, b.client, get(b.path("entrants", member), params{"period": period}))
}

// Entrants lists a period's entrants in byte order.
func (b Board) Entrants(ctx context.Context, period string, paging laureltype.Paging) (laureltype.Entrants, error) {
	return fetch[laureltype.Entrants](ctx, b.client, get(b.path("entrants"), pagingParams(paging).with(params{"period": period})))
}

// AllEntrants yields every page of [Board.Entrants].
func (b Board) AllEntrants(ctx context.Context, period string) iter.Seq2[laureltype.Entrant, error] {
	return lists.Walk(func(paging laureltype.Paging) (laureltype.List[laureltype.Entrant], error) {
		page, err := b.Entrants(ctx, period, paging)
		return laureltype.List[laureltype.Entrant]{Items: page.Entrants, NextCursor: page.NextCursor}, err
	})
}

// MakeFinals copies a closed period's whole ranking, unless that has been done, or fails with [laureltype.ErrPeriodOpen].
func (b Board) MakeFinals(ctx context.Context, period string) (laureltype.Finals, error) {
	return fetch[laureltype.Finals](ctx, b.client, request{method: http.MethodPut, path: b.path("finals", period), slow: true})
}

// Finals returns a page of a period's finals, or [laureltype.ErrFinalsNotFound].
func (b Board) Finals(ctx context.Context, period string, q laureltype.FinalsQuery) (laureltype.FinalsPage, error) {
	query := pagingParams(q.Paging).with(params{"tier": q.Tier, "include": include(q.Profiles, false)})
	return fetch[laureltype.FinalsPage](ctx, b.client, get(b.path("finals", period), query))
}

// AllFinals yields every page of [Board.Finals].
func (b Board) AllFinals(ctx context.Context, period string, q laureltype.FinalsQuery) iter.Seq2[laureltype.Final, error] {
	return lists.WalkFrom(q.Paging, func(paging laureltype.Paging) (laureltype.List[laureltype.Final], error) {
		next := q
		next.Paging = paging
		page, err := b.Finals(ctx, period, next)
		return laureltype.List[laureltype.Final]{Items: page.Entries, NextCursor: page.NextCursor}, err
	})
}

// Claim marks a member's entry in a period's finals as paid. The first id wins, and gets the entry each time that it
// asks. Any other gets [laureltype.ErrAlreadyClaimed].
func (b Board) Claim(ctx context.Context, period, member, id string) (laureltype.BoardFinal, error) {
	r := request{method: http.MethodPut, path: b.path("finals", period, "claims", member), body: object{"id": id}}
	return fetch[laureltype.BoardFinal](ctx, b.client, r)
}

// Finals lists the member's entries in all finals. A page may be short, or empty, and still have a NextCursor.
func (m Member) Finals(ctx context.Context, q laureltype.MemberFinalsQuery) (laureltype.List[laureltype.BoardFinal], error) {
	query := pagingParams(q.Paging).with(params{"prefix": q.Prefix, "unclaimed": q.Unclaimed})
	return fetch[laureltype.List[laureltype.BoardFinal]](ctx, m.client, get(m.path("finals"), query))
}

// AllFinals yields every page of [Member.Finals].
func (m Member) AllFinals(ctx context.Context, q laureltype.MemberFinalsQuery) iter.Seq2[laureltype.BoardFinal, error] {
	return lists.WalkFrom(q.Paging, func(paging laureltype.Paging) (laureltype.List[laureltype.BoardFinal], error) {
		next := q
		next.Paging = paging
		return m.Finals(ctx, next)
	})
}
