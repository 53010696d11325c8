package people

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/internal/value/sortkey"
)

const (
	maxFriends   = 10_000
	listsPerStep = 500 // of an erasure
)

// Friends returns a member's friends in byte order.
func (p *People) Friends(ctx context.Context, member string) ([]string, error) {
	if err := input.Member("member", member); err != nil {
		return nil, err
	}
	list, err := store.ReadOne(ctx, p.catalog.Store, p.laneOf(member).Partition, layout.Friends.From(member, maxFriends))
	if err != nil {
		return nil, fault.Public(err)
	}
	return layout.Targets(list.Rows), nil
}

// MutualFriends returns, in byte order, those who are in both of two members' lists.
func (p *People) MutualFriends(ctx context.Context, member, other string) ([]string, error) {
	if err := input.Member("mutual_with", other); err != nil {
		return nil, err
	}
	mine, err := p.Friends(ctx, member)
	if err != nil {
		return nil, err
	}
	theirs, err := p.Friends(ctx, other)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(mine, func(friend string) bool { return !hasSorted(theirs, friend) }), nil
}

// HasFriend reports whether someone is in a member's list.
func (p *People) HasFriend(ctx context.Context, member, friend string) (bool, error) {
	if err := cmp.Or(input.Member("member", member), input.Member("friend", friend)); err != nil {
		return false, err
	}
	row, err := store.GetRow(ctx, p.catalog.Store, p.laneOf(member).Partition, layout.Friends.Forward, layout.Pair(member, friend))
	return row.Exists(), fault.Public(err)
}

// SetFriends replaces a member's list, and returns it as stored.
func (p *People) SetFriends(ctx context.Context, member string, friends []string) ([]string, error) {
	friends, listErr := input.Members("friends", friends, maxFriends)
	if err := cmp.Or(p.checkWrite(member), listErr); err != nil {
		return nil, err
	}
	friends = slices.DeleteFunc(friends, func(friend string) bool { return friend == member })
	slices.Sort(friends)

	err := p.changeList(ctx, member, func(tx *lane.Tx) (changed bool, _ error) {
		old := plan.Links(tx, layout.Friends, member, maxFriends)
		if tx.Missing() {
			return false, nil
		}
		for _, friend := range slices.Concat(old, friends) {
			was, is := hasSorted(old, friend), hasSorted(friends, friend)
			if is && !was {
				tx.Known(layout.Friends.Forward, store.Row{Key: layout.Pair(member, friend)})
			}
			if was != is {
				plan.SetLink(tx, layout.Friends, member, friend, is)
			}
		}
		return !slices.Equal(old, friends), nil
	})
	if err != nil {
		return nil, err
	}
	return friends, nil
}

// AddFriend adds someone to a member's list.
func (p *People) AddFriend(ctx context.Context, member, friend string) error {
	if err := cmp.Or(p.checkWrite(member), input.Member("friend", friend)); err != nil || friend == member {
		return err
	}
	return p.changeList(ctx, member, func(tx *lane.Tx) (changed bool, _ error) {
		wasFriend := plan.HasLink(tx, layout.Friends, member, friend)
		if count := plan.CountLinks(tx, layout.Friends, member); !wasFriend && count >= maxFriends {
			return false, errListIsFull(member)
		}
		plan.SetLink(tx, layout.Friends, member, friend, true)
		return !wasFriend, nil
	})
}

func errListIsFull(member string) error {
	return fault.Invalid("friend", "member %s has %d friends, which is the limit; remove one first", fault.Quote(member), maxFriends)
}

// RemoveFriend takes someone out of a member's list, and withdraws the member's request to them.
func (p *People) RemoveFriend(ctx context.Context, member, friend string) error {
	if err := cmp.Or(p.checkWrite(member), input.Member("friend", friend)); err != nil || friend == member {
		return err
	}
	return p.changeList(store.Freeing(ctx), member, func(tx *lane.Tx) (changed bool, _ error) {
		for _, links := range listed {
			changed = plan.HasLink(tx, links, member, friend) || changed
			plan.SetLink(tx, links, member, friend, false)
		}
		return changed, nil
	})
}

// listed is what a member's list is made of. A request can become a friend, so an erasure takes requests first.
var listed = []layout.Relation{layout.FriendRequests, layout.Friends}

// changeList rewrites a list's head row with every change of the list, so that guarding it guards the whole list.
func (p *People) changeList(ctx context.Context, member string, change func(*lane.Tx) (changed bool, _ error)) error {
	_, err := lane.Call(ctx, p.laneOf(member), member, func(tx *lane.Tx) (none struct{}, _ error) {
		tx.Get(layout.FriendLists, member)
		changed, err := change(tx)
		switch {
		case plan.CountLinks(tx, layout.Friends, member)+plan.CountLinks(tx, layout.FriendRequests, member) == 0:
			tx.Set(layout.FriendLists, member, store.Content{})
		case changed:
			tx.Set(layout.FriendLists, member, randomRevision())
		}
		return none, err
	})
	return fault.Public(err)
}

func randomRevision() store.Content { return store.Listing(sortkey.IntString(rand.Int64())) }

// leaveAllLists takes a member out of everyone's requests and friends.
func (p *People) leaveAllLists(ctx context.Context, member string) error {
	var shards errgroup.Group
	for _, shard := range p.lanes {
		shards.Go(func() error {
			return lists.Each(listed, func(links layout.Relation) error { return p.leaveLists(ctx, shard.Partition, links, member) })
		})
	}
	return shards.Wait()
}

func (p *People) leaveLists(ctx context.Context, partition store.Partition, links layout.Relation, member string) error {
	for pairs, err := range store.RangePages(ctx, p.catalog.Store, partition, links.Backward, layout.PairsFrom(member, listsPerStep)) {
		if err != nil {
			return err
		}
		var owners errgroup.Group // at once, so that they share a trip to the store
		for _, owner := range layout.Targets(pairs) {
			owners.Go(func() error { return p.RemoveFriend(ctx, owner, member) })
		}
		if err := owners.Wait(); err != nil {
			return err
		}
	}
	return nil
}

func hasSorted(sorted []string, item string) bool {
	_, found := slices.BinarySearch(sorted, item)
	return found
}
