package httpapi

import (
	"net/http"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/wire"
)

const (
	finalsPath = boardPath + "/finals/{period}"

	noFinals = "`finals_not_found`: the period's finals have not been made."
)

var finalsRoutes = feature{tag: "Finals", about: "Standings that no longer change, and prizes that are paid once.", routes: []route{
	{method: http.MethodPut, path: finalsPath, who: servers, reply: laurel.Finals{}, slow: true, handle: makeFinals,
		id: "makeFinals", summary: "Make a period's finals",
		about: "A copy of the closed period's whole ranking at one instant, which nothing changes afterwards but erasure and `keep`. " +
			"Whatever would change that period waits meanwhile. It is safe to repeat. The webhook gets `finals.ready`.",
		statuses: map[int]string{409: "`period_open`: the period has not closed."}},

	{method: http.MethodGet, path: finalsPath, who: readers, query: with(listParams, finalsTierParam, profileParam),
		reply: laurel.FinalsPage{}, handle: listFinals,
		id: "listFinals", summary: "Read a period's finals", statuses: map[int]string{404: noFinals}},

	{method: http.MethodPut, path: finalsPath + "/claims/{member}", who: servers, body: claim{}, reply: laurel.BoardFinal{}, handle: claimFinal,
		id: "claim", summary: "Claim a member's prize",
		about: "The first `id` wins, and gets the entry each time that it asks.",
		statuses: map[int]string{
			404: noFinals + " `entry_not_found`: the member is not in them.",
			409: "`already_claimed`: another `id` was first."}},

	{method: http.MethodGet, path: memberPath + "/finals", who: filtered(self), query: with(listParams, prefixParam, unclaimedParam),
		reply: memberFinals{}, handle: listMemberFinals,
		id: "listMemberFinals", summary: "Read a member's entries in all finals",
		about: "In order of the boards' ids, and then newest first. A page asks up to 1,000 boards, so it may be short, or empty, and " +
			"still have a `next_cursor`."},
}, notes: map[string]note{
	"Rules.finals_after":   about("A period's finals are made this long after it closes, which is the time to deal with cheats. Needs `close_after` or `leagues`."),
	"made_at":              about("When the finals were made."),
	"Finals.total":         about("How many entries there were then."),
	"Finals.tiers":         about("The size and the cutoff of each tier then, if the board had any."),
	"FinalsPage.matched":   about("With `tier`, how many entries are in it."),
	"FinalsPage.entries":   about("Best first. An erased member leaves a gap."),
	"league":               about("On a board with leagues, how the member finished in their group."),
	"claimed_at":           about("When the entry was claimed, if it has been."),
	"FinalLeague.division": about("The division that they played in."),
	"FinalLeague.segment":  about("Their group."),
	"FinalLeague.rank":     about("Their rank in the group when the period ended. Absent if they had no listed entry."),
	"FinalLeague.outcome":  about("What became of their division.", "promoted", "demoted", "stayed"),
	"Claim.id":             about("Names this payment, in up to 128 bytes. Send the same one when you try again."),
	"MemberFinals.finals":  about("One for each period whose finals have the member."),
}, examples: map[string]string{
	"Claim": `{"id": "payment-81"}`,
}, wildcards: map[string]wildcard{
	"period": {"A period's id, or a kind and a step back, such as `week-1`.", "2026-W13"},
}}

var (
	finalsTierParam = &param{name: "tier", example: "gold", about: "Only the entries that were in this tier. It adds `matched` to the page."}
	profileParam    = &param{name: "include", kind: someOf, choices: []string{"profile"}, about: "With `profile`, each entry has its member's, as it is now."}
	unclaimedParam  = &param{name: "unclaimed", kind: trueOrFalse, fallback: "false", about: "With `true`, only the entries that have not been claimed."}
)

type (
	claim struct {
		ID string `json:"id"`
	}
	memberFinals struct {
		Finals     []laurel.BoardFinal `json:"finals"`
		NextCursor string              `json:"next_cursor,omitzero"`
	}
)

func (c *call) finalsPeriod() string { return wire.Period(c.path.other) }

func makeFinals(c *call) error {
	return c.reply(c.board().MakeFinals(c.ctx(), c.finalsPeriod()))
}

func listFinals(c *call) error {
	query := laurel.FinalsQuery{Paging: c.query.paging(), Tier: c.query.text("tier"), Profiles: c.query.includes("profile")}
	return c.reply(c.board().Finals(c.ctx(), c.finalsPeriod(), query))
}

func claimFinal(c *call) error {
	id, err := wire.DecodeClaim(c.body)
	if err != nil {
		return err
	}
	return c.reply(c.board().Claim(c.ctx(), c.finalsPeriod(), c.path.member, id))
}

func listMemberFinals(c *call) error {
	prefix, overlaps := c.narrowPrefix()
	if !overlaps {
		return c.reply(memberFinals{Finals: []laurel.BoardFinal{}}, nil)
	}
	query := laurel.MemberFinalsQuery{Paging: c.query.paging(), Prefix: prefix, Unclaimed: c.query.flag("unclaimed")}
	list, err := c.member().Finals(c.ctx(), query)
	return c.reply(memberFinals{list.Items, list.NextCursor}, err)
}
