package rules_test

import (
	"testing"

	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/laureltype"
)

func TestPeriodsAreNamedByKindByStepOrByID(t *testing.T) {
	set := create(t, `"periods": ["week", "day", "season"], "seasons": [`+spring+`]`)
	for name, want := range map[string]string{"": "2026-W13", "day": "2026-03-27", "week-1": "2026-W12", "2025-01-02": "2025-01-02", "season": "season:spring"} {
		p := period(t, set, name)
		equal(t, p.ID, want)
		stored, err := set.Stored(p.Tables)
		succeed(t, err)
		equal(t, stored.Whole, p.Whole)
	}
	refused(t, errOf(set.Named("month", friday)), laureltype.ErrInvalid, "period")
	refused(t, errOf(set.Named("season:winter", friday)), laureltype.ErrPeriodNotFound, "period")
}

func TestDaysAndWeeksBeginWhenTheRulesSay(t *testing.T) {
	set := create(t, `"periods": ["day", "week"], "timezone": "Asia/Seoul", "day_start": "04:30", "week_start": "sunday"`)
	equal(t, period(t, set, "day").Start.UTC(), instant("2026-03-27T04:30:00+09:00").UTC())
	equal(t, period(t, set, "week").Start.UTC(), instant("2026-03-22T04:30:00+09:00").UTC())
}

func TestAReadersZonePicksTheirDay(t *testing.T) {
	p, err := create(t, `"periods": ["day"]`).Viewed(laureltype.View{Timezone: "Pacific/Kiritimati"}, friday)
	succeed(t, err)
	equal(t, p.ID, "2026-03-28")
}

func TestAViewPicksASegmentOrTeams(t *testing.T) {
	set := create(t, `"segments": ["guild", "city"], "teams": {"guild": {}}`)
	succeed(t, set.CheckView("city:a:b", ""))
	succeed(t, set.CheckView("", "guild"))
	for _, segment := range []string{"city", "city:", "land:x", "league:bronze-1"} {
		refused(t, set.CheckView(segment, ""), laureltype.ErrInvalid, "segment")
	}
	refused(t, set.CheckView("", "city"), laureltype.ErrInvalid, "by")
	refused(t, set.CheckView("guild:owls", "guild"), laureltype.ErrInvalid, "by")
	succeed(t, rules.RefuseTeams("a pop", ""))
	refused(t, rules.RefuseTeams("a pop", "guild"), laureltype.ErrInvalid, "by")

	owls := set.Ranking(period(t, set, ""), "guild:owls")
	teams, team, counts := set.TeamOf(owls)
	equal(t, counts, true)
	equal(t, set.MembersOf(teams, team), owls)
}

func TestAKindOfPeriodIsOneOfTheBoardsAndNoWindow(t *testing.T) {
	set := create(t, `"periods": ["last:3d", "day", "week"]`)
	for name, want := range map[laureltype.PeriodKind]string{"": "day", "week": "week"} {
		kind, err := set.Kind(name)
		succeed(t, err)
		equal(t, kind.String(), want)
	}
	refused(t, errOf(set.Kind("month")), laureltype.ErrInvalid, "kind")
	refused(t, errOf(set.Kind("last:3d")), laureltype.ErrInvalid, "kind")
}
