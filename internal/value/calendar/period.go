// Package calendar turns instants into periods and names into periods. A period is computed, never stored or
// scheduled, so nothing has to run at midnight and every server agrees.
package calendar

import (
	"slices"
	"time"
)

// Kind is a way of cutting time into periods.
type Kind uint8

// The kinds of period.
const (
	All Kind = iota
	Hour
	Day
	Week
	Month
	Year
	Season
	Window // a rolling one, which callers name by its [Length]
)

var kindNames = [...]string{"all", "hour", "day", "week", "month", "year", "season", "window"}

func (k Kind) String() string { return kindNames[k] }

// ParseKind undoes [Kind.String], for every kind but Window.
func ParseKind(name string) (Kind, bool) {
	i := slices.Index(kindNames[:Window], name)
	return Kind(max(i, 0)), i >= 0
}

// Period is a stretch of time, from Start up to but not including End. Within a kind other than Season, the byte
// order of the IDs is their order in time, for the years 1000 to 9999.
//
// A date that a zone skipped altogether is still a period, with Start equal to End.
type Period struct {
	Kind       Kind
	ID         string
	Start, End time.Time // in UTC; zero for All
}

func (p Period) holds(t time.Time) bool { return !t.Before(p.Start) && t.Before(p.End) }

// NamedSpan is a season.
type NamedSpan struct {
	Name       string
	Start, End time.Time
}
