package sample

import (
	"context"
	"encoding/json"
	"errors"
	"testing"

	"github.com/laurelrank/laurel"
)

// Fill writes the sample into an empty store. It leaves its announcements undelivered.
func (e Edition) Fill(t testing.TB, location string) {
	t.Helper()
	s := open(t, location, began, laurel.Options{OnPeriodClosed: func(context.Context, laurel.PeriodClosed) error {
		return errors.New("the webhook is down")
	}})
	defer s.close()

	s.put("empty", `{"operator": "sum"}`)
	s.submit("empty", `{"member": "ana", "score": 1}`)
	s.must(s.Board("empty").Delete(s.ctx))
	for _, board := range e.allBoards() {
		s.put(board.id, board.rules)
		s.submit(board.id, board.scores...)
	}
	s.fillPeople()
	s.like("arcade", "ana", "all", "bo", "다온", "erased")
	s.like("votes", "eve", "2026-03", "ana")
	s.like("daily", "bo", "2026-03-26", "cy")
	for board, members := range bans {
		for _, member := range members {
			s.must(s.Board(board).Ban(s.ctx, member))
		}
	}
	s.submit("podium", `{"member": "cheat", "score": 99}`)
	_, err := s.Board("arcade").Remove(s.ctx, "removed", laurel.Scope{})
	s.must(err)
	e.fill(s)

	s.await(0)
	s.setClock(Written)
	s.await(e.undelivered())
	s.must(s.Member("erased").Erase(s.ctx)) // also from the announcement
	s.await(e.undelivered())
}

func (s *session) fillPeople() {
	profiles := map[string]laurel.Profile{
		"ana":    {Name: "Ana <b>", AvatarURL: "https://example.com/a.png", URL: "https://example.com", Data: json.RawMessage(`{"level":3}`)},
		"다온":     {Name: "김다온"},
		"erased": {Name: "Gone"},
	}
	for member, profile := range profiles {
		s.must(s.Member(member).SetProfile(s.ctx, profile))
	}
	friends := map[string][]string{"ana": {"bo", "다온", "erased"}, "bo": {"ana", "다온"}, "erased": {"ana"}}
	for member, list := range friends {
		_, err := s.Member(member).SetFriends(s.ctx, list)
		s.must(err)
	}
}

func (s *session) like(board, member, period string, likers ...string) {
	for _, liker := range likers {
		_, err := s.Board(board).Like(s.ctx, member, liker, period)
		s.must(err)
	}
}

// AttachRecord has a filled store copy itself into an empty SQL record.
func (e Edition) AttachRecord(t testing.TB, location, recordURL string) {
	t.Helper()
	s := open(t, location, Written, laurel.Options{Record: recordURL})
	defer s.close()
	s.await(e.undelivered())
}
