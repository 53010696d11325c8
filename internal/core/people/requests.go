package people

import (
	"cmp"
	"context"
	"slices"

	"github.com/laurelrank/laurel/internal/core/lane"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
)

// A request is stored beside the list of the member who made it. So one write can count it against their limit, and
// another can turn it into a friend. Two members are seldom in one shard, so the engine changes both sides under a job.

const (
	maxRequestsOut = 100
	maxRequestsIn  = 1000 // counted over all shards, so requests that race can pass it by a few
)

// stance is what one member's shard says of another member.
type stance struct {
	request  store.Content
	isFriend bool
}

func (p *People) stanceOf(ctx context.Context, member, other string) (stance, error) {
	pair := layout.Pair(member, other)
	found, err := p.catalog.Store.Read(ctx, p.laneOf(member).Partition, []store.Query{
		{Op: store.Get, Table: layout.FriendRequests.Forward, Key: pair},
		{Op: store.Get, Table: layout.Friends.Forward, Key: pair},
	})
	if err != nil {
		return stance{}, err
	}
	return stance{found[0].Row.Content, found[1].Row.Exists()}, nil
}

// FriendRequests returns, in byte order, those who have asked to be a member's friend.
func (p *People) FriendRequests(ctx context.Context, member string) ([]string, error) {
	if err := input.Member("member", member); err != nil {
		return nil, err
	}
	answers, err := ranking.Ask(ctx, p, func(int) []store.Query {
		return []store.Query{layout.FriendRequests.Inverse().From(member, maxRequestsIn)}
	})
	if err != nil {
		return nil, fault.Public(err)
	}
	askers := []string{}
	for _, results := range answers {
		askers = append(askers, layout.Targets(results[0].Rows)...)
	}
	slices.Sort(askers)
	return askers, nil
}

// Ask stores a member's request to be another's friend, and reports whether the other has asked too. It writes before
// it looks, so of two who ask at once, at least one sees the other.
func (p *People) Ask(ctx context.Context, member, friend string) (isAgreed bool, _ error) {
	if err := cmp.Or(p.checkWrite(member), input.Member("friend", friend)); err != nil || friend == member {
		return false, err
	}
	theirs, err := p.stanceOf(ctx, friend, member)
	if err != nil {
		return false, err
	}
	if !theirs.request.Exists() && !theirs.isFriend {
		if err := p.checkRoomToBeAsked(ctx, friend, member); err != nil {
			return false, err
		}
	}
	if err := p.changeList(ctx, member, func(tx *lane.Tx) (bool, error) { return putRequest(tx, member, friend, theirs) }); err != nil {
		return false, err
	}
	theirs, err = p.stanceOf(ctx, friend, member)
	return theirs.request.Exists(), err
}

func (p *People) checkRoomToBeAsked(ctx context.Context, member, asker string) error {
	askers, err := p.FriendRequests(ctx, member)
	if err != nil || len(askers) < maxRequestsIn || hasSorted(askers, asker) {
		return err
	}
	return fault.Invalid("friend", "member %s has %d requests to answer, which is the limit; have them ask first", fault.Quote(member), len(askers))
}

func putRequest(tx *lane.Tx, member, friend string, theirs stance) (changed bool, _ error) {
	hasAsked := plan.HasLink(tx, layout.FriendRequests, member, friend)
	isFriend := plan.HasLink(tx, layout.Friends, member, friend)
	requests := plan.CountLinks(tx, layout.FriendRequests, member)
	friends := plan.CountLinks(tx, layout.Friends, member)
	switch {
	case isFriend && theirs.isFriend:
		plan.SetLink(tx, layout.FriendRequests, member, friend, false)
		return hasAsked, nil
	case hasAsked:
		return false, nil
	case requests >= maxRequestsOut && !theirs.request.Exists(): // an answer does not stay out
		return false, fault.Invalid("friend", "member %s has %d requests out, which is the limit; withdraw one first", fault.Quote(member), requests)
	case !isFriend && friends+requests >= maxFriends: // so that every request can be granted
		return false, errListIsFull(member)
	}
	plan.SetLink(tx, layout.FriendRequests, member, friend, true)
	tx.Set(layout.FriendRequests.Forward, layout.Pair(member, friend), randomRevision())
	return true, nil
}

// Befriend turns the requests that two members have made of each other into friends. It is safe to repeat.
func (p *People) Befriend(ctx context.Context, member, friend string) error {
	if err := p.grant(ctx, member, friend); err != nil {
		return err
	}
	return p.grant(ctx, friend, member)
}

// grant puts someone in a member's list, if the request is still the one that stood when the other's consent was seen.
// [People.Unfriend] deletes that request, so no friend is added after it has returned.
func (p *People) grant(ctx context.Context, member, friend string) error {
	mine, err := p.stanceOf(ctx, member, friend)
	if err != nil || !mine.request.Exists() {
		return err
	}
	theirs, err := p.stanceOf(ctx, friend, member)
	if err != nil || !theirs.request.Exists() && !theirs.isFriend {
		return err
	}
	return p.changeList(ctx, member, func(tx *lane.Tx) (changed bool, _ error) {
		request := tx.Get(layout.FriendRequests.Forward, layout.Pair(member, friend))
		hasRoom := plan.CountLinks(tx, layout.Friends, member) < maxFriends || plan.HasLink(tx, layout.Friends, member, friend)
		if request != mine.request || !hasRoom { // a key may have filled the list
			return false, nil
		}
		plan.SetLink(tx, layout.FriendRequests, member, friend, false)
		plan.SetLink(tx, layout.Friends, member, friend, true)
		return true, nil
	})
}

// Unfriend ends the friendship and the requests between two members, both ways. It is safe to repeat. The member's own
// side goes first, since that is the consent which the other's side could be granted on.
func (p *People) Unfriend(ctx context.Context, member, friend string) error {
	if err := p.RemoveFriend(ctx, member, friend); err != nil {
		return err
	}
	return p.RemoveFriend(ctx, friend, member)
}

// withdrawRequests takes back all that a member has asked.
func (p *People) withdrawRequests(ctx context.Context, member string) error {
	return p.changeList(ctx, member, func(tx *lane.Tx) (changed bool, _ error) {
		asked := plan.Links(tx, layout.FriendRequests, member, maxFriends)
		for _, friend := range asked {
			plan.SetLink(tx, layout.FriendRequests, member, friend, false)
		}
		return len(asked) > 0, nil
	})
}
