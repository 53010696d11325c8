package httpapi

import (
	"net/http"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/auth"
	"github.com/laurelrank/laurel/internal/server/httpapi/wire"
)

var profileRoutes = feature{tag: "Members", routes: []route{
	{method: http.MethodPatch, path: memberPath, who: selfNamers, body: laurel.Profile{}, reply: laurel.Profile{}, handle: patchProfile,
		id: "patchProfile", summary: "Change part of a profile",
		about: "A JSON merge patch: a field that is left out stays, `null` removes one, and `data` is merged in the same way. " +
			"A member without a profile gets one. A player may send only `name`, of 1 to 32 characters, and gets 403 if it is locked. " +
			"A moderator may send only `name` and `name_locked`."},

	{method: http.MethodGet, path: "/v1/members", who: shared(anyKey), query: []*param{nameParam, limitParam(20), cursorParam},
		reply: memberList{}, weigh: weighProfiles, handle: searchMembers,
		id: "searchMembers", summary: "Find members by name"},
}, notes: map[string]note{
	"Profile.name_locked": about("Keeps the player from changing their own name."),
	"MemberList.members":  about("In order of the word that matches."),
}, examples: map[string]string{
	"ProfilePatch": `{"name": "Ana Lima", "avatar_url": null}`,
}}

var nameParam = &param{name: "name", required: true, example: "kim",
	about: "The start of a word of the name, and any words that follow it, whatever the case and accents."}

type memberList struct {
	Members    []laurel.MemberProfile `json:"members"`
	NextCursor string                 `json:"next_cursor,omitzero"`
}

func patchProfile(c *call) error {
	if c.caller.Role == auth.Player {
		return renameSelf(c)
	}
	if c.caller.Role == auth.Moderator {
		if _, err := onlyFields(c.body, "a moderator may change only a name and its lock", "name", "name_locked"); err != nil {
			return err
		}
	}
	change, err := wire.DecodeProfilePatch(c.body)
	if err != nil {
		return err
	}
	return c.reply(c.member().UpdateProfile(c.ctx(), change))
}

func searchMembers(c *call) error {
	list, err := c.server.db.SearchMembers(c.ctx(), c.query.text("name"), c.query.paging())
	return c.reply(memberList{list.Items, list.NextCursor}, err)
}

func weighProfiles(c *call) int { return c.query.number("limit") * profileBytes }
