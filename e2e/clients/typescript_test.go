package clients_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/e2e/internal/chromium"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

const (
	typescript = "../../clients/typescript"
	game       = "../../examples/game"
)

// node returns a command of Node's, to be run in a folder.
func node(t *testing.T, folder, program string, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), testenv.Program(t, program), args...)
	cmd.Dir = folder
	return cmd
}

func output(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	var log bytes.Buffer
	cmd.Stderr = &log
	printed, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", cmd, err, printed, &log)
	}
	return string(printed)
}

func read(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(name)
	check(t, err)
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}

// install packs the client, which compiles it, and returns the folder of a project that has installed the package.
func install(t *testing.T) (project string) {
	t.Helper()
	project = t.TempDir()
	output(t, node(t, typescript, "npm", "pack", "--pack-destination", project))
	packed, err := filepath.Glob(filepath.Join(project, "*.tgz"))
	check(t, err)
	check(t, os.WriteFile(filepath.Join(project, "package.json"), []byte(`{"type": "module"}`), 0o600))
	// Offline, since the package must need no other.
	output(t, node(t, project, "npm", "install", "--offline", "--no-audit", packed[0]))
	return project
}

func TestTypeScript(t *testing.T) {
	t.Parallel()
	if _, err := os.Stat(typescript + "/node_modules"); errors.Is(err, fs.ErrNotExist) {
		output(t, node(t, typescript, "npm", "ci", "--no-audit", "--no-fund"))
	}
	if !t.Run("its types follow the description", typesFollowTheDescription) {
		return
	}
	project := install(t)
	dist := filepath.Join(project, "node_modules", "@laurelrank", "client", "dist")

	for name, test := range map[string]func(*testing.T){
		"its types take the tests": func(t *testing.T) { output(t, node(t, typescript, "npx", "tsc", "--project", "test")) },
		"its types take the game":  func(t *testing.T) { output(t, node(t, typescript, "npx", "tsc", "--project", game)) },
		"the game has its bundle":  wantCurrentBundle,
		"in Node":                  runInNode,
		"in Chromium":              func(t *testing.T) { runInChromium(t, dist) },
		"under 10 KB":              wantSmall,
		"as in the README":         func(t *testing.T) { runReadme(t, project) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t)
		})
	}
}

func typesFollowTheDescription(t *testing.T) {
	generate := node(t, typescript, "node", "generate.js")
	generate.Stdin = strings.NewReader(describedBy(t, newService(t)))
	if output(t, generate) != read(t, typescript+"/src/schema.ts") {
		t.Error("The OpenAPI description has changed. Run scripts/generate-types, and commit clients/typescript/src/schema.ts.")
	}
}

func wantCurrentBundle(t *testing.T) {
	if output(t, node(t, typescript, "npm", "run", "--silent", "bundle")) != read(t, game+"/laurel.js") {
		t.Error("The client has changed. Run scripts/generate-types, and commit examples/game/laurel.js.")
	}
}

func runInNode(t *testing.T) {
	service := newService(t)
	cmd := node(t, typescript, "node", "--test", "test/alone.test.js", "test/server.test.js", "test/guest.test.js")
	cmd.Env = append(cmd.Environ(), "TEST_URL="+serve(t, service), "TEST_LOSSY_URL="+serveLossy(t, service, everyFault...),
		"TEST_KEY="+adminKey, "TEST_TOKEN="+anasToken(t))
	output(t, cmd)
}

// runInChromium plays the game loop of the docs from another origin, with a player token, through a link that fails.
func runInChromium(t *testing.T, dist string) {
	files := http.NewServeMux()
	files.Handle("/dist/", http.StripPrefix("/dist/", http.FileServer(http.Dir(dist))))
	files.Handle("/", http.FileServer(http.Dir(typescript+"/test")))
	page := serve(t, files)
	service := newService(t, page)
	board := connect(t, serve(t, service), adminKey).Board("arcade")
	_, _, err := board.Put(t.Context(), laurel.Rules{Operator: laurel.OperatorSum, Access: laurel.Access{Read: "players", Write: "players"}})
	check(t, err)

	tab := chromium.Start(t)
	query := fmt.Sprintf("?url=%s&closed=%s&token=%s", serveLossy(t, service, everyFault...), serve(t, newService(t)), anasToken(t))
	check(t, chromedp.Do(tab, chromedp.Navigate(page+"/browser.html"+query)))
	var shown string
	testenv.Eventually(t, "the page has finished", func() bool {
		shown, err = chromedp.Run(tab, chromedp.Evaluate[string](`document.body.innerText`))
		return err == nil && shown != ""
	})
	const want = "1. ana 27021597764222979; as another: forbidden 403; where the origin is not allowed: unavailable 0"
	if shown != want {
		t.Errorf("the page shows\n%s\nwant\n%s", shown, want)
	}
}

// wantSmall weighs the client as a page loads it: in one file, and not even minified.
func wantSmall(t *testing.T) {
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	_, err := zip.Write([]byte(read(t, game+"/laurel.js")))
	check(t, errors.Join(err, zip.Close()))
	if packed.Len() >= 10_000 {
		t.Errorf("it comes to %d bytes gzipped", packed.Len())
	}
}
