// Package breaks holds the compatibility checks to breaks.txt, the list of what today's code breaks on purpose.
package breaks

import (
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"
)

//go:embed breaks.txt
var list string

// A deliberate break is a line of the list, such as "flags: no longer true: …".
type deliberate struct {
	line string
	step string // words of its upgrade step in the changelog
}

func parse(list string) []deliberate {
	var breaks []deliberate
	var step string
	for line := range strings.Lines(list) {
		line = strings.TrimSpace(line)
		if words, isStep := strings.CutPrefix(line, "step: "); isStep {
			step = words
		} else if line != "" && !strings.HasPrefix(line, "#") {
			breaks = append(breaks, deliberate{line: line, step: step})
		}
	}
	return breaks
}

// Verify fails unless the breaks that a check has found are exactly those which are listed for it.
func Verify(check string, found []string) error { return verify(parse(list), check, found) }

func verify(listed []deliberate, check string, found []string) error {
	var problems []error
	found = slices.Compact(slices.Sorted(slices.Values(found))) // several releases may have made the same promise
	for _, broken := range found {
		line := check + ": " + broken
		if !slices.ContainsFunc(listed, func(d deliberate) bool { return d.line == line }) {
			problems = append(problems, fmt.Errorf("mend this break, or list it in internal/testing/released/breaks/breaks.txt:\n\t%s", line))
		}
	}
	for _, d := range listed {
		if broken, isOurs := strings.CutPrefix(d.line, check+": "); isOurs && !slices.Contains(found, broken) {
			problems = append(problems, fmt.Errorf("this break no longer occurs, so take it out of breaks.txt:\n\t%s", d.line))
		}
	}
	return errors.Join(problems...)
}
