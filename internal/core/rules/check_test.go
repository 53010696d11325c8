package rules_test

import (
	"testing"
	"time"

	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/laureltype"
)

const (
	decaying   = `"operator": "decay", "half_life": "1h"`
	oneLeague  = `"leagues": {"divisions": [{"name": "bronze"}]}`
	guildTeams = `"segments": ["guild"], "teams": {"guild": {}}`
	levelTotal = `"segments": ["level"], "total_of": "level"`
	spring     = `{"name": "spring", "starts_at": "2026-03-01T00:00:00Z", "ends_at": "2026-04-01T00:00:00Z"}`
	summer     = `{"name": "summer", "starts_at": "2026-04-01T00:00:00Z", "ends_at": "2026-07-01T00:00:00Z"}`
)

// checkRefusedRules takes rules, each with the field that their refusal must name.
func checkRefusedRules(t *testing.T, fieldByRules map[string]string) {
	for given, field := range fieldByRules {
		t.Run(given, func(t *testing.T) {
			refused(t, errOf(rules.Create(parsed[laureltype.Rules](t, given), friday)), laureltype.ErrInvalid, field)
		})
	}
}

func TestARuleWithABadValueIsRefusedByName(t *testing.T) {
	checkRefusedRules(t, map[string]string{
		`"operator": "max"`:                                       "operator",
		`"order": "up"`:                                           "order",
		`"type": "decimal", "decimals": 10`:                       "decimals",
		`"tiebreaks": [{"name": "t", "type": "text"}]`:            "tiebreaks[0].type",
		`"ties": "latest"`:                                        "ties",
		`"ranks": "fractional"`:                                   "ranks",
		`"capacity": -1`:                                          "capacity",
		`"shards": 65`:                                            "shards",
		`"min_score": 2, "max_score": 1`:                          "min_score",
		`"max_score": 1.5`:                                        "max_score",
		`"periods": ["day", "fortnight"]`:                         "periods[1]",
		`"periods": ["day", "day"]`:                               "periods[1]",
		`"periods": ["day", "last:1d"]`:                           "periods[1]",
		`"keep": {"all": 1}`:                                      "keep",
		`"periods": ["day"], "keep": {"day": -1}`:                 "keep.day",
		`"close_after": "-1s"`:                                    "close_after",
		`"operator": "decay", "half_life": "59s"`:                 "half_life",
		`"timezone": "Mars/Olympus"`:                              "timezone",
		`"day_start": "4:00"`:                                     "day_start",
		`"week_start": "funday"`:                                  "week_start",
		`"rate_limit": {"count": 0, "per": "1s"}`:                 "rate_limit.count",
		`"rate_limit": {"count": 1}`:                              "rate_limit.per",
		`"access": {"write": "public"}`:                           "access.write",
		`"log": "-1h"`:                                            "log",
		`"movement": "year"`:                                      "movement",
		`"segments_per_member": -1`:                               "segments_per_member",
		`"tiers": [{"name": "a", "rank": 1, "score": 1}]`:         "tiers[0]",
		`"tiers": [{"name": "a"}, {"name": "b"}]`:                 "tiers[0]",
		`"tiers": [{"name": "a", "percent": 100.5}]`:              "tiers[0].percent",
		`"teams": {"guild": {}}`:                                  "teams",
		`"segments": ["g"], "teams": {"g": {"best": 101}}`:        "teams.g.best",
		`"leagues": {"divisions": []}`:                            "leagues.divisions",
		`"leagues": {"size": 1, "divisions": [{"name": "a"}]}`:    "leagues.size",
		`"leagues": {"divisions": [{"name": "a", "promote": 1}]}`: "leagues.divisions[0].promote",
		`"leagues": {"divisions": [{"name": "a", "demote": 1}]}`:  "leagues.divisions[0].demote",
	})
}

func TestRulesThatDoNotFitTogetherAreRefused(t *testing.T) {
	checkRefusedRules(t, map[string]string{
		`"decimals": 2`: "decimals",
		`"tiebreaks": [{"name": "t", "decimals": 2}]`: "tiebreaks[0].decimals",
		`"keep": {"day": 1}`:                          "keep.day",
		`"operator": "decay"`:                         "half_life",
		`"half_life": "1h"`:                           "half_life",
		decaying + `, "order": "asc"`:                 "operator",
		`"seasons": [` + spring + `]`:                 "seasons",
		`"shards": 2, "capacity": 1`:                  "shards",
		`"shards": 2, "ranks": "dense"`:               "shards",
		`"log": "1h", "capacity": 1`:                  "log",
		`"movement": "day", "ranks": "dense"`:         "movement",

		`"rollup": true, "periods": ["week", "day"]`:            "rollup",
		`"rollup": true, "periods": ["day", "hour"]`:            "rollup",
		`"rollup": true, "periods": ["day"], "operator": "sum"`: "rollup",

		`"periods": ["last:3d"]`:                                         "periods",
		`"periods": ["day", "last:3d"], "operator": "latest"`:            "periods",
		`"periods": ["day", "last:3d"], "keep": {"day": 1}`:              "keep.day",
		`"periods": ["day", "last:2d", "last:3d", "last:4d", "last:5d"]`: "periods",

		oneLeague: "leagues",
		oneLeague + `, "periods": ["day", "week"]`:              "leagues",
		oneLeague + `, "periods": ["day"], "close_after": "0s"`: "leagues",

		guildTeams + `, "shards": 2`:                                   "teams",
		guildTeams + `, "type": "float"`:                               "teams",
		guildTeams + `, "tiebreaks": [{"name": "t", "type": "float"}]`: "teams",
		levelTotal + `, "operator": "sum"`:                             "total_of",
		`"segments": ["level", "city"], "total_of": "level"`:           "total_of",
		`"tiers": [{"name": "a", "percent": 1}], "capacity": 1`:        "tiers",
	})
}

