package suite

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

const closesDaily = `{"operator": "sum", "periods": ["day"], "close_after": "1h", "shards": 2}`

// fridayCloses is when a board with those rules closes the day on which tests begin.
var fridayCloses = instant("2026-03-28T01:00:00Z")

// listener notes every attempt to announce a period, and fails the first few if asked to.
type listener struct {
	mu       sync.Mutex
	failures int
	events   []laurel.PeriodClosed
}

func (l *listener) listen(o *laurel.Options) {
	o.OnPeriodClosed = func(_ context.Context, event laurel.PeriodClosed) error {
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.events = append(l.events, event); len(l.events) <= l.failures {
			return errors.New("the receiver is down")
		}
		return nil
	}
}

func (l *listener) standings() (texts []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, event := range l.events {
		texts = append(texts, event.Standings.Period.ID+": "+lineup(event.Standings.Entries))
	}
	slices.Sort(texts)
	return texts
}

func TestAPeriodClosesOnTimeAndForGood(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		var heard listener
		db := s.server(heard.listen)
		b := db.create("b", closesDaily)
		const late = `{"member": "ana", "score": 1, "at": "2026-03-27T12:00:00Z"}`
		s.setClock(fridayCloses.Add(-time.Microsecond))
		b.send(late, late, `{"member": "bo", "score": 1, "period": "day-1"}`)
		db.runJobs()
		equal(t, heard.standings(), nil)

		s.setClock(fridayCloses)
		refused(t, errOf(b.try(late)), laurel.ErrNoOpenPeriod)
		db.runJobs()
		equal(t, heard.standings(), []string{"2026-03-27: 1 ana 2, 2 bo 1"})
		equal(t, heard.events[0].Standings, b.page(laurel.View{Period: "day-1"}))
		equal(t, heard.events[0].Standings.Period.Closed, true)

		b.put(`{"operator": "sum", "periods": ["day"], "shards": 2}`)
		s.setClock(fridayCloses.Add(-2 * time.Hour))
		refused(t, errOf(b.try(late)), laurel.ErrNoOpenPeriod)

		equal(t, must(b.Like(t.Context(), "ana", "bo", "2026-03-27"))(t), 1)
		succeed(t, b.Ban(t.Context(), "ana"))
		equal(t, must(b.Remove(t.Context(), "bo", laurel.Scope{}))(t), 1)
		b.shows("2026-03-27", "")
	})
}

func TestAWriteThatRacesTheCloseIsAnnouncedOrRefused(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		var heard listener
		slow, closer := s.server(), s.server(heard.listen)
		b := slow.create("b", closesDaily)
		b.add("ana", 1)
		slow.tap.interpose("rank", func() {
			s.setClock(fridayCloses)
			closer.runJobs()
		})
		refused(t, errOf(b.try(`{"member": "bo", "score": 9, "period": "2026-03-27"}`)), laurel.ErrNoOpenPeriod)
		equal(t, heard.standings(), []string{"2026-03-27: 1 ana 1"})
		b.shows("2026-03-27", "1 ana 1")
	})
}

func TestPeriodsThatClosedDuringDowntimeAreAnnouncedOnceBeforeTheyAreDeleted(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		b := s.server().create("b", `{"periods": ["day", "week", "all"], "segments": ["city"], "close_after": "72h", "keep": {"day": 2}}`)
		b.send(`{"member": "ana", "score": 1, "at": "2026-03-25T12:00:00Z"}`, `{"member": "bo", "score": 2, "segments": {"city": "x"}}`)
		var heard listener
		servers := []server{s.server(heard.listen), s.server(heard.listen)}
		for _, downtime := range []time.Duration{2 * day, 40 * day, day} {
			s.advance(downtime)
			concurrently(t, 2, func(i int) error { return servers[i].RunDueJobs(t.Context()) })
		}
		equal(t, heard.standings(), []string{"2026-03-25: 1 ana 1", "2026-03-27: 1 bo 2", "2026-W13: 1 bo 2, 2 ana 1"})
		equal(t, s.traces("period/day/"), nil)
	})
}

func TestDeliveryBacksOffAndKeepsItsID(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		heard := listener{failures: 3}
		db := s.server(heard.listen)
		b := db.create("b", closesDaily)
		var scores []laurel.Submission
		for i, member := range numbered("m", 101) {
			scores = append(scores, score(member, i))
		}
		must(b.SubmitBatch(t.Context(), scores))(t)

		var attemptedAt []int
		for second := range 20 {
			s.setClock(fridayCloses.Add(time.Duration(second) * time.Second))
			if db.runJobs(); len(heard.events) > len(attemptedAt) {
				attemptedAt = append(attemptedAt, second)
			}
			equal(t, must(db.Activity(t.Context()))(t).WebhookBacklog > 0, len(attemptedAt) < 4)
		}
		equal(t, attemptedAt, []int{0, 1, 3, 7})
		first := heard.events[0]
		equal(t, heard.events, []laurel.PeriodClosed{first, first, first, first})
		equal(t, []int{len(first.Standings.Entries), first.Standings.Total}, []int{100, 101})

		succeed(t, b.Delete(t.Context()))
		s.setClock(friday)
		db.create("b", closesDaily).add("ana", 1)
		s.setClock(fridayCloses)
		db.runJobs()
		equal(t, heard.events[4].ID != first.ID, true)
	})
}

func TestOpenAnnouncesInTheBackground(t *testing.T) {
	t.Parallel()
	var heard listener
	s := &site{t: t}
	s.setClock(friday)
	options := s.options()
	heard.listen(options)
	db := must(laurel.Open(t.Context(), t.TempDir(), options))(t)
	defer db.Close()
	b := board{db.Board("b"), t}
	b.put(closesDaily)
	b.add("ana", 1)
	s.setClock(fridayCloses)
	testenv.Eventually(t, "the day is announced", func() bool { return len(heard.standings()) > 0 })
	equal(t, heard.standings()[0], "2026-03-27: 1 ana 1")
}
