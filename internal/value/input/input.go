// Package input checks single values that callers send. Each check takes the path of the field, and names it in
// its error.
package input

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/laurelrank/laurel/internal/value/fault"
)

// Limits on what callers send.
const (
	MaxMemberBytes  = 128
	MaxSegmentBytes = 64
	MaxRetryIDBytes = 128
	MaxTitleBytes   = 256
	MaxDataBytes    = 2 << 10
	MaxPerCall      = 1000 // entries of a page, scores of a batch, members of a look-up
)

var (
	boardIDPattern = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_.:-]{0,63}$`)
	namePattern    = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,31}$`)
)

// Item is the path of one item of a list.
func Item(field string, index int) string { return fmt.Sprintf("%s[%d]", field, index) }

// Key is the path of one value of an object, under a name that the caller chose.
func Key(field, name string) string { return fmt.Sprintf("%s.%.80s", field, name) }

// BoardID checks a board's id.
func BoardID(id string) error {
	if !boardIDPattern.MatchString(id) {
		return fault.Invalid("board", "board id %s must be 1 to 64 letters, digits and _ . : -, starting with a letter or digit", fault.Quote(id))
	}
	return nil
}

// Names checks a list of names in a board's rules, such as those of its segments.
func Names(field string, names []string, limit int) error { return checkNames(field, "", names, limit) }

// NamesOf is [Names] for a list of objects that each have a name, such as seasons.
func NamesOf(field string, names []string, limit int) error {
	return checkNames(field, ".name", names, limit)
}

func checkNames(field, within string, names []string, limit int) error {
	if err := Length(field, len(names), limit); err != nil {
		return err
	}
	for i, name := range names {
		if !namePattern.MatchString(name) {
			return fault.Invalid(Item(field, i)+within, "%s: name %s must be 1 to 32 letters, digits, _ and -, starting with a letter or digit", field, fault.Quote(name))
		}
		if slices.Contains(names[:i], name) {
			return fault.Invalid(Item(field, i)+within, "%s has %s twice; give each name once", field, fault.Quote(name))
		}
	}
	return nil
}

// Length checks the number of items in a list.
func Length(field string, items, limit int) error {
	if items > limit {
		return fault.Invalid(field, "%s has %d items; the limit is %d", field, items, limit)
	}
	return nil
}

// Member checks the id of a member, a friend, a liker or an actor.
func Member(field, id string) error {
	if err := checkID(id, MaxMemberBytes); err != nil {
		return fault.Invalid(field, "%s %s %v", field, fault.Quote(id), err)
	}
	return nil
}

// Members checks a list of members, and returns a copy without repeats.
func Members(field string, members []string, limit int) ([]string, error) {
	if err := Length(field, len(members), limit); err != nil {
		return nil, err
	}
	distinct := make([]string, 0, len(members))
	seen := make(map[string]bool, len(members))
	for i, member := range members {
		if err := checkID(member, MaxMemberBytes); err != nil {
			return nil, fault.Invalid(Item(field, i), "an item of %s %s %v", field, fault.Quote(member), err)
		}
		if !seen[member] {
			seen[member] = true
			distinct = append(distinct, member)
		}
	}
	return distinct, nil
}

// SegmentValue checks what follows the colon in a segment.
func SegmentValue(field, value string) error {
	if err := checkID(value, MaxSegmentBytes); err != nil {
		return fault.Invalid(field, "segment value %s %v", fault.Quote(value), err)
	}
	return nil
}

// Text checks free text, which may be empty.
func Text(field, text string, limit int) error {
	if len(text) > limit {
		return fault.Invalid(field, "%s %s is %d bytes long; the limit is %d", field, fault.Quote(text), len(text), limit)
	}
	if !utf8.ValidString(text) {
		return fault.Invalid(field, "%s %s is not UTF-8; convert it", field, fault.Quote(text))
	}
	return nil
}

// Data returns a JSON object without its white space and needless escapes, or "" for none.
func Data(data []byte) (string, error) {
	if len(data) == 0 || string(data) == "null" {
		return "", nil
	}
	object := jsontext.Value(data).Clone()
	if object.Kind() != '{' || !object.IsValid() || object.Compact(jsontext.PreserveRawStrings(false)) != nil {
		return "", fault.Invalid("data", `data %s is not a JSON object; send one such as {"replay": "r-17"}`, fault.Quote(string(data)))
	}
	if len(object) > MaxDataBytes {
		return "", fault.Invalid("data", "data is %d bytes long; the limit is %d", len(object), MaxDataBytes)
	}
	return string(object), nil
}

// Choice checks that a value is one of some.
func Choice[T ~string](field string, value T, choices ...T) error {
	if slices.Contains(choices, value) {
		return nil
	}
	return fault.Invalid(field, "%s is %s; use one of: %s", field, fault.Quote(string(value)), fault.List(choices))
}

// Range checks that a whole number is from least to most.
func Range(field string, value, least, most int) error {
	if value < least || value > most {
		return fault.Invalid(field, "%s is %d; use %d to %d", field, value, least, most)
	}
	return nil
}

// Count returns how many items a caller asked for, or the fallback if they did not say.
func Count(field string, count, fallback int) (int, error) {
	if count == 0 {
		return fallback, nil
	}
	return count, Range(field, count, 1, MaxPerCall)
}

// Offset checks how many entries a caller wants to skip.
func Offset(offset int) error { return Range("offset", offset, 0, math.MaxInt32) }
