package httpapi

import (
	"net/http"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/wire"
)

var boardRoutes = feature{tag: "Boards", about: "The rules by which scores are ranked.", routes: []route{
	{method: http.MethodGet, path: "/v1/boards", who: filtered(anyKey), query: with(listParams, prefixParam), reply: boardList{}, handle: listBoards,
		id: "listBoards", summary: "List the boards", about: "In order of id, each with its rules."},

	{method: http.MethodPut, path: boardPath, who: admins, body: laurel.Rules{}, reply: laurel.BoardInfo{}, tagged: true, slow: true, handle: putBoard,
		id: "putBoard", summary: "Create a board or replace its rules",
		about:    "A rule that is left out returns to its default, but only a `PATCH` drops `log`. The reply has the defaults filled in, and can be sent back as it is.",
		statuses: map[int]string{201: "The board is new.", 409: ruleFixed, 412: rulesChanged}},

	{method: http.MethodGet, path: boardPath, who: readers, reply: laurel.BoardInfo{}, tagged: true, handle: getBoard,
		id: "getBoard", summary: "Read a board's rules",
		statuses: map[int]string{304: "The rules still have the `ETag` sent in `If-None-Match`."}},

	{method: http.MethodPatch, path: boardPath, who: admins, query: []*param{rebuildParam},
		body: laurel.Rules{}, reply: laurel.BoardInfo{}, tagged: true, slow: true, handle: patchBoard,
		id: "patchBoard", summary: "Change some rules",
		about:    "A JSON merge patch: a rule that is left out stays, `null` returns one to its default, and a list is replaced whole.",
		statuses: map[int]string{409: ruleFixed, 412: rulesChanged}},

	{method: http.MethodDelete, path: boardPath, who: admins, slow: true, handle: deleteBoard,
		id: "deleteBoard", summary: "Delete a board", about: "Its entries, likes and bans go with it."},
}}

const (
	ruleFixed    = "`rule_locked`: a locked rule would change, a list that only grows would lose an item, or a `PUT` leaves out `log`."
	rulesChanged = "`precondition_failed`: the board is not as `If-Match` or `If-None-Match` requires."
)

var prefixParam = &param{name: "prefix", example: "level-", about: "Only the boards whose id begins so."}

var rebuildParam = &param{name: "rebuild", kind: trueOrFalse, fallback: "false",
	about: "Also change locked rules, where a rebuild can, and rank the entries anew. Writes wait meanwhile."}

type boardList struct {
	Boards     []laurel.BoardInfo `json:"boards"`
	NextCursor string             `json:"next_cursor,omitzero"`
}

func listBoards(c *call) error {
	prefix, overlaps := c.narrowPrefix()
	if !overlaps {
		return c.reply(boardList{}, nil)
	}
	list, err := c.server.db.BoardsWithPrefix(c.ctx(), prefix, c.query.paging())
	return c.reply(boardList{list.Items, list.NextCursor}, err)
}

func getBoard(c *call) error {
	info, err := c.board().Info(c.ctx())
	return c.replyRules(http.StatusOK, info, err)
}

func putBoard(c *call) error {
	rules, err := wire.DecodeRules(c.body, c.path.board)
	if err != nil {
		return err
	}
	info, created, err := c.board().PutIf(c.ctx(), rules, c.meetsPreconditions)
	if created {
		return c.replyRules(http.StatusCreated, info, err)
	}
	return c.replyRules(http.StatusOK, info, err)
}

func patchBoard(c *call) error {
	change, err := wire.DecodeRulesPatch(c.body, c.path.board)
	if err != nil {
		return err
	}
	update := c.board().Update
	if c.query.flag("rebuild") {
		update = c.board().Rebuild
	}
	info, err := update(c.ctx(), func(rules *laurel.Rules) error {
		if !c.meetsPreconditions(&laurel.BoardInfo{ID: c.path.board, Rules: *rules}) {
			return refusal("precondition_failed", "board %q is not as the request requires; read it again, and redo the change", c.path.board)
		}
		return change(rules)
	})
	return c.replyRules(http.StatusOK, info, err)
}

func deleteBoard(c *call) error {
	err := c.board().Delete(c.ctx())
	c.server.pages.clear()
	return c.replyNothing(err)
}
