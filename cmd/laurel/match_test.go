package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestMatchesFromTheCommandLine(t *testing.T) {
	server := launchServer(t)
	run := func(line string) string { return server.must(strings.Fields(line)...) }
	wantFields(t, run("board put b --matches points --places 10,6,3 --best 4 --min-matches 2"),
		`{"matches": {"system": "points", "places": [10, 6, 3], "best": 4, "min_matches": 2}}`)
	run("match put b r1 ana bo+cy di ed --dnf flo --weight 2 --at " + noon)
	run("match put b fine --adjust ana=-3 --at " + noon)
	wantText(t, run("match put b r2 ana=0 bo=4 --at "+noon), `
MEMBER  SCORE  BEFORE  RANK
ana     23.00   17.00     1
bo      22.00   12.00     2
`)
	wantText(t, run("match list b --member ana"), `
ID    AT                    CHANGE  RESULT
r2    2026-03-27T12:00:00Z       6  ana 0, bo 4
fine  2026-03-27T12:00:00Z      -3  adjust ana -3
r1    2026-03-27T12:00:00Z      20  1. ana, 2. bo+cy, 3. di, 4. ed, and 1 more
`)

	file := filepath.Join(t.TempDir(), "r1.json")
	if err := os.WriteFile(file, []byte(run("match get b r1")), 0o600); err != nil {
		t.Fatal(err)
	}
	run("match put b r1 --weight 1 --file " + file)
	run("match delete b fine")
	wantText(t, run("rank b cy --limit 3"), `
MEMBER  SCORE  PLAYED  WON  DRAWN  LOST  AT
cy       6.00       1    0      0     1  2026-03-27T12:00:00Z
`)
	wantFields(t, run("rank b ana --json"), `{"score": 16}`)

	server.try("match", "put", "b", "r3").failsWith(t, "give the sides")
	server.try("match", "put", "b", "r3", "--adjust", "ana").failsWith(t, "MEMBER=N")
	server.try("match", "put", "b", "r3", "ana=1", "bo").failsWith(t, "sides[1]")
	server.try("match", "delete", "b", "r3").failsWith(t, "no match")
}
