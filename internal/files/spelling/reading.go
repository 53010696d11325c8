// Package spelling reads numbers and dates as people write them. Where a value can be read in more than one way, the
// rest of its column decides, or nobody does: see [Evidence].
package spelling

import (
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/laurelrank/laurel/internal/files/tabular"
)

// Reading is a convention for writing numbers or dates, or a set of them.
type Reading uint8

// The readings.
const (
	DecimalPoint Reading = 1 << iota // 1,234.5
	DecimalComma                     // 1.234,5
	DayFirst                         // 27/03/26
	MonthFirst                       // 03/27/26
	YearFirst                        // 26/03/27
)

// Evidence gathers what the values of one column say about its convention. The zero Evidence has seen nothing.
type Evidence struct {
	first map[Reading]sighting // the first value that allows just this set of readings
}

type sighting struct {
	line    int
	text    string
	allowed Reading
}

// Note records a value and the readings that it allows. None means that it says nothing.
func (e *Evidence) Note(line int, text string, allowed Reading) {
	if _, seen := e.first[allowed]; seen || allowed == 0 {
		return
	}
	if e.first == nil {
		e.first = map[Reading]sighting{}
	}
	e.first[allowed] = sighting{line, text, allowed}
}

// Settle returns the one reading that all values allow, or usual if none of them depends on it.
func (e *Evidence) Settle(usual Reading) (Reading, error) {
	if len(e.first) == 0 {
		return usual, nil
	}
	seen := slices.SortedFunc(maps.Values(e.first), func(a, b sighting) int { return a.line - b.line })
	narrowest := seen[0]
	for _, next := range seen[1:] {
		switch common := narrowest.allowed & next.allowed; {
		case common == 0:
			return 0, fmt.Errorf("%s on line %d and %s on line %d are written in different ways",
				tabular.Quote(narrowest.text), narrowest.line, tabular.Quote(next.text), next.line)
		case common != narrowest.allowed:
			narrowest = sighting{next.line, next.text, common}
		}
	}
	if bits.OnesCount8(uint8(narrowest.allowed)) > 1 {
		return 0, fmt.Errorf("%s on line %d can be read in more than one way, and no other row settles it",
			tabular.Quote(narrowest.text), narrowest.line)
	}
	return narrowest.allowed, nil
}

// telling returns the readings under which read accepts text, or none if the choice makes no difference.
func telling[T comparable](text string, read func(string, Reading) (T, bool), candidates ...Reading) Reading {
	var (
		allowed Reading
		last    T
		matters bool
	)
	for _, candidate := range candidates {
		value, ok := read(text, candidate)
		if matters = matters || !ok || allowed != 0 && value != last; ok {
			allowed, last = allowed|candidate, value
		}
	}
	if !matters {
		return 0
	}
	return allowed
}

var typography = strings.NewReplacer("\u2212", "-", "\u2013", "-", "\u2019", "'", "\u00a0", " ", "\u2009", " ", "\u202f", " ")

// plain replaces full-width digits, the typographic minus and fixed spaces with their ASCII forms.
func plain(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r > '~' }) {
		text = typography.Replace(width.Fold.String(text))
	}
	return strings.TrimSpace(text)
}
