package laurel

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/laurelrank/laurel/internal/ident"
)

// Limits on what callers send.
const (
	maxSegmentBytes = 64
	maxRetryIDBytes = 128
	maxTitleBytes   = 256
	maxURLBytes     = 2 << 10
	maxDataBytes    = 2 << 10
	maxPerCall      = 1000 // entries of a page, scores of a batch, members of a look-up
	maxQuotedBytes  = 80
)

var (
	boardIDPattern = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_.:-]{0,63}$`)
	namePattern    = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,31}$`)
)

// quoted makes a caller's text safe and short enough to show in an error.
func quoted(text string) string {
	if len(text) > maxQuotedBytes {
		return strconv.Quote(strings.ToValidUTF8(text[:maxQuotedBytes], "")) + "…"
	}
	return strconv.Quote(text)
}

func checkBoardID(id string) error {
	if !boardIDPattern.MatchString(id) {
		return invalid("board id %s must be 1 to 64 letters, digits and _ . : -, starting with a letter or digit", quoted(id))
	}
	return nil
}

// checkNames checks the names of a board's segments, tiebreaks or seasons.
func checkNames(field string, names []string, limit int) error {
	if len(names) > limit {
		return invalid("%s has %d items; the limit is %d", field, len(names), limit)
	}
	for i, name := range names {
		if !namePattern.MatchString(name) {
			return invalid("%s: name %s must be 1 to 32 letters, digits, _ and -, starting with a letter or digit", field, quoted(name))
		}
		if slices.Contains(names[:i], name) {
			return invalid("%s has %s twice; give each name once", field, quoted(name))
		}
	}
	return nil
}

func checkMember(field, id string) error { return checkID(field, id, ident.MaxMemberBytes) }

func checkID(field, id string, limit int) error {
	if err := ident.Check(id, limit); err != nil {
		return invalid("%s %s %v", field, quoted(id), err)
	}
	return nil
}

func checkText(field, text string, limit int) error {
	if len(text) > limit {
		return invalid("%s %s is %d bytes long; the limit is %d", field, quoted(text), len(text), limit)
	}
	if !utf8.ValidString(text) {
		return invalid("%s %s is not UTF-8; convert it", field, quoted(text))
	}
	return nil
}

// compactData returns a JSON object without its white space and needless escapes, or "" for none.
func compactData(data []byte) (string, error) {
	if len(data) == 0 || string(data) == "null" {
		return "", nil
	}
	object := jsontext.Value(data).Clone()
	if object.Kind() != '{' || !object.IsValid() || object.Compact(jsontext.PreserveRawStrings(false)) != nil {
		return "", invalid(`data %s is not a JSON object; send one such as {"replay": "r-17"}`, quoted(string(data)))
	}
	if len(object) > maxDataBytes {
		return "", invalid("data is %d bytes long; the limit is %d", len(object), maxDataBytes)
	}
	return string(object), nil
}

func checkChoice[T ~string](field string, value T, choices ...T) error {
	if slices.Contains(choices, value) {
		return nil
	}
	return invalid("%s is %s; use one of: %s", field, quoted(string(value)), joined(choices))
}

func checkRange(field string, value, least, most int) error {
	if value < least || value > most {
		return invalid("%s is %d; use %d to %d", field, value, least, most)
	}
	return nil
}

// countOr returns how many items a caller asked for, or the fallback if none.
func countOr(field string, count, fallback int) (int, error) {
	if count == 0 {
		return fallback, nil
	}
	return count, checkRange(field, count, 1, maxPerCall)
}

func joined[T ~string](items []T) string {
	if len(items) == 0 {
		return "(none)"
	}
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = string(item)
	}
	return strings.Join(texts, ", ")
}

func mapped[T, U any](items []T, f func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}
