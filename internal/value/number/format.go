package number

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Format writes v as a JSON number without trailing zeros.
func (c Column) Format(v int64) string {
	switch {
	case c.Kind == Float:
		return FormatFloat(ToFloat(v))
	case c.places() == 0:
		return strconv.FormatInt(v, 10)
	}
	return strings.TrimSuffix(strings.TrimRight(c.fixed(v), "0"), ".")
}

// FormatFloat writes the shortest decimal that reads back as f, in the form that encoding/json gives it.
func FormatFloat(f float64) string {
	if size := math.Abs(f); size != 0 && (size < 1e-6 || size >= 1e21) {
		return strings.Replace(strconv.FormatFloat(f, 'e', -1, 64), "e-0", "e-", 1)
	}
	return strconv.FormatFloat(f, 'f', -1, 64)
}

// Display writes v for people: with all of the column's places, and as m:ss or h:mm:ss on a Clock column.
func (c Column) Display(v int64) string {
	text := c.fixed(v)
	if !c.Clock {
		return text
	}
	negative, unsigned := cutSign(text)
	whole, fraction := cutDigits(unsigned)
	seconds, err := strconv.ParseUint(whole, 10, 64)
	switch {
	case err != nil || strings.Contains(fraction, "e"): // a float that no clock could show
		return text
	case seconds < 3600:
		return fmt.Sprintf("%s%d:%02d%s", sign(negative), seconds/60, seconds%60, fraction)
	}
	return fmt.Sprintf("%s%d:%02d:%02d%s", sign(negative), seconds/3600, seconds/60%60, seconds%60, fraction)
}

// fixed writes v with all of the column's places.
func (c Column) fixed(v int64) string {
	places := c.places()
	if places == 0 {
		return c.Format(v)
	}
	negative, digits := cutSign(strconv.FormatInt(v, 10))
	digits = strings.Repeat("0", max(places+1-len(digits), 0)) + digits
	point := len(digits) - places
	return sign(negative) + digits[:point] + "." + digits[point:]
}

func sign(negative bool) string {
	if negative {
		return "-"
	}
	return ""
}
