package client

import (
	"context"
	"net/http"
	"strings"

	"github.com/laurelrank/laurel/laureltype"
)

// Rename sets the name that a player has chosen, and returns their profile. It needs the member's own token.
func (m Member) Rename(ctx context.Context, name string) (laureltype.Profile, error) {
	if err := m.client.checkIsPlayer("Rename", "UpdateProfile"); err != nil {
		return laureltype.Profile{}, err
	}
	return fetch[laureltype.Profile](ctx, m.client, request{method: http.MethodPatch, path: m.path(), body: object{"name": name}})
}

// RequestFriend asks another member to be the member's friend. It needs the member's own token.
func (m Member) RequestFriend(ctx context.Context, friend string) error {
	if err := m.client.checkIsPlayer("RequestFriend", "AddFriend"); err != nil {
		return err
	}
	return m.AddFriend(ctx, friend)
}

// FriendRequests returns, in byte order, those who have asked to be the member's friend.
func (m Member) FriendRequests(ctx context.Context) ([]string, error) {
	reply, err := fetch[struct{ Requests []string }](ctx, m.client, get(m.path("friends"), nil))
	return reply.Requests, err
}

// EndFriendship refuses or withdraws a request, or ends a friendship both ways. It needs the member's own token.
func (m Member) EndFriendship(ctx context.Context, friend string) error {
	if err := m.client.checkIsPlayer("EndFriendship", "RemoveFriend"); err != nil {
		return err
	}
	return m.RemoveFriend(ctx, friend)
}

// checkIsPlayer refuses a key, for which the same route would skip the lock on a name, or the other's consent.
func (c *Client) checkIsPlayer(method, forKeys string) error {
	const dotsInAToken = 2
	if c.guest != nil || strings.Count(c.opts.Key, ".") == dotsInAToken {
		return nil
	}
	return invalid("%s needs the player's own token; with a key, call %s", method, forKeys)
}
