package clients_test

import (
	"io"
	"log/slog"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/e2e/internal/chromium"
	"github.com/laurelrank/laurel/internal/server/httpapi"
	"github.com/laurelrank/laurel/internal/testing/testenv"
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

func TestTheGuestsPageInTheGuide(t *testing.T) {
	t.Parallel()
	files := http.NewServeMux()
	page := serve(t, files)
	address := serve(t, newService(t, page))
	_, _, err := connect(t, address, adminKey).Board("stack").Put(t.Context(), laurel.Rules{Access: laurel.Access{Read: "players", Write: "players"}})
	check(t, err)
	files.Handle("/laurel.js", http.FileServer(http.Dir(game)))
	html := strings.ReplaceAll(codeIn(t, "docs/guide/guests.md", "html"), "http://127.0.0.1:7373", address)
	files.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		_, _ = io.WriteString(w, html)
	})

	tab := chromium.Start(t)
	for range 2 { // the second visit is the same guest's
		check(t, chromedp.Do(tab, chromedp.Navigate(page)))
		var shown string
		testenv.Eventually(t, "the table is drawn", func() bool {
			shown, err = chromedp.Run(tab, chromedp.Evaluate[string](`document.body.innerText`))
			return err == nil && shown != ""
		})
		if shown != "Ana 42" {
			t.Errorf("the page shows %q", shown)
		}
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
