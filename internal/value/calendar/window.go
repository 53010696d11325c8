package calendar

import (
	"strconv"
	"strings"
	"time"
)

// WindowPrefix begins the name of every rolling window.
const WindowPrefix = "last:"

// The lengths that a rolling window may have.
const (
	MinWindow      = 2
	MaxWindowDays  = 90
	MaxWindowHours = 72
)

// Length is how far a rolling window reaches: the running day or hour, and those before it.
type Length struct {
	Unit  Kind // Day or Hour
	Count int
}

// ParseLength reads the name of a window, such as "last:7d". Each length has one name.
func ParseLength(name string) (Length, bool) {
	text, isWindow := strings.CutPrefix(name, WindowPrefix)
	if !isWindow {
		return Length{}, false
	}
	unit, most := Day, MaxWindowDays
	digits, hasUnit := strings.CutSuffix(text, "d")
	if !hasUnit {
		unit, most = Hour, MaxWindowHours
		digits, hasUnit = strings.CutSuffix(text, "h")
	}
	count, err := strconv.Atoi(digits)
	isPlain := hasUnit && err == nil && strconv.Itoa(count) == digits
	return Length{unit, count}, isPlain && count >= MinWindow && count <= most
}

// String undoes [ParseLength].
func (l Length) String() string { return WindowPrefix + strconv.Itoa(l.Count) + l.Unit.String()[:1] }

// WindowAt returns a window as it is at an instant. Its ID is its name, and so the same at every instant.
func (c *Calendar) WindowAt(l Length, t time.Time) Period {
	last := c.numberedAt(l.Unit, t, nil)
	return Period{Window, l.String(), c.start(l.Unit, last.serial-int64(l.Count-1)), last.End}
}

// Parts returns the days or hours of a window, oldest first, given the id of the last. It is nil if that is no id of
// the window's unit.
func (c *Calendar) Parts(l Length, lastID string) []Period {
	kind, last, isID := parseID(lastID)
	if !isID || kind != l.Unit {
		return nil
	}
	parts := make([]Period, l.Count)
	for i := range parts {
		parts[i] = c.period(kind, last-int64(l.Count-1-i))
	}
	return parts
}
