package main

import (
	"strings"
	"testing"

	"github.com/laurelrank/laurel/internal/testing/testenv"
)

// One short flood shows that the measurement runs, and that the server outlives it under the memory cap.
func TestAFloodRuns(t *testing.T) {
	testenv.Program(t, "redis-server")
	var out strings.Builder
	args := strings.Fields("-parts overload -rows names -stores embedded -connections 2 -rounds 1 -duration 10ms")
	if err := run(t.Context(), args, &out); err != nil || !strings.Contains(out.String(), "300,000 segment names") {
		t.Errorf("%v in:\n%s", err, &out)
	}
}
