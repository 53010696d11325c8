package clients_test

import (
	"log/slog"
	"net/http"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/server/httpapi"
	"github.com/laurelrank/laurel/internal/testing/testenv"
)

const csharp = "../../clients/csharp"

// dotnet returns a command of the .NET SDK's, which leaves nothing behind and reports to nobody.
func dotnet(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), testenv.Program(t, "dotnet"), args...)
	home := t.TempDir()
	cmd.Env = append(cmd.Environ(), "TMPDIR="+home, "DOTNET_CLI_HOME="+home, "DOTNET_NOLOGO=1",
		"DOTNET_CLI_TELEMETRY_OPTOUT=1", "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1", "DOTNET_GENERATE_ASPNET_CERTIFICATE=false",
		"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1", // so that it needs no ICU
		"DOTNET_TieredPGO=0",                      // which only slows a short run
	)
	return cmd
}

// buildCSharp compiles the client and its tests, with an empty folder as the only NuGet feed, and returns the tests' program.
func buildCSharp(t *testing.T) string {
	t.Helper()
	built := t.TempDir()
	output(t, dotnet(t, "build", csharp+"/Tests~", "--artifacts-path", built, "--source", t.TempDir(),
		"--disable-build-servers", "-maxCpuCount:1", "-property:RunAnalyzers=false"))
	return filepath.Join(built, "bin", "Tests", "debug", "Tests.dll")
}

func TestCSharp(t *testing.T) {
	t.Parallel()
	program := buildCSharp(t)

	t.Run("on HttpClient", func(t *testing.T) {
		t.Parallel()
		service := newGuestService(t)
		unused := newRouteList(t, service)
		runCSharp(t, service, unused.strike(t, service), "http", program, "AloneTests", "PlayerTests", "RouteTests")
		unused.wantNone(t)
	})
	t.Run("on a stand-in for UnityWebRequest", func(t *testing.T) {
		t.Parallel()
		service := newGuestService(t)
		runCSharp(t, service, service, "unity", program, "PlayerTests")
	})
}

// runCSharp runs classes of tests, whose admin calls the service, and whose players call forPlayers.
func runCSharp(t *testing.T, service, forPlayers http.Handler, transport string, args ...string) {
	t.Helper()
	direct := http.NewServeMux()
	direct.Handle("/", service)
	direct.Handle("/counted/", http.StripPrefix("/counted", forPlayers))
	direct.Handle("/moved/", http.RedirectHandler("/healthz", http.StatusFound))
	direct.HandleFunc("/silent/", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })

	cmd := dotnet(t, args...)
	cmd.Env = append(cmd.Env, "TEST_URL="+serve(t, direct), "TEST_LOSSY_URL="+serveLossy(t, forPlayers, everyFault...),
		"TEST_KEY="+adminKey, "TEST_TRANSPORT="+transport)
	t.Log(output(t, cmd))
}

// newGuestService returns the API of an empty store that takes guests. POST /clock?add=2h moves its clock.
func newGuestService(t *testing.T) http.Handler {
	t.Helper()
	var passed atomic.Int64
	now := func() time.Time { return noon.Add(time.Duration(passed.Load())) }
	quiet := slog.New(slog.DiscardHandler)
	db, err := laurel.Open(t.Context(), t.TempDir(), &laurel.Options{Now: now, SyncEverySecond: true, Logger: quiet})
	check(t, err)
	t.Cleanup(func() { check(t, db.Close()) })
	service, err := httpapi.New(db, httpapi.Config{
		AdminKeys: []string{adminKey}, TokenSecret: tokenSecret, Now: now, Logger: quiet,
		Guests: true, GuestRate: 1000, PlayerEdits: httpapi.AllEdits(),
	})
	check(t, err)

	routes := http.NewServeMux()
	routes.Handle("/", service)
	routes.HandleFunc("POST /clock", func(_ http.ResponseWriter, r *http.Request) {
		step, err := time.ParseDuration(r.FormValue("add"))
		if err != nil {
			t.Error(err)
		}
		passed.Add(int64(step))
	})
	return routes
}

func TestTheDocsShowTheCSharpThatIsTested(t *testing.T) {
	if read(t, csharp+"/Tests~/Arcade.cs") != codeIn(t, "docs/guide/csharp.md", "csharp") {
		t.Error("the example in docs/guide/csharp.md is not Arcade.cs")
	}
}

// csharpSources returns the client's files, by name.
func csharpSources(t *testing.T) map[string]string {
	t.Helper()
	sources := map[string]string{}
	for _, name := range unityAssets(t) {
		if strings.HasSuffix(name, ".cs") {
			sources[filepath.Base(name)] = read(t, name)
		}
	}
	return sources
}
