// Package testenv starts real servers for tests, on free loopback ports, and stops them when the test ends.
//
// A test whose program is not installed is skipped with a notice, or fails if the CI variable is set. With -short,
// every test that needs a program is skipped.
//
// A server reports failures through the test that started it, and a subtest must not stop its parent. So a subtest
// starts its own server, is run by the Run method of its parent's, or uses only an address and methods that take a test.
package testenv

import (
	"testing"
	"time"
)

// patience is generous because tests share a small machine with the race detector.
const patience = 45 * time.Second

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
