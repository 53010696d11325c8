package main

import (
	"strings"
	"testing"
)

func TestCompetitionRulesFromFlags(t *testing.T) {
	server := launchServer(t)
	wantFields(t, server.must(strings.Fields(`board put war --format time --segments clan,city,club --teams clan,city:average::2
		--team club:sum:3 --tiers gold:rank:3,silver:percent:12.5,bronze:score:1:30,rest`)...),
		`{"teams": {"clan": {"score": "sum", "min_members": 1}, "city": {"score": "average", "min_members": 2},
			"club": {"score": "sum", "best": 3, "min_members": 1}},
		"tiers": [{"name": "gold", "rank": 3}, {"name": "silver", "percent": 12.5}, {"name": "bronze", "score": 90}, {"name": "rest"}]}`)
	wantFields(t, server.must("board", "put", "quest", "--segments", "level", "--total-of", "level"), `{"total_of": "level"}`)

	for flag, want := range map[string]string{
		"--tiers=gold:3": "NAME:rank:N", "--tiers=gold:rank": "NAME:rank:N", "--tiers=gold:rank:0": "rank",
		"--teams=clan:sum:ten": "BEST", "--teams=clan:median": "average", "--teams=clan:sum:0": "best",
	} {
		server.try("board", "put", "b", "--segments", "clan", flag).failsWith(t, want)
	}
}

func TestShowingAndExportingTeams(t *testing.T) {
	server := launchServer(t)
	server.must(strings.Fields("board put b --segments clan,city --teams clan,city:average --tiebreaks wins --tiers gold:rank:1,rest")...)
	submit := func(member, score, clan string) string {
		return server.must("submit", "b", member, score, "--tiebreak", "wins=1", "--segment", "clan:"+clan, "--segment", "city:oslo", "--at", noon)
	}
	submit("ana", "50", "owls")
	submit("bo", "30", "owls")
	wantText(t, submit("cy", "70", "=foxes"), `
PERIOD  SEGMENT      SCORE  RANK  OF  TIER  CHANGED
all                     70     1   3  gold  true
all     city:oslo       70     1   3  gold  true
all     clan:=foxes     70     1   1  gold  true
`)
	submit("di", "0", "owls")

	wantText(t, server.must("top", "b", "--by", "clan"), `
RANK  TEAM    SCORE  WINS  MEMBERS  TIER  AT
   1  owls       80     3        3  gold  2026-03-27T12:00:00Z
   2  =foxes     70     1        1  rest  2026-03-27T12:00:00Z
`)
	wantText(t, server.must("rank", "b", "oslo", "--by", "city"), `
RANK  TEAM  SCORE  MEMBERS  TIER  AT
   1  oslo   37.5        4  gold  2026-03-27T12:00:00Z
`)
	wantText(t, membersIn(server.must("top", "b", "--tier", "rest")), "ana bo di")

	wantText(t, server.must("export", "b", "--by", "clan"), `
rank,member,score,wins,members,at,name,tier
1,owls,80,3,3,2026-03-27T12:00:00Z,,gold
2,'=foxes,70,1,1,2026-03-27T12:00:00Z,,rest
`)
	wantText(t, server.must("export", "b", "--by", "city"), `
rank,member,score,members,at,name,tier
1,oslo,37.5,4,2026-03-27T12:00:00Z,,gold
`)
	wantFields(t, server.must("export", "b", "--by", "clan", "--format", "jsonl", "--limit", "1"), `{"member": "owls", "members": 3, "tier": "gold"}`)

	server.try("export", "b", "--by", "clan", "--each-segment", "city").failsWith(t, "leave out --by")
	server.try("export", "b", "--by", "clan", "--segment", "clan:owls").failsWith(t, "by and segment")
	server.try("top", "b", "--by", "guild").failsWith(t, "city, clan")
}
