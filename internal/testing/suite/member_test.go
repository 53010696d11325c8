package suite

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
)

func TestProfilesJoinEveryKindOfRead(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db, ctx := s.server(), t.Context()
		b, ana := db.create("b", `{"shards": 2}`), db.Member("ana")
		b.send(`{"member": "ana", "score": 2}`, `{"member": "bo", "score": 1}`)
		refused(t, errOf(ana.Profile(ctx)), laurel.ErrMemberNotFound)
		before := b.page(laurel.View{})

		succeed(t, ana.SetProfile(ctx, laurel.Profile{Name: "Old", URL: "http://old.example"}))
		want := laurel.Profile{Name: "<b>아나</b>", AvatarURL: "https://cdn.example/a.png", Data: []byte(`{"level":9007199254740993}`)}
		succeed(t, ana.SetProfile(ctx, want))
		equal(t, must(ana.Profile(ctx))(t), want)
		equal(t, b.page(laurel.View{}), before)

		v := laurel.View{Profiles: true}
		equal(t, b.page(v).Entries[1].Profile, nil)
		for _, got := range []*laurel.Profile{
			b.page(v).Entries[0].Profile,
			must(b.Entry(ctx, "ana", v))(t).Profile,
			must(b.Around(ctx, "bo", laurel.AroundQuery{View: v, Radius: 1}))(t).Entries[0].Profile,
			must(b.Lookup(ctx, []string{"bo", "ana"}, v))(t).Entries[0].Profile,
			must(b.Friends(ctx, "ana", laurel.FriendsQuery{View: v}))(t).Me.Profile,
			must(b.History(ctx, "ana", laurel.HistoryQuery{Profiles: true}))(t).Items[0].Profile,
		} {
			equal(t, got, &want)
		}
	})
}

func TestBadProfilesAreRefusedByName(t *testing.T) {
	t.Parallel()
	ana := embeddedSite(t).server().Member("ana")
	for names, p := range map[string]laurel.Profile{
		"name":       {Name: strings.Repeat("n", 257)},
		"UTF-8":      {Name: "\xff"},
		"avatar_url": {AvatarURL: "javascript:alert(1)"},
		"url":        {URL: "//ana.example"},
		"2048":       {URL: "https://ana.example/" + strings.Repeat("x", 2048)},
		"data":       {Data: []byte(`"text"`)},
	} {
		refused(t, ana.SetProfile(t.Context(), p), laurel.ErrInvalid, names)
	}
	refused(t, errOf(ana.Profile(t.Context())), laurel.ErrMemberNotFound)
}

func TestFriendLists(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db, ctx := s.server(), t.Context()
		ana, bo := db.Member("ana"), db.Member("bo")
		equal(t, must(ana.Friends(ctx))(t), nil)
		equal(t, must(ana.SetFriends(ctx, []string{"é", "bo", "ana", "Zed", "bo"}))(t), []string{"Zed", "bo", "é"})
		equal(t, []bool{must(ana.HasFriend(ctx, "bo"))(t), must(bo.HasFriend(ctx, "ana"))(t)}, []bool{true, false})

		for _, friend := range []string{"é", "é", "bo", "cy"} {
			succeed(t, bo.AddFriend(ctx, friend))
		}
		equal(t, must(bo.Friends(ctx))(t), []string{"cy", "é"})
		equal(t, must(ana.MutualFriends(ctx, "bo"))(t), []string{"é"})
		refused(t, errOf(ana.SetFriends(ctx, []string{"cy", " "})), laurel.ErrInvalid)
		equal(t, must(ana.Friends(ctx))(t), []string{"Zed", "bo", "é"})

		must(ana.SetFriends(ctx, nil))(t)
		for _, friend := range []string{"é", "é", "cy"} {
			succeed(t, bo.RemoveFriend(ctx, friend))
		}
		equal(t, s.traces("people"), nil)
	})
}

