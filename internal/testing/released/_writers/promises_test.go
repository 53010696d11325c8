// scripts/snapshot-release runs this folder's files inside a released commit's cmd/laurel, so they see that commit's
// packages, and sets edition to its sample. The underscore in the folder's name keeps them out of
// today's build.
package main

import (
	"flag"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi"
)

var out = flag.String("out", "", "the folder to write into")

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func save(t *testing.T, name string, content []byte) {
	t.Helper()
	path := filepath.Join(*out, name)
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, content, 0o644))
}

func saveLines(t *testing.T, name string, lines []string) {
	t.Helper()
	save(t, name, []byte(strings.Join(lines, "\n")+"\n"))
}

func TestWriteCommands(t *testing.T) {
	saveLines(t, "commands.txt", commandLineFacts(t))
}

func TestWriteOpenAPI(t *testing.T) {
	db, err := laurel.Open(t.Context(), t.TempDir(), nil)
	must(t, err)
	defer db.Close()
	server, err := httpapi.New(db, httpapi.Config{Version: filepath.Base(*out)})
	must(t, err)
	local := httptest.NewServer(server)
	defer local.Close()
	answer, err := http.Get(local.URL + "/openapi.json")
	must(t, err)
	defer answer.Body.Close()
	text, err := io.ReadAll(answer.Body)
	must(t, err)
	description := jsontext.Value(text)
	must(t, description.Indent())
	save(t, "openapi.json", description)
}
