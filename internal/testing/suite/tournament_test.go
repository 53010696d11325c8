package suite

import (
	"errors"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/value/lists"
)

func (b board) join(member string) laurel.Entrant {
	b.t.Helper()
	return must(b.Join(b.t.Context(), member, laurel.Joining{}))(b.t)
}

// succeeding counts how many of some concurrent calls succeed. The others must be refused with one kind of error.
func succeeding(t *testing.T, callers int, refusal error, call func(caller int) error) int {
	t.Helper()
	var successes atomic.Int64
	concurrently(t, callers, func(caller int) error {
		err := call(caller)
		if err == nil {
			successes.Add(1)
		}
		if errors.Is(err, refusal) {
			return nil
		}
		return err
	})
	return int(successes.Load())
}

func TestRacingServersKeepToAttemptsAndPlaces(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		servers := []server{s.server(), s.server(), s.server()}
		b := servers[0].create("b", `{"operator": "sum", "tournament": {"attempts": 5, "limit": 10}}`)
		on := func(caller int) board { return servers[caller%3].board("b") }
		equal(t, succeeding(t, 30, laurel.ErrNoAttemptsLeft, func(i int) error { return errOf(on(i).Submit(t.Context(), score("ana", 1))) }), 5)
		b.shows("", "1 ana 5")

		equal(t, succeeding(t, 60, laurel.ErrFull, func(i int) error {
			if i%2 == 0 {
				return errOf(on(i).Submit(t.Context(), score(fmt.Sprint("m", i), 1)))
			}
			return errOf(on(i).Join(t.Context(), fmt.Sprint("m", i), laurel.Joining{}))
		}), 9)
		equal(t, must(b.Entrants(t.Context(), "", laurel.Paging{}))(t).Total, 10)
	})
}

func TestTheLastPlaceGoesToOneOfTwoServers(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		slow, fast := s.server(), s.server()
		b := slow.create("b", `{"tournament": {"join": true, "limit": 1}}`)
		slow.tap.interpose("tournament", func() { fast.board("b").join("bo") })
		refused(t, errOf(b.Join(t.Context(), "ana", laurel.Joining{})), laurel.ErrFull, "limit of 1")
	})
}

func TestJoiningIsForPeriodsThatHaveNotEnded(t *testing.T) {
	t.Parallel()
	s := embeddedSite(t)
	db := s.server()
	daily := db.create("daily", `{"periods": ["day"], "tournament": {"join": true}, "shards": 3}`)
	join := func(j laurel.Joining) error { return errOf(daily.Join(t.Context(), "ana", j)) }
	refused(t, join(laurel.Joining{Period: "day-1"}), laurel.ErrNoOpenPeriod)
	refused(t, join(laurel.Joining{Period: "2026-07-06", ByPlayer: true}), laurel.ErrInvalid, "100 periods ahead")
	refused(t, join(laurel.Joining{ExtraAttempts: new(-1)}), laurel.ErrInvalid, "extra_attempts")
	succeed(t, join(laurel.Joining{Period: "2026-07-05", ByPlayer: true}))
	succeed(t, join(laurel.Joining{Period: "2026-03-28"}))
	refused(t, errOf(daily.Entrant(t.Context(), "ana", "")), laurel.ErrEntryNotFound)
	s.advance(day)
	equal(t, daily.add("ana", 1).AttemptsLeft, nil)

	members := numbered("m", 7)
	for _, member := range members {
		daily.join(member)
	}
	succeed(t, daily.Leave(t.Context(), "ana", ""))
	listed := walk(t, 2, func(p laurel.Paging) (laurel.List[laurel.Entrant], error) {
		page, err := daily.Entrants(t.Context(), "", p)
		return laurel.List[laurel.Entrant]{Items: page.Entrants, NextCursor: page.NextCursor}, err
	})
	equal(t, lists.Map(listed, func(e laurel.Entrant) string { return e.Member }), members)

	cup := db.create("cup", `{"periods": ["season"], "tournament": {},
		"seasons": [{"name": "may", "starts_at": "2026-05-01T00:00:00Z", "ends_at": "2026-05-03T00:00:00Z"}]}`)
	equal(t, cup.join("ana").Period.ID, "season:may")
	refused(t, errOf(db.create("plain", `{}`).Join(t.Context(), "ana", laurel.Joining{})), laurel.ErrInvalid, "tournament")
}

func TestPrizeRulesAreChecked(t *testing.T) {
	t.Parallel()
	db := embeddedSite(t).server()
	for rules, naming := range map[string]string{
		`{"tournament": {}, "periods": ["day", "week"]}`: "one kind",
		`{"tournament": {"limit": 5}, "shards": 2}`:      "shards",
		`{"tournament": {"attempts": -1}}`:               "tournament.attempts",
		`{"finals_after": "1h", "periods": ["day"]}`:     "close_after",
		`{"finals_after": "-1s", "close_after": "0s"}`:   "0s or more",
		`{"counter": true}`:                              "sum",
	} {
		refused(t, db.board("b").tryPut(rules), laurel.ErrInvalid, naming)
	}
	steps, points := db.create("steps", `{"operator": "sum", "counter": true}`), db.create("points", `{"operator": "sum"}`)
	refused(t, steps.tryPut(`{"operator": "sum"}`), laurel.ErrRuleLocked, "counter")
	refused(t, points.tryPut(`{"operator": "sum", "counter": true}`), laurel.ErrRuleLocked, "counter")
	refused(t, errOf(steps.try(`{"member": "ana", "score": -1}`)), laurel.ErrInvalid, "reading")
	refused(t, errOf(points.try(`{"member": "ana", "score": 1, "source": "watch"}`)), laurel.ErrInvalid, "counter")
}

func TestAReadingCountsOnceOnRacingServers(t *testing.T) {
	onBothStores(t, func(_ *testing.T, s *site) {
		slow, fast := s.server(), s.server()
		b := slow.create("b", `{"operator": "sum", "counter": true, "periods": ["last:7d", "day"]}`)
		b.add("ana", 1000)
		slow.tap.interpose("readings", func() {
			s.advance(time.Second)
			fast.board("b").add("ana", 1030)
		})
		b.add("ana", 1020) // which by then is the older reading, and no restart
		b.shows("day", "1 ana 30")
		b.shows("last:7d", "1 ana 30")
	})
}

func TestAMatchCostsEachMemberAnAttempt(t *testing.T) {
	t.Parallel()
	db := embeddedSite(t).server()
	b := db.create("b", `{"matches": {"system": "elo"}, "tournament": {"attempts": 1, "limit": 3}}`)
	succeed(t, b.tryMatch("m", "ana", "bo"))
	succeed(t, b.tryMatch("m", "bo", "ana"))
	refused(t, b.tryMatch("n", "cy", "ana"), laurel.ErrNoAttemptsLeft, "ana")
	refused(t, b.tryMatch("n", "cy", "di"), laurel.ErrFull)
	succeed(t, b.tryMatch("m", "bo", "cy"))
	equal(t, *b.join("cy").AttemptsLeft, 0)
	equal(t, damageIn(t, db), nil)
}