func TestTheLimitOnFriendsHoldsAcrossServers(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		slow, ctx := s.server(), t.Context()
		ana, elsewhere := slow.Member("ana"), s.server().Member("ana")
		refused(t, errOf(ana.SetFriends(ctx, numbered("f", 10_001))), laurel.ErrInvalid, "10000")
		must(ana.SetFriends(ctx, numbered("f", 9_999)))(t)
		slow.tap.interpose("friends", func() { succeed(t, elsewhere.AddFriend(ctx, "quick")) })
		refused(t, ana.AddFriend(ctx, "slow"), laurel.ErrInvalid, "limit")
		succeed(t, ana.AddFriend(ctx, "quick"))
		succeed(t, ana.RemoveFriend(ctx, "quick"))
		succeed(t, ana.AddFriend(ctx, "slow"))
	})
}

func TestReplacingAListLeavesNothingOfAConcurrentOne(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		slow := s.server()
		ana, elsewhere := slow.Member("ana"), s.server().Member("ana")
		slow.tap.interpose("friends", func() { must(elsewhere.SetFriends(t.Context(), []string{"cy"}))(t) })
		must(ana.SetFriends(t.Context(), []string{"bo"}))(t)
		equal(t, must(ana.Friends(t.Context()))(t), []string{"bo"})
	})
}

func TestLikesGoWithTheEntry(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db, ctx := s.server(), t.Context()
		for name, takeAway := range map[string]func(board){
			"removal":  func(b board) { must(b.Remove(ctx, "ana", laurel.Scope{}))(t) },
			"pop":      func(b board) { must(b.Pop(ctx, laurel.PopQuery{}))(t) },
			"eviction": func(b board) { b.add("bo", 2) },
			"unban":    func(b board) { succeed(t, b.Unban(ctx, "cheat")) },
		} {
			b := db.create(name, `{"capacity": 1}`)
			succeed(t, b.Ban(ctx, "cheat"))
			b.send(`{"member": "cheat", "score": 5}`, `{"member": "ana", "score": 1}`)
			equal(t, must(b.Like(ctx, "ana", "fan", ""))(t), 1)
			takeAway(b)
			equal(t, s.traces("fan"), nil)
			refused(t, errOf(b.Like(ctx, "ana", "fan", "")), laurel.ErrEntryNotFound)
			equal(t, must(b.Unlike(ctx, "ana", "fan", ""))(t), 0)
		}
	})
}

func TestLikersThatACrashLeftBehindNeverShow(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		victim, ctx := s.server(), t.Context()
		b := s.server().create("b", `{}`)
		b.add("ana", 1)
		must(b.Like(ctx, "ana", "old fan", ""))(t)
		victim.tap.crashAfter(2) // the audit's item, and the pop itself
		must(victim.Board("b").Pop(ctx, laurel.PopQuery{}))(t)
		equal(t, len(s.traces("old fan")), 2)

		b.add("ana", 1)
		equal(t, must(b.Likes(ctx, "ana", "", laurel.Paging{}))(t), laurel.Likes{})
		equal(t, must(b.Like(ctx, "ana", "new fan", ""))(t), 1)
		equal(t, must(b.Likes(ctx, "ana", "", laurel.Paging{}))(t), laurel.Likes{Likes: 1, Members: []string{"new fan"}})
	})
}

const erased = "forget-me-7f3a"

// entangle gives the member to be erased every kind of tie to a board and to "bo".
func entangle(db server, b board) {
	t, ctx := b.t, b.t.Context()
	t.Helper()
	b.fill(erased)
	b.fill("bo")
	b.send(`{"member": "bo", "score": 1, "actor": "` + erased + `"}`)
	must(b.Like(ctx, "bo", erased, ""))(t)
	succeed(t, db.Member(erased).SetProfile(ctx, laurel.Profile{Name: "Mx " + erased}))
	succeed(t, db.Member(erased).AddFriend(ctx, "bo"))
	must(db.Member("bo").SetFriends(ctx, []string{"cy", erased}))(t)
}

// filesWithErased names the files of the embedded store in which the id occurs.
func (s *site) filesWithErased() (names []string) {
	if s.redis != nil {
		return nil
	}
	for _, file := range must(os.ReadDir(s.location))(s.t) {
		if bytes.Contains(must(os.ReadFile(filepath.Join(s.location, file.Name())))(s.t), []byte(erased)) {
			names = append(names, file.Name())
		}
	}
	return names
}

