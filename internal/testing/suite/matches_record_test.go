package suite

import (
	"testing"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/testing/testenv"
	"github.com/laurelrank/laurel/internal/upkeep/record"
)

func testRecordOfMatches(t *testing.T, r recordDB) {
	srv, ctx := r.open(testenv.Redis(t).URL), t.Context()
	b := srv.create("b", `{"matches": {"system": "elo", "min_matches": 2}}`)
	playThree(b, erased)
	b.play("1", "bo", erased)
	awaitCopied(srv)
	equal(t, r.query(`SELECT count(*) FROM laurel_entries`), []string{"2"}) // cy is provisional

	const naming = `SELECT count(*) > 0 FROM laurel_rows WHERE position('` + erased + `'::bytea IN key || value) > 0`
	equal(t, r.query(naming), []string{"t"})
	succeed(t, srv.Member(erased).Erase(ctx))
	awaitCopied(srv)
	equal(t, r.query(naming), []string{"f"})

	folder := t.TempDir()
	succeed(t, laurel.RestoreRecord(ctx, folder, r.url, nil))
	restored := openRestored(t, folder, laurel.Options{})
	equal(t, damageIn(t, restored), nil)
	for _, b := range []board{b, restored.board("b")} {
		first := must(b.Match(ctx, "1", laurel.MatchView{}))(t).Match
		first.Sides[0].Place = 3
		must(b.PutMatch(ctx, "1", first))(t)
		b.shows("", "1 bo 1485.44")
	}
	awaitCopied(srv)
	equal(t, r.entries(), []string{"b bo 1485.44"})
}

func testRecordOfLostMatches(t *testing.T, r recordDB) {
	redis, ctx := testenv.Redis(t), t.Context()
	srv := openRestored(t, redis.URL, laurel.Options{Record: r.url, Now: time.Now}) // the realignment is due after a pause
	b := srv.create("b", eloRules)
	b.play("1", "bo", "ana")
	b.play("wrong", "cy", "ana")
	awaitCopied(srv)
	cutBack := redis.MarkLog()
	b.play("1", "ana", "bo")
	succeed(t, b.DeleteMatch(ctx, "wrong"))
	b.play("2", "bo", "cy")
	b.play("private", erased, "di")
	awaitCopied(srv)

	redis.Kill()
	cutBack()
	redis.Start()
	awaitRecord(srv, "sets the loss aside", func(a laurel.Activity) bool { return a.RecordLostRows > 0 })
	b.play("3", "ana", "bo")
	succeed(t, srv.Member(erased).Erase(ctx))
	succeed(t, srv.Member("2").Erase(ctx)) // who is not the match with that id

	lost := must(record.OpenLost(ctx, must(record.ParseAddress(r.url))(t), ""))(t)
	defer lost.Close(ctx)
	succeed(t, lost.Replay(ctx))
	equal(t, b.matchIDs(""), "3 2 1")
	testenv.Eventually(t, "the matches are played again", func() bool {
		// A check passes over a board while it is being repaired, so it alone does not tell that the repair is done.
		return lineup(b.page(laurel.View{}).Entries) == afterThree && damageIn(t, srv) == nil
	})
}
