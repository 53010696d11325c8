package httpapi

import (
	"net/http"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/wire"
)

var moderationRoutes = feature{tag: "Moderation", about: "Taking entries out of rankings.", routes: []route{
	{method: http.MethodDelete, path: entryPath, who: moderators, query: []*param{removePeriodParam, removeSegmentParam},
		reply: removal{}, slow: true, handle: removeEntry,
		id: "removeEntry", summary: "Remove a member's entries", about: "Closed periods are not spared."},

	{method: http.MethodPost, path: boardPath + "/pop", who: servers, query: []*param{periodParam, segmentParam, includeParam}, body: pop{}, optionalBody: true,
		reply: laurel.Page{}, handle: popEntries,
		id: "popEntries", summary: "Take entries off a ranking",
		about: "No two callers get the same entry, so send an `id`: without one, a lost reply loses its entries. Ranks are from before, and " +
			"`total` from after. Not on a board with `shards` or `rollup`."},
}}

var (
	removePeriodParam = &param{name: "period", tidy: wire.Period, example: "2026-03-27",
		about: "Remove from this period only, its segments included. By default, from every period."}
	removeSegmentParam = &param{name: "segment", example: "city:seoul",
		about: "Remove from this segment only. By default, from the whole board and every segment."}
)

type (
	removal struct {
		Removed int `json:"removed"`
	}
	pop struct {
		Count  *int    `json:"count,omitzero"`
		Offset int     `json:"offset,omitzero"`
		From   *string `json:"from,omitzero"`

		ID          string           `json:"id,omitzero"`
		RetryWindow *laurel.Duration `json:"retry_window,omitzero"`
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
		if err := wire.DecodeIDs(c.body, &request); err != nil {
			return err
		}
	}
	query := laurel.PopQuery{View: c.query.view(), Offset: request.Offset, ID: request.ID}
	if err := wire.CopyRetryWindow(&query.RetryWindow, request.RetryWindow); err != nil {
		return err
	}
	if request.Count != nil {
		if query.Count = *request.Count; query.Count == 0 { // which the library would take for 1
			return wire.InvalidField("count", "count is 0; send a whole number from 1 to %d", wire.MaxItems)
		}
	}
	if request.From != nil {
		if err := fromParam.check(*request.From); err != nil {
			return err
		}
		query.FromBottom = *request.From == "bottom"
	}
	if err := c.hold(entriesWeight(min(query.Count, wire.MaxItems), query.Profiles)); err != nil {
		return err
	}
	return c.replyPage(c.board().Pop(c.ctx(), query))
}
