package httpapi

import (
	"net/http"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/wire"
	"github.com/laurelrank/laurel/internal/value/lists"
)

var rankingRoutes = feature{tag: "Rankings", routes: []route{
	{method: http.MethodGet, path: entryPath, who: readersOrSelf, query: teamViewParams, reply: laurel.Standing{}, handle: getEntry,
		id: "getEntry", summary: "Read a member's rank", statuses: map[int]string{404: noEntry}},

	{method: http.MethodGet, path: entryPath + "/around", who: readers, query: with(teamViewParams, radiusParam, fillParam),
		reply: laurel.Page{}, weigh: weighAround, handle: listAround,
		id: "listAround", summary: "Read a member's neighbours", statuses: map[int]string{404: noEntry}},

	{method: http.MethodGet, path: entryPath + "/friends", who: selfAmongFriends, query: with(viewParams, limitParam(200)),
		reply: laurel.Page{}, weigh: weighFriendsBoard, handle: listAmongFriends,
		id: "listAmongFriends", summary: "Rank a member among their friends",
		about: "`rank` and `total` count the member and those friends who have entries; `overall_rank` counts everyone."},

	{method: http.MethodGet, path: entryPath + "/history", who: readersOrSelf,
		query: []*param{kindParam, segmentParam, byParam, includeParam, likedByParam, hiddenParam, limitParam(30), cursorParam}, reply: history{}, handle: listHistory,
		id: "listHistory", summary: "Read a member's past entries", about: "One for each period, newest first."},

	{method: http.MethodPost, path: boardPath + "/lookup", who: readers, query: teamViewParams, body: lookup{}, reply: laurel.Page{}, weigh: weighLookup, handle: lookUp,
		id: "lookUp", summary: "Rank a list of members",
		about: "A read, sent as a POST for the size of the list. `rank` and `total` count among the members found."},

	{method: http.MethodGet, path: boardPath + "/rank", who: readers, query: []*param{scoreParam, periodParam, segmentParam, byParam, timezoneParam},
		reply: laurel.ScoreRank{}, handle: rankScore,
		id: "rankScore", summary: "Find where a score would stand", about: "Nothing is submitted."},

	{method: http.MethodGet, path: boardPath + "/stats", who: readers, query: []*param{periodParam, segmentParam, byParam, timezoneParam, bucketsParam},
		reply: laurel.Stats{}, weigh: weighStats, handle: getStats,
		id: "getStats", summary: "Summarise a ranking"},

	{method: http.MethodGet, path: boardPath + "/periods", who: readers, query: with(listParams, kindParam, segmentParam),
		reply: periodList{}, handle: listPeriods,
		id: "listPeriods", summary: "List the periods that have entries", about: "Newest first."},

	{method: http.MethodGet, path: boardPath + "/segments", who: readers, query: with(listParams, periodParam, timezoneParam),
		reply: segmentList{}, handle: listSegments,
		id: "listSegments", summary: "List a period's segments", about: "In byte order, each with its size."},
}, notes: map[string]note{
	"PastEntry.rank": about("The place in the ranking, from 1. Absent for a banned member."),
}}

var hiddenParam = &param{name: "hidden", kind: trueOrFalse, fallback: "false",
	about: "Also list a banned member's entries, without `rank`. Only a key gets them."}

var (
	kindParam = &param{name: "kind", example: "day",
		about: "One of the board's kinds of period. By default, its first."}
	radiusParam = &param{name: "radius", kind: wholeNumber, most: 100, fallback: "5",
		about: "Entries on each side of the member."}
	fillParam = &param{name: "fill", kind: trueOrFalse, fallback: "false",
		about: "Near an end of the ranking, take more from the other side so that the page keeps its size."}
	scoreParam = &param{name: "score", tidy: restorePlus, required: true, example: "1500",
		about: "The score to place."}
	bucketsParam = &param{name: "buckets", kind: wholeNumber, least: 1, most: wire.MaxItems, fallback: "20",
		about: "The most buckets that the histogram may have."}
)

type (
	lookup struct {
		Members []string `json:"members"`
	}
	history struct {
		History    []pastEntry `json:"history"`
		NextCursor string      `json:"next_cursor,omitzero"`
	}
	// pastEntry shadows the rank, which a banned member's entry goes without.
	pastEntry struct {
		Period laurel.Period `json:"period"`
		Rank   int           `json:"rank,omitzero"`
		laurel.Entry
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
	if standing.Provisional {
		return c.reply(correctedEntry{Standing: standing}, nil) // which leaves out the rank
	}
	return c.replyEncoded(c.format.AppendStanding(c.out, &standing))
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
		By:       view.By,
		Profiles: view.Profiles,
		Likes:    view.Likes,
		LikedBy:  view.LikedBy,
		Hidden:   c.query.flag("hidden") && c.caller.HasKey(),
	})
	entries := lists.Map(list.Items, func(e laurel.PastEntry) pastEntry { return pastEntry{e.Period, e.Rank, e.Entry} })
	return c.reply(history{entries, list.NextCursor}, err)
}

func lookUp(c *call) error {
	var request lookup
	if err := wire.DecodeIDs(c.body, &request); err != nil {
		return err
	}
	if request.Members == nil {
		return wire.InvalidField("members", `members is missing; send {"members": [...]}`)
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
	period, err := c.periodInZone()
	if err != nil {
		return err
	}
	list, err := c.board().Segments(c.ctx(), period, c.query.paging())
	return c.reply(segmentList{list.Items, list.NextCursor}, err)
}
