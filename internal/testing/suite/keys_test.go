package suite

import (
	"strings"
	"testing"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/core/audit"
	"github.com/laurelrank/laurel/internal/testing/testenv"
	"github.com/laurelrank/laurel/internal/upkeep/backup"
)

func TestNamedKeys(t *testing.T) {
	onBothStores(t, func(t *testing.T, s *site) {
		one, two, ctx := s.server(), s.server(), t.Context()
		refused(t, errOf(two.FindKey(ctx, "laurel_guess")), laurel.ErrKeyNotFound)
		terms := laurel.KeyTerms{Name: "night-shift", Role: laurel.RoleModerator, Boards: "chess-"}
		made := must(one.CreateKey(ctx, terms))(t)
		equal(t, made.Key, laurel.Key{KeyTerms: terms, CreatedAt: friday})
		equal(t, must(two.FindKey(ctx, made.Secret))(t), made.Key)
		equal(t, must(two.Keys(ctx))(t), []laurel.Key{made.Key})
		equal(t, s.rowsWith(strings.TrimPrefix(made.Secret, "laurel_")), nil)

		refused(t, errOf(two.CreateKey(ctx, laurel.KeyTerms{Name: "night-shift", Role: laurel.RoleAdmin})), laurel.ErrKeyExists)
		for _, name := range append([]string{"", "a b", "Admin"}, audit.ReservedNames...) {
			refused(t, errOf(one.CreateKey(ctx, laurel.KeyTerms{Name: name, Role: laurel.RoleReader})), laurel.ErrInvalid, "name")
		}
		refused(t, errOf(one.CreateKey(ctx, laurel.KeyTerms{Name: "k"})), laurel.ErrInvalid, "role")
		refused(t, errOf(one.CreateKey(ctx, laurel.KeyTerms{Name: "k", Role: laurel.RoleReader, Boards: "chess-*"})), laurel.ErrInvalid, "boards")

		succeed(t, two.DeleteKey(ctx, "night-shift"))
		refused(t, errOf(two.FindKey(ctx, made.Secret)), laurel.ErrKeyNotFound)
		refused(t, one.DeleteKey(ctx, "night-shift"), laurel.ErrKeyNotFound)
		equal(t, len(one.audit(laurel.AuditQuery{})), 2)
	})
}

func TestKeysAndTheAuditAreInABackup(t *testing.T) {
	t.Parallel()
	srv, ctx, folder := embeddedSite(t).server(), t.Context(), t.TempDir()
	made := must(srv.CreateKey(ctx, laurel.KeyTerms{Name: "ci", Role: laurel.RoleReader}))(t)
	must(srv.create("b", `{}`).Remove(ctx, "ana", laurel.Scope{}))(t)
	succeed(t, restoreFrom(ctx, folder, backupOf(t, srv), nil))

	restored := (&site{t: t, location: folder}).start().server()
	equal(t, must(restored.FindKey(ctx, made.Secret))(t), made.Key)
	equal(t, restored.audit(laurel.AuditQuery{}), append([]string{"library|restore|||"}, srv.audit(laurel.AuditQuery{})...))
	equal(t, restored.audit(laurel.AuditQuery{Member: "ana"}), []string{"library|remove|b|ana|"})
	restored.isSound()
}

func TestARestoreDeletesNoKeyAndNoItemOfTheAudit(t *testing.T) {
	t.Parallel()
	s, ctx, file := redisSite(t), t.Context(), largeBackup(t, "large")
	srv := s.server()
	must(srv.CreateKey(ctx, laurel.KeyTerms{Name: "ci", Role: laurel.RoleReader}))(t)
	failsSaying(t, restoreFrom(ctx, s.location, file, nil), "named keys")
	succeed(t, srv.DeleteKey(ctx, "ci"))
	succeed(t, srv.create("b", `{}`).Delete(laurel.OnBehalfOf(ctx, "mal")))
	srv.runJobs()
	before := srv.audit(laurel.AuditQuery{Board: "b"})

	failsSaying(t, restoreFrom(ctx, s.location, file[:len(file)-1], nil), "copy it again")
	equal(t, srv.audit(laurel.AuditQuery{Board: "b"}), before)
	succeed(t, restoreFrom(ctx, s.location, file, nil))
	equal(t, srv.audit(laurel.AuditQuery{Board: "b"}), before)
}

func TestAnInterruptedRestoreOfKeysAndBansCanBeRunAgain(t *testing.T) {
	t.Parallel()
	s, ctx := redisSite(t), t.Context()
	srv := s.server()
	file := backupOf(t, srv)
	must(backup.Begin(ctx, s.store, func() error { return nil }))(t) // and what follows is as if that restore had written it
	must(srv.CreateKey(ctx, laurel.KeyTerms{Name: "ci", Role: laurel.RoleReader}))(t)
	succeed(t, srv.Member("mal").Ban(ctx))

	succeed(t, restoreFrom(ctx, s.location, file, nil))
	equal(t, len(must(srv.Keys(ctx))(t)), 0)
}

func testRecordOfKeysAndTheAudit(t *testing.T, r recordDB) {
	srv, ctx, folder := r.open(testenv.Redis(t).URL), t.Context(), t.TempDir()
	made := must(srv.CreateKey(ctx, laurel.KeyTerms{Name: "ci", Role: laurel.RoleReader}))(t)
	must(srv.create("b", `{}`).Remove(ctx, erased, laurel.Scope{}))(t)
	awaitCopied(srv)
	const naming = `SELECT count(*) > 0 FROM laurel_rows WHERE position('forget-me'::bytea IN key || value) > 0`
	equal(t, r.query(naming), []string{"t"})
	succeed(t, srv.Member(erased).Erase(ctx))
	awaitCopied(srv)
	equal(t, r.query(naming), []string{"f"})

	succeed(t, laurel.RestoreRecord(ctx, folder, r.url, nil))
	restored := openRestored(t, folder, laurel.Options{})
	equal(t, must(restored.FindKey(ctx, made.Secret))(t), made.Key)
	equal(t, restored.audit(laurel.AuditQuery{Board: "b"}), []string{"library|remove|b||", "library|create_board|b||"})
}
