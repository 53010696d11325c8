package laurel

import (
	"context"

	"github.com/laurelrank/laurel/internal/core/engine"
)

// Member is a handle on what all boards share of a member: their profile and their friends. It is cheap to make and to copy.
type Member struct {
	engine *engine.Engine
	id     string
}

// Member returns the member with an id. Members need no registering.
func (db *DB) Member(id string) Member {
	return Member{db.engine, id}
}

// Profile returns the member's profile, or [ErrMemberNotFound] if there is none.
func (m Member) Profile(ctx context.Context) (Profile, error) {
	return m.engine.People.Profile(ctx, m.id)
}

// SetProfile replaces the member's profile. It touches no score.
func (m Member) SetProfile(ctx context.Context, p Profile) error {
	return m.engine.People.SetProfile(ctx, m.id, p)
}

// UpdateProfile changes part of the member's profile, or of an empty one if there is none, without losing a concurrent
// change to the rest. It may call change more than once. If change fails, its error is returned as it is and nothing happens.
func (m Member) UpdateProfile(ctx context.Context, change func(*Profile) error) (Profile, error) {
	return m.engine.People.UpdateProfile(ctx, m.id, change)
}

// Entries lists the member's entry on each board, in order of the boards' ids. A page asks up to 1,000 boards, so it
// may be short, or empty, and still have a NextCursor.
func (m Member) Entries(ctx context.Context, q MemberEntriesQuery) (List[BoardStanding], error) {
	return m.engine.Views.MemberEntries(ctx, m.id, q)
}

// Friends returns the member's friends in byte order. A list is one-way: it says nothing of theirs.
func (m Member) Friends(ctx context.Context) ([]string, error) {
	return m.engine.People.Friends(ctx, m.id)
}

// MutualFriends returns, in byte order, those who are in both the member's list and another's.
func (m Member) MutualFriends(ctx context.Context, other string) ([]string, error) {
	return m.engine.People.MutualFriends(ctx, m.id, other)
}

// HasFriend reports whether someone is in the member's list.
func (m Member) HasFriend(ctx context.Context, friend string) (bool, error) {
	return m.engine.People.HasFriend(ctx, m.id, friend)
}

// SetFriends replaces the member's list with up to 10,000 friends, and returns it as stored: in byte order, without
// repeats and without the member.
func (m Member) SetFriends(ctx context.Context, friends []string) ([]string, error) {
	return m.engine.People.SetFriends(ctx, m.id, friends)
}

// AddFriend adds someone to the member's list, unless they are in it or are the member.
func (m Member) AddFriend(ctx context.Context, friend string) error {
	return m.engine.People.AddFriend(ctx, m.id, friend)
}

// RemoveFriend takes someone out of the member's list, if they are in it, and withdraws the member's request to them.
func (m Member) RemoveFriend(ctx context.Context, friend string) error {
	return m.engine.People.RemoveFriend(ctx, m.id, friend)
}

// Erase removes the member from everywhere: entries, profile, likes given and got, actor records, their friends and
// requests, others' lists, a guest's secret, undelivered announcements and the embedded store's files. Only bans stay.
//
// It is complete when it returns nil; if it is cut short, it is finished in the background.
func (m Member) Erase(ctx context.Context) error {
	return m.engine.Erase(ctx, m.id)
}