func TestErasureLeavesTheMemberNowhere(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		heard := listener{failures: 1}
		db, ctx := s.server(heard.listen), t.Context()
		b := db.create("b", `{`+everyTable+`, "shards": 3, "close_after": "1h"}`)
		entangle(db, b)
		capped := db.create("capped", `{`+everyTable+`, "capacity": 1}`)
		capped.fill(erased)
		capped.add("cy", 2)
		gone := db.create("gone", `{`+everyTable+`, "ranks": "dense"}`)
		entangle(db, gone)
		succeed(t, gone.Delete(ctx))
		s.setClock(fridayCloses)
		db.runJobs()
		entangle(db, b)
		equal(t, heard.standings(), []string{"2026-03-27: 1 bo 2, 2 " + erased + " 1"})
		equal(t, len(s.filesWithErased()) > 0, s.redis == nil)

		for range 2 {
			succeed(t, db.Member(erased).Erase(ctx))
			equal(t, s.traces(erased), nil)
			equal(t, s.filesWithErased(), nil)
		}
		equal(t, must(db.Member("bo").Friends(ctx))(t), []string{"cy"})
		equal(t, must(b.Likes(ctx, "bo", "day-1", laurel.Paging{}))(t), laurel.Likes{Likes: 1, Members: []string{"fan"}})

		s.advance(time.Minute)
		db.runJobs()
		equal(t, heard.events[1].ID, heard.events[0].ID)
		equal(t, lineup(heard.events[1].Standings.Entries), "1 bo 2")
	})
}

func TestErasureKeepsABanAndNothingElse(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		b := db.create("b", `{`+everyTable+`}`)
		entangle(db, b)
		succeed(t, b.Ban(t.Context(), erased))
		succeed(t, db.Member(erased).Erase(t.Context()))
		equal(t, len(s.traces(erased)), 1)
		equal(t, must(b.Bans(t.Context(), laurel.Paging{}))(t).Items, []string{erased})
		equal(t, b.add(erased, 9).Results[0].Rank, 0)
	})
}

func TestErasureAlsoClearsWorkThatACrashLeft(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db, ctx := s.server(), t.Context()
		for id, work := range map[string]func(laurel.Board) error{
			"removing": func(b laurel.Board) error { return errOf(b.Remove(ctx, erased, laurel.Scope{Period: "day"})) },
			"deleting": func(b laurel.Board) error { return b.Delete(ctx) },
		} {
			entangle(db, db.create(id, `{`+everyTable+`}`))
			victim := s.server()
			victim.tap.crashAfter(1)
			refused(t, work(victim.Board(id)), laurel.ErrUnavailable)
		}
		succeed(t, db.Member(erased).Erase(ctx))
		equal(t, s.traces(erased), nil)
		equal(t, s.filesWithErased(), nil)
	})
}

func TestErasuresThatRaceLeaveNeitherMemberInWaitingAnnouncements(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		heard := listener{failures: 2}
		closer, slow := s.server(heard.listen), s.server()
		closer.create("a", closesDaily).finish(erased, "bo", "cy")
		closer.create("b", closesDaily).finish(erased, "bo", "cy")
		s.setClock(fridayCloses)
		closer.runJobs()

		slow.tap.interpose("outbox", func() { succeed(t, s.server().Member("bo").Erase(t.Context())) })
		succeed(t, slow.Member(erased).Erase(t.Context()))
		s.advance(time.Minute)
		closer.runJobs()
		heard.events = heard.events[heard.failures:]
		equal(t, heard.standings(), []string{"2026-03-27: 3 cy 1", "2026-03-27: 3 cy 1"})
	})
}

func TestStandingsReadBeforeAnErasureAreNotAnnounced(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		var heard listener
		closer, eraser := s.server(heard.listen), s.server()
		b := closer.create("b", closesDaily)
		b.add(erased, 2)
		b.add("bo", 1)
		s.setClock(fridayCloses)
		closer.tap.interpose("outbox", func() { succeed(t, eraser.Member(erased).Erase(t.Context())) })
		closer.runJobs()
		equal(t, heard.standings(), []string{"2026-03-27: 1 bo 1"})
	})
}
