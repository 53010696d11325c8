package suite

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

// withCheat gives a board a cheat in first place, and ana in second.
func withCheat(b board) board {
	b.add("cheat", 9)
	b.add("ana", 1)
	return b
}

const (
	cheatShows  = "1 cheat 9, 2 ana 1"
	cheatHidden = "1 ana 1"
)

func TestAGlobalBanReachesEveryBoardAndIsLiftedApartFromTheirOwn(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db, other, ctx := s.server(), s.server(), t.Context()
		played, strict, unplayed := withCheat(db.create("played", `{}`)), withCheat(db.create("strict", `{}`)), db.create("unplayed", `{}`)
		succeed(t, strict.Ban(ctx, "cheat"))
		succeed(t, other.Member("cheat").Ban(ctx))
		withCheat(unplayed)
		later := withCheat(db.create("later", `{"shards": 5}`))

		succeed(t, played.Unban(ctx, "cheat"))
		succeed(t, later.Clear(ctx, laurel.Scope{}))
		succeed(t, db.Member("cheat").Erase(ctx))
		for _, b := range []board{played, strict, unplayed, later} {
			withCheat(b).shows("", cheatHidden)
		}
		equal(t, must(db.Bans(ctx, laurel.Paging{}))(t).Items, []string{"cheat"})
		equal(t, must(later.Bans(ctx, laurel.Paging{}))(t).Items, nil)
		equal(t, damageIn(t, db), nil)

		succeed(t, other.Member("cheat").Unban(ctx))
		for _, b := range []board{played, unplayed, later} {
			b.shows("", cheatShows)
		}
		strict.shows("", cheatHidden)
		equal(t, len(s.traces(` marks "cheat"`)), 1)
	})
}

func TestAGlobalBanAndItsLiftingAreFinishedAfterACrash(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		cheat := s.server().Member("cheat")
		atEveryCrash(t, s, jobRecorded, `{}`, func(b board) { succeed(t, cheat.Unban(t.Context())); withCheat(b) },
			func(victim server, _ board) error { return victim.Member("cheat").Ban(t.Context()) },
			func(b board) {
				b.shows("", cheatHidden)
				succeed(t, b.Delete(t.Context()))
			})
		atEveryCrash(t, s, jobRecorded, `{}`, func(b board) { succeed(t, cheat.Ban(t.Context())); withCheat(b) },
			func(victim server, _ board) error { return victim.Member("cheat").Unban(t.Context()) },
			func(b board) { b.shows("", cheatShows) })
	})
}

func TestABoardWhoseMakingCrashedTakesNoScoreBeforeItsBans(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		survivor := s.server()
		for _, member := range append(numbered("m", 8), "cheat") {
			succeed(t, survivor.Member(member).Ban(t.Context()))
		}
		for writes, crashed := jobRecorded, true; crashed; writes++ {
			victim, id := s.server(), fmt.Sprint("b", writes)
			died := victim.tap.crashAfter(writes)
			_ = victim.board(id).tryPut(`{"shards": 3}`) // fails, but for the last time
			crashed = died.Load()
			equal(t, damageIn(t, survivor), nil)
			withCheat(survivor.board(id)).shows("", cheatHidden)
		}
	})
}

func TestTheLaterOfABanAndItsLiftingWins(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		slow, quick, ctx := s.server(), s.server(), t.Context()
		b := withCheat(quick.create("b", `{}`))
		slow.tap.interpose("marks", func() { succeed(t, quick.Member("cheat").Unban(ctx)) })
		succeed(t, slow.Member("cheat").Ban(ctx))
		b.shows("", cheatShows)
	})
}

func TestANewBoardDoesNotInheritABanThatIsLiftedMeanwhile(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		slow, quick, ctx := s.server(), s.server(), t.Context()
		succeed(t, quick.Member("cheat").Ban(ctx))
		slow.tap.interpose("marks", func() { succeed(t, quick.Member("cheat").Unban(ctx)) })
		withCheat(slow.create("b", `{}`)).shows("", cheatShows)
	})
}

func TestAGlobalBanStopsAScoreThatWasDecidedBeforeIt(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		slow, quick := s.server(), s.server()
		b := slow.create("b", `{}`)
		slow.tap.interpose("rank", func() { succeed(t, quick.Member("cheat").Ban(t.Context())) })
		withCheat(b).shows("", cheatHidden)
	})
}

