package breaks

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/laurelrank/laurel/internal/testing/released"
)

func TestEachBreakHasACheckAndAnUpgradeStep(t *testing.T) {
	changelog, err := os.ReadFile("../../../../CHANGELOG.md")
	if err != nil {
		t.Fatal(err)
	}
	_, steps, _ := strings.Cut(string(changelog), "\n## Upgrade steps\n")
	steps, _, _ = strings.Cut(steps, "\n## ")
	steps = strings.Join(strings.Fields(steps), " ") // a step may be wrapped anywhere

	checks := []string{"go", "routes", "flags"}
	for _, release := range released.All() {
		checks = append(checks, "answers of "+string(release))
	}
	for _, d := range parse(list) {
		if check, _, _ := strings.Cut(d.line, ": "); !slices.Contains(checks, check) {
			t.Errorf("%s\ndoes not begin with one of %q", d.line, checks)
		}
		if d.step == "" || !strings.Contains(steps, d.step) {
			t.Errorf("%s\nneeds an upgrade step in CHANGELOG.md with the words %q", d.line, d.step)
		}
	}
}

func TestOnlyListedBreaksPass(t *testing.T) {
	listed := parse("# a comment\nstep: Use Rank\ngo: Place: removed\n\nstep: Give a key\nflags: serve now requires --key\n")
	for _, c := range []struct {
		found []string
		want  string
	}{
		{[]string{"Place: removed"}, "<nil>"},
		{[]string{"Place: removed", "Place: removed"}, "<nil>"},
		{[]string{"Place: removed", "Rank: removed"}, "breaks.txt:\n\tgo: Rank: removed"},
		{[]string{"Place: removed", "serve now requires --key"}, "mend this break"},
		{nil, "no longer occurs"},
	} {
		if got := fmt.Sprint(verify(listed, "go", c.found)); !strings.Contains(got, c.want) {
			t.Errorf("%q: got %s, want %q", c.found, got, c.want)
		}
	}
}
