package httpapi

import (
	"net/http"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/wire"
)

const needsLog = "`invalid`: among other causes, the board lacks the rule `log`."

var undoRoutes = feature{tag: "Undoing", about: "Taking back a score, correcting an entry, and emptying rankings.", routes: []route{
	{method: http.MethodGet, path: entryPath + "/log", who: anyKey, query: listParams, reply: laurel.Log{}, handle: listLog,
		id: "listLog", summary: "List a member's submissions",
		about: "Those that the board accepted within its `log`, and corrections.", statuses: map[int]string{422: needsLog}},

	{method: http.MethodPost, path: entryPath + "/void", who: moderators, body: laurel.VoidQuery{}, reply: voidCount{}, slow: true, handle: void,
		id: "voidSubmissions", summary: "Take back submissions",
		about: "Send one of `refs`, `ids` and `since`. Each ranking that they counted in, closed or not, is left as if only the member's " +
			"other submissions had counted there. It is atomic, and safe to repeat. Nothing that was removed comes back, and no `id` " +
			"or `actor` is freed. At most 100,000 of the member's submissions may lie between the earliest voided one and now.",
		statuses: map[int]string{422: needsLog}},

	{method: http.MethodPut, path: entryPath, who: moderators, query: viewParams, body: laurel.Correction{}, reply: correctedEntry{}, handle: correctEntry,
		id: "correctEntry", summary: "Correct an entry",
		about: "It sets the entry in this one ranking, closed or not, whatever the operator, the bounds and the rate limit. What is " +
			"worked out from that ranking follows, and cannot be corrected itself. A banned member's reply has no `rank`.",
		statuses: map[int]string{
			404: "`entry_not_found`: the member has no entry in this ranking.",
			412: "`precondition_failed`: the entry's score is not `if_score`.",
		}},

	{method: http.MethodPost, path: boardPath + "/clear", who: admins, body: clearScope{}, slow: true, handle: clearBoard,
		id: "clearBoard", summary: "Empty rankings",
		about: "`{}` empties the whole board, with its logs and retry ids, and keeps its rules and bans. Other writes to the board " +
			"wait meanwhile, so a submission is wholly before the clear or wholly after it."},
},
	notes: map[string]note{
		"Rules.log":           about("How long each accepted submission is listed, and can be voided, after it arrived. Not with `capacity`."),
		"Receipt.ref":         about("On a board with `log`, what names the submission in a void. A duplicate has the original's."),
		"Log.log":             about("Newest first."),
		"LogItem.ref":         about("Opaque text that names the item in a void."),
		"LogItem.received_at": about("When it arrived."),
		"LogItem.id":          about("The submission's own, if it had one."),
		"LogItem.segments":    about("Those that were sent: for each name, a value, or a list of several."),
		"LogItem.period":      about("The one that was named, if any."),
		"LogItem.operator":    about("The one that was sent, if any. A correction has `set`.", "best", "latest", "first", "sum", "set"),
		"LogItem.voided":      about("Present once it has been voided."),
		"VoidQuery.refs":      about("Up to 1,000, from receipts or the log. One that names nothing is passed over."),
		"VoidQuery.ids":       about("Up to 1,000 of the submissions' own. An integer stands for its digits."),
		"VoidQuery.since":     about("All that arrived at this instant or later."),
		"VoidCount.voided":    about("How many this call voided."),

		"Correction.score":           about("A number or a numeric string. Under `decay`, the value at `at`, or without `at` the value now."),
		"Correction.tiebreaks":       about("Those to change. The others are kept."),
		"Correction.at":              about("Kept if left out."),
		"Correction.data":            about("Your own JSON object, up to 2 KiB. Kept if left out."),
		"Correction.if_score":        about("Correct the entry only if this is its score. Under `decay`, any that it has had since its last change."),
		"CorrectedEntry.rank":        about("The place in the ranking, from 1. Absent for a banned member."),
		"CorrectedEntry.top_percent": glossary["Standing.top_percent"],
		"ClearScope.period":          about("Only this period, its segments included. By default, every period. Never `null` or empty."),
		"ClearScope.segment":         about("Only this segment, as `name:value`. By default, the whole board and every segment. Never `null` or empty."),
	},
	examples: map[string]string{
		"VoidQuery":  `{"ids": ["game-7"]}`,
		"Correction": `{"score": 4100}`,
		"ClearScope": `{"segment": "city:lima"}`,
		"Log": `{"log": [{"ref": "00065102a1b7d2003c8a4e51", "received_at": "2026-05-04T18:30:00Z", "score": 4200,
			"at": "2026-05-04T18:30:00Z", "id": "game-7", "segments": {"city": "lima"}}]}`,
	},
}

type (
	voidCount struct {
		Voided int `json:"voided"`
	}
	correctedEntry struct {
		Rank int `json:"rank,omitzero"`
		laurel.Standing
	}
	clearScope struct {
		Period  *string `json:"period,omitzero"`
		Segment *string `json:"segment,omitzero"`
	}
)

func listLog(c *call) error {
	return c.reply(c.board().Log(c.ctx(), c.path.member, c.query.paging()))
}

func void(c *call) error {
	var query laurel.VoidQuery
	if err := wire.DecodeIDs(c.body, &query); err != nil {
		return err
	}
	voided, err := c.board().Void(c.ctx(), c.path.member, query)
	return c.reply(voidCount{voided}, err)
}

func correctEntry(c *call) error {
	var correction laurel.Correction
	if err := wire.Decode(c.body, &correction); err != nil {
		return err
	}
	standing, err := c.board().Correct(c.ctx(), c.path.member, correction, c.query.view())
	return c.reply(correctedEntry{standing.Rank, standing}, err)
}

func clearBoard(c *call) error {
	var request clearScope
	if err := wire.Decode(c.body, &request); err != nil {
		return err
	}
	if err := wire.RefuseNulls(c.body, "name one, or leave it out to clear them all"); err != nil {
		return err
	}
	period, err := narrowing("period", request.Period)
	if err != nil {
		return err
	}
	segment, err := narrowing("segment", request.Segment)
	if err != nil {
		return err
	}
	return c.replyNothing(c.board().Clear(c.ctx(), laurel.Scope{Period: wire.Period(period), Segment: segment}))
}

// narrowing refuses an empty field, which is more likely an unset variable than a wish to clear everything.
func narrowing(field string, sent *string) (string, error) {
	if sent == nil {
		return "", nil
	}
	if *sent == "" {
		return "", wire.InvalidField(field, "%s is empty; name one, or leave it out to clear every %s", field, field)
	}
	return *sent, nil
}
