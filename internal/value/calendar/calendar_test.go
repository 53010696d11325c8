package calendar

import (
	"errors"
	"fmt"
	"math"
	"testing"
	"time"
)

func instant(text string) time.Time {
	t, err := time.Parse("2006-01-02 15:04", text)
	if err != nil {
		panic(err)
	}
	return t
}

func mustZone(t *testing.T, name string) *time.Location {
	t.Helper()
	zone, err := LoadZone(name)
	if err != nil {
		t.Fatal(err)
	}
	return zone
}

func TestDaysWhenTheClocksChange(t *testing.T) {
	for _, tt := range []struct {
		name, zone string
		dayStart   time.Duration
		id         string
		start, end string
	}{
		{"23 hours", "Europe/Berlin", 0, "2026-03-29", "2026-03-28 23:00", "2026-03-29 22:00"},
		{"25 hours", "Europe/Berlin", 0, "2026-10-25", "2026-10-24 22:00", "2026-10-25 23:00"},
		{"skipped midnight", "America/Sao_Paulo", 0, "2018-11-04", "2018-11-04 03:00", "2018-11-05 02:00"},
		{"repeated midnight", "America/Havana", 0, "2024-11-03", "2024-11-03 04:00", "2024-11-04 05:00"},
		{"skipped start", "America/New_York", 150 * time.Minute, "2026-03-08", "2026-03-08 07:00", "2026-03-09 06:30"},
		{"repeated start", "America/New_York", 90 * time.Minute, "2026-11-01", "2026-11-01 05:30", "2026-11-02 06:30"},
		{"before a skipped day", "Pacific/Apia", 0, "2011-12-29", "2011-12-29 10:00", "2011-12-30 10:00"},
		{"skipped day", "Pacific/Apia", 0, "2011-12-30", "2011-12-30 10:00", "2011-12-30 10:00"},
		{"after a skipped day", "Pacific/Apia", 0, "2011-12-31", "2011-12-30 10:00", "2011-12-31 10:00"},
		{"last day of a leap year", "Europe/Berlin", 0, "2040-12-31", "2040-12-30 23:00", "2040-12-31 23:00"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			want := Period{Day, tt.id, instant(tt.start), instant(tt.end)}
			got, err := New(mustZone(t, tt.zone), tt.dayStart, time.Monday, nil).Resolve(tt.id, time.Time{})
			if err != nil || got != want {
				t.Errorf("got %v, %v; want %v", got, err, want)
			}
		})
	}
}

func TestWeeksAreNamedAfterTheirMonday(t *testing.T) {
	for weekStart := time.Sunday; weekStart <= time.Saturday; weekStart++ {
		c := New(time.UTC, 0, weekStart, nil)
		for year := 2000; year < 2028; year++ { // every way in which a year can begin
			for day := -10; day < 10; day++ {
				at := time.Date(year, time.January, day, 12, 0, 0, 0, time.UTC)
				week, _ := c.At(Week, at, nil)
				monday := week.Start
				for monday.Weekday() != time.Monday {
					monday = monday.AddDate(0, 0, 1)
				}
				isoYear, isoWeek := monday.ISOWeek()
				if !week.holds(at) || week.Start.Weekday() != weekStart || week.End.Sub(week.Start) != 7*24*time.Hour ||
					week.ID != fmt.Sprintf("%d-W%02d", isoYear, isoWeek) {
					t.Fatalf("%v, in weeks from %v: %v", at, weekStart, week)
				}
			}
		}
	}
}

