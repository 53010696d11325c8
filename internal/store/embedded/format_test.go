package embedded

import (
	"database/sql"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/laurelrank/laurel/internal/store"
)

var update = flag.Bool("update", false, "write the golden fixture of the current format")

func goldenFile(version int) string { return fmt.Sprintf("testdata/format-%d.db", version) }

func writeGolden(t *testing.T) *Store {
	s := open(t, t.TempDir(), Options{})
	write(t, s, store.Put(scores, "ann", "c1"), store.Put(scores, "bob", "b1 payload"), store.Put(scores, "gone", "a1"))
	write(t, s, store.Put(scores, "ann", "a2"), store.Delete(scores, "gone"), store.Put(plain, "\x00\xff", ""),
		store.Set(scores, "ghost", store.Content{Value: "a0", State: store.Hidden}))
	write(t, s, store.Put(timed, "old", "1a"), store.Put(timed, "new", "2b"), store.Set(timed, "ghost", store.Content{Value: "0", State: store.Hidden}))
	spillKeys(t, s, timed, "ghost", "old")
	return s
}

func openGolden(t *testing.T, tamper string) (*Store, error) {
	return openFixture(t, formatVersion, tamper, Options{})
}

func openFixture(t *testing.T, version int, tamper string, options Options) (*Store, error) {
	data, err := os.ReadFile(goldenFile(version))
	must(t, err)
	path := filepath.Join(t.TempDir(), databaseFile)
	must(t, os.WriteFile(path, data, 0o600))
	db, err := sql.Open("sqlite", path)
	must(t, err)
	_, err = db.Exec(tamper)
	must(t, err)
	must(t, db.Close())
	s, err := Open(filepath.Dir(path), options)
	if err == nil {
		t.Cleanup(func() { must(t, s.Close()) })
	}
	return s, err
}

func TestGoldenFixtures(t *testing.T) {
	current := writeGolden(t)
	if *update {
		must(t, os.RemoveAll(goldenFile(formatVersion)))
		_, err := current.disk.db.Exec(`VACUUM INTO ?`, goldenFile(formatVersion))
		must(t, err)
	}
	for version := 1; version <= formatVersion; version++ {
		s, err := openFixture(t, version, `SELECT 1`, Options{})
		must(t, err)
		s = reopen(t, s)
		equal(t, "version once opened", number(t, s, `PRAGMA user_version`), formatVersion)
		expectGolden(t, s, current, version)
	}
}

func expectGolden(t *testing.T, s, current *Store, version int) {
	tables := []store.Table{plain, scores}
	if version >= 2 {
		tables = append(tables, timed)
		expectValues(t, s, timed, map[string]string{"old": "1a", "new": "2b", "ghost": "0"})
	}
	equal(t, "directory", directory(t, s), tables)
	expectValues(t, s, plain, map[string]string{"\x00\xff": ""})
	expectValues(t, s, scores, map[string]string{"ann": "a2", "bob": "b1 payload", "ghost": "a0"})
	bob, err := store.ReadOne(t.Context(), s, board, store.Query{Table: scores, Key: "bob", Want: store.WantIndex})
	must(t, err)
	equal(t, "bob's index", bob.Index, 1)

	for id := range int64(len(tables)) {
		want, err := s.disk.readRecords(id + 1)
		must(t, err)
		got, err := current.disk.readRecords(id + 1)
		must(t, err)
		equal(t, "records as written today", got, want)
	}
}

func TestRefusesWhatItCannotRead(t *testing.T) {
	_, err := openGolden(t, `PRAGMA user_version = 3`)
	failsWith(t, err, "version 3, newer")

	_, err = openFixture(t, 1, `SELECT 1`, Options{ReadOnly: true})
	failsWith(t, err, ErrOlder.Error())

	_, err = openGolden(t, `PRAGMA application_id = 0`)
	failsWith(t, err, "some other program's")

	s, err := openGolden(t, `UPDATE log SET record = unhex(replace(hex(record), hex('payload'), hex('PAYLOAD')))`)
	must(t, err)
	_, err = store.GetRow(t.Context(), s, board, scores, "bob")
	failsWith(t, err, "is damaged")
	expectValues(t, s, plain, map[string]string{"\x00\xff": ""})

	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, databaseFile), []byte("a shopping list, not a database"), 0o600))
	for range 2 { // the first refusal releases the folder
		_, err = Open(dir, Options{})
		failsWith(t, err, "not a database")
	}
}
