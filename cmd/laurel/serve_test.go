package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

func wantEmptyFolder(t *testing.T, folder string) {
	t.Helper()
	if files, err := os.ReadDir(folder); err != nil || len(files) > 0 {
		t.Errorf("left behind: %v, %v", files, err)
	}
}

func TestABadStartLeavesNoStore(t *testing.T) {
	taken := strings.TrimPrefix(launchServer(t).url, "http://")
	folder := t.TempDir()
	t.Setenv("LAUREL_LISTEN", "127.0.0.1:0")
	for flags, want := range map[string]string{
		"--listen :0":                        "admin key",
		"--listen " + taken:                  "--listen",
		"--token-secret short":               "secret",
		"--admin-key short":                  "at least 16",
		"--server-key " + adminKey:           "admin key",
		"--sync never":                       "always",
		"--webhook-url http://" + taken:      "go together",
		"--webhook-url x --webhook-secret y": "webhook URL",
	} {
		invoke(t, "", append([]string{"serve", "--store", filepath.Join(folder, "data")}, strings.Fields(flags)...)...).failsWith(t, want)
	}
	invoke(t, "", "doctor", "--store", filepath.Join(folder, "data")).failsWith(t, "no store")
	invoke(t, "", "doctor", "--store", folder).failsWith(t, "no store")
	invoke(t, "", "doctor", "--store", filepath.Dir(fileWith(t, "not a store"))).failsWith(t, "no store")
	wantEmptyFolder(t, folder)
}

func TestKeysAndTokens(t *testing.T) {
	oldKey, newKey, serverKey := strings.Repeat("o", 32), strings.Repeat("n", 32), strings.Repeat("s", 32)
	t.Setenv("LAUREL_ADMIN_KEY", oldKey+", "+newKey)
	t.Setenv("LAUREL_TOKEN_SECRET", strings.Repeat("t", 32))
	server := launchServer(t, "--server-key", serverKey)

	server.try("board", "list").failsWith(t, "LAUREL_KEY")
	server.must("board", "put", "b", "--write", "players", "--key", oldKey)
	server.must("board", "get", "b", "--key", newKey)
	server.try("board", "delete", "b", "--key", serverKey).failsWith(t, "admin")

	t.Setenv("LAUREL_KEY", invoke(t, "", "token", "ana").succeeds(t))
	server.must("submit", "b", "ana", "1")
	server.try("submit", "b", "bo", "1").failsWith(t, "ana")
}

func TestServeSendsWebhooks(t *testing.T) {
	delivered := make(chan string, 10)
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		delivered <- string(body)
	}))
	defer receiver.Close()
	server := launchServer(t, "--webhook-url", receiver.URL, "--webhook-secret", "whsec_"+strings.Repeat("A", 32))
	server.must("board", "put", "b", "--periods", "day")
	server.must("submit", "b", "ana", "1", "--at", noon)
	server.must("board", "put", "b", "--periods", "day", "--close-after", "1s")
	select {
	case body := <-delivered:
		wantFields(t, body, `{"type": "period.closed"}`)
	case <-time.After(time.Minute):
		t.Fatal("no webhook came")
	}
}

func TestFromABackupToRedis(t *testing.T) {
	store, backup := t.TempDir(), filepath.Join(t.TempDir(), "backup")
	old := launch(t, "serve", "--store", store, "--sync", "interval")
	old.must("board", "put", "b", "--periods", "all,day")
	old.must("submit", "b", "ana", "5")
	top := old.must("top", "b")
	old.stop()
	verdict := invoke(t, "", "doctor", "--store", store).succeeds(t)
	if !strings.Contains(verdict, "warning: ") || !strings.Contains(verdict, "No damage") {
		t.Errorf("the doctor says:\n%s", verdict)
	}

	old = launch(t, "serve", "--store", store, "--read-only")
	old.try("submit", "b", "ana", "6").failsWith(t, "read-only")
	old.must("backup", backup)

	t.Setenv("LAUREL_STORE", testenv.Redis(t).URL)
	t.Setenv("LAUREL_PREFIX", "games")
	if verdict := invoke(t, "", "doctor").succeeds(t); !strings.Contains(verdict, "no boards") {
		t.Errorf("of an empty store, the doctor says:\n%s", verdict)
	}
	invoke(t, "", "restore", backup, "--shards", "b=3").succeeds(t)
	invoke(t, old.must("backup", "-"), "restore", "-").failsWith(t, "empty")
	moved := launch(t, "serve")
	wantText(t, moved.must("top", "b"), top)
	wantFields(t, moved.must("board", "get", "b"), `{"shards": 3}`)
}

func TestFromTheRecordToAFolder(t *testing.T) {
	record := testenv.Postgres(t).URL
	old := launch(t, "serve", "--store", testenv.Redis(t).URL, "--record", record)
	old.must("board", "put", "b")
	old.must("submit", "b", "ana", "5")
	database, err := pgx.Connect(t.Context(), record)
	if err != nil {
		t.Fatal(err)
	}
	defer database.Close(t.Context())
	testenv.Eventually(t, "the score to reach the record", func() bool {
		return database.QueryRow(t.Context(), "SELECT member FROM laurel_entries").Scan(new(string)) == nil
	})
	top := old.must("top", "b")
	backup := old.must("backup", "-")
	old.stop()

	t.Setenv("LAUREL_RECORD", record)
	store := t.TempDir()
	invoke(t, "", "restore", "--store", store).succeeds(t)
	wantText(t, launch(t, "serve", "--store", store).must("top", "b"), top)

	// A file outranks the variable.
	invoke(t, backup[:len(backup)/2], "restore", "-", "--store", t.TempDir()).failsWith(t, "cut off")
}

func TestACutOffBackupLeavesTheOldOne(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write(make([]byte, 1<<16))
		panic(http.ErrAbortHandler)
	}))
	defer server.Close()
	file := fileWith(t, "yesterday's")
	invoke(t, "", "backup", file, "--url", server.URL).failsWith(t, "no backup was made")
	invoke(t, "", "backup", filepath.Dir(file), "--url", server.URL).failsWith(t, "name a file")
	content, _ := os.ReadFile(file)
	wantText(t, string(content), "yesterday's")
	if files, _ := os.ReadDir(filepath.Dir(file)); len(files) != 1 {
		t.Errorf("left behind: %v", files)
	}
}

func TestDamageFailsTheDoctor(t *testing.T) {
	var out strings.Builder
	err := printFindings(&streams{out: &out}, []laurel.Finding{{Damage: true, Detail: "torn"}, {Detail: "risky"}})
	outcome{err: err}.failsWith(t, "damaged")
	wantText(t, out.String(), "damage: torn\nwarning: risky\n")
}

func TestTheDemoCleansUpAfterItself(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	demo := launch(t, "demo")
	if top := demo.must("top", "arcade"); strings.Count(top, "\n") != 11 {
		t.Errorf("the arcade:\n%s", top)
	}
	demo.stop()
	wantEmptyFolder(t, folder)
}
