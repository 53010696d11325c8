package httpapi

import (
	"context"
	"net/http"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/auth"
	"github.com/laurelrank/laurel/internal/server/httpapi/wire"
)

var memberRoutes = feature{tag: "Members", about: "Profiles and friends, which all boards share.", routes: []route{
	{method: http.MethodPut, path: memberPath, who: shared(servers), body: laurel.Profile{}, reply: laurel.Profile{}, handle: putProfile,
		id: "putProfile", summary: "Replace a profile"},

	{method: http.MethodGet, path: memberPath, who: boardless(self), reply: laurel.Profile{}, handle: getProfile,
		id: "getProfile", summary: "Read a profile",
		statuses: map[int]string{404: "`member_not_found`: the member has no profile."}},

	{method: http.MethodDelete, path: memberPath, who: selfErasers, slow: true, handle: eraseMember,
		id: "eraseMember", summary: "Erase a member everywhere",
		about: "Their entries, profile, likes, friends, requests, secret, actor records and place in others' lists are all gone when it returns. Bans stay."},

	{method: http.MethodPut, path: memberPath + "/friends", who: shared(servers), body: friendList{}, reply: friendList{}, handle: putFriends,
		id: "putFriends", summary: "Replace a list of friends", about: "Friendship is one-way: no other list changes."},

	{method: http.MethodGet, path: memberPath + "/friends", who: boardless(self), query: []*param{mutualWithParam}, reply: friendList{}, weigh: weighFriends, handle: listFriends,
		id: "listFriends", summary: "List a member's friends"},

	{method: http.MethodPut, path: memberPath + "/friends/{friend}", who: selfFriends, handle: addFriend,
		id: "addFriend", summary: "Add a friend",
		about: "With a key it is one-way and immediate. From a player it is a request: when the other has asked too, each is in the other's list."},

	{method: http.MethodGet, path: memberPath + "/friends/{friend}", who: boardless(self), handle: hasFriend,
		id: "hasFriend", summary: "Test for a friend",
		statuses: map[int]string{404: "`member_not_found`: they are not in the list."}},

	{method: http.MethodDelete, path: memberPath + "/friends/{friend}", who: selfFriends, handle: removeFriend,
		id: "removeFriend", summary: "Remove a friend",
		about: "With a key it is one-way. From a player it refuses or withdraws a request, or ends the friendship both ways."},
}, notes: map[string]note{
	"FriendList.requests": about("Those who have asked to be the member's friend, in byte order. Only a `GET` without `mutual_with` gives it, and a `PUT` ignores it."),
}}

var mutualWithParam = &param{name: "mutual_with", example: "bo",
	about: "List only the friends that this other member has too. Needs a key."}

type friendList struct {
	Friends  []string `json:"friends"`
	Requests []string `json:"requests,omitzero"`
}

func getProfile(c *call) error { return c.reply(c.member().Profile(c.ctx())) }

func eraseMember(c *call) error {
	if c.caller.Role == auth.Player {
		return eraseSelf(c)
	}
	return erase(c.ctx(), c)
}

func erase(ctx context.Context, c *call) error {
	err := c.member().Erase(ctx)
	c.server.pages.clear()
	return c.replyNothing(err)
}

func putProfile(c *call) error {
	var profile laurel.Profile
	if err := wire.Decode(c.body, &profile); err != nil {
		return err
	}
	if string(profile.Data) == "null" {
		profile.Data = nil // as it is stored
	}
	return c.reply(profile, c.member().SetProfile(c.ctx(), profile))
}

func putFriends(c *call) error {
	var request friendList
	if err := wire.DecodeIDs(c.body, &request); err != nil {
		return err
	}
	if request.Friends == nil {
		return wire.InvalidField("friends", `friends is missing; send {"friends": [...]}, with an empty list to remove them all`)
	}
	if err := c.hold(friendsBytes + len(request.Friends)*rowWriteBytes); err != nil {
		return err
	}
	friends, err := c.member().SetFriends(c.ctx(), request.Friends)
	return c.reply(friendList{Friends: friends}, err)
}

func listFriends(c *call) error {
	if c.query.has("mutual_with") {
		friends, err := c.member().MutualFriends(c.ctx(), c.query.text("mutual_with"))
		return c.reply(friendList{Friends: friends}, err)
	}
	friends, err := c.member().Friends(c.ctx())
	if err != nil {
		return err
	}
	requests, err := c.member().FriendRequests(c.ctx())
	return c.reply(friendList{friends, requests}, err)
}

func addFriend(c *call) error {
	if c.caller.Role == auth.Player {
		return c.replyNothing(c.member().RequestFriend(c.ctx(), c.path.other))
	}
	return c.replyNothing(c.member().AddFriend(c.ctx(), c.path.other))
}

func removeFriend(c *call) error {
	if c.caller.Role == auth.Player {
		return c.replyNothing(c.member().EndFriendship(c.ctx(), c.path.other))
	}
	return c.replyNothing(c.member().RemoveFriend(c.ctx(), c.path.other))
}

func hasFriend(c *call) error {
	isFriend, err := c.member().HasFriend(c.ctx(), c.path.other)
	if err == nil && !isFriend {
		return refusal("member_not_found", "%q is not among the friends of %q", c.path.other, c.path.member)
	}
	return c.replyNothing(err)
}
