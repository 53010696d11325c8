package names

import (
	"slices"
	"strings"
	"testing"
)

func TestWhatASearchFinds(t *testing.T) {
	for name, searches := range map[string]map[string]bool{
		"Zoë Kim":       {"zoe": true, "ZOË": true, "zoe\u0308  k": true, "kim": true, "oe": false, "kim z": false},
		"[red]kim_99":   {"[red": true, "red": true, "kim": true, "99": true, "  9  ": true, "ed": false},
		"Anne-Marie":    {"marie": true, "anne m": true, "anne-m": true},
		"Łukasz Strauß": {"luk": true, "strauss": true},
		"İPEK Işık":     {"ipek": true, "isik": true},
		"Ὀδυσσεύς":      {"ΟΔΥΣΣΕΥΣ": true, "οδυς": true},
		"Ｋｉｍ":           {"kim": true},
		"임 민준":          {"임": true, "민": true, "이": false},
		"がく":            {"が": true, "か": false},
	} {
		for search, want := range searches {
			term, matches := FirstMatch(name, Fold(search))
			if matches != want || matches && !slices.Contains(Terms(name), term) {
				t.Errorf("a search of %q for %q gives %q, %v; want %v, and one of %q", name, search, term, matches, want, Terms(name))
			}
		}
	}
}

// The index holds these. If they change, stored names are no longer found, nor erased.
func TestStoredTerms(t *testing.T) {
	for name, want := range map[string][]string{
		"":                      nil,
		"Zoë\x00Kim":            {"kim", "zoe kim"},
		"O’Neil 2":              {"2", "neil 2", "o'neil 2"},
		strings.Repeat("A", 65): {strings.Repeat("a", 64)},
	} {
		if got := Terms(name); !slices.Equal(got, want) {
			t.Errorf("%q is filed under %q, want %q", name, got, want)
		}
	}
}
