package suite

import (
	"testing"
	"time"

	"github.com/laurelrank/laurel"
)

const playersCities = `{"segments": ["city"], "operator": "sum", "access": {"write": "players"}}`

func (b board) playerSends(member string, cities ...string) error {
	s := inCities(member, 1, cities...)
	s.ByPlayer = true
	return errOf(b.Submit(b.t.Context(), s))
}

func TestAPlayerIsHeldToARateUnlessTheBoardHasItsOwn(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		b, other := db.create("b", playersCities), s.server().board("b")
		for range 60 {
			succeed(t, b.playerSends("ana"))
			succeed(t, other.playerSends("ana"))
		}
		refused(t, b.playerSends("ana"), laurel.ErrRateLimited, "120")
		succeed(t, b.playerSends("bo"))
		b.add("ana", 1000)
		s.advance(time.Minute)
		succeed(t, b.playerSends("ana"))
		b.shows("all", "1 ana 1121, 2 bo 1")

		s.advance(time.Hour)
		db.runJobs()
		equal(t, s.traces(" rates "), nil)

		b.put(`{"segments": ["city"], "operator": "sum", "access": {"write": "players"}, "rate_limit": {"count": 121, "per": "1m"}}`)
		for range 121 {
			succeed(t, b.playerSends("ana"))
		}
		refused(t, b.playerSends("ana"), laurel.ErrRateLimited, "121")
	})
}

func TestAPlayerIsHeldTo256SegmentsUnlessTheBoardHasItsOwnLimit(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		b := s.server().create("b", playersCities)
		for _, prefix := range numbered("p", 8) {
			succeed(t, b.playerSends("ana", numbered(prefix+"-", 32)...))
		}
		refused(t, b.playerSends("ana", "lima"), laurel.ErrInvalid, "256")
		b.enters("ana", 1, "lima")
		succeed(t, b.playerSends("ana", "lima"))

		must(b.Remove(t.Context(), "ana", laurel.Scope{Segment: "city:lima"}))(t)
		b.put(`{"segments": ["city"], "operator": "sum", "access": {"write": "players"}, "segments_per_member": 257}`)
		succeed(t, b.playerSends("ana", "oslo"))
		refused(t, b.playerSends("ana", "rome"), laurel.ErrInvalid, "257")

		succeed(t, b.Clear(t.Context(), laurel.Scope{Period: "all"}))
		equal(t, s.traces("/segments "), nil)
	})
}

func TestABannedPlayerStartsNoSegment(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		b := db.create("b", playersCities)
		succeed(t, b.playerSends("ana", "lima"))
		succeed(t, b.playerSends("bo", "oslo"))
		succeed(t, b.Ban(t.Context(), "ana"))
		succeed(t, b.playerSends("ana", "lima", "oslo", "rome"))
		equal(t, s.traces("rome"), nil)
		b.enters("ana", 1, "baku")

		succeed(t, b.Unban(t.Context(), "ana"))
		for segment, want := range map[string]string{"": "1 ana 3", "city:lima": "1 ana 2", "city:oslo": "2 ana 1", "city:baku": "1 ana 1"} {
			standing := must(b.Entry(t.Context(), "ana", laurel.View{Segment: segment}))(t)
			equal(t, lineup([]laurel.Entry{standing.Entry}), want)
		}
	})
}
