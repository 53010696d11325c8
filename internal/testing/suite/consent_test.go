package suite

import (
	"errors"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
)

// ties writes a member's friends, and who has asked them.
func (s server) ties(member string) string {
	m, ctx := s.Member(member), s.t.Context()
	return fmt.Sprint(must(m.Friends(ctx))(s.t), " asked by ", must(m.FriendRequests(ctx))(s.t))
}

func (s server) ask(member, friend string) error {
	return s.Member(member).RequestFriend(s.t.Context(), friend)
}

func (s server) part(member, friend string) error {
	return s.Member(member).EndFriendship(s.t.Context(), friend)
}

const noTies = "[] asked by []"

func TestFriendsByConsent(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		for _, step := range []struct {
			do             func(member, friend string) error
			member, friend string
			ana, bo        string
		}{
			{db.ask, "ana", "ana", noTies, noTies},
			{db.ask, "ana", "bo", noTies, "[] asked by [ana]"},
			{db.ask, "ana", "bo", noTies, "[] asked by [ana]"},
			{db.part, "bo", "ana", noTies, noTies},
			{db.ask, "bo", "ana", "[] asked by [bo]", noTies},
			{db.part, "bo", "ana", noTies, noTies},
			{db.ask, "ana", "bo", noTies, "[] asked by [ana]"},
			{db.ask, "bo", "ana", "[bo] asked by []", "[ana] asked by []"},
			{db.ask, "bo", "ana", "[bo] asked by []", "[ana] asked by []"},
			{db.part, "ana", "bo", noTies, noTies},
		} {
			succeed(t, step.do(step.member, step.friend))
			equal(t, [2]string{db.ties("ana"), db.ties("bo")}, [2]string{step.ana, step.bo})
		}
		equal(t, s.traces(`"ana`), nil)

		// That a key lets one see another is not their consent to be seen.
		succeed(t, db.Member("coach").AddFriend(t.Context(), "ana"))
		succeed(t, db.ask("ana", "coach"))
		equal(t, db.ties("ana"), noTies)
		succeed(t, db.ask("coach", "ana"))
		equal(t, db.ties("ana")+", "+db.ties("coach"), "[coach] asked by [], [ana] asked by []")
	})
}

func TestRequestsHaveLimitsThatSpareAnAnswer(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		servers := []server{s.server(), s.server()}
		db, others := servers[0], numbered("m", 1000)
		var refusals atomic.Int64
		concurrently(t, 110, func(i int) error {
			err := servers[i%2].ask("ana", others[i])
			if errors.Is(err, laurel.ErrInvalid) {
				refusals.Add(1)
				return nil
			}
			return err
		})
		equal(t, refusals.Load(), 10)
		succeed(t, db.ask("bo", "ana"))
		succeed(t, db.ask("ana", "bo"))
		equal(t, db.ties("ana"), "[bo] asked by []")

		if s.redis == nil {
			concurrently(t, len(others), func(i int) error { return db.ask(others[i], "star") })
			refused(t, db.ask("cy", "star"), laurel.ErrInvalid, "1000 requests")
			succeed(t, db.ask(others[0], "star"))
			succeed(t, db.ask("star", "cy"))
			succeed(t, db.ask("cy", "star"))
			equal(t, db.ties("cy"), "[star] asked by []")
		}
	})
}

func TestTwoWhoAskAtOnceAreFriends(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		slow, quick := s.server(), s.server()
		slow.tap.interpose("friend-requests", func() { succeed(t, quick.ask("bo", "ana")) })
		succeed(t, slow.ask("ana", "bo"))
		equal(t, quick.ties("ana")+", "+quick.ties("bo"), "[bo] asked by [], [ana] asked by []")
	})
}

func TestAWithdrawnRequestGrantsNothing(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		slow, quick := s.server(), s.server()
		succeed(t, quick.ask("ana", "spy"))
		slow.tap.interpose("friends", func() { // the spy has seen her consent, and is about to be granted
			succeed(t, quick.part("ana", "spy"))
			succeed(t, quick.ask("spy", "ana"))
		})
		succeed(t, slow.ask("spy", "ana"))
		equal(t, quick.ties("spy")+", "+quick.ties("ana"), noTies+", [] asked by [spy]")
	})
}

func TestAFriendshipBeginsAndEndsOnBothSidesAfterACrash(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		survivor := s.server()
		crashing := func(writes int, work func(server) error) {
			victim := s.server()
			victim.tap.crashAfter(writes)
			refused(t, work(victim), laurel.ErrUnavailable)
			s.advance(time.Minute)
			survivor.runJobs()
		}
		for sidesDone := range 3 {
			succeed(t, survivor.ask("ana", "bo"))
			crashing(1+jobRecorded+sidesDone, func(victim server) error { return victim.ask("bo", "ana") })
			equal(t, survivor.ties("ana")+", "+survivor.ties("bo"), "[bo] asked by [], [ana] asked by []")
			crashing(jobRecorded+sidesDone, func(victim server) error { return victim.part("ana", "bo") })
			equal(t, survivor.ties("ana")+", "+survivor.ties("bo"), noTies+", "+noTies)
		}
	})
}

func TestErasureReachesRequestsAndTheirJobs(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db, victim := s.server(), s.server()
		succeed(t, errors.Join(db.ask(erased, "ana"), db.ask("bo", erased), db.ask("bo", "ana"), db.ask(erased, "cy")))
		victim.tap.crashAfter(1 + jobRecorded)
		refused(t, victim.ask("cy", erased), laurel.ErrUnavailable)

		succeed(t, db.Member(erased).Erase(t.Context()))
		equal(t, s.traces(erased), nil)
		equal(t, s.filesWithErased(), nil)
		equal(t, db.ties("ana"), "[] asked by [bo]")
	})
}
