package httpapi

import (
	"net/http"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/httpapi/wire"
)

type (
	lookup struct {
		Members []string `json:"members"`
	}
	history struct {
		History    []laurel.PastEntry `json:"history"`
		NextCursor string             `json:"next_cursor,omitzero"`
	}
	periodList struct {
		Periods    []laurel.Period `json:"periods"`
		NextCursor string          `json:"next_cursor,omitzero"`
	}
	segmentList struct {
		Segments   []laurel.SegmentTotal `json:"segments"`
		NextCursor string                `json:"next_cursor,omitzero"`
	}
)

func getEntry(c *call) error {
	standing, err := c.board().Entry(c.ctx(), c.path.member, c.query.view())
	if err != nil {
		return err
	}
	c.out = wire.AppendStanding(c.out, &standing)
	c.send(http.StatusOK, jsonType, c.out)
	return nil
}

func listAround(c *call) error {
	query := laurel.AroundQuery{View: c.query.view(), Radius: c.query.number("radius"), Fill: c.query.flag("fill")}
	return c.replyPage(c.board().Around(c.ctx(), c.path.member, query))
}

func listAmongFriends(c *call) error {
	query := laurel.FriendsQuery{View: c.query.view(), Limit: c.query.number("limit")}
	return c.replyPage(c.board().Friends(c.ctx(), c.path.member, query))
}

func listHistory(c *call) error {
	view := c.query.view()
	list, err := c.board().History(c.ctx(), c.path.member, laurel.HistoryQuery{
		Paging:   c.query.paging(),
		Kind:     laurel.PeriodKind(c.query.text("kind")),
		Segment:  view.Segment,
		Profiles: view.Profiles,
		Likes:    view.Likes,
	})
	return c.reply(history{list.Items, list.NextCursor}, err)
}

func lookUp(c *call) error {
	var request lookup
	if err := wire.Decode(c.body, &request); err != nil {
		return err
	}
	if request.Members == nil {
		return wire.Invalid(`members is missing; send {"members": [...]}`)
	}
	return c.replyPage(c.board().Lookup(c.ctx(), request.Members, c.query.view()))
}

func rankScore(c *call) error {
	return c.reply(c.board().RankOf(c.ctx(), c.query.score("score"), c.query.view()))
}

func getStats(c *call) error {
	return c.reply(c.board().Stats(c.ctx(), c.query.number("buckets"), c.query.view()))
}

func listPeriods(c *call) error {
	list, err := c.board().Periods(c.ctx(), laurel.PeriodKind(c.query.text("kind")), c.query.text("segment"), c.query.paging())
	return c.reply(periodList{list.Items, list.NextCursor}, err)
}

func listSegments(c *call) error {
	list, err := c.board().Segments(c.ctx(), c.query.text("period"), c.query.paging())
	return c.reply(segmentList{list.Items, list.NextCursor}, err)
}
