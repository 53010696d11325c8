package client

import (
	"context"
	"net/http"

	"github.com/laurelrank/laurel/laureltype"
)

// Ban takes a member out of every ranking of the board, while their scores go on being kept.
func (b Board) Ban(ctx context.Context, member string) error {
	return b.BanWith(ctx, member, laureltype.BanTerms{})
}

// BanWith is [Board.Ban] with a reason or an end. The name of the key takes the place of the terms' By.
func (b Board) BanWith(ctx context.Context, member string, terms laureltype.BanTerms) error {
	return b.client.ban(ctx, b.path("bans", member), terms)
}

// Unban has a banned member compete again, with the scores that were kept.
func (b Board) Unban(ctx context.Context, member string) error {
	return b.client.perform(ctx, request{method: http.MethodDelete, path: b.path("bans", member), slow: true})
}

// Bans lists the banned members in byte order.
func (b Board) Bans(ctx context.Context, paging laureltype.Paging) (laureltype.List[string], error) {
	return fetch[laureltype.List[string]](ctx, b.client, get(b.path("bans"), pagingParams(paging)))
}

// BanDetails is [Board.Bans] with the terms of each ban.
func (b Board) BanDetails(ctx context.Context, paging laureltype.Paging) (laureltype.List[laureltype.Ban], error) {
	return b.client.banDetails(ctx, b.path("bans"), paging)
}

// Ban is [Board.Ban] for every board, those made later too. It and a board's own ban are lifted separately.
func (m Member) Ban(ctx context.Context) error {
	return m.BanWith(ctx, laureltype.BanTerms{})
}

// BanWith is [Member.Ban] with a reason or an end. The name of the key takes the place of the terms' By.
func (m Member) BanWith(ctx context.Context, terms laureltype.BanTerms) error {
	return m.client.ban(ctx, path{"v1", "bans", m.id}, terms)
}

// Unban lifts the ban from every board.
func (m Member) Unban(ctx context.Context) error {
	return m.client.perform(ctx, request{method: http.MethodDelete, path: path{"v1", "bans", m.id}, slow: true})
}

// Bans lists, in byte order, the members whom [Member.Ban] has banned from every board.
func (c *Client) Bans(ctx context.Context, paging laureltype.Paging) (laureltype.List[string], error) {
	return fetch[laureltype.List[string]](ctx, c, get(path{"v1", "bans"}, pagingParams(paging)))
}

// BanDetails is [Client.Bans] with the terms of each ban.
func (c *Client) BanDetails(ctx context.Context, paging laureltype.Paging) (laureltype.List[laureltype.Ban], error) {
	return c.banDetails(ctx, path{"v1", "bans"}, paging)
}

func (c *Client) ban(ctx context.Context, p path, terms laureltype.BanTerms) error {
	terms.Until = terms.Until.UTC()
	return c.perform(ctx, request{method: http.MethodPut, path: p, body: terms, slow: true})
}

func (c *Client) banDetails(ctx context.Context, p path, paging laureltype.Paging) (laureltype.List[laureltype.Ban], error) {
	reply, err := fetch[struct {
		Bans       []laureltype.Ban
		NextCursor string `json:"next_cursor"`
	}](ctx, c, get(p, pagingParams(paging)))
	return laureltype.List[laureltype.Ban]{Items: reply.Bans, NextCursor: reply.NextCursor}, err
}
