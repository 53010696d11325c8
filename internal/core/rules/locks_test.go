package rules_test

import (
	"strings"
	"testing"

	"github.com/laurelrank/laurel/laureltype"
)

func TestAChangeThatWouldAlterWhatIsStoredIsRefused(t *testing.T) {
	const daily = `"periods": ["day"]`
	for _, test := range []struct{ from, to, field string }{
		{``, `"order": "asc"`, "order"},
		{``, `"operator": "sum"`, "operator"},
		{``, `"type": "float"`, "type"},
		{`"type": "decimal"`, `"type": "decimal", "decimals": 3`, "decimals"},
		{``, `"ties": "member"`, "ties"},
		{``, `"ranks": "dense"`, "ranks"},
		{``, `"timezone": "Asia/Seoul"`, "timezone"},
		{``, `"day_start": "04:00"`, "day_start"},
		{``, `"week_start": "sunday"`, "week_start"},
		{decaying, `"operator": "decay", "half_life": "2h"`, "half_life"},
		{``, `"shards": 2`, "shards"},
		{``, `"tiebreaks": [{"name": "t"}]`, "tiebreaks"},
		{`"segments": ["a"]`, `"segments": ["b"]`, "segments"},
		{``, daily, "periods"},
		{daily, daily + `, "rollup": true`, "rollup"},
		{guildTeams, `"segments": ["guild"]`, "teams"},
		{levelTotal, `"segments": ["level"]`, "total_of"},
		{daily + `, ` + oneLeague, daily, "leagues"},
		{daily + `, "segments": ["league"]`, daily + `, "segments": ["league"], ` + oneLeague, "leagues"},
		{daily + `, ` + oneLeague, daily + `, "leagues": {"divisions": [{"name": "wood"}, {"name": "bronze"}]}`, "leagues.divisions"},
		{`"periods": ["season"], "seasons": [` + spring + `]`, `"periods": ["season"], "seasons": [` + summer + `]`, "seasons"},
	} {
		t.Run(test.field, func(t *testing.T) {
			refused(t, errOf(create(t, test.from).Change(parsed[laureltype.Rules](t, test.to), friday)), laureltype.ErrRuleLocked, test.field)
		})
	}
}

func TestListsMayGrowAndTheOtherRulesChangeFreely(t *testing.T) {
	const next = `"segments": ["b", "a"], "periods": ["day", "all"], "title": "New", "max_score": 9, "log": "1h"`
	equal(t, change(t, create(t, `"segments": ["a"], "capacity": 5`), next, friday).Rules, create(t, next).Rules)
}

func TestASeasonMayMoveUntilItCloses(t *testing.T) {
	const given = `"periods": ["season"], "close_after": "24h", "seasons": [` + spring + `]`
	set, longer := create(t, given), parsed[laureltype.Rules](t, strings.Replace(given, "04-01", "05-01", 1))
	succeed(t, errOf(set.Change(longer, instant("2026-04-01T23:59:59Z"))))
	refused(t, errOf(set.Change(longer, instant("2026-04-02T00:00:00Z"))), laureltype.ErrRuleLocked, "seasons")
}

func TestALeaguesSeasonCannotBePutOffOnceItHasBegun(t *testing.T) {
	const given = `"periods": ["season"], "seasons": [` + spring + `], ` + oneLeague
	set, later := create(t, given), parsed[laureltype.Rules](t, strings.Replace(given, "03-01", "03-30", 1))
	succeed(t, errOf(set.Change(later, instant("2026-02-28T00:00:00Z"))))
	refused(t, errOf(set.Change(later, friday)), laureltype.ErrRuleLocked, "seasons")
}

func TestARefusalNamesTheRebuildOnlyWhereThatIsAWayOut(t *testing.T) {
	for to, isWayOut := range map[string]bool{
		`"order": "asc", "shards": 2, "timezone": "Asia/Seoul"`: true,
		guildTeams: true,
		decaying:   false,
		`"order": "asc", "tiebreaks": [{"name": "t"}]`: false,
	} {
		set, next := create(t, ``), parsed[laureltype.Rules](t, to)
		equal(t, strings.Contains(errOf(set.Change(next, friday)).Error(), "rebuild=true"), isWayOut)
		equal(t, errOf(set.Rebuild(next, friday)) == nil, isWayOut)
	}
}
