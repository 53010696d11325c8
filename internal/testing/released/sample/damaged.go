package sample

import (
	"fmt"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
)

// WrongTotal is a season's total on a rollup board that is not the sum of its days.
type WrongTotal struct {
	Board, Period, Member string
	Stored                int64
	Right                 int64 // 0 if the member has no day in the season, and so should have no entry
}

// DamagedSegment holds the same entries as the whole of each damaged board, and so the same wrong totals.
const DamagedSegment = "club:north"

// WrongTotals is all that is wrong in the damaged fixtures. The member "bo" is on each board too, and is right.
var WrongTotals = []WrongTotal{
	{Board: "later", Period: "season:spring", Member: "ana", Stored: 9100, Right: 100},
	{Board: "earlier", Period: "season:spring", Member: "ana", Stored: -85, Right: 20},
	{Board: "earlier", Period: "season:winter", Member: "ana", Stored: 105, Right: 0},
}

// Damage fills an empty store with rollup boards, and moves the start of their spring past a day that then changes.
// The first release gets the [WrongTotals] from this.
func Damage(t testing.TB, location string) {
	t.Helper()
	s := open(t, location, Written, laurel.Options{})
	defer s.close()
	rules := func(springDay int) string {
		turn := time.Date(2026, 3, springDay, 0, 0, 0, 0, time.UTC).Format(time.RFC3339)
		return fmt.Sprintf(`{"operator": "latest", "rollup": true, "periods": ["day", "season", "all"], "shards": 2,
			"segments": ["club"], "seasons": [{"name": "winter", "starts_at": "2026-01-01T00:00:00Z", "ends_at": %q},
			{"name": "spring", "starts_at": %q, "ends_at": "2026-06-21T00:00:00Z"}]}`, turn, turn)
	}
	day := func(member string, score int, at string) string {
		return fmt.Sprintf(`{"member": %q, "score": %d, "at": "2026-03-%s:00:00Z", "segments": {"club": "north"}}`, member, score, at)
	}

	s.put("later", rules(20))
	s.submit("later", day("ana", 9000, "23T10"), day("ana", 100, "26T10"), day("bo", 40, "26T10"))
	s.put("later", rules(25))
	s.submit("later", day("ana", 1000, "23T11"))

	s.put("earlier", rules(25))
	s.submit("earlier", day("ana", 105, "23T10"), day("ana", 15, "26T10"), day("bo", 40, "26T10"))
	s.put("earlier", rules(20))
	s.submit("earlier", day("ana", 5, "23T11"))
	s.await(0)
}
