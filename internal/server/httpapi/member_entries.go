package httpapi

import (
	"net/http"
	"strings"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/auth"
	"github.com/laurelrank/laurel/internal/value/lists"
)

var memberEntryRoutes = feature{tag: "Rankings", routes: []route{
	{method: http.MethodGet, path: memberPath + "/entries", who: filtered(readersOfEach),
		query: with(listParams, boardsParam, prefixParam, everyPeriodParam, timezoneParam, includeParam, likedByParam),
		reply: memberEntries{}, handle: listMemberEntries,
		id: "listMemberEntries", summary: "Read a member's entry on every board",
		about: "In order of the boards' ids. A page asks up to 1,000 boards, so it may be short, or empty, and still have a `next_cursor`."},

	{method: http.MethodGet, path: entryPath + "/rankings", who: readersOrSelf,
		query: with(listParams, periodParam, timezoneParam, includeParam, likedByParam), reply: rankingList{}, handle: listRankings,
		id: "listRankings", summary: "Read a member's entry in every segment",
		about: "In one period. A key also gets a banned member's entries; to anyone else they have none."},
}, notes: map[string]note{
	"MemberEntries.entries": about("One for each board on which the member is listed."),
	"RankingList.rankings":  about("The whole board, then each segment in byte order."),
	"RankingEntry.rank":     about("The place in the ranking, from 1. Absent for a banned member."),
	"RankingList.banned":    about("The member is banned, from this board or from all, so the entries have no `rank`."),
}}

// readersOfEach lets everyone in. The library leaves out the boards that are not open to their audience.
var readersOfEach = &policy{role: auth.Anonymous, ifPublic: true, player: leftToHandler,
	about: "Needs no credential, and shows only the boards on which the caller may read this member's entry."}

var (
	boardsParam = &param{name: "boards", example: "arcade,laps",
		about: "Only these boards: up to 100 ids, separated by commas. One that does not exist is left out."}
	everyPeriodParam = &param{name: "period", tidy: periodParam.tidy, example: "week",
		about: "An id, a kind, or a kind and a step back. Boards that lack it are left out. By default, the current period of each board's first kind."}
)

type (
	memberEntries struct {
		Entries    []laurel.BoardStanding `json:"entries"`
		NextCursor string                 `json:"next_cursor,omitzero"`
	}
	rankingList struct {
		Rankings   []rankingEntry `json:"rankings"`
		Banned     bool           `json:"banned,omitzero"`
		NextCursor string         `json:"next_cursor,omitzero"`
	}
	// rankingEntry shadows the rank, which a banned member's entry goes without.
	rankingEntry struct {
		Rank int `json:"rank,omitzero"`
		laurel.SegmentEntry
	}
)

func listMemberEntries(c *call) error {
	prefix, overlaps := c.narrowPrefix()
	if !overlaps {
		return c.reply(memberEntries{}, nil)
	}
	view := c.query.view()
	query := laurel.MemberEntriesQuery{
		Paging: c.query.paging(), Prefix: prefix, OpenTo: c.audience(),
		Period: view.Period, Timezone: view.Timezone, Profiles: view.Profiles, Likes: view.Likes, LikedBy: view.LikedBy,
	}
	if c.query.has("boards") {
		for id := range strings.SplitSeq(c.query.text("boards"), ",") {
			query.Boards = append(query.Boards, strings.TrimSpace(id))
		}
	}
	list, err := c.member().Entries(c.ctx(), query)
	return c.reply(memberEntries{list.Items, list.NextCursor}, err)
}

// audience is the narrowest access.read under which the caller may read the entry of the path's member.
func (c *call) audience() laurel.Audience {
	switch {
	case c.caller.Role == auth.Anonymous:
		return laurel.AudiencePublic
	case c.caller.Role != auth.Player:
		return laurel.AudienceServer
	case c.caller.Member == c.path.member:
		return laurel.AudienceFriends
	}
	return laurel.AudiencePlayers
}

func listRankings(c *call) error {
	view := c.query.view()
	page, err := c.board().Rankings(c.ctx(), c.path.member, laurel.RankingsQuery{
		Paging: c.query.paging(), HideBanned: !c.caller.HasKey(),
		Period: view.Period, Timezone: view.Timezone, Profiles: view.Profiles, Likes: view.Likes, LikedBy: view.LikedBy,
	})
	entries := lists.Map(page.Rankings, func(e laurel.SegmentEntry) rankingEntry { return rankingEntry{e.Rank, e} })
	return c.reply(rankingList{entries, page.Banned, page.NextCursor}, err)
}