func TestGlobalBansHaveALimitAndANewBoardInheritsThemAll(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	s, ctx := embeddedSite(t), t.Context()
	db := s.server()
	var bans store.Change
	for _, member := range numbered("m", 99_999) {
		bans = append(bans, store.Put(layout.GlobalBans, member, ""))
	}
	must(store.Apply(ctx, s.store, layout.Catalog, bans...))(t)
	succeed(t, db.Member("zed").Ban(ctx))
	succeed(t, db.Member("zed").Ban(ctx))
	refused(t, db.Member("ana").Ban(ctx), laurel.ErrInvalid, "100000", "limit")

	b := db.create("b", `{"shards": 2}`)
	for _, member := range []string{"m00000", "m50000", "zed", "ana"} {
		b.add(member, 1)
	}
	b.shows("", "1 ana 1")
}

// A backup reads the boards before the catalog's bans, so the two can disagree in either direction.
func TestARestoreHasEveryBoardFollowTheGlobalBans(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	ctx := t.Context()
	for scan, reached := 1, true; reached; scan++ {
		s := embeddedSite(t)
		live := s.server()
		for _, id := range []string{"a", "b"} {
			live.create(id, `{}`).send(`{"member": "banned", "score": 1}`, `{"member": "freed", "score": 1}`)
		}
		succeed(t, live.Member("freed").Ban(ctx))
		reached = false
		tapped := &scanTap{Store: s.store, countdown: scan, meanwhile: func() {
			reached = true
			succeed(t, live.Member("banned").Ban(ctx))
			succeed(t, live.Member("freed").Unban(ctx))
		}}
		file := backupOf(t, server{rigged: must(openOver(ctx, s.store, tapped, s.options()))(t)})

		target := &site{t: t, location: t.TempDir()}
		succeed(t, restoreFrom(ctx, target.location, file, &laurel.RestoreOptions{Shards: map[string]int{"b": 7}}))
		restored := target.start().server()
		restored.runJobs()
		bans := must(restored.Bans(ctx, laurel.Paging{}))(t).Items
		for _, id := range []string{"a", "b"} {
			for _, member := range []string{"banned", "freed"} {
				equal(t, strings.Contains(lineup(restored.board(id).page(laurel.View{}).Entries), member), !slices.Contains(bans, member))
			}
		}
	}
}

func testRecordOfBansAndNames(t *testing.T, r recordDB) {
	srv, ctx := r.open(testenv.Redis(t).URL), t.Context()
	withCheat(srv.create("b", `{}`))
	succeed(t, srv.Member("cheat").Ban(ctx))
	succeed(t, srv.Member("ana").SetProfile(ctx, laurel.Profile{Name: "Ana Lima"}))
	succeed(t, srv.Member("gone").SetProfile(ctx, laurel.Profile{Name: "Lima " + erased}))
	awaitCopied(srv)
	const naming = `SELECT count(*) > 0 FROM laurel_rows WHERE position('forget me'::bytea IN key) > 0`
	equal(t, r.query(naming), []string{"t"})
	succeed(t, srv.Member("gone").Erase(ctx))
	awaitCopied(srv)
	equal(t, r.query(naming), []string{"f"})
	equal(t, r.entries(), []string{"b ana 1"})

	folder := t.TempDir()
	succeed(t, laurel.RestoreRecord(ctx, folder, r.url, nil))
	restored := openRestored(t, folder, laurel.Options{})
	restored.board("b").shows("", cheatHidden)
	withCheat(restored.create("later", `{}`)).shows("", cheatHidden)
	equal(t, restored.named("lima"), []string{"ana"})
}

func TestAGlobalBanReachesPastRankingsAndOneThatBeginsMeanwhile(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		slow, quick := s.server(), s.server()
		b := quick.create("b", `{"periods": ["day"], "segments": ["level"]}`)
		b.send(`{"member": "cheat", "score": 9, "period": "day-1"}`, `{"member": "cheat", "score": 9}`)
		for _, level := range numbered("l", 20) {
			b.send(`{"member": "cheat", "score": 9, "segments": {"level": "` + level + `"}}`)
		}
		slow.tap.interpose("marks", func() { b.send(`{"member": "cheat", "score": 1, "segments": {"level": "a"}}`) })
		succeed(t, slow.Member("cheat").Ban(t.Context()))
		b.shows("day", "")
		b.shows("day-1", "")
		equal(t, must(b.Segments(t.Context(), "day", laurel.Paging{}))(t).Items, nil)
	})
}
