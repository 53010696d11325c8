package rules_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/laureltype"
)

func dailyLeagues(idle string, promote int) string {
	return fmt.Sprintf(`"periods": ["day"], "leagues": {"size": 5, "idle": %q, "divisions": [
		{"name": "low", "promote": 1}, {"name": "mid-a", "promote": %d, "demote": 2}, {"name": "top"}]}`, idle, promote)
}

func zonesOf(set *rules.Set, p *rules.Period, division int) (zones []laureltype.Zone) {
	for rank := 1; rank <= 5; rank++ {
		zones = append(zones, set.Zone(p, division, rank, 1))
	}
	return zones
}

func TestZonesAreAtTheTopAndBottomOfAFullGroup(t *testing.T) {
	set := create(t, dailyLeagues("stay", 2))
	today := period(t, set, "day")
	equal(t, zonesOf(set, today, 0), []laureltype.Zone{"promote", "", "", "", ""})
	equal(t, zonesOf(set, today, 1), []laureltype.Zone{"promote", "promote", "", "demote", "demote"})
	equal(t, set.Zone(today, 1, 0, 1), "") // a banned member has no rank
}

func TestNobodyIsPromotedForNothingWhereHigherIsBetter(t *testing.T) {
	points, strokes := create(t, dailyLeagues("stay", 2)), create(t, dailyLeagues("stay", 2)+`, "order": "asc"`)
	today := period(t, points, "day")
	for _, score := range []int64{0, -1} {
		equal(t, points.Zone(today, 1, 1, score), "")
		equal(t, points.Zone(today, 1, 5, score), laureltype.ZoneDemote)
		equal(t, strokes.Zone(today, 1, 1, score), laureltype.ZonePromote)
	}
}

func TestAPeriodIsJudgedByTheTermsItEndedUnder(t *testing.T) {
	midnight := instant("2026-03-28T00:00:00Z")
	set := change(t, create(t, dailyLeagues("stay", 2)), dailyLeagues("stay", 1), midnight)
	equal(t, set.Zone(period(t, set, "2026-03-27"), 1, 2, 1), laureltype.ZonePromote)
	equal(t, set.Zone(period(t, set, "2026-03-28"), 1, 2, 1), "")
}

func TestIdlenessCostsADivisionForEachPeriodUnderThatRule(t *testing.T) {
	set := create(t, dailyLeagues("demote", 1))
	seated := period(t, set, "day")
	equal(t, set.IdleCost(seated, friday.Add(day), 9), 0)
	equal(t, set.IdleCost(seated, friday.Add(4*day), 9), 3)
	equal(t, set.IdleCost(seated, friday.Add(4*day), 2), 2)

	lenient := change(t, set, dailyLeagues("stay", 1), friday.Add(2*day))
	equal(t, lenient.IdleCost(seated, friday.Add(9*day), 9), 1)
	strictAgain := change(t, lenient, dailyLeagues("demote", 1), friday.Add(7*day))
	equal(t, strictAgain.IdleCost(seated, friday.Add(9*day), 9), 3)
}

func TestClosingIsDueTheMomentAPeriodEnds(t *testing.T) {
	set, midnight := create(t, dailyLeagues("stay", 1)), instant("2026-03-28T00:00:00Z")
	equal(t, set.IsClosingDue(midnight.Add(-time.Microsecond)), false)
	equal(t, set.IsClosingDue(midnight), true)
	equal(t, withProgress(t, set, rules.Progress{Closed: set.ClosedBy(midnight)}).IsClosingDue(midnight), false)
	equal(t, create(t, `"periods": ["day"]`).IsClosingDue(midnight), false)
}

func TestAGroupIsNamedForItsDivisionAndNumber(t *testing.T) {
	set := create(t, dailyLeagues("stay", 1))
	equal(t, set.GroupSegment(1, 12), "league:mid-a-12")
	equal(t, fmt.Sprint(set.ParseGroup("league:mid-a-12")), "1 12 true")
	for _, segment := range []string{"", "low-1", "league:low", "league:low-x", "league:other-1"} {
		_, _, isGroup := set.ParseGroup(segment)
		equal(t, isGroup, false)
	}
}

func TestAScoreFromJustAheadOfTheTurnStaysInTheRunningPeriod(t *testing.T) {
	set, now := create(t, dailyLeagues("stay", 1)), instant("2026-03-27T23:59:59Z")
	periodsOf := func(fields string) string {
		var valid rules.Submission
		succeed(t, set.Validate(&valid, new(parsed[laureltype.Submission](t, fields)), now, now.Add(time.Second).UnixMicro()))
		return idsOf(valid.Periods)
	}
	equal(t, periodsOf(anaScores), "2026-03-27")
	equal(t, periodsOf(anaScores+`, "at": "2026-03-28T00:00:00Z"`), "")
}

func TestDivisionsAreFoundByName(t *testing.T) {
	set := create(t, dailyLeagues("stay", 1))
	succeed(t, set.CheckLeagues())
	refused(t, create(t, ``).CheckLeagues(), laureltype.ErrInvalid, "")
	equal(t, fmt.Sprint(set.DivisionNamed("top")), "2 <nil>")
	refused(t, errOf(set.DivisionNamed("other")), laureltype.ErrInvalid, "division")
}
