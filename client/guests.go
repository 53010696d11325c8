package client

import (
	"context"
	"errors"
	"net/http"
	"sync/atomic"

	"github.com/laurelrank/laurel/laureltype"
)

// NewGuest has a server with --guests make up a member. Keep the guest, and give it to [Client.AsGuest] each time that
// the game starts. The server's --guest-rate takes the place of the options' PerHour and From.
func (c *Client) NewGuest(ctx context.Context, opts laureltype.GuestOptions) (laureltype.Guest, error) {
	body := struct {
		Name string `json:"name,omitzero"`
	}{opts.Name}
	return fetch[laureltype.Guest](ctx, c, request{method: http.MethodPost, path: path{"v1", "guests"}, body: body})
}

// AsGuest returns a client that calls as a guest, over the same connections. It gets and renews their token by itself.
// Once the guest has been erased, its calls fail with [ErrUnauthorized].
func (c *Client) AsGuest(guest laureltype.Guest) *Client {
	as := *c
	as.guest = &guestSession{Guest: guest, issuer: c}
	as.lines = newLines() // a request has one credential
	return &as
}

// HasSecret reports whether the member is a guest with this secret.
func (m Member) HasSecret(ctx context.Context, secret string) (bool, error) {
	err := m.client.perform(ctx, tokenRequest(laureltype.Guest{Member: m.id, Secret: secret}))
	if errors.Is(err, ErrUnauthorized) {
		return false, nil
	}
	return err == nil, err
}

func tokenRequest(guest laureltype.Guest) request {
	return request{method: http.MethodPost, path: path{"v1", "guests", guest.Member, "token"}, body: object{"secret": guest.Secret}}
}

// guestSession holds a guest's token. It renews one when the server refuses it, and so needs no clock that is right.
type guestSession struct {
	laureltype.Guest
	issuer *Client
	token  atomic.Pointer[string]
}

// send makes one attempt at a request, and a second if the token turns out to be no longer good.
func (g *guestSession) send(req *http.Request, do func(*http.Request) (*http.Response, error)) (*http.Response, error) {
	if token := g.token.Load(); token != nil {
		resp, err := do(withBearer(req, *token))
		if !errors.Is(err, ErrUnauthorized) || req.Body != nil && req.GetBody == nil {
			return resp, err
		}
		g.token.CompareAndSwap(token, nil) // so that if the renewal is lost, the next attempt begins with it
		if req.GetBody != nil {
			if req.Body, err = req.GetBody(); err != nil {
				return nil, err
			}
		}
	}
	renewal := tokenRequest(g.Guest)
	renewal.once = true // the call that needs the token is retried as a whole
	renewed, err := fetch[struct{ Token string }](req.Context(), g.issuer, renewal)
	if err != nil {
		return nil, err
	}
	g.token.Store(&renewed.Token)
	return do(withBearer(req, renewed.Token))
}

func withBearer(req *http.Request, credential string) *http.Request {
	req = req.Clone(req.Context())
	req.Header.Set("Authorization", "Bearer "+credential)
	return req
}
