package plan_test

import (
	"testing"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/store"
)

func TestOnlyRankingsThatAFeatureCanCheckAreVerified(t *testing.T) {
	b := newBoard(t, rolledUp+`, "segments": ["city"]`)
	equal(t, b.Verifies(b.ranking("week city:oslo"), b.now), true)
	b = newBoard(t, `"segments": ["city"]`)
	equal(t, b.Verifies(b.ranking("all"), b.now), true) // for its likes
	equal(t, b.Verifies(b.ranking("all city:oslo"), b.now), false)
}

func TestRowsThatTheirFeatureCannotReadAreReported(t *testing.T) {
	b, junk := newBoard(t, guilds(``)), store.Row{Content: store.Listing("\xff")}
	teams := b.Teams(b.ranking("").Period, "guild").Table
	succeed(t, b.CheckRow(layout.TeamValue, teams, junk))
	succeed(t, b.CheckRow(layout.Opaque, layout.Log, junk))
	equal(t, newBoard(t, ``).CheckRow(layout.TeamValue, teams, junk) != nil, true)
	equal(t, b.CheckRow(layout.CareerValue, layout.Seats, junk) != nil, true)
	equal(t, b.CheckRow(layout.VacanciesValue, layout.Vacancies, junk) != nil, true)
}

func TestVerifyingFindsAPartThatTheIndexLacks(t *testing.T) {
	b := newBoard(t, totalOfLevels)
	b.submit("ana 5", in("level:1"))
	part := plan.Place{Ranking: b.ranking("all level:1"), Member: "ana"}
	delete(b.stored, cell{part.Period.Tables.SegmentIndex(), layout.Pair("ana", "level:1")})
	faults, err := run(b, func(w *plan.Writer) ([]plan.Fault, error) { return w.Verify(part) })
	succeed(t, err)
	equal(t, len(faults), 1)

	b.do(func(w *plan.Writer) error {
		w.ReindexSegment(part)
		return nil
	})
	equal(t, b.repair("ana"), 0)
}

func TestVerifyingMendsATeamAndACountOfLikes(t *testing.T) {
	b := newBoard(t, guilds(``))
	b.submit("ana 5, bo 1", in("guild:owls"))
	b.likesAfter("ana", "cy", true)
	b.likesAfter("ana", "di", true)
	delete(b.stored, cell{b.ranking("all guild:owls").Table, b.Codec.Key("bo")})
	delete(b.stored, cell{b.ranking("").Period.Tables.Likes().Forward, layout.Pair("ana", "cy")})
	equal(t, b.repair("ana"), 2)
	b.showsGuilds("owls 5")
	equal(t, b.entry("", "ana").Likes, 1)
}

func TestVerifyingGivesBackALostSeat(t *testing.T) {
	b := newBoard(t, twoDivisions)
	b.submit("ana 1, bo 1")
	equal(t, b.repair("ana", "bo"), 0)
	delete(b.stored, cell{layout.Seats, "ana"})
	equal(t, b.repair("ana", "bo"), 1)
	b.submit("ana 2")
	b.shows("day league:low-1", "ana 2, bo 1")
}
