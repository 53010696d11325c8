package calendar

import (
	"fmt"
	"regexp"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
)

// Every part of an IANA name begins with a capital. That rules out what else a machine's zone folder holds, such as
// "localtime" and "right/UTC", which would mean different things on different servers.
var zoneName = regexp.MustCompile(`^[A-Z][\w+-]{0,31}(/[A-Z][\w+-]{0,31}){0,2}$`)

var zones, _ = lru.New[string, *time.Location](1024) // fails only for a size below 1

// LoadZone returns the zone with the given IANA name.
func LoadZone(name string) (*time.Location, error) {
	if zone, ok := zones.Get(name); ok {
		return zone, nil
	}
	if name != "Local" && zoneName.MatchString(name) {
		if zone, err := loadNewest(name); err == nil {
			zones.Add(name, zone)
			return zone, nil
		}
	}
	return nil, fmt.Errorf(`%.64q is not a time zone; use an IANA name such as "Europe/Paris" or "UTC"`, name)
}

// firstInstant returns the first instant at which the zone's clocks show wall or later. wall is a reading of the
// clock, counted in seconds as if it were UTC.
//
// time.Date will not do: where the clocks skip or repeat a reading, it may choose either side.
func firstInstant(wall int64, zone *time.Location) time.Time {
	t := time.Unix(wall-secondsPerDay, 0).In(zone) // no zone is a day ahead of UTC
	for {
		_, offset := t.Zone()
		reached := time.Unix(max(wall-int64(offset), t.Unix()), 0)
		_, change := t.ZoneBounds()
		if !change.IsZero() && !change.After(t) {
			// Where a zone follows a yearly rule, ZoneBounds ends every year after 365 days, leap years too.
			change = t.Add(time.Hour)
		}
		if change.IsZero() || reached.Before(change) {
			return reached.UTC()
		}
		t = change
	}
}
