package number

import (
	"math"
	"strings"
)

// ParseFloor is [Column.Parse] for a number that values are only compared with. One that has too many places is
// rounded down and not refused, and exact is then false.
func (c Column) ParseFloor(text string) (floor int64, exact bool, err error) {
	floor, err = c.Parse(text)
	if err == nil || c.Kind == Float || len(text) > MaxLength {
		return floor, true, err
	}
	plain := text
	if c.Clock && strings.Contains(text, ":") {
		plain = clockToSeconds(text)
	}
	n, ok := scan(plain)
	extraPlaces := -n.exponent - c.places()
	if !ok || extraPlaces <= 0 {
		return 0, false, err
	}

	digits := n.whole + n.fraction
	cut := literal{negative: n.negative, whole: digits[:max(0, len(digits)-extraPlaces)], exponent: -c.places()}
	floor, err = c.scaled(cut, text)
	if err == nil && n.negative && floor == math.MinInt64 {
		_, err = c.scaled(literal{whole: "1", exponent: MaxLength}, text) // for its words: nothing is below this
	}
	if n.negative {
		floor--
	}
	return floor, false, err
}
