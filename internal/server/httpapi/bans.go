package httpapi

import (
	"net/http"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/wire"
	"github.com/laurelrank/laurel/internal/value/lists"
)

var banRoutes = feature{tag: "Moderation", routes: []route{
	{method: http.MethodPut, path: boardPath + "/bans/{member}", who: moderators, body: laurel.BanTerms{}, optionalBody: true, slow: true, handle: ban,
		id: "ban", summary: "Ban a member",
		about: "They leave every ranking of the board. Their scores are still kept. Banning them again replaces the reason and the end."},

	{method: http.MethodDelete, path: boardPath + "/bans/{member}", who: moderators, slow: true, handle: unban,
		id: "unban", summary: "Lift a ban"},

	{method: http.MethodGet, path: boardPath + "/bans", who: anyKey, query: listParams, reply: banList{}, handle: listBans,
		id: "listBans", summary: "List the banned"},

	{method: http.MethodPut, path: "/v1/bans/{member}", who: shared(moderators), body: laurel.BanTerms{}, optionalBody: true, slow: true, handle: banEverywhere,
		id: "banEverywhere", summary: "Ban a member from every board",
		about: "Boards that are made later are included. Their scores are still kept. Up to 100,000 members can be banned so."},

	{method: http.MethodDelete, path: "/v1/bans/{member}", who: shared(moderators), slow: true, handle: unbanEverywhere,
		id: "unbanEverywhere", summary: "Lift a ban from every board", about: "A board's own ban stays."},

	{method: http.MethodGet, path: "/v1/bans", who: shared(anyKey), query: listParams, reply: banList{}, handle: listGlobalBans,
		id: "listGlobalBans", summary: "List those banned from every board"},
}, notes: map[string]note{
	"BanList.bans": about("The ban of each of `members`, in the same order."),
	"Ban.at":       about("When the ban was last set. Absent, like `by`, on one from an older release."),
	"Ban.by":       about("The name of the key that set it, or `admin` or `server` for a flag's."),
	"reason":       about("Why, in up to 1 KiB. Only keys can read it."),
	"until":        about("When the ban lifts itself. Without it, it lasts until it is lifted."),
}, examples: map[string]string{
	"BanTerms": `{"reason": "speed hack", "until": "2099-01-01T00:00:00Z"}`,
}}

type banList struct {
	Members    []string     `json:"members"`
	Bans       []laurel.Ban `json:"bans"`
	NextCursor string       `json:"next_cursor,omitzero"`
}

func ban(c *call) error {
	terms, err := banTerms(c)
	if err != nil {
		return err
	}
	return c.replyNothing(c.board().BanWith(c.ctx(), c.path.member, terms))
}

func banEverywhere(c *call) error {
	terms, err := banTerms(c)
	if err != nil {
		return err
	}
	return c.replyNothing(c.member().BanWith(c.ctx(), terms))
}

func banTerms(c *call) (terms laurel.BanTerms, err error) {
	if len(c.body) > 0 {
		err = wire.Decode(c.body, &terms)
	}
	terms.By = c.caller.Name()
	return terms, err
}

func unban(c *call) error           { return c.replyNothing(c.board().Unban(c.ctx(), c.path.member)) }
func unbanEverywhere(c *call) error { return c.replyNothing(c.member().Unban(c.ctx())) }

func listBans(c *call) error { return c.replyBans(c.board().BanDetails(c.ctx(), c.query.paging())) }

func listGlobalBans(c *call) error {
	return c.replyBans(c.server.db.BanDetails(c.ctx(), c.query.paging()))
}

func (c *call) replyBans(list laurel.List[laurel.Ban], err error) error {
	members := lists.Map(list.Items, func(ban laurel.Ban) string { return ban.Member })
	return c.reply(banList{members, list.Items, list.NextCursor}, err)
}
