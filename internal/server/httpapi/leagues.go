package httpapi

import (
	"net/http"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi/auth"
	"github.com/laurelrank/laurel/internal/server/httpapi/wire"
)

const (
	leaguePath   = boardPath + "/leagues/{member}"
	maxGroupSize = 200
)

var leagueRoutes = feature{tag: "Leagues", about: "Small groups, with promotion between periods.", routes: []route{
	{method: http.MethodGet, path: leaguePath, who: selfAmongReaders, query: []*param{includeParam, likedByParam}, reply: laurel.League{},
		weigh: weighLeague, handle: getLeague,
		id: "getLeague", summary: "Read a member's league",
		about: "Their division, their whole group if they are seated, and how they last finished. A member who has never " +
			"played is in the lowest division. A board without `leagues` answers `invalid`."},

	{method: http.MethodPut, path: leaguePath, who: servers, body: assignment{}, handle: setDivision,
		id: "setDivision", summary: "Set a member's division",
		about: "It is the division of their next seat, whatever happens before it. A seat that they have now is kept."},
}, notes: map[string]note{
	"Rules.leagues": about("Seats members in small groups, with promotion between periods. Needs exactly one kind in `periods`, " +
		"not `all`. Not with `close_after`, `capacity`, `decay` or `total_of`."),
	"Leagues.size":          about("The seats in a group: 2 to 200, and 30 by default."),
	"Leagues.idle":          about("With `demote`, each whole period without a seat costs a division. The default is `stay`.", "stay", "demote"),
	"Leagues.divisions":     about("1 to 32, lowest first. Grows only, at its end."),
	"Division.name":         about("Its groups are the segments `league:NAME-1`, `league:NAME-2` and so on."),
	"Division.promote":      about("Ranks up to this one move up. The default is 0, as it must be in the top division."),
	"Division.demote":       about("Ranks past `size` − `demote` move down. The default is 0, as it must be in the lowest division."),
	"zone":                  about("In a league's group, where the entry would take its member, or once the group is settled, where it did.", "promote", "demote"),
	"League.division":       about("The division that they play in now, or would."),
	"League.next_division":  about("The division that has been set for their next seat, while they are seated."),
	"League.group":          about("Their whole group, if they are seated now."),
	"League.last":           about("How they finished their latest period in a group, once one has ended. It never changes."),
	"LeagueResult.division": about("The division that they played in."),
	"LeagueResult.segment":  about("Their group."),
	"LeagueResult.rank":     about("Their rank in the group when the period ended. Absent if they had no listed entry."),
	"LeagueResult.outcome":  about("What became of their division.", "promoted", "demoted", "stayed"),
	"Assignment.division":   about("The name of one of the board's divisions."),
}, examples: map[string]string{
	"Assignment": `{"division": "silver"}`,
	"League": `{"member": "ana", "division": "silver", "last": {
		"period": {"id": "2026-W18", "starts_at": "2026-04-27T00:00:00Z", "ends_at": "2026-05-04T00:00:00Z", "closed": true},
		"division": "bronze", "segment": "league:bronze-17", "rank": 2, "outcome": "promoted"}}`,
}}

var selfAmongReaders = &policy{role: auth.Reader, player: mayReadOwnLeague,
	about: "Needs a key, or the member's own token where `access.read` is `players` or `public`."}

type assignment struct {
	Division string `json:"division"`
}

func mayReadOwnLeague(c *call, access laurel.Access) error {
	if err := c.mustBe("member", c.path.member); err != nil {
		return err
	}
	return mayRead(c, access)
}

// weighLeague counts a group at its largest.
func weighLeague(c *call) int { return entriesWeight(maxGroupSize, c.query.includes("profile")) }

func getLeague(c *call) error {
	query := laurel.LeagueQuery{Profiles: c.query.includes("profile"), Likes: c.query.includes("likes"), LikedBy: c.query.text("liked_by")}
	return c.reply(c.board().League(c.ctx(), c.path.member, query))
}

func setDivision(c *call) error {
	var request assignment
	if err := wire.Decode(c.body, &request); err != nil {
		return err
	}
	return c.replyNothing(c.board().SetDivision(c.ctx(), c.path.member, request.Division))
}
