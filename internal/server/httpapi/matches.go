package httpapi

import (
	"net/http"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/wire"
)

const (
	matchPath = boardPath + "/matches/{id}"

	noMatch      = "`match_not_found`: the board has no match with this id."
	needsMatches = "`invalid`: among other causes, the board lacks the rule `matches`."
	tooFarBack   = needsMatches + " Or it has ratings, and over 100,000 matches come after this one."
)

var matchRoutes = feature{tag: "Matches", about: "Results between sides, on a board with the rule `matches`.", routes: []route{
	{method: http.MethodPut, path: matchPath, who: servers, body: laurel.Match{}, reply: laurel.MatchReceipt{}, slow: true, weigh: weighPutMatch, handle: putMatch,
		id: "putMatch", summary: "Enter or amend a match",
		about: "It replaces the match with this id, if there is one, so a retry and an amendment are the same call. When it returns, " +
			"every ranking is what the board's matches give when played in order of `at`, then of first arrival. The reply to a `GET` " +
			"of the match may be sent back as the body.",
		statuses: map[int]string{409: "`no_open_period`: each period that the match is new to is closed or no longer kept.", 422: tooFarBack}},

	{method: http.MethodGet, path: matchPath, who: readers, reply: laurel.StoredMatch{}, weigh: weighMatch, handle: getMatch,
		id: "getMatch", summary: "Read a match", about: "With what it did to each member.",
		statuses: map[int]string{404: noMatch, 422: needsMatches}},

	{method: http.MethodDelete, path: matchPath, who: moderators, slow: true, handle: deleteMatch,
		id: "deleteMatch", summary: "Take back a match", about: "Every ranking is left as if it had never been played.",
		statuses: map[int]string{404: noMatch, 422: tooFarBack}},

	{method: http.MethodGet, path: boardPath + "/matches", who: readers, query: with(listParams, matchMemberParam), reply: matchList{},
		weigh: weighMatches, handle: listMatches,
		id: "listMatches", summary: "List matches", about: "Newest first. A page ends early once its matches have 10,000 members between them.",
		statuses: map[int]string{422: needsMatches}},
},
	wildcards: map[string]wildcard{"id": {"The id of a match, of your choosing. It is written as a member's is.", "round-7"}},
	notes:     matchNotes,
	examples: map[string]string{
		"Match": `{"sides": [{"member": "ana", "score": 2}, {"member": "bo", "score": 1}]}`,
		"MatchReceipt": `{"id": "round-7", "at": "2026-05-04T18:30:00Z", "period": {"id": "all"}, "results": [
			{"member": "ana", "score": 1516, "rank": 1}, {"member": "bo", "score": 1484, "rank": 2}]}`,
	},
}

var matchMemberParam = &param{name: "member", example: "ana", about: "Only this member's matches."}

type matchList struct {
	Matches    []laurel.StoredMatch `json:"matches"`
	NextCursor string               `json:"next_cursor,omitzero"`
}

func putMatch(c *call) error {
	sent, err := wire.DecodeMatch(c.body, c.path.other)
	if err != nil {
		return err
	}
	return c.reply(c.board().PutMatch(c.ctx(), c.path.other, sent))
}

func getMatch(c *call) error {
	return c.reply(c.board().Match(c.ctx(), c.path.other, matchView(c)))
}

func deleteMatch(c *call) error {
	return c.replyNothing(c.board().DeleteMatch(c.ctx(), c.path.other))
}

func listMatches(c *call) error {
	page, err := c.board().Matches(c.ctx(), laurel.MatchQuery{Paging: c.query.paging(), MatchView: matchView(c), Member: c.query.text("member")})
	return c.reply(matchList{page.Items, page.NextCursor}, err)
}

func matchView(c *call) laurel.MatchView {
	return laurel.MatchView{HideBanned: !c.caller.HasKey()}
}

// What the parts of a match hold, in bytes.
const (
	sideBytes       = copiesOfARow * 256 // with its result
	entryMatchBytes = copiesOfARow * 128
	leastSideSize   = len(`{"member":1,"place":1},`)
)

// weighPutMatch allows for a few rows to be written for each side that the body has room for.
func weighPutMatch(c *call) int {
	return min(len(c.body)/leastSideSize, wire.MaxMatchMembers) * copiesOfAWrite * rowWriteBytes
}

func weighMatch(*call) int { return wire.MaxMatchMembers * sideBytes }

func weighMatches(c *call) int { return weighPage(c) + wire.MaxPageMembers*sideBytes }
