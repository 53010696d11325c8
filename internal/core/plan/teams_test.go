package plan_test

import (
	"testing"
	"time"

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

func TestEqualTeamsFollowTies(t *testing.T) {
	for ties, want := range map[string]string{"earliest": "owls 5, ants 5, yaks 5", "member": "ants 5, owls 5, yaks 5", "member_desc": "yaks 5, owls 5, ants 5"} {
		b := newBoard(t, guilds(``)+`, "ties": "`+ties+`"`)
		for _, guild := range []string{"owls", "ants", "yaks"} {
			b.submit(guild+"-fan 5", in("guild:"+guild))
			b.advance(time.Second)
		}
		b.showsGuilds(want)
	}
}

func TestATeamsTimeIsThatOfTheEntriesThatCount(t *testing.T) {
	for _, rule := range []string{``, `"best": 2`} {
		b := newBoard(t, guilds(rule))
		b.submit("ana 5", in("guild:owls"), b.ago(3*time.Hour))
		b.submit("bo 5", in("guild:ants"), b.ago(2*time.Hour))
		b.submit("cheat 9, twin 9", in("guild:owls"))
		b.setBan("cheat", true)
		b.remove("twin", plan.Removal{})
		b.showsGuilds("owls 5, ants 5")
	}
	b := newBoard(t, guilds(`"best": 1`))
	b.submit("ana 5", in("guild:owls"), b.ago(3*time.Hour))
	b.submit("bo 5", in("guild:ants"), b.ago(2*time.Hour))
	b.submit("reserve 1", in("guild:owls"))
	b.showsGuilds("owls 5, ants 5")
}

func TestWhereLowerIsBetterAFullerTeamLeads(t *testing.T) {
	for rule, want := range map[string]string{
		``:                   "crowd 90, pair 40, lone 1",
		`"best": 2`:          "pair 40, crowd 60, lone 1",
		`"score": "average"`: "lone 1, pair 20, crowd 30",
	} {
		b := newBoard(t, guilds(rule)+`, "order": "asc"`)
		b.submit("ana 1", in("guild:lone"))
		b.submit("bo 20, cy 20", in("guild:pair"))
		b.submit("di 30, ed 30, flo 30", in("guild:crowd"))
		b.showsGuilds(want)
	}
}
