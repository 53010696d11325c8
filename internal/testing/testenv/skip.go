package testenv

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// Missing skips a test with a notice, because this machine lacks something that it needs. If the CI variable is set,
// the test fails instead.
func Missing(t testing.TB, need string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("this test needs %s, and CI must run every suite", need)
	}
	skip(t, "the tests that need "+need+", which this machine lacks")
}

// Slow skips a test with a notice under -short. It is for a test that starts a program or runs long.
func Slow(t testing.TB) {
	t.Helper()
	if testing.Short() {
		skip(t, slowTests)
	}
}

// SkipsSlowPackage is [Slow] for a TestMain, which must return at once if it is true.
func SkipsSlowPackage() bool {
	if testing.Short() {
		announceSkip(slowTests)
		fmt.Println("skipped: " + slowTests) // which shows with -v
	}
	return testing.Short()
}

const slowTests = "the tests that start a program or run long, because of -short"

func skip(t testing.TB, which string) {
	t.Helper()
	announceSkip(which)
	t.Skip("skipped: " + which)
}

var announced sync.Map

// announceSkip tells the person who ran "go test", which hides all output of a package that passes.
func announceSkip(which string) {
	if _, done := announced.LoadOrStore(which, true); done || testing.Verbose() {
		return
	}
	out, err := openConsole()
	if err != nil {
		return // nobody is watching; -v still lists the skips
	}
	defer out.Close()
	suite := strings.TrimSuffix(strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe"), ".test")
	_, _ = fmt.Fprintf(out, "SKIP\tpackage %s: %s\n", suite, which)
}
