package httpapi

import (
	"net/http"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/auth"
	"github.com/laurelrank/laurel/internal/server/httpapi/wire"
	"github.com/laurelrank/laurel/internal/value/fault"
)

const entrantPath = boardPath + "/entrants/{member}"

var tournamentRoutes = feature{tag: "Tournaments", about: "Who takes part in a period, and how often.", routes: []route{
	{method: http.MethodPut, path: entrantPath, who: selfAmongWriters, query: []*param{entrantsPeriodParam},
		body: laurel.Joining{}, optionalBody: true, reply: laurel.Entrant{}, handle: join,
		id: "join", summary: "Join a period",
		about:    "The running one, or a later one. It is safe to repeat. Only a key may send `extra_attempts`.",
		statuses: map[int]string{409: "`full`: the period has reached its `limit`. `no_open_period`: it has ended."}},

	{method: http.MethodGet, path: entrantPath, who: readersOrEntrant, query: []*param{entrantsPeriodParam}, reply: laurel.Entrant{}, handle: getEntrant,
		id: "getEntrant", summary: "Read a member's attempts",
		about:    "Where nobody has to join, a member who has not yet played has them all.",
		statuses: map[int]string{404: "`entry_not_found`: the member has to join, and has not."}},

	{method: http.MethodDelete, path: entrantPath, who: selfAmongWriters, query: []*param{entrantsPeriodParam}, handle: leave,
		id: "leave", summary: "Leave a period",
		about: "It frees the member's place. It takes no score away, and gives no attempt back."},

	{method: http.MethodGet, path: boardPath + "/entrants", who: readers, query: with(listParams, entrantsPeriodParam),
		reply: laurel.Entrants{}, handle: listEntrants,
		id: "listEntrants", summary: "List a period's entrants"},
}, notes: map[string]note{
	"Rules.tournament":    about("Limits who takes part in each period, and how often. Needs exactly one kind in `periods`."),
	"Tournament.attempts": about("The accepted submissions that a member has in each period, up to 1,000,000. By default, any number."),
	"Tournament.join":     about("Members must join a period before they submit to it. By default, a first score joins."),
	"Tournament.limit":    about("The most entrants in a period. Not with `shards`."),
	"attempts_left":       about("What the member has left in the period, if the board's `tournament` limits attempts."),
	"extra_attempts":      about("The attempts that the member has in this period beyond the board's. Sending it replaces the number."),
	"Entrants.total":      about("How many members are entered."),
	"Entrants.entrants":   about("In byte order."),

	"Rules.counter":     about("Locked. A score is a reading of a lifetime counter, and only its rise is added. Needs `sum`."),
	"Submission.source": about("On a `counter` board, which of the member's counters was read, such as a device: up to 128 bytes, and 16 for a member."),
}, examples: map[string]string{
	"Joining": `{"extra_attempts": 2}`,
}}

var entrantsPeriodParam = &param{name: "period", tidy: periodParam.tidy, example: "2026-W14",
	about: "An id, a kind, or a kind and a step back. By default, the running period or, between seasons, the next."}

var (
	selfAmongWriters = &policy{role: auth.Server, player: mayJoin,
		about: "Needs an admin or server key, or the member's own token where `access.write` is `players`."}
	readersOrEntrant = &policy{role: auth.Reader, player: mayReadEntrant, ifPublic: true,
		about: readers.about + " Players may read their own where they may submit, or read their own entry."}
)

func mayJoin(c *call, access laurel.Access) error {
	if err := mayWrite(c, access); err != nil {
		return err
	}
	return c.mustBe("member", c.path.member)
}

func mayReadEntrant(c *call, access laurel.Access) error {
	if mayJoin(c, access) == nil {
		return nil
	}
	return mayReadEntry(c, access)
}

func join(c *call) error {
	var joining laurel.Joining
	if len(c.body) > 0 {
		if err := wire.Decode(c.body, &joining); err != nil {
			return err
		}
	}
	joining.Period, joining.ByPlayer = c.query.text("period"), c.caller.Role == auth.Player
	if joining.ByPlayer && joining.ExtraAttempts != nil {
		return fault.In("extra_attempts", laurel.ErrForbidden, "a player may not send extra_attempts; leave it out, or send it with a key")
	}
	return c.reply(c.board().Join(c.ctx(), c.path.member, joining))
}

func getEntrant(c *call) error {
	return c.reply(c.board().Entrant(c.ctx(), c.path.member, c.query.text("period")))
}

func leave(c *call) error {
	return c.replyNothing(c.board().Leave(c.ctx(), c.path.member, c.query.text("period")))
}

func listEntrants(c *call) error {
	return c.reply(c.board().Entrants(c.ctx(), c.query.text("period"), c.query.paging()))
}
