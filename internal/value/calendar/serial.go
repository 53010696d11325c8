package calendar

import (
	"fmt"
	"time"
)

// The periods of each kind from Hour to Year have consecutive serial numbers, so stepping back is a subtraction.
// Hours and days count from 1970-01-01, weeks from the Monday before it, months and years from the year 0. A date
// is the serial number of its day.

const (
	secondsPerHour = 60 * 60
	secondsPerDay  = 24 * secondsPerHour

	firstYear   = 1000 // ids have four digits
	firstMonday = -3   // the date of the Monday of week 0
)

// layouts are the forms of the ids. The time package has none for ISO weeks.
var layouts = [...]string{Hour: "2006-01-02T15Z", Day: "2006-01-02", Month: "2006-01", Year: "2006"}

// nominalStart is where a period would start in UTC, with days that begin at midnight and weeks on Monday.
func nominalStart(kind Kind, serial int64) time.Time {
	switch kind {
	case Hour:
		return time.Unix(serial*secondsPerHour, 0).UTC()
	case Day:
		return time.Unix(serial*secondsPerDay, 0).UTC()
	case Week:
		return nominalStart(Day, firstMonday+7*serial)
	case Month:
		return time.Date(0, time.Month(serial+1), 1, 0, 0, 0, 0, time.UTC)
	default:
		return time.Date(int(serial), time.January, 1, 0, 0, 0, 0, time.UTC)
	}
}

// nominalSerial undoes nominalStart, for any instant of the period.
func nominalSerial(kind Kind, t time.Time) int64 {
	switch t = t.UTC(); kind {
	case Hour:
		return floorDiv(t.Unix(), secondsPerHour)
	case Day:
		return floorDiv(t.Unix(), secondsPerDay)
	case Week:
		return floorDiv(nominalSerial(Day, t)-firstMonday, 7)
	case Month:
		return int64(t.Year())*12 + int64(t.Month()-1)
	default:
		return int64(t.Year())
	}
}

// firstSerial is that of the oldest period that has an id. 4 January is always in a year's first ISO week.
func firstSerial(kind Kind) int64 {
	day := 1
	if kind == Week {
		day = 4
	}
	return nominalSerial(kind, time.Date(firstYear, time.January, day, 0, 0, 0, 0, time.UTC))
}

func formatID(kind Kind, serial int64) string {
	start := nominalStart(kind, serial)
	if kind == Week {
		year, week := start.ISOWeek()
		return fmt.Sprintf("%04d-W%02d", year, week)
	}
	return start.Format(layouts[kind])
}

// parseID accepts only what formatID writes, so that a period has one name.
func parseID(id string) (kind Kind, serial int64, ok bool) {
	for kind := Hour; kind <= Year; kind++ {
		if t, ok := readID(kind, id); ok {
			serial := nominalSerial(kind, t)
			return kind, serial, serial >= firstSerial(kind) && formatID(kind, serial) == id
		}
	}
	return 0, 0, false
}

// readID returns an instant in the nominal period with that id.
func readID(kind Kind, id string) (time.Time, bool) {
	if kind != Week {
		t, err := time.Parse(layouts[kind], id)
		return t, err == nil
	}
	var year, week int
	_, err := fmt.Sscanf(id, "%4d-W%2d", &year, &week)
	return time.Date(year, time.January, 4+7*(week-1), 0, 0, 0, 0, time.UTC), err == nil
}

func floorDiv(a, b int64) int64 {
	if a%b < 0 {
		return a/b - 1
	}
	return a / b
}
