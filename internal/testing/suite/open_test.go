package suite

import (
	"context"
	"strings"
	"testing"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

func TestScoresOutliveTheProcess(t *testing.T) {
	t.Parallel()
	for _, location := range []string{t.TempDir(), testenv.Redis(t).URL} {
		for _, want := range []string{"all=1", "all=2"} {
			db := must(laurel.Open(t.Context(), location, nil))(t)
			b := board{db.Board("b"), t}
			b.put(`{"operator": "sum"}`)
			b.send(`{"member": "ana", "score": 1, "id": "once"}`)
			equal(t, b.add("bo", 1).Duplicate, false)
			equal(t, scoresOf(b.add("bo", 0)), want)
			equal(t, scoresOf(b.add("ana", 0)), "all=1")
			succeed(t, db.Close())
			succeed(t, db.Close())
			refused(t, errOf(b.try(`{"member": "ana", "score": 1}`)), laurel.ErrUnavailable)
		}
	}
}

func TestOpenNamesWhatIsWrongWithALocation(t *testing.T) {
	t.Parallel()
	for location, want := range map[string]string{"": "empty", "postgres://ana:secret@127.0.0.1/db": `"postgres"`, embeddedSite(t).location: "in use"} {
		_, err := laurel.Open(t.Context(), location, nil)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("Open(%q) = %v, want an error with %q and no password", location, err, want)
		}
	}
}

func TestANewerFormatIsRefused(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		must(store.Apply(t.Context(), s.store, layout.Catalog, store.Put(layout.Meta, layout.FormatKey, "99")))(t)
		if _, err := openOver(t.Context(), s.store, s.store, nil); err == nil || !strings.Contains(err.Error(), "upgrade") {
			t.Fatalf("got %v, want advice to upgrade", err)
		}
	})
}

func TestReadOnlyRefusesEveryWrite(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		s.server().create("b", `{}`).add("ana", 1)
		db, ctx, before := s.server(func(o *laurel.Options) { o.ReadOnly = true }), t.Context(), s.rows()
		b, ana := db.board("b"), db.Member("ana")
		for name, err := range map[string]error{
			"Put":          b.tryPut(`{}`),
			"Update":       errOf(b.Update(ctx, func(*laurel.Rules) error { return nil })),
			"Delete":       b.Delete(ctx),
			"Submit":       errOf(b.Submit(ctx, score("bo", 1))),
			"SubmitBatch":  errOf(b.SubmitBatch(ctx, []laurel.Submission{score("bo", 1)})),
			"Remove":       errOf(b.Remove(ctx, "ana", laurel.Scope{})),
			"Pop":          errOf(b.Pop(ctx, laurel.PopQuery{})),
			"Like":         errOf(b.Like(ctx, "ana", "bo", "")),
			"Unlike":       errOf(b.Unlike(ctx, "ana", "bo", "")),
			"Ban":          b.Ban(ctx, "ana"),
			"Unban":        b.Unban(ctx, "ana"),
			"SetProfile":   ana.SetProfile(ctx, laurel.Profile{Name: "Ana"}),
			"SetFriends":   errOf(ana.SetFriends(ctx, []string{"bo"})),
			"AddFriend":    ana.AddFriend(ctx, "bo"),
			"RemoveFriend": ana.RemoveFriend(ctx, "bo"),
			"Erase":        ana.Erase(ctx),
		} {
			t.Run(name, func(t *testing.T) { refused(t, err, laurel.ErrReadOnly) })
		}
		b.shows("", "1 ana 1")
		equal(t, s.rows(), before)
	})
}

func TestAFailureOfTheStoreIsUnavailableAndKeepsItsCause(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		db := s.server()
		b := db.create("b", `{}`)
		gone, hangUp := context.WithCancel(t.Context())
		hangUp()
		_, err := b.Submit(gone, score("ana", 1))
		refused(t, err, laurel.ErrUnavailable)
		refused(t, err, context.Canceled)

		db.tap.crashAfter(0)
		_, err = b.Submit(t.Context(), score("ana", 1))
		refused(t, err, laurel.ErrUnavailable)
		refused(t, err, errCrashed)
		b.shows("", "")
	})
}
