package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/laurelrank/laurel/internal/testing/released"
	"github.com/laurelrank/laurel/internal/testing/released/breaks"
)

func TestReleasedCommandLinesStillParse(t *testing.T) {
	today := commandLineFacts(t)
	var broken []string
	for _, release := range released.All() {
		promised := release.Lines(t, "commands.txt")
		for _, fact := range promised {
			if !slices.Contains(today, fact) && !strings.Contains(fact, ": "+demands) {
				broken = append(broken, "no longer true: "+fact)
			}
		}
		for _, fact := range today {
			command, demand, isDemand := strings.Cut(fact, ": "+demands)
			wasReleased := slices.Contains(promised, command+": is a command")
			if isDemand && wasReleased && !slices.Contains(promised, fact) {
				broken = append(broken, command+" now requires "+demand)
			}
		}
	}
	if err := breaks.Verify("flags", broken); err != nil {
		t.Error(err)
	}
}
