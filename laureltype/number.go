package laureltype

import (
	"encoding/json"
	"strconv"

	"github.com/laurelrank/laurel/internal/value/number"
)

// Number is a score or a tiebreak, digit for digit. The zero Number is no value at all.
//
// Whether a Number is acceptable depends on the column it is sent to: one that the column cannot hold is refused,
// never rounded. Numbers in replies have no trailing zeros, so they can be compared with ==.
type Number struct{ text string }

// Int returns n as a Number.
func Int(n int64) Number { return Number{strconv.FormatInt(n, 10)} }

// Float returns the shortest decimal that reads back as f.
func Float(f float64) Number { return Number{number.FormatFloat(f)} }

// Text returns the Number written as s: "12.50", "1e3" or, for a board with [FormatTime], "1:23.456".
func Text(s string) Number { return Number{s} }

// IsZero reports whether n is no value at all. Int(0) is a value.
func (n Number) IsZero() bool { return n.text == "" }

// String returns the number's digits.
func (n Number) String() string { return n.text }

// Int64 returns a number from a reply as an integer, and whether it is one.
func (n Number) Int64() (int64, bool) {
	value, err := strconv.ParseInt(n.text, 10, 64)
	return value, err == nil
}

// Float64 returns the float nearest to a number from a reply.
func (n Number) Float64() float64 {
	value, _ := strconv.ParseFloat(n.text, 64) // replies always parse
	return value
}

// MarshalJSON writes a JSON number, or a string if JSON has no such number.
func (n Number) MarshalJSON() ([]byte, error) {
	if n.text == "" {
		return []byte("null"), nil
	}
	if raw := []byte(n.text); beginsNumber(raw) && json.Valid(raw) {
		return raw, nil
	}
	return json.Marshal(n.text)
}

// UnmarshalJSON reads a JSON number or string.
func (n *Number) UnmarshalJSON(raw []byte) error {
	switch {
	case beginsNumber(raw):
		n.text = string(raw)
		return nil
	case string(raw) == "null":
		n.text = ""
		return nil
	}
	var text string
	if json.Unmarshal(raw, &text) != nil || text == "" {
		return invalid("%.80q is not a number; send a JSON number or a numeric string", raw)
	}
	n.text = text
	return nil
}

func beginsNumber(raw []byte) bool {
	return len(raw) > 0 && (raw[0] == '-' || '0' <= raw[0] && raw[0] <= '9')
}
