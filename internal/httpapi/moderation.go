package httpapi

import (
	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/httpapi/wire"
)

type (
	removal struct {
		Removed int `json:"removed"`
	}
	pop struct {
		Count  *int    `json:"count,omitzero"`
		Offset int     `json:"offset,omitzero"`
		From   *string `json:"from,omitzero"`
	}
	banList struct {
		Members    []string `json:"members"`
		NextCursor string   `json:"next_cursor,omitzero"`
	}
)

func removeEntry(c *call) error {
	scope := laurel.Scope{Period: c.query.text("period"), Segment: c.query.text("segment")}
	rankings, err := c.board().Remove(c.ctx(), c.path.member, scope)
	return c.reply(removal{rankings}, err)
}

func popEntries(c *call) error {
	var request pop
	if len(c.body) > 0 {
		if err := wire.Decode(c.body, &request); err != nil {
			return err
		}
	}
	query := laurel.PopQuery{View: c.query.view(), Offset: request.Offset}
	if request.Count != nil {
		if query.Count = *request.Count; query.Count == 0 { // which the library would take for 1
			return wire.Invalid("count is 0; send a whole number from 1 to %d", wire.MaxItems)
		}
	}
	if request.From != nil {
		if err := fromParam.check(*request.From); err != nil {
			return err
		}
		query.FromBottom = *request.From == "bottom"
	}
	return c.replyPage(c.board().Pop(c.ctx(), query))
}

func ban(c *call) error   { return c.replyNothing(c.board().Ban(c.ctx(), c.path.member)) }
func unban(c *call) error { return c.replyNothing(c.board().Unban(c.ctx(), c.path.member)) }

func listBans(c *call) error {
	list, err := c.board().Bans(c.ctx(), c.query.paging())
	return c.reply(banList{list.Items, list.NextCursor}, err)
}