func TestRulesThatNeedEveryEntryOrExactSumsRefuseCapacityAndDecay(t *testing.T) {
	for given, field := range map[string]string{
		`"periods": ["day"], ` + oneLeague: "leagues", guildTeams: "teams", levelTotal: "total_of", `"movement": "day"`: "movement",
		`"periods": ["day"], "rollup": true`: "rollup", `"periods": ["day", "last:3d"]`: "periods",
	} {
		checkRefusedRules(t, map[string]string{given + `, "capacity": 1`: field, given + `, ` + decaying: field})
	}
}

func TestSeasonsMayTouchButNotOverlap(t *testing.T) {
	set := create(t, `"periods": ["season"], "seasons": [`+summer+`,`+spring+`]`)
	equal(t, idsOf(set.Seasons()), "season:spring season:summer")

	set.Rules.Seasons[0].StartsAt = set.Rules.Seasons[0].StartsAt.Add(-time.Second)
	refused(t, errOf(rules.Create(set.Rules, friday)), laureltype.ErrInvalid, "seasons[0].starts_at")
	set.Rules.Seasons[0].StartsAt = set.Rules.Seasons[0].EndsAt
	refused(t, errOf(rules.Create(set.Rules, friday)), laureltype.ErrInvalid, "seasons[0].ends_at")
}

func TestValuesAtTheirLimitsAreTaken(t *testing.T) {
	for _, given := range []string{
		`"shards": 64`, `"type": "decimal", "decimals": 9`, `"min_score": 1, "max_score": 1`, `"close_after": "0s"`,
		`"operator": "decay", "half_life": "1m"`, `"tiers": [{"name": "a", "percent": 100}, {"name": "rest"}]`,
		`"periods": ["day", "last:2d", "last:3d", "last:4d"], "keep": {"day": 3}`,
		`"segments": ["g"], "teams": {"g": {"score": "average"}}, "tiebreaks": [{"name": "t", "type": "float"}]`,
	} {
		create(t, given)
	}
}

func TestDefaults(t *testing.T) {
	for short, inFull := range map[string]string{
		``: `"operator": "best", "order": "desc", "type": "integer", "format": "number", "ties": "earliest", "ranks": "ordinal",
			"periods": ["all"], "timezone": "UTC", "day_start": "00:00", "week_start": "monday", "retry_window": "24h", "shards": 1,
			"access": {"read": "server", "write": "server"}`,
		`"format": "time"`:                 `"format": "time", "order": "asc", "type": "decimal", "decimals": 3`,
		`"type": "decimal"`:                `"type": "decimal", "decimals": 2`,
		decaying:                           decaying + `, "type": "float"`,
		`"tiebreaks": [{"name": "t"}]`:     `"tiebreaks": [{"name": "t", "order": "desc", "type": "integer"}]`,
		guildTeams:                         `"segments": ["guild"], "teams": {"guild": {"score": "sum", "min_members": 1}}`,
		`"periods": ["day"], ` + oneLeague: `"periods": ["day"], "leagues": {"size": 30, "idle": "stay", "divisions": [{"name": "bronze"}]}`,
	} {
		equal(t, create(t, short).Rules, create(t, inFull).Rules)
	}
}

func TestCompiledRulesShareNoMemoryWithTheCaller(t *testing.T) {
	const given = guildTeams + `, "periods": ["day"], "keep": {"day": 1}, "rate_limit": {"count": 1, "per": "1s"},
		"tiers": [{"name": "a"}], ` + oneLeague
	sent := parsed[laureltype.Rules](t, given)
	set, err := rules.Create(sent, friday)
	succeed(t, err)

	sent.Segments[0], sent.Periods[0], sent.Tiers[0].Name, sent.Leagues.Divisions[0].Name = "x", "x", "x", "x"
	sent.Keep["day"], sent.RateLimit.Count, sent.Teams["guild"] = 9, 9, laureltype.Team{Best: 9}
	equal(t, set.Rules, create(t, given).Rules)
}
