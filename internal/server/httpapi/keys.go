package httpapi

import (
	"net/http"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/wire"
)

var keyRoutes = feature{tag: "Keys", about: "Named keys with roles, and the audit of who did what.", routes: []route{
	{method: http.MethodPost, path: "/v1/keys", who: shared(admins), body: laurel.KeyTerms{}, reply: laurel.NewKey{}, creates: true, handle: createKey,
		id: "createKey", summary: "Make a key",
		about:    "It works on every server at once. If the reply is lost, delete the key and make it again.",
		statuses: map[int]string{409: "`key_exists`: a key has this name."}},

	{method: http.MethodGet, path: "/v1/keys", who: shared(admins), reply: keyList{}, handle: listKeys,
		id: "listKeys", summary: "List the keys", about: "Without their secrets, and without the keys that flags give."},

	{method: http.MethodDelete, path: "/v1/keys/{name}", who: shared(admins), handle: deleteKey,
		id: "deleteKey", summary: "End a key", about: "On every server within a second, with its streams and downloads.",
		statuses: map[int]string{404: "`key_not_found`: no key has this name."}},
}, wildcards: map[string]wildcard{
	"name": {"The key's name.", "night-shift"},
}, notes: map[string]note{
	"KeyTerms.name": about("Whose it is, as the audit will say: 1 to 64 letters, digits and `_.:@-`."),
	"KeyTerms.role": about("A `reader` reads, `/metrics` too. A `moderator` reads, bans, corrects, voids, removes and renames. A `server` does all that, submits, "+
		"imports, and changes and erases members. An `admin` may do everything.", "admin", "server", "moderator", "reader"),
	"KeyTerms.boards": about("A prefix of board ids. The key reaches only those boards, and nothing that changes what boards share."),
	"created_at":      about("When it was made."),
	"NewKey.key":      about("The secret, to send as `Authorization: Bearer`. Only its hash is stored, so it is never shown again."),
	"KeyList.keys":    about("All of them, in order of name."),
}, examples: map[string]string{
	"KeyTerms": `{"name": "night-shift", "role": "moderator", "boards": "chess-"}`,
}}

type keyList struct {
	Keys []laurel.Key `json:"keys"`
}

func createKey(c *call) error {
	if c.server.keys.Keyless() {
		return forbidden("%v", errNeedsAdminKey("a named key"))
	}
	var request struct {
		laurel.KeyTerms
		Boards *string `json:"boards"`
	}
	if err := wire.Decode(c.body, &request); err != nil {
		return err
	}
	if request.Boards != nil {
		if request.KeyTerms.Boards = *request.Boards; *request.Boards == "" { // more likely an unset variable than a wish for every board
			return wire.InvalidField("boards", "boards is empty; give a prefix, or leave it out for a key that reaches every board")
		}
	}
	key, err := c.server.db.CreateKey(c.ctx(), request.KeyTerms)
	if err != nil {
		return err
	}
	return c.replyWith(http.StatusCreated, key)
}

func listKeys(c *call) error {
	all, err := c.server.db.Keys(c.ctx())
	return c.reply(keyList{all}, err)
}

func deleteKey(c *call) error { return c.replyNothing(c.server.db.DeleteKey(c.ctx(), c.path.other)) }
