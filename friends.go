package laurel

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/laurelrank/laurel/internal/lane"
	"github.com/laurelrank/laurel/internal/layout"
	"github.com/laurelrank/laurel/internal/sortkey"
	"github.com/laurelrank/laurel/internal/store"
)

const maxFriends = 10_000

// Friends returns the member's friends in byte order. A list is one-way: it says nothing of theirs.
func (m Member) Friends(ctx context.Context) ([]string, error) {
	if err := checkMember("member", m.id); err != nil {
		return nil, err
	}
	list, err := store.ReadOne(ctx, m.db.store, m.lane().Partition, layout.Friends.From(m.id, maxFriends))
	if err != nil {
		return nil, classified(err)
	}
	return layout.Targets(list.Rows), nil
}

// MutualFriends returns, in byte order, those who are in both the member's list and another's.
func (m Member) MutualFriends(ctx context.Context, other string) ([]string, error) {
	if err := checkMember("mutual_with", other); err != nil {
		return nil, err
	}
	mine, err := m.Friends(ctx)
	if err != nil {
		return nil, err
	}
	theirs, err := m.db.Member(other).Friends(ctx)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(mine, func(friend string) bool { return !hasSorted(theirs, friend) }), nil
}

// HasFriend reports whether someone is in the member's list.
func (m Member) HasFriend(ctx context.Context, friend string) (bool, error) {
	if err := cmp.Or(checkMember("member", m.id), checkMember("friend", friend)); err != nil {
		return false, err
	}
	row, err := store.GetRow(ctx, m.db.store, m.lane().Partition, layout.Friends.Forward, layout.Pair(m.id, friend))
	return row.State != store.Absent, classified(err)
}

// SetFriends replaces the member's list with up to 10,000 friends, and returns it as stored: in byte order, without
// repeats and without the member.
func (m Member) SetFriends(ctx context.Context, friends []string) ([]string, error) {
	friends, err := distinctMembers("friends", friends, maxFriends)
	if err = cmp.Or(m.checkWrite(), err); err != nil {
		return nil, err
	}
	friends = slices.DeleteFunc(friends, func(friend string) bool { return friend == m.id })
	slices.Sort(friends)

	err = m.lane().DoAlone(ctx, &step{group: m.id, plan: func(tx *lane.Tx) func() {
		head, list := tx.Row(layout.FriendLists, m.id, 0), tx.Read(layout.Friends.From(m.id, maxFriends))
		return func() {
			old := layout.Targets(list.Result().Rows)
			if slices.Equal(old, friends) {
				return
			}
			for _, friend := range slices.Concat(old, friends) {
				if was, is := hasSorted(old, friend), hasSorted(friends, friend); was != is {
					knownLink(tx, layout.Friends, m.id, friend, was).set(is)
				}
			}
			setFriendCount(head, len(friends))
		}
	}})
	if err != nil {
		return nil, classified(err)
	}
	return friends, nil
}

// AddFriend adds someone to the member's list, unless they are in it or are the member.
func (m Member) AddFriend(ctx context.Context, friend string) error {
	return m.setFriend(ctx, friend, true)
}

// RemoveFriend takes someone out of the member's list, if they are in it.
func (m Member) RemoveFriend(ctx context.Context, friend string) error {
	return m.setFriend(ctx, friend, false)
}

func (m Member) setFriend(ctx context.Context, friend string, is bool) error {
	if err := cmp.Or(m.checkWrite(), checkMember("friend", friend)); err != nil || friend == m.id {
		return err
	}
	_, err := transact(ctx, m.lane().DoOne, m.id, func(tx *lane.Tx) func() (struct{}, error) {
		head, friendship := tx.Row(layout.FriendLists, m.id, 0), planLink(tx, layout.Friends, m.id, friend)
		return func() (none struct{}, _ error) {
			count := 0
			if head.Exists() {
				count = int(sortkey.Int(head.Content().Value))
			}
			if is && !friendship.exists() && count >= maxFriends {
				return none, invalid("member %s has %d friends, which is the limit; remove one first", quoted(m.id), count)
			}
			if added := friendship.set(is); added != 0 {
				setFriendCount(head, count+added)
			}
			return none, nil
		}
	})
	return classified(err)
}

// setFriendCount changes the head row with every change of the list, so that guarding it guards the whole list.
func setFriendCount(head *lane.Cell, count int) {
	if count == 0 {
		head.Delete()
		return
	}
	head.Put(sortkey.IntString(int64(count)) + sortkey.IntString(rand.Int64()))
}

func hasSorted(sorted []string, item string) bool {
	_, found := slices.BinarySearch(sorted, item)
	return found
}
