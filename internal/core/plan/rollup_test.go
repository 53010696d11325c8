package plan_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/laureltype"
)

const rolledUp = `"rollup": true, "periods": ["day", "week", "all"]`

func TestARollupAddsUpTheBestOfEachDay(t *testing.T) {
	b := newBoard(t, rolledUp)
	b.submit("ana 100", b.ago(7*day))
	b.submit("ana 10", b.ago(day))
	equal(t, b.submit("ana 1, ana 3, ana 2").results, "2026-03-27 3>3, 2026-W13 13>13, all 113>113")
	b.correct("day-1", "ana 20")
	b.shows("week", "ana 23")
	refused(t, b.CheckSource(b.ranking("week")), laureltype.ErrInvalid)
}

func TestATotalLosesTheTimeAndDataOfAVoidedDay(t *testing.T) {
	b := newBoard(t, rolledUp+`, `+logged)
	b.submit("ana 10", b.ago(day), `"id": "a"`, `"data": {"v":1}`)
	b.submit("ana 1", `"id": "b"`, `"data": {"v":2}`)
	equal(t, b.entry("week", "ana").At, b.now.UnixMicro())
	b.void("ana", "b")
	total := b.entry("week", "ana")
	equal(t, []any{total.At, total.Data}, []any{b.now.Add(-day).UnixMicro(), `{"v":1}`})
	b.void("ana", "a")
	b.shows("week", "")
}

func TestDaysFollowASeasonThatMoves(t *testing.T) {
	const seasonFrom = `"rollup": true, "periods": ["day", "season"],
		"seasons": [{"name": "s", "starts_at": "2026-03-%dT00:00:00Z", "ends_at": "2026-04-01T00:00:00Z"}]`
	b := newBoard(t, fmt.Sprintf(seasonFrom, 27))
	b.submit("ana 10", b.ago(day))
	b.submit("ana 1")
	for _, move := range []struct {
		start int
		want  string
	}{{26, "ana 11"}, {26, "ana 11"}, {27, "ana 1"}} {
		b.changeRules(fmt.Sprintf(seasonFrom, move.start))
		b.do(func(w *plan.Writer) error { return w.CatchUp(b.ranking("day-1"), "ana") })
		b.shows("season", move.want)
	}
}

func TestAVoidThatLeavesADayAsItIsMakesNoTotal(t *testing.T) {
	b := newBoard(t, rolledUp+`, `+logged)
	b.submit("ana 5")
	b.submit("ana 1", `"id": "x"`)
	delete(b.stored, cell{b.ranking("week").Table, b.Codec.Key("ana")}) // as a removal that is under way does
	b.void("ana", "x")
	b.shows("week", "")
}

func TestAChangeOfRulesSaysWhichDaysMustCatchUp(t *testing.T) {
	b := newBoard(t, `"rollup": true, "periods": ["day", "season"]`)
	mustCatchUp := func(next string) (today, lastMonth bool) {
		old := b.Set
		b.changeRules(`"rollup": true, ` + next)
		for _, stretch := range b.Outdated(old) {
			today, lastMonth = today || stretch.Holds(b.now), lastMonth || stretch.Holds(b.now.Add(-30*day))
		}
		return today, lastMonth
	}
	const season = `"seasons": [{"name": "s", "starts_at": "2026-03-20T00:00:00Z", "ends_at": "2026-04-01T00:00:00Z"}]`
	equal(t, fmt.Sprint(mustCatchUp(season+`, "periods": ["day", "season"]`)), "true false")
	equal(t, fmt.Sprint(mustCatchUp(season+`, "periods": ["day", "season"], "title": "New"`)), "false false")
	equal(t, fmt.Sprint(mustCatchUp(season+`, "periods": ["day", "season", "all"]`)), "true true")
}

func TestASeasonThatClosesDuringADayTakesNoMoreOfItsScores(t *testing.T) {
	b := newBoard(t, `"rollup": true, "periods": ["day", "season"], "close_after": "0s",
		"seasons": [{"name": "s", "starts_at": "2026-03-01T00:00:00Z", "ends_at": "2026-03-27T12:00:00Z"}]`)
	b.submit("ana 5")
	b.advance(3 * time.Hour)
	b.submit("ana 9")
	equal(t, b.repair("ana"), 0)
	b.shows("season:s", "ana 5")
	b.correct("day", "ana 7")
	b.shows("season:s", "ana 7")
}

func TestATotalKeepsTheDaysThatHaveBeenDeleted(t *testing.T) {
	b := newBoard(t, rolledUp+`, `+logged)
	b.submit("ana 10", b.ago(day))
	b.submit("ana 1", `"id": "x"`)
	yesterday := b.ranking("day-1")
	b.changeProgress(func(p *rules.Progress) { p.Deleted = p.Deleted.With(yesterday.Period.Period) })
	delete(b.stored, cell{yesterday.Table, b.Codec.Key("ana")})
	b.void("ana", "x")
	equal(t, b.repair("ana"), 0)
	b.shows("week", "ana 10")
	b.shows("all", "ana 10")
}
