package suite

import (
	"testing"
	"time"

	"github.com/laurelrank/laurel"
)

func TestScoresComeBackWithAClockThatJumped(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		b := db.create("b", `{"periods": ["day"], "rate_limit": {"count": 1, "per": "1m"}}`)
		s.advance(400 * day)
		b.add("ana", 1)
		db.runJobs()
		s.setClock(friday.Add(time.Hour))

		equal(t, scoresOf(b.add("ana", 2)), "2026-03-27=2")
		equal(t, b.page(laurel.View{}).Entries[0].At, s.now())

		b.put(`{"periods": ["day"], "close_after": "1h"}`)
		s.advance(day)
		db.runJobs()
		equal(t, scoresOf(b.add("ana", 3)), "2026-03-28=3")
	})
}

func TestUpkeepThatAJumpPutFarAheadStillRuns(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	db := s.server()
	b := db.create("b", `{"retry_window": "1h"}`)
	s.advance(400 * day)
	db.runJobs()
	s.setClock(friday)
	b.send(`{"member": "ana", "score": 1, "id": "1"}`)
	s.advance(2 * time.Hour)
	db.runJobs()
	equal(t, s.traces(" retries "), nil)
}

func TestAClockThatIsSetBackALittleKeepsTiesInOrder(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	b := s.server().create("b", `{}`)
	b.add("zoe", 1)
	s.advance(-500 * time.Millisecond)
	b.add("ana", 1)
	b.shows("", "1 zoe 1, 2 ana 1")
}
