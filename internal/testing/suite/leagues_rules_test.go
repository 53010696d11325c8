package suite

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
)

func TestLeaguesThatCannotWorkAreRefused(t *testing.T) {
	t.Parallel()
	db := embeddedSite(t).server()
	b := db.board("b")
	tooMany := `{"name": "` + strings.Join(numbered("d", 33), `"}, {"name": "`) + `"}`
	for leagues, field := range map[string]string{
		`"divisions": []`:                                            "leagues.divisions",
		`"divisions": [` + tooMany + `]`:                             "leagues.divisions",
		`"divisions": [{"name": "a"}, {"name": "a"}]`:                "leagues.divisions",
		`"divisions": [{"name": "a b"}]`:                             "leagues.divisions",
		`"divisions": [{"name": "a", "promote": 1}]`:                 "leagues.divisions[0].promote",
		`"divisions": [{"name": "a", "demote": 1}]`:                  "leagues.divisions[0].demote",
		`"size": 1, ` + threeDivisions:                               "leagues.size",
		`"size": 201, ` + threeDivisions:                             "leagues.size",
		`"idle": "drop", ` + threeDivisions:                          "leagues.idle",
		`"divisions": [{"name": "a", "promote": -1}, {"name": "b"}]`: "leagues.divisions[0].promote",
	} {
		refused(t, b.tryPut(`{"periods": ["day"], "leagues": {`+leagues+`}}`), laurel.ErrInvalid, field)
	}
	for rules, other := range map[string]string{
		`"periods": ["all"]`:                                         "periods",
		`"periods": ["day", "last:7d"]`:                              "periods",
		`"periods": ["day"], "segments": ["s"], "total_of": "s"`:     "total_of",
		`"periods": ["day", "week"]`:                                 "periods",
		`"periods": ["day"], "close_after": "0s"`:                    "close_after",
		`"periods": ["day"], "capacity": 5`:                          "capacity",
		`"periods": ["day"], "operator": "decay", "half_life": "1h"`: "decay",
	} {
		refused(t, b.tryPut(`{`+rules+`, "leagues": {`+threeDivisions+`}}`), laurel.ErrInvalid, "leagues", other)
	}

	b.put(`{}`)
	refused(t, errOf(b.League(t.Context(), "ana", laurel.LeagueQuery{})), laurel.ErrInvalid, "leagues")
	refused(t, b.SetDivision(t.Context(), "ana", "gold"), laurel.ErrInvalid, "leagues")
}

func TestDivisionsOnlyGrowAtTheirEnd(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	with := func(divisions string) string {
		return `{"periods": ["day"], "leagues": {"divisions": [` + divisions + `]}}`
	}
	b := s.server().create("b", with(`{"name": "low"}, {"name": "mid"}`))
	equal(t, must(b.Info(t.Context()))(t).Leagues, &laurel.Leagues{Size: 30, Idle: laurel.IdleStay, Divisions: []laurel.Division{{Name: "low"}, {Name: "mid"}}})
	for _, rules := range []string{
		`{"periods": ["day"]}`, with(`{"name": "low"}`), with(`{"name": "mid"}, {"name": "low"}`), with(`{"name": "new"}, {"name": "low"}, {"name": "mid"}`),
	} {
		refused(t, b.tryPut(rules), laurel.ErrRuleLocked, "leagues.divisions")
	}
	b.place("mid", "ana")
	b.add("ana", 1)
	b.put(with(`{"name": "low"}, {"name": "mid", "promote": 1}, {"name": "top"}`))
	s.setClock(saturday)
	equal(t, b.careers("ana"), "ana top (1 promoted)")
}

func TestLeaguesCanBeAddedToABoardThatHasScores(t *testing.T) {
	t.Parallel()
	db := embeddedSite(t).server()
	b := db.create("b", `{"operator": "sum", "periods": ["day"]}`)
	b.add("ana", 5)
	b.put(dailyLeagues(""))
	equal(t, b.league("ana").Group, nil)
	equal(t, scoresOf(b.add("ana", 1)), "2026-03-27=6 2026-03-27=1")

	byHand := db.create("by-hand", `{"operator": "sum", "periods": ["day"], "segments": ["league"]}`)
	refused(t, byHand.tryPut(dailyLeagues(`"segments": ["league"],`)), laurel.ErrRuleLocked, "segments")
}

func TestSeasonsOfLeaguesCanBeEndedButNotPutOff(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	season := func(name string, from, to time.Duration) string {
		return fmt.Sprintf(`{"name": %q, "starts_at": %q, "ends_at": %q}`, name, friday.Add(from).Format(time.RFC3339), friday.Add(to).Format(time.RFC3339))
	}
	with := func(seasons ...string) string {
		return `{"periods": ["season"], "seasons": [` + strings.Join(seasons, ", ") + `], "leagues": {"idle": "demote", ` + threeDivisions + `}}`
	}
	b := s.server().create("b", with(season("one", 0, 9*day)))
	b.finish("ana", "bo")
	refused(t, b.tryPut(with(season("one", day, 9*day))), laurel.ErrRuleLocked, "put off")

	s.advance(time.Hour)
	b.put(with(season("one", 0, time.Hour), season("two", 5*day, 6*day)))
	refused(t, errOf(b.try(`{"member": "ana", "score": 1}`)), laurel.ErrNoOpenPeriod)
	s.advance(5 * day) // the gap between seasons is no period
	equal(t, b.careers("ana", "bo"), "ana silver (1 promoted), bo bronze (2 stayed)")
	s.advance(day)
	equal(t, b.careers("ana"), "ana bronze (1 promoted)")
}
