package calendar

import "time"

// Localize returns the id of the period that a kind, such as "day" or "week-1", means to someone in another zone.
// It returns any other text as it is: an id, and hours and seasons, are the same everywhere.
func (c *Calendar) Localize(text string, now time.Time, zone *time.Location) string {
	ref, ok := parseReference(text)
	followsZone := ok && ref.relative && ref.kind >= Day && ref.kind <= Year
	if !followsZone {
		return text
	}
	serial := c.numberedAt(ref.kind, now, zone).serial - int64(ref.steps)
	if serial < firstSerial(ref.kind) {
		return text // which Resolve refuses
	}
	return c.period(ref.kind, serial).ID
}
