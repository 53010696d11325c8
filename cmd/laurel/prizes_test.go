package main

import (
	"strings"
	"testing"
	"time"
)

func TestATournamentFromTheCommandLine(t *testing.T) {
	server := launchServer(t)
	run := func(line string) string { return server.must(strings.Fields(line)...) }
	put := func(end string) string {
		return run("board put b --periods season --seasons one=2026-01-01T00:00:00Z/" + end +
			" --attempts 2 --must-join --max-entrants 5 --close-after 0s --finals-after 87600h --tiers gold:rank:1")
	}
	wantFields(t, put(time.Now().AddDate(1, 0, 0).UTC().Format(time.RFC3339)),
		`{"tournament": {"attempts": 2, "join": true, "limit": 5}, "finals_after": "87600h"}`)
	server.try("submit", "b", "ana", "1").failsWith(t, "has not joined")
	run("entrants join b ana --extra-attempts 1")
	run("entrants join b bo")
	run("entrants join b cy")
	run("entrants leave b cy")
	run("submit b bo 5 --at " + noon)
	run("submit b ana 1 --at " + noon)
	wantText(t, run("submit b ana 9 --passed 3 --at "+noon), `
PERIOD      SCORE  RANK  OF  WAS  TIER  PASSED  ATTEMPTS LEFT  CHANGED
season:one      9     1   2    2  gold  bo                  1  true
`)
	wantText(t, run("entrants list b"), `
MEMBER  PERIOD      ATTEMPTS LEFT
ana     season:one              1
bo      season:one              1
`)

	server.try("finals", "make", "b", "season:one").failsWith(t, "closes at")
	put("2026-03-28T00:00:00Z")
	wantFields(t, run("finals make b season:one --json"), `{"total": 2}`)
	wantFields(t, run("finals claim b season:one bo --id x --json"), `{"member": "bo", "rank": 2}`)
	server.try("finals", "claim", "b", "season:one", "bo", "--id", "y").failsWith(t, "another id")
	wantText(t, run("finals show b season:one --tier gold"), `
RANK  MEMBER  SCORE  TIER
   1  ana         9  gold
`)
	wantText(t, run("finals member ana --unclaimed"), `
BOARD  PERIOD      RANK  TIER
b      season:one     1  gold
`)
	wantText(t, run("export b --finals --limit 1"), "rank,member,score,at,name,tier,claimed_at\n1,ana,9,"+noon+",,gold,\n")
}
