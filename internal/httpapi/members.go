package httpapi

import (
	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/httpapi/wire"
)

type (
	friendList struct {
		Friends []string `json:"friends"`
	}
	likeCount struct {
		Likes int `json:"likes"`
	}
)

func getProfile(c *call) error { return c.reply(c.member().Profile(c.ctx())) }

func eraseMember(c *call) error {
	err := c.member().Erase(c.ctx())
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
	if err := wire.Decode(c.body, &request); err != nil {
		return err
	}
	if request.Friends == nil {
		return wire.Invalid(`friends is missing; send {"friends": [...]}, with an empty list to remove them all`)
	}
	friends, err := c.member().SetFriends(c.ctx(), request.Friends)
	return c.reply(friendList{friends}, err)
}

func listFriends(c *call) error {
	if c.query.has("mutual_with") {
		friends, err := c.member().MutualFriends(c.ctx(), c.query.text("mutual_with"))
		return c.reply(friendList{friends}, err)
	}
	friends, err := c.member().Friends(c.ctx())
	return c.reply(friendList{friends}, err)
}

func addFriend(c *call) error { return c.replyNothing(c.member().AddFriend(c.ctx(), c.path.other)) }

func removeFriend(c *call) error {
	return c.replyNothing(c.member().RemoveFriend(c.ctx(), c.path.other))
}

func hasFriend(c *call) error {
	isFriend, err := c.member().HasFriend(c.ctx(), c.path.other)
	if err == nil && !isFriend {
		return refusal("member_not_found", "%q is not among the friends of %q", c.path.other, c.path.member)
	}
	return c.replyNothing(err)
}

func like(c *call) error {
	likes, err := c.board().Like(c.ctx(), c.path.member, c.path.other, c.query.text("period"))
	return c.reply(likeCount{likes}, err)
}

func unlike(c *call) error {
	likes, err := c.board().Unlike(c.ctx(), c.path.member, c.path.other, c.query.text("period"))
	return c.reply(likeCount{likes}, err)
}

func listLikes(c *call) error {
	return c.reply(c.board().Likes(c.ctx(), c.path.member, c.query.text("period"), c.query.paging()))
}
