package httpapi

import (
	"net/http"

	"github.com/laurelrank/laurel"
)

var likeRoutes = feature{tag: "Likes", about: "Members' applause for each other's entries.", routes: []route{
	{method: http.MethodPut, path: entryPath + "/likes/{liker}", who: likers, query: []*param{periodParam}, reply: likeCount{}, handle: like,
		id: "like", summary: "Like an entry",
		about: "A liker counts once for an entry and period, in all of its segments.", statuses: map[int]string{404: noEntry}},

	{method: http.MethodDelete, path: entryPath + "/likes/{liker}", who: likers, query: []*param{periodParam}, reply: likeCount{}, handle: unlike,
		id: "unlike", summary: "Take back a like"},

	{method: http.MethodGet, path: entryPath + "/likes", who: readers, query: with(listParams, periodParam, timezoneParam), reply: laurel.Likes{}, handle: listLikes,
		id: "listLikes", summary: "List who likes an entry"},
}}

type likeCount struct {
	Likes int `json:"likes"`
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
	period, err := c.periodInZone()
	if err != nil {
		return err
	}
	return c.reply(c.board().Likes(c.ctx(), c.path.member, period, c.query.paging()))
}
