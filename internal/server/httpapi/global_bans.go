package httpapi

import "net/http"

var globalBanRoutes = feature{tag: "Moderation", routes: []route{
	{method: http.MethodPut, path: "/v1/bans/{member}", who: keys, slow: true, handle: banEverywhere,
		id: "banEverywhere", summary: "Ban a member from every board",
		about: "Boards that are made later are included. Their scores are still kept. Up to 100,000 members can be banned so."},

	{method: http.MethodDelete, path: "/v1/bans/{member}", who: keys, slow: true, handle: unbanEverywhere,
		id: "unbanEverywhere", summary: "Lift a ban from every board", about: "A board's own ban stays."},

	{method: http.MethodGet, path: "/v1/bans", who: keys, query: listParams, reply: banList{}, handle: listGlobalBans,
		id: "listGlobalBans", summary: "List those banned from every board"},
}}

func banEverywhere(c *call) error   { return c.replyNothing(c.member().Ban(c.ctx())) }
func unbanEverywhere(c *call) error { return c.replyNothing(c.member().Unban(c.ctx())) }

func listGlobalBans(c *call) error {
	list, err := c.server.db.Bans(c.ctx(), c.query.paging())
	return c.reply(banList{list.Items, list.NextCursor}, err)
}
