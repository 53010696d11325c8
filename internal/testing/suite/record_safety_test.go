package suite

import (
	"os"
	"testing"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

func testRecordOfPowerCut(t *testing.T, r recordDB) {
	redis := testenv.Redis(t)
	srv := r.open(redis.URL)
	b := srv.create("b", `{}`)
	b.add("ana", 1)
	awaitCopied(srv)
	cutBack := redis.MarkLog()
	b.add("lost", 2)
	awaitCopied(srv)

	redis.Kill()
	cutBack()
	redis.Start()
	awaitRecord(srv, "sets the loss aside", func(a laurel.Activity) bool { return a.RecordLostRows > 0 })
	b.add("later", 3)
	awaitCopied(srv)
	equal(t, r.entries(), []string{"b ana 1", "b later 3"})
	equal(t, r.query(`SELECT member, state FROM laurel_lost`), []string{"lost waiting"})
}

func testRecordOfUnflushedFolder(t *testing.T, r recordDB) {
	folder, flushed := t.TempDir(), t.TempDir()
	submit := func(folder, member string) {
		srv := r.open(folder) // which flushes once a second
		srv.create("b", `{}`).add(member, 1)
		awaitCopied(srv)
		succeed(t, srv.Close())
	}
	submit(folder, "ana")
	succeed(t, os.CopyFS(flushed, os.DirFS(folder)))
	submit(folder, "lost")
	submit(flushed, "later")
	equal(t, r.entries(), []string{"b ana 1", "b later 1"})
	equal(t, r.query(`SELECT member FROM laurel_lost WHERE member IS NOT NULL`), []string{"lost"})
}

func testRecordIsPrivate(t *testing.T, r recordDB) {
	const (
		grantAll = `ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO PUBLIC;
			ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT ALL ON TABLES TO anon;
			ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT ALL ON SEQUENCES TO anon`
		granted = `SELECT DISTINCT relname || ' ' || grantee::regrole FROM pg_class, aclexplode(relacl)
			WHERE relname LIKE 'laurel%' AND grantee <> relowner ORDER BY 1`
	)
	r.query(`CREATE ROLE anon; CREATE ROLE analyst; ` + grantAll)
	folder := t.TempDir()
	srv := r.open(folder)
	awaitCopied(srv)
	equal(t, r.query(granted), nil)

	r.query(`GRANT SELECT ON laurel_entries TO anon`)
	succeed(t, srv.Close())
	srv = r.open(folder)
	awaitCopied(srv)
	equal(t, r.query(granted), []string{"laurel_entries anon"})
	succeed(t, srv.Close())

	// A record that a release began.
	r.query(`DROP SCHEMA public CASCADE; CREATE SCHEMA public; ` + grantAll)
	r.query(string(must(os.ReadFile(goldenRecord))(t)))
	r.query(`GRANT SELECT ON laurel_entries TO analyst`)
	succeed(t, laurel.RestoreRecord(t.Context(), t.TempDir(), r.url, nil))
	equal(t, r.query(granted), []string{"laurel_entries analyst"})
}
