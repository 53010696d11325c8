package calendar

import (
	"archive/zip"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/laurelrank/laurel/internal/testing/testenv"
)

func allZones(t *testing.T) (zones []*time.Location) {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.OpenReader(filepath.Join(strings.TrimSpace(string(root)), "lib", "time", "zoneinfo.zip"))
	if err != nil {
		testenv.Missing(t, "Go's list of zones")
	}
	defer archive.Close()
	for _, file := range archive.File {
		zones = append(zones, mustZone(t, file.Name))
	}
	if len(zones) < 400 {
		t.Fatalf("only %d zones", len(zones))
	}
	return zones
}

// clockChanges returns a zone's changes since 1900: all that are not by an hour, and a sample of the rest.
func clockChanges(dice *rand.Rand, zone *time.Location) (changes []time.Time) {
	for t := time.Date(1900, 1, 1, 0, 0, 0, 0, zone); ; {
		_, before := t.Zone()
		if _, t = t.ZoneBounds(); t.IsZero() || t.Year() >= 2028 {
			return changes
		}
		if _, after := t.Zone(); (after-before)%3600 != 0 || max(after-before, before-after) > 3600 || dice.IntN(12) == 0 {
			changes = append(changes, t)
		}
		t = t.Add(25 * time.Hour) // past the day on which ZoneBounds can stand still
	}
}

func timeOfDay(t time.Time) time.Duration {
	return time.Duration(t.Hour())*time.Hour + time.Duration(t.Minute())*time.Minute
}

func TestPeriodsTileTimeInEveryZone(t *testing.T) {
	dice := rand.New(rand.NewPCG(5, 5))
	for _, zone := range allZones(t) {
		anytime := time.Unix(dice.Int64N(1<<33), 0).In(zone)
		for _, change := range append(clockChanges(dice, zone), anytime) {
			// Days that begin at midnight, or within the readings that the clocks skip or repeat.
			near := []time.Duration{0, timeOfDay(change.Add(-time.Minute)), timeOfDay(change), timeOfDay(change) - 20*time.Minute}
			dayStart, weekStart := max(near[dice.IntN(len(near))], 0), time.Weekday(dice.IntN(7))
			for _, offset := range []time.Duration{-time.Microsecond, 0, time.Duration(dice.Int64N(int64(3 * time.Hour)))} {
				checkInstant(t, New(zone, dayStart, weekStart, nil), change.Add(offset))
			}
		}
	}
}

func checkInstant(t *testing.T, c *Calendar, at time.Time) {
	t.Helper()
	expect := func(ok bool, problem string, periods ...Period) {
		if !ok {
			t.Fatalf("%v in %v, days from %ds: %s: %v", at, c.zone, c.dayStart, problem, periods)
		}
	}
	day, _ := c.At(Day, at, nil)
	date, _ := time.Parse(time.DateOnly, day.ID)
	reached := func(t time.Time) bool {
		_, offset := t.In(c.zone).Zone()
		return t.Unix()+int64(offset) >= date.Unix()+c.dayStart
	}
	expect(reached(day.Start), "the day begins before the clocks reach it", day)
	for _, earlier := range []time.Duration{time.Second, 30 * time.Minute, time.Hour, 2 * time.Hour} {
		expect(!reached(day.Start.Add(-earlier)), "the clocks reached the day before it begins", day)
	}

	for kind := Hour; kind <= Year; kind++ {
		period, _ := c.At(kind, at, nil)
		expect(period.holds(at), "the period does not hold the instant", period)
		next, _ := c.At(kind, period.End, nil)
		expect(next.Start.Equal(period.End) && next.ID > period.ID, "the next period does not follow", period, next)
		previous, _ := c.Back(kind, at, 1)
		expect(previous.End.Equal(period.Start) && previous.ID < period.ID, "the period does not follow the last", previous, period)
		last, _ := c.At(kind, period.End.Add(-time.Microsecond), nil)
		expect(last == period, "its last instant is in another period", period, last)
		named, _ := c.Resolve(period.ID, time.Time{})
		expect(named == period, "its id names another period", period, named)
		if kind >= Day {
			whole, _ := c.Containing(kind, day)
			expect(whole == period, "the instant's day is in another period", period, whole)
		}
	}
}

func TestConcurrentCallersGetTheirOwnPeriods(t *testing.T) {
	c := New(mustZone(t, "Europe/Paris"), 0, time.Monday, nil)
	var callers sync.WaitGroup
	for caller := range 4 {
		callers.Go(func() {
			at := instant("2026-03-27 12:00").AddDate(0, 0, caller)
			for range 1000 {
				if day, _ := c.At(Day, at, nil); day.ID != at.Format(time.DateOnly) {
					t.Errorf("%v is in %v", at, day)
					return
				}
			}
		})
	}
	callers.Wait()
}