func TestAMembersZoneOnlyPicksTheID(t *testing.T) {
	c := New(time.UTC, 0, time.Monday, nil)
	at, seoul := instant("2026-03-31 20:00"), mustZone(t, "Asia/Seoul")
	for _, want := range []Period{
		{Hour, "2026-03-31T20Z", at, at.Add(time.Hour)},
		{Day, "2026-04-01", instant("2026-04-01 00:00"), instant("2026-04-02 00:00")},
		{Month, "2026-04", instant("2026-04-01 00:00"), instant("2026-05-01 00:00")},
	} {
		if got, _ := c.At(want.Kind, at, seoul); got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	if got, _ := c.At(Day, at, nil); got.ID != "2026-03-31" {
		t.Errorf("the board's own day is then %s", got.ID)
	}
}

var seasons = []NamedSpan{
	{"summer", instant("2026-06-01 00:00"), instant("2026-09-01 00:00")},
	{"winter", instant("2025-12-01 00:00"), instant("2026-03-01 00:00")},
	{"spring-1", instant("2026-03-01 00:00"), instant("2026-03-20 12:00")},
}

func TestSeasons(t *testing.T) {
	c := New(time.UTC, 0, time.Monday, seasons)
	for at, want := range map[string]string{
		"2025-11-30 23:59": "", "2025-12-01 00:00": "season:winter", "2026-03-01 00:00": "season:spring-1", "2026-03-20 12:00": "",
	} {
		if got, ok := c.At(Season, instant(at), nil); got.ID != want || ok != (want != "") {
			t.Errorf("at %s: got %v, %t; want %q", at, got, ok, want)
		}
	}
	day, _ := c.At(Day, instant("2026-03-20 18:00"), nil)
	if got, _ := c.Containing(Season, day); got.ID != "season:spring-1" {
		t.Errorf("a day that starts in a season is in %q", got.ID)
	}
	if got, ok := c.Back(Season, instant("2020-01-01 00:00"), 0); ok {
		t.Errorf("before the first season, the current one is %v", got)
	}
}

func TestResolve(t *testing.T) {
	c := New(mustZone(t, "America/Los_Angeles"), 0, time.Monday, seasons)
	now := instant("2026-03-27 14:30")
	for text, want := range map[string]string{
		"all": "all", "hour": "2026-03-27T14Z", "hour-15": "2026-03-26T23Z", "day": "2026-03-27", "day-0": "2026-03-27",
		"day-27": "2026-02-28", "week": "2026-W13", "week-13": "2025-W52", "month-3": "2025-12", "year-1026": "1000",
		"season": "season:spring-1", "season-1": "season:winter", "season:summer": "season:summer",
		"season:spring-1": "season:spring-1", "2020-W53": "2020-W53", "1000-W01": "1000-W01", "1969-12-31T23Z": "1969-12-31T23Z",
		"9999-12-31": "9999-12-31",
	} {
		got, err := c.Resolve(text, now)
		if kind, ok := KindOf(text); err != nil || got.ID != want || !ok || kind != got.Kind {
			t.Errorf("%s: got %v, %v, of the kind %v; want %s", text, got, err, kind, want)
		}
		if _, err := got.End.MarshalText(); err != nil {
			t.Errorf("%s: %v", text, err)
		}
	}
	for _, text := range []string{"season:autumn", "season-2", "year-1027", "day-99999999999999999999999"} {
		if got, err := c.Resolve(text, now); !errors.Is(err, ErrNotFound) {
			t.Errorf("%s: got %v, %v; want ErrNotFound", text, got, err)
		}
	}
	for _, text := range []string{
		"", "Day", "today", "all-1", "day-", "day--1", "day-+1", "day+1", "season:", "0999", "10000", "2026-3", "2026-13",
		"2026-02-29", "2026-W00", "2026-W5", "2025-W53", "2026-W13x", "2026-03-27T24Z", "2026-03-27T4Z", "2026-03-27T14", " 2026",
	} {
		got, err := c.Resolve(text, now)
		if _, ok := KindOf(text); ok || err == nil || errors.Is(err, ErrNotFound) {
			t.Errorf("%q: got %v, %v; want it refused as malformed", text, got, err)
		}
	}
	for kind := All; kind <= Season; kind++ {
		if got, ok := c.Back(kind, now, math.MaxInt); ok {
			t.Errorf("the longest step back reaches %v", got)
		}
	}
}

func TestLoadZoneTakesOnlyIANANames(t *testing.T) {
	for _, name := range []string{"", "Local", "localtime", "right/UTC", "Europe", "Europe//Paris", "../UTC", "Mars/Olympus", "+01:00"} {
		if _, err := LoadZone(name); err == nil {
			t.Errorf("%q was loaded", name)
		}
	}
}

func TestTheCurrentPeriodAllocatesNothing(t *testing.T) {
	c := New(mustZone(t, "Europe/Paris"), 0, time.Monday, seasons)
	now, tokyo := instant("2026-03-10 09:00"), mustZone(t, "Asia/Tokyo")
	if n := testing.AllocsPerRun(10, func() {
		for kind := All; kind <= Season; kind++ {
			c.At(kind, now, nil)
			c.At(kind, now, tokyo)
			c.Back(kind, now, 0)
		}
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
