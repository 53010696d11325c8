package laurel

import "context"

// What players may do for themselves. The HTTP service calls these for a player's token, and so may your own server.

// NewGuest makes up a member for a player without an account. It fails with [ErrInvalid] for a name that
// [Member.Rename] would refuse, and with [ErrRateLimited] beyond the options' PerHour.
func (db *DB) NewGuest(ctx context.Context, opts GuestOptions) (Guest, error) {
	return db.engine.People.NewGuest(ctx, opts)
}

// IsGuest reports whether [DB.NewGuest] made the member, and they have not been erased since.
func (m Member) IsGuest(ctx context.Context) (bool, error) {
	return m.engine.People.IsGuest(ctx, m.id)
}

// HasSecret reports whether the member is a guest with this secret.
func (m Member) HasSecret(ctx context.Context, secret string) (bool, error) {
	return m.engine.People.HasSecret(ctx, m.id, secret)
}

// Rename sets the name that a player has chosen, and returns their profile. The name has 1 to 32 characters, none of
// them a control or invisible, and no word of [Options.BlockedNames]. It fails with [ErrForbidden] if the profile has
// NameLocked.
func (m Member) Rename(ctx context.Context, name string) (Profile, error) {
	return m.engine.People.Rename(ctx, m.id, name)
}

// RequestFriend asks another member to be the member's friend. When both have asked, each is in the other's list.
// A member may have 100 requests out.
func (m Member) RequestFriend(ctx context.Context, friend string) error {
	return m.engine.RequestFriend(ctx, m.id, friend)
}

// FriendRequests returns, in byte order, those who have asked to be the member's friend.
func (m Member) FriendRequests(ctx context.Context) ([]string, error) {
	return m.engine.People.FriendRequests(ctx, m.id)
}

// EndFriendship refuses or withdraws a request, or takes two members out of each other's lists.
func (m Member) EndFriendship(ctx context.Context, friend string) error {
	return m.engine.EndFriendship(ctx, m.id, friend)
}
