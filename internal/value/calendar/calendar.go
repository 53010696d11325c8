package calendar

import (
	"slices"
	"sort"
	"sync/atomic"
	"time"
)

const seasonPrefix = "season:"

var (
	allTime = Period{Kind: All, ID: "all"}

	// endOfTime stands in for later bounds, which RFC 3339 cannot write.
	endOfTime = time.Date(9999, time.December, 31, 23, 59, 59, 999_999_000, time.UTC)
)

// Calendar is one board's way of cutting time. It is safe for concurrent use.
type Calendar struct {
	zone     *time.Location
	dayStart int64    // seconds after local midnight
	weekLead int64    // days from the start of a week to its Monday
	seasons  []Period // in time order

	recent [Season]atomic.Pointer[numbered] // by kind: nearly every call wants the period that the last one did
}

type numbered struct {
	Period
	serial int64
}

// New returns a calendar whose days begin dayStart after midnight by the zone's clocks. Seasons must not overlap.
func New(zone *time.Location, dayStart time.Duration, weekStart time.Weekday, seasons []NamedSpan) *Calendar {
	c := &Calendar{
		zone:     zone,
		dayStart: int64(dayStart / time.Second),
		weekLead: int64(time.Monday-weekStart+7) % 7,
	}
	for _, s := range seasons {
		c.seasons = append(c.seasons, Period{Season, seasonPrefix + s.Name, s.Start.UTC(), s.End.UTC()})
	}
	slices.SortFunc(c.seasons, func(a, b Period) int { return a.Start.Compare(b.Start) })
	return c
}

// At returns the period of a kind that holds t, or false if the kind is Season and none does.
//
// A zone other than nil picks the day, week, month or year by its own clocks. The bounds are still the calendar's,
// and so may not hold t.
func (c *Calendar) At(kind Kind, t time.Time, zone *time.Location) (Period, bool) {
	switch kind {
	case All:
		return allTime, true
	case Season:
		if i := c.lastSeasonStarted(t); i >= 0 && c.seasons[i].holds(t) {
			return c.seasons[i], true
		}
		return Period{}, false
	}
	return c.numberedAt(kind, t, zone).Period, true
}

// Containing returns the period of a kind in which a day starts, or false if the kind is Season and there is none.
func (c *Calendar) Containing(kind Kind, day Period) (Period, bool) {
	if kind < Day || kind > Year {
		return c.At(kind, day.Start, nil)
	}
	// By its date and not its Start, which for a skipped day belongs to the day after.
	date, ok := readID(Day, day.ID)
	if !ok {
		return Period{}, false
	}
	return c.remembered(kind, c.serialOfDate(kind, nominalSerial(Day, date))).Period, true
}

// Back returns the period that is some steps before the current one, or false if there is none. The current season
// is the one that is running, or else the last that ended.
func (c *Calendar) Back(kind Kind, now time.Time, steps int) (Period, bool) {
	switch {
	case steps < 0 || kind == All && steps > 0:
		return Period{}, false
	case kind == All:
		return allTime, true
	case kind == Season:
		if i := c.lastSeasonStarted(now) - steps; i >= 0 {
			return c.seasons[i], true
		}
		return Period{}, false
	}
	current := c.numberedAt(kind, now, nil)
	switch {
	case steps == 0:
		return current.Period, true
	case int64(steps) > current.serial-firstSerial(kind):
		return Period{}, false
	}
	return c.period(kind, current.serial-int64(steps)), true
}

// lastSeasonStarted returns an index into c.seasons, or -1.
func (c *Calendar) lastSeasonStarted(t time.Time) int {
	return sort.Search(len(c.seasons), func(i int) bool { return c.seasons[i].Start.After(t) }) - 1
}

func (c *Calendar) numberedAt(kind Kind, t time.Time, zone *time.Location) *numbered {
	if zone == nil {
		if last := c.recent[kind].Load(); last != nil && last.holds(t) {
			return last
		}
		zone = c.zone
	}
	if kind == Hour {
		return c.remembered(kind, nominalSerial(Hour, t))
	}
	return c.remembered(kind, c.serialOfDate(kind, c.dateAt(t, zone)))
}

func (c *Calendar) remembered(kind Kind, serial int64) *numbered {
	last := c.recent[kind].Load()
	if last == nil || last.serial != serial {
		last = &numbered{c.period(kind, serial), serial}
		c.recent[kind].Store(last)
	}
	return last
}

// dateAt returns the last date to have begun by t.
func (c *Calendar) dateAt(t time.Time, zone *time.Location) int64 {
	_, offset := t.In(zone).Zone()
	date := floorDiv(t.Unix()+int64(offset)-c.dayStart, secondsPerDay)
	if !t.Before(c.startOfDate(date+1, zone)) { // the next day began, and then the clocks went back
		date++
	}
	return date
}

func (c *Calendar) startOfDate(date int64, zone *time.Location) time.Time {
	return firstInstant(date*secondsPerDay+c.dayStart, zone)
}

func (c *Calendar) serialOfDate(kind Kind, date int64) int64 {
	if kind == Week {
		date += c.weekLead
	}
	return nominalSerial(kind, nominalStart(Day, date))
}

func (c *Calendar) period(kind Kind, serial int64) Period {
	return Period{kind, formatID(kind, serial), c.start(kind, serial), c.start(kind, serial+1)}
}

func (c *Calendar) start(kind Kind, serial int64) time.Time {
	start := nominalStart(kind, serial)
	if kind != Hour {
		date := nominalSerial(Day, start)
		if kind == Week {
			date -= c.weekLead
		}
		start = c.startOfDate(date, c.zone)
	}
	if start.After(endOfTime) {
		return endOfTime
	}
	return start
}
