package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/laurelrank/laurel/internal/testing/released"
)

func TestReleasedCommandLinesStillParse(t *testing.T) {
	today := commandLineFacts(t)
	released.Each(t, func(t *testing.T, release released.Release) {
		promised := release.Lines(t, "commands.txt")
		for _, fact := range promised {
			if !slices.Contains(today, fact) && !strings.Contains(fact, ": "+demands) {
				t.Errorf("no longer true: %s", fact)
			}
		}
		for _, fact := range today {
			command, demand, isDemand := strings.Cut(fact, ": "+demands)
			wasReleased := slices.Contains(promised, command+": is a command")
			if isDemand && wasReleased && !slices.Contains(promised, fact) {
				t.Errorf("%s now requires %s", command, demand)
			}
		}
	})
}
