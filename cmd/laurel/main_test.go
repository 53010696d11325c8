package main

import (
	"errors"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/laurelrank/laurel/internal/testing/testenv"
)

func TestEveryFlagHasAVariableWithOneMeaning(t *testing.T) {
	// The variables that several commands read, each for the same thing.
	shared := strings.Fields("URL KEY JSON STORE PREFIX RECORD LISTEN ADMIN_KEY TOKEN_SECRET TOKEN_AUDIENCE PERIOD TIMEZONE SEGMENT BY COMPARE LIMIT ALL_BOARDS ALLOW_LOSS TIER CURSOR ENTRANTS_PERIOD")
	parser, err := newParser()
	if err != nil {
		t.Fatal(err)
	}
	seen := map[string]bool{}
	for _, flag := range allFlags(parser) {
		if len(flag.Envs) != 1 || !strings.HasPrefix(flag.Envs[0], "LAUREL_") {
			t.Fatalf("--%s has the variables %v", flag.Name, flag.Envs)
		}
		name := strings.TrimPrefix(flag.Envs[0], "LAUREL_")
		if seen[name] && !strings.HasPrefix(name, "BOARD_") && !slices.Contains(shared, name) {
			t.Errorf("%s is read by two commands", flag.Envs[0])
		}
		seen[name] = true
	}
}

func TestHelpShowsNoSecret(t *testing.T) {
	for name := range strings.FieldsSeq("KEY ADMIN_KEY SERVER_KEY TOKEN_SECRET WEBHOOK_SECRET WEBHOOK_URL STORE RECORD URL FROM_REDIS") {
		t.Setenv("LAUREL_"+name, "hunter2")
	}
	parser, err := newParser()
	if err != nil {
		t.Fatal(err)
	}
	for _, command := range parser.Model.Leaves(false) {
		help := invoke(t, "", append(strings.Fields(command.Path()), "--help")...).succeeds(t)
		if !strings.Contains(help, "Usage: "+command.FullPath()) || strings.Contains(help, "hunter2") {
			t.Errorf("help:\n%s", help)
		}
	}
	if help := invoke(t, "").succeeds(t); !strings.Contains(help, "serve") {
		t.Errorf("without arguments:\n%s", help)
	}
}

func TestUsageErrors(t *testing.T) {
	t.Setenv("LAUREL_URL", "http://127.0.0.1:"+testenv.FreePort(t))
	for line, want := range map[string]string{
		"tpo":                            `did you mean "top"`,
		"top":                            "laurel top --help",
		"top b -5":                       "unexpected argument -5",
		"top b --limit 0":                "must be 1 or more",
		"submit b m 1 --segment seoul":   "NAME:VALUE",
		"board put b --rate-limit 10":    "N/DURATION",
		"board put b --season winter":    "NAME=START/END",
		"board put b --tiebreak a:b:c:d": "DECIMALS",
		"submit b m 1 --at 2026-03-27":   "with a zone",
		"submit b m 1 --data {":          "not JSON",
		"erase caf\xe9":                  "argument 2 is not UTF-8",
		"token ana":                      "--token-secret",
		"restore":                        "one source",
		"restore file --record x":        "one source",
		"restore redis://:hunter2@host":  "--store",
		"doctor redis://:hunter2@host":   "unexpected argument redis://",
	} {
		got := invoke(t, "", strings.Fields(line)...)
		got.failsWith(t, want)
		if got.err != nil && (exitStatus(got.err) != 2 || strings.Contains(got.err.Error(), "hunter2")) {
			t.Errorf("%s: status %d, %v", line, exitStatus(got.err), got.err)
		}
	}
}

func TestWithoutAServerCommandsSayHowToStartOne(t *testing.T) {
	t.Setenv("LAUREL_URL", "http://127.0.0.1:"+testenv.FreePort(t))
	t.Chdir(t.TempDir())
	for _, line := range []string{
		"board put b", "board get b", "board list", "board delete b", "submit b m 1", "top b", "rank b m",
		"ban b m", "unban b m", "erase m", "backup file",
	} {
		invoke(t, "", strings.Fields(line)...).failsWith(t, "laurel serve")
	}
}

func TestErrorsCannotSteerTheTerminal(t *testing.T) {
	var printed strings.Builder
	report(&printed, errors.New("a\x1b[2J\rb\u202e\xff\nc"))
	wantText(t, printed.String(), "laurel: a\ufffd[2J\ufffdb\ufffd\ufffd\nc\n")
}

func TestVersionNamesTheBuild(t *testing.T) {
	release = "v1.2.3"
	t.Cleanup(func() { release = "" })
	if got := invoke(t, "", "version").succeeds(t); !strings.HasPrefix(got, "laurel v1.2.3 "+runtime.Version()) {
		t.Error(got)
	}
}
