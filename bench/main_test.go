package main

import (
	"strings"
	"testing"

	"github.com/laurelrank/laurel/internal/testing/testenv"
)

// The run is far too short to say anything of speed. It shows that every part runs and that every reply checks out.
func TestEveryPartRuns(t *testing.T) {
	testenv.Program(t, "redis-server")
	var out strings.Builder
	args := strings.Fields("-members 1000 -boards 101 -connections 2 -runs 1 -rounds 1 -duration 10ms -parts rebuild,boards,names,compare,writes,shards,shapes,restart,growth,teams,log,movement,windows,turn,leagues,matches,prizes,keys,files")
	if err := run(t.Context(), args, &out); err != nil {
		t.Fatal(err)
	}
	for _, row := range []string{"another order", "lift that ban", "a whole name", "ceiling", "Submit from the Go client", "submit with an own id", "32 in POST /v1/scores", "top 10 under writes", "batch, all bests", "increments to one member", "first rank after kill -9", "10000 members", "64 shards", "submit to the large team", "submit with log", "a page with compare=start", "submit to last:30d", "the turn", "submit to a group", "submit with counter", "Making the finals", "a race of", "export 10000 rows"} {
		if !strings.Contains(out.String(), row) {
			t.Errorf("no row %q in:\n%s", row, &out)
		}
	}
}
