package httpapi

import (
	"net/http"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/httpapi/wire"
)

type boardList struct {
	Boards     []laurel.BoardInfo `json:"boards"`
	NextCursor string             `json:"next_cursor,omitzero"`
}

func listBoards(c *call) error {
	list, err := c.server.db.Boards(c.ctx(), c.query.paging())
	return c.reply(boardList{list.Items, list.NextCursor}, err)
}

func getBoard(c *call) error { return c.reply(c.board().Info(c.ctx())) }

func putBoard(c *call) error {
	rules, err := wire.DecodeRules(c.body, c.path.board)
	if err != nil {
		return err
	}
	info, created, err := c.board().Put(c.ctx(), rules)
	if err == nil && created {
		return c.replyWith(http.StatusCreated, info)
	}
	return c.reply(info, err)
}

func patchBoard(c *call) error {
	change, err := wire.DecodeRulesPatch(c.body, c.path.board)
	if err != nil {
		return err
	}
	return c.reply(c.board().Update(c.ctx(), change))
}

func deleteBoard(c *call) error {
	err := c.board().Delete(c.ctx())
	c.server.pages.clear()
	return c.replyNothing(err)
}
