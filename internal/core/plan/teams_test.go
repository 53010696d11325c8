package plan_test

import (
	"testing"

	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/laureltype"
)

func guilds(rule string) string { return `"segments": ["guild"], "teams": {"guild": {` + rule + `}}` }

func (b *board) showsGuilds(want string) {
	b.t.Helper()
	equal(b.t, b.lineup(b.Teams(b.ranking("").Period, "guild")), want)
}

func TestATeamIsMadeOfItsListedMembers(t *testing.T) {
	for rule, want := range map[string][2]string{
		``:                              {"owls 15", "owls 6"},
		`"best": 2`:                     {"owls 13", "owls 6"},
		`"score": "average"`:            {"owls 5", "owls 3"},
		`"score": "average", "best": 2`: {"owls 6.5", "owls 3"},
		`"min_members": 3`:              {"owls 15", ""},
	} {
		b := newBoard(t, guilds(rule))
		b.submit("ana 1, bo 4, cy 2, ana 9", in("guild:owls"))
		b.showsGuilds(want[0])
		b.setBan("ana", true)
		b.showsGuilds(want[1])
		b.remove("bo", plan.Removal{})
		b.remove("cy", plan.Removal{})
		b.showsGuilds("")
	}
}

func TestATeamsOverflowRefusesAScoreButNotAnUnban(t *testing.T) {
	b := newBoard(t, guilds(``))
	b.submit("ana 9223372036854775807", in("guild:owls"))
	refused(t, errOf(b.trySubmit("bo 1", in("guild:owls"))), laureltype.ErrOutOfRange)
	b.setBan("ana", true)
	b.submit("bo 1", in("guild:owls"))
	b.setBan("ana", false)
	b.showsGuilds("owls 9223372036854775807")
}
