package httpapi

import (
	"net/http"

	"github.com/laurelrank/laurel"
)

var competitionRoutes = feature{
	tag: "Rankings",
	routes: []route{
		{method: http.MethodGet, path: boardPath + "/tiers", who: readers, query: []*param{periodParam, segmentParam, byParam, timezoneParam},
			reply: laurel.TierCounts{}, handle: countTiers,
			id: "countTiers", summary: "Count each tier of a ranking", about: "With the score that its last entry has."},
	},
	notes: map[string]note{
		"Rules.tiers": about("Up to 20 labels for runs of places. An entry's tier is the first whose condition it meets. " +
			"Each has one of `rank`, `percent` and `score`; the last may have none, and takes the rest."),
		"Tier.name":        about("What entries show as their `tier`."),
		"Tier.rank":        about("The worst rank in the tier."),
		"Tier.percent":     about("The tier holds the ranks up to ⌈percent × total / 100⌉. Not with `capacity` or `dense`."),
		"Tier.score":       about("The worst score in the tier."),
		"tier":             about("The first of the board's `tiers` whose condition the entry meets in its whole ranking, if any."),
		"TierCounts.tiers": about("In the order of the board's rules."),
		"TierCount.name":   about("The tier's name."),
		"TierCount.count":  about("How many entries are in the tier."),
		"TierCount.cutoff": about("The score of the tier's last entry, if it has any."),

		"Rules.teams": about("Locked. For each segment name, how its values are ranked by their members' entries; read them with `by`. " +
			"Not with `shards`, `capacity`, `float` or `decay`."),
		"Team.score":        about("`sum`, the default, adds each column. `average` is the mean score, as a float, without tiebreaks.", "sum", "average"),
		"Team.best":         about("Count only this many of a team's best entries, 1 to 100. By default, all count."),
		"Team.min_members":  about("A team with fewer listed entries is not ranked. The default is 1."),
		"Page.by":           about("On a page of teams, the segment name whose values they are."),
		"Entry.members":     teamSizeNote,
		"Standing.members":  teamSizeNote,
		"PastEntry.members": teamSizeNote,

		"Rules.total_of": about("Locked. The board's only segment name. The whole board holds the sum of each member's entries in those " +
			"segments. Needs `best`, `latest` or `first`; not with `rollup`, `capacity` or `teams`."),
		"parts": about("Of a total under `total_of`: how many segments it adds up. Where lower is better, more parts rank first."),
	},
	examples: map[string]string{
		"TierCounts": `{"total": 95, "tiers": [{"name": "gold", "count": 10, "cutoff": 4200}, {"name": "silver", "count": 85, "cutoff": 15}]}`,
	},
}

var teamSizeNote = about("Of a team: how many entries are listed in its segment.")

var (
	byParam = &param{name: "by", example: "clan",
		about: "A segment name in the board's `teams`, in place of `segment`. The teams are read, and `member` is a team."}
	tierParam = &param{name: "tier", example: "gold",
		about: "Only the entries in this tier. Like a score bound, it adds `matched` to the page."}
)

func countTiers(c *call) error {
	return c.reply(c.board().Tiers(c.ctx(), c.query.view()))
}
