package calendar

import "time"

// Next returns the first period of a kind that ends after t: the one that holds t or, between seasons, the one to
// come. It is false if there is none.
func (c *Calendar) Next(kind Kind, t time.Time) (Period, bool) {
	if p, found := c.At(kind, t, nil); found {
		return p, p.End.After(t)
	}
	if i := c.lastSeasonStarted(t) + 1; i < len(c.seasons) {
		return c.seasons[i], true
	}
	return Period{}, false
}
