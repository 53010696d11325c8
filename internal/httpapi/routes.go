package httpapi

import (
	"net/http"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/console"
)

const (
	boardPath  = "/v1/boards/{board}"
	entryPath  = boardPath + "/entries/{member}"
	memberPath = "/v1/members/{member}"

	noEntry   = "`entry_not_found`: the member is not listed in this ranking."
	ruleFixed = "`rule_locked`: a locked rule would change, or a list that only grows would lose an item."
)

// routes is the whole API.
var routes = []route{
	{method: http.MethodGet, path: "/v1/boards", who: keys, query: listParams, reply: boardList{}, handle: listBoards,
		tag: "Boards", id: "listBoards", summary: "List the boards", about: "In order of id, each with its rules."},

	{method: http.MethodPut, path: boardPath, who: admins, body: laurel.Rules{}, reply: laurel.BoardInfo{}, slow: true, handle: putBoard,
		tag: "Boards", id: "putBoard", summary: "Create a board or replace its rules",
		about:    "A rule that is left out returns to its default. The reply has the defaults filled in, and can be sent back as it is.",
		statuses: map[int]string{201: "The board is new.", 409: ruleFixed}},

	{method: http.MethodGet, path: boardPath, who: readers, reply: laurel.BoardInfo{}, handle: getBoard,
		tag: "Boards", id: "getBoard", summary: "Read a board's rules"},

	{method: http.MethodPatch, path: boardPath, who: admins, body: laurel.Rules{}, reply: laurel.BoardInfo{}, slow: true, handle: patchBoard,
		tag: "Boards", id: "patchBoard", summary: "Change some rules",
		about:    "A JSON merge patch: a rule that is left out stays, `null` returns one to its default, and a list is replaced whole.",
		statuses: map[int]string{409: ruleFixed}},

	{method: http.MethodDelete, path: boardPath, who: admins, slow: true, handle: deleteBoard,
		tag: "Boards", id: "deleteBoard", summary: "Delete a board", about: "Its entries, likes and bans go with it."},

	{method: http.MethodPost, path: boardPath + "/scores", who: writers, query: []*param{ranksParam},
		body: laurel.Submission{}, reply: laurel.Receipt{}, handle: submit,
		tag: "Scores", id: "submitScore", summary: "Submit a score",
		about: "It counts in each of the board's periods and in each segment named, in all of them or in none.",
		statuses: map[int]string{
			409: "`no_open_period`: every period that it would count in is closed or deleted.",
			429: "`rate_limited`: the member has reached the board's `rate_limit`. Wait for `Retry-After` seconds."}},

	{method: http.MethodPost, path: boardPath + "/batch", who: keys, body: batch{}, reply: laurel.BatchReceipt{}, handle: submitBatch,
		tag: "Scores", id: "submitBatch", summary: "Submit many scores",
		about: "They are applied in order. A bad one is listed in `rejected` and does not stop the others."},

	{method: http.MethodGet, path: boardPath + "/entries", who: readers, query: with(pageParams, maxAgeParam), reply: laurel.Page{}, handle: listEntries,
		tag: "Rankings", id: "listEntries", summary: "Read a page of a ranking",
		about:    "The reply has an `ETag`. Paging by cursor never repeats or skips an entry that did not itself move.",
		statuses: map[int]string{304: "The page still has the `ETag` sent in `If-None-Match`."}},

	{method: http.MethodGet, path: boardPath + "/live", who: readers, query: with(pageParams, accessTokenParam), media: mediaEvents, handle: streamEntries,
		tag: "Rankings", id: "streamEntries", summary: "Watch a page",
		about: "Server-sent events named `page`: one at once, then one for each change, at most 4 a second. The stream follows " +
			"the clock into the next period, and ends when the board is deleted or the caller may no longer read it."},

	{method: http.MethodGet, path: entryPath, who: readersOrSelf, query: viewParams, reply: laurel.Standing{}, handle: getEntry,
		tag: "Rankings", id: "getEntry", summary: "Read a member's rank", statuses: map[int]string{404: noEntry}},

	{method: http.MethodGet, path: entryPath + "/around", who: readers, query: with(viewParams, radiusParam, fillParam),
		reply: laurel.Page{}, handle: listAround,
		tag: "Rankings", id: "listAround", summary: "Read a member's neighbours", statuses: map[int]string{404: noEntry}},

	{method: http.MethodGet, path: entryPath + "/friends", who: selfAmongFriends, query: with(viewParams, limitParam(200)),
		reply: laurel.Page{}, handle: listAmongFriends,
		tag: "Rankings", id: "listAmongFriends", summary: "Rank a member among their friends",
		about: "`rank` and `total` count the member and those friends who have entries; `overall_rank` counts everyone."},

	{method: http.MethodGet, path: entryPath + "/history", who: readersOrSelf,
		query: []*param{kindParam, segmentParam, includeParam, limitParam(30), cursorParam}, reply: history{}, handle: listHistory,
		tag: "Rankings", id: "listHistory", summary: "Read a member's past entries", about: "One for each period, newest first."},

	{method: http.MethodPost, path: boardPath + "/lookup", who: readers, query: viewParams, body: lookup{}, reply: laurel.Page{}, handle: lookUp,
		tag: "Rankings", id: "lookUp", summary: "Rank a list of members",
		about: "A read, sent as a POST for the size of the list. `rank` and `total` count among the members found."},

	{method: http.MethodGet, path: boardPath + "/rank", who: readers, query: []*param{scoreParam, periodParam, segmentParam},
		reply: laurel.ScoreRank{}, handle: rankScore,
		tag: "Rankings", id: "rankScore", summary: "Find where a score would stand", about: "Nothing is submitted."},

	{method: http.MethodGet, path: boardPath + "/stats", who: readers, query: []*param{periodParam, segmentParam, bucketsParam},
		reply: laurel.Stats{}, handle: getStats,
		tag: "Rankings", id: "getStats", summary: "Summarise a ranking"},

	{method: http.MethodGet, path: boardPath + "/periods", who: readers, query: with(listParams, kindParam, segmentParam),
		reply: periodList{}, handle: listPeriods,
		tag: "Rankings", id: "listPeriods", summary: "List the periods that have entries", about: "Newest first."},

	{method: http.MethodGet, path: boardPath + "/segments", who: readers, query: with(listParams, periodParam),
		reply: segmentList{}, handle: listSegments,
		tag: "Rankings", id: "listSegments", summary: "List a period's segments", about: "In byte order, each with its size."},

	{method: http.MethodPut, path: entryPath + "/likes/{liker}", who: likers, query: []*param{periodParam}, reply: likeCount{}, handle: like,
		tag: "Likes", id: "like", summary: "Like an entry",
		about: "A liker counts once for an entry and period, in all of its segments.", statuses: map[int]string{404: noEntry}},

	{method: http.MethodDelete, path: entryPath + "/likes/{liker}", who: likers, query: []*param{periodParam}, reply: likeCount{}, handle: unlike,
		tag: "Likes", id: "unlike", summary: "Take back a like"},

	{method: http.MethodGet, path: entryPath + "/likes", who: readers, query: with(listParams, periodParam), reply: laurel.Likes{}, handle: listLikes,
		tag: "Likes", id: "listLikes", summary: "List who likes an entry"},

	{method: http.MethodDelete, path: entryPath, who: keys, query: []*param{removePeriodParam, removeSegmentParam},
		reply: removal{}, slow: true, handle: removeEntry,
		tag: "Moderation", id: "removeEntry", summary: "Remove a member's entries", about: "Closed periods are not spared."},

	{method: http.MethodPost, path: boardPath + "/pop", who: keys, query: viewParams, body: pop{}, optionalBody: true,
		reply: laurel.Page{}, handle: popEntries,
		tag: "Moderation", id: "popEntries", summary: "Take entries off a ranking",
		about: "No two callers get the same entry, and if the reply is lost, so are its entries. Ranks are from before, and " +
			"`total` from after. Not on a board with `shards` or `rollup`."},

	{method: http.MethodPut, path: boardPath + "/bans/{member}", who: keys, slow: true, handle: ban,
		tag: "Moderation", id: "ban", summary: "Ban a member", about: "They leave every ranking of the board. Their scores are still kept."},

	{method: http.MethodDelete, path: boardPath + "/bans/{member}", who: keys, slow: true, handle: unban,
		tag: "Moderation", id: "unban", summary: "Lift a ban"},

	{method: http.MethodGet, path: boardPath + "/bans", who: keys, query: listParams, reply: banList{}, handle: listBans,
		tag: "Moderation", id: "listBans", summary: "List the banned"},

	{method: http.MethodPut, path: memberPath, who: keys, body: laurel.Profile{}, reply: laurel.Profile{}, handle: putProfile,
		tag: "Members", id: "putProfile", summary: "Replace a profile"},

	{method: http.MethodGet, path: memberPath, who: self, reply: laurel.Profile{}, handle: getProfile,
		tag: "Members", id: "getProfile", summary: "Read a profile",
		statuses: map[int]string{404: "`member_not_found`: the member has no profile."}},

	{method: http.MethodDelete, path: memberPath, who: keys, slow: true, handle: eraseMember,
		tag: "Members", id: "eraseMember", summary: "Erase a member everywhere",
		about: "Their entries, profile, likes, friends, actor records and place in others' lists are all gone when it returns. Bans stay."},

	{method: http.MethodPut, path: memberPath + "/friends", who: keys, body: friendList{}, reply: friendList{}, handle: putFriends,
		tag: "Members", id: "putFriends", summary: "Replace a list of friends", about: "Friendship is one-way: no other list changes."},

	{method: http.MethodGet, path: memberPath + "/friends", who: self, query: []*param{mutualWithParam}, reply: friendList{}, handle: listFriends,
		tag: "Members", id: "listFriends", summary: "List a member's friends"},

	{method: http.MethodPut, path: memberPath + "/friends/{friend}", who: keys, handle: addFriend,
		tag: "Members", id: "addFriend", summary: "Add a friend"},

	{method: http.MethodGet, path: memberPath + "/friends/{friend}", who: self, handle: hasFriend,
		tag: "Members", id: "hasFriend", summary: "Test for a friend",
		statuses: map[int]string{404: "`member_not_found`: they are not in the list."}},

	{method: http.MethodDelete, path: memberPath + "/friends/{friend}", who: keys, handle: removeFriend,
		tag: "Members", id: "removeFriend", summary: "Remove a friend"},

	{method: http.MethodGet, path: "/v1/backup", who: admins, media: mediaBackup, slow: true, handle: backUp,
		tag: "Operations", id: "backUp", summary: "Download everything",
		about: "In the format that `laurel restore` reads. If the backup fails midway, the connection is broken."},

	{method: http.MethodGet, path: "/healthz", who: anyone, reply: health{}, handle: checkHealth,
		tag: "Operations", id: "checkHealth", summary: "Check that the process answers"},

	{method: http.MethodGet, path: "/readyz", who: anyone, reply: health{}, handle: checkReadiness,
		tag: "Operations", id: "checkReadiness", summary: "Check that the store answers"},

	{method: http.MethodGet, path: "/metrics", who: keys, media: mediaMetrics, handle: getMetrics,
		tag: "Operations", id: "getMetrics", summary: "Read Prometheus metrics"},

	{method: http.MethodGet, path: "/openapi.json", who: anyone, media: "application/json", handle: getOpenAPI,
		tag: "Operations", id: "getOpenAPI", summary: "Read this description"},

	{method: http.MethodGet, path: "/embed/{board}", who: anyone, query: []*param{periodParam, segmentParam, limitParam(10), themeParam},
		media: mediaPage, handle: servePage(console.Embed()),
		tag: "Operations", id: "embedBoard", summary: "Show a public board in a frame",
		about: "A live, read-only page. It is the only one that other sites may frame."},

	// The console is no part of the API, and without an id is left out of its description.
	{method: http.MethodGet, path: "/", who: anyone, media: mediaPage, handle: servePage(console.App())},
	{method: http.MethodGet, path: "/console/{file...}", who: anyone, media: "*/*", handle: servePage(console.App())},
}
