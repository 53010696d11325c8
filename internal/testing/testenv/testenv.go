// Package testenv starts real servers for tests, on free loopback ports, and stops them when the test ends.
//
// A test whose program is not installed is skipped with a notice, or fails if the CI variable is set.
package testenv

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// patience is generous because tests share a small machine with the race detector.
const patience = 45 * time.Second

// Program returns the path of an installed program. Without it the test is skipped, or fails if CI is set.
func Program(t testing.TB, name string) string {
	t.Helper()
	if path, err := exec.LookPath(name); err == nil {
		return path
	}
	if name == "postgres" || name == "initdb" || name == "psql" {
		for _, dir := range postgresFolders() {
			if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil {
				return path
			}
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatalf("%s is not installed, and CI must run every suite", name)
	}
	announceSkip(name)
	t.Skipf("skipped: %s is not installed", name)
	return ""
}

var announced sync.Map

// announceSkip tells the person who ran "go test", which hides all output of a package that passes.
func announceSkip(program string) {
	if _, done := announced.LoadOrStore(program, true); done || testing.Verbose() {
		return
	}
	out, err := openConsole()
	if err != nil {
		return // nobody is watching; -v still lists the skips
	}
	defer out.Close()
	suite := strings.TrimSuffix(strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe"), ".test")
	_, _ = fmt.Fprintf(out, "SKIP\tpackage %s: the tests that need %s, which is not installed\n", suite, program)
}

// Eventually waits for a real process to reach a state, and fails the test if it does not.
func Eventually(t testing.TB, what string, reached func() bool) {
	t.Helper()
	EventuallyAfter(t, 0, what, reached)
}

// EventuallyAfter is Eventually for a state that comes only after some long work.
func EventuallyAfter(t testing.TB, work time.Duration, what string, reached func() bool) {
	t.Helper()
	for deadline := time.Now().Add(work + patience); !reached(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited %v in vain: %s", work+patience, what)
		}
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
