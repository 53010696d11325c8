// Package zones tells when the processes on one store disagree about a time zone, as they do when their time zone
// data differs. They would then put one instant on different days.
//
// Each process leaves a note in the catalog for each zone that its boards use, and compares the others' with its own data.
package zones

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/calendar"
)

const (
	day = 24 * time.Hour

	// daysEachWay is how far back and ahead a note reaches.
	daysEachWay = 366

	// noteLife is how long a note counts for after its process has stopped renewing it.
	noteLife = 3 * renewal
)

// note is what one process believes of one zone.
type note struct {
	At   time.Time `json:"at"`   // when it was written
	Data string    `json:"data"` // see [calendar.ZoneData]

	// Offsets are the zone's distance from UTC in quarters of an hour, once for each day around At.
	Offsets []byte `json:"offsets"`
}

func newNote(zone *time.Location, now time.Time) note {
	n := note{At: now.UTC(), Data: calendar.ZoneData(), Offsets: make([]byte, 2*daysEachWay)}
	for i := range n.Offsets {
		_, seconds := n.instant(i).In(zone).Zone()
		n.Offsets[i] = byte(seconds / (15 * 60))
	}
	return n
}

func (n note) instant(i int) time.Time {
	return n.At.Truncate(day).Add(time.Duration(i-daysEachWay)*day + day/2)
}

// firstDifference returns the first of the note's instants at which a zone has another offset.
func (n note) firstDifference(zone *time.Location) (time.Time, bool) {
	ours := newNote(zone, n.At)
	for i := range min(len(n.Offsets), len(ours.Offsets)) {
		if n.Offsets[i] != ours.Offsets[i] {
			return n.instant(i), true
		}
	}
	return time.Time{}, false
}

// Disagreement is a zone whose clocks another process sets otherwise than this one.
type Disagreement struct {
	Zone      string
	From      time.Time
	OtherData string
}

func (d Disagreement) String() string {
	return fmt.Sprintf("a server on this store has other time zone data (%s) than this process (%s), and they disagree about the days of %s "+
		"from %s on; give them all the same release of Laurel and the same tzdata",
		d.OtherData, calendar.ZoneData(), d.Zone, d.From.Format(time.DateOnly))
}

// Compare returns a disagreement for each zone of which a running process believes otherwise than this one.
func Compare(ctx context.Context, s store.Store, now time.Time) (map[string]Disagreement, error) {
	found, _, err := survey(ctx, s, now)
	return found, err
}

// survey is [Compare], and also returns the rows of the notes that no longer count.
func survey(ctx context.Context, s store.Store, now time.Time) (found map[string]Disagreement, stale []store.Row, _ error) {
	found = map[string]Disagreement{}
	for rows, err := range store.RowPages(ctx, s, layout.Catalog, layout.Zones) {
		if err != nil {
			return nil, nil, err
		}
		for _, row := range rows {
			var n note
			if json.Unmarshal([]byte(row.Value), &n) != nil || now.Sub(n.At).Abs() > noteLife {
				stale = append(stale, row)
				continue
			}
			name, _ := layout.SplitPair(row.Key)
			zone, err := calendar.LoadZone(name)
			if err != nil {
				continue // this process refuses that zone's boards, and says why
			}
			if from, differs := n.firstDifference(zone); differs {
				found[name] = Disagreement{Zone: name, From: from, OtherData: n.Data}
			}
		}
	}
	return found, stale, nil
}
