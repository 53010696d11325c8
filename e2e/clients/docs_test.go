package clients_test

import (
	"log/slog"
	"regexp"
	"strings"
	"testing"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi"
)

// codeIn returns the first block of a language on a page.
func codeIn(t *testing.T, page, language string) string {
	t.Helper()
	found := regexp.MustCompile("(?s)```" + language + "\n(.*?)```").FindStringSubmatch(read(t, "../../"+page))
	if found == nil {
		t.Fatalf("%s has no %s", page, language)
	}
	return found[1]
}

func TestTheDocsShowTheGameLoopsThatAreTested(t *testing.T) {
	for _, loop := range []struct{ page, language, file string }{
		{"docs/guide/go.md", "go", "gameloop_test.go"},
		{"docs/guide/typescript.md", "js", typescript + "/test/game-loop.js"},
	} {
		if !strings.HasSuffix(read(t, loop.file), codeIn(t, loop.page, loop.language)) {
			t.Errorf("the game loop in %s is not the end of %s", loop.page, loop.file)
		}
	}
}

func TestTheGameLoopInGo(t *testing.T) {
	t.Parallel()
	var shown strings.Builder
	rounds := []int64{1500, 700, 1, 2}
	check(t, play(t.Context(), serveLossy(t, newService(t), everyFault...), adminKey, rounds, &shown))
	if want := "rank 1 with 1500\nrank 1 with 2200\nrank 1 with 2201\nrank 1 with 2203\n1. ana 2203\n"; shown.String() != want {
		t.Errorf("got\n%swant\n%s", &shown, want)
	}
}

func runReadme(t *testing.T, project string) {
	db := openDB(t)
	keyless, err := httpapi.New(db, httpapi.Config{Logger: slog.New(slog.DiscardHandler)})
	check(t, err)
	_, _, err = db.Board("arcade").Put(t.Context(), laurel.Rules{})
	check(t, err)
	script := strings.ReplaceAll(codeIn(t, "README.md", "js"), "http://127.0.0.1:7373", serve(t, keyless))
	if got := output(t, node(t, project, "node", "--input-type=module", "--eval", script)); got != "1 cy 1800\n" {
		t.Errorf("it printed %q", got)
	}
}
