package spelling

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/laurelrank/laurel/internal/files/tabular"
)

// Precision is how much of an instant a [Date] spells out.
type Precision uint8

// The precisions. Time is labelled UTC for all of them, but is a true instant only with the last.
const (
	WholeDay  Precision = iota // a date alone
	WallClock                  // a date and a time, without a zone
	Instant
)

// Date is a date as written.
type Date struct {
	Time      time.Time
	Precision Precision
}

var (
	timeOfDay = regexp.MustCompile(`(?:^|[ t_,])(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)? ?([ap]\.?m\.?)?` +
		` ?(z|utc|gmt)? ?(?:([+-])(\d\d?)(?::?(\d\d))?(?: utc| \([a-z ]+\))?)?$`)
	weekday     = regexp.MustCompile(`^(mon|tue|wed|thu|fri|sat|sun)[a-z]*[., ]+`)
	ordinal     = regexp.MustCompile(`(\d)(st|nd|rd|th)\b( of)?`)
	serialDays  = regexp.MustCompile(`^\d{5}([.,]\d+)?$`)
	unixSeconds = regexp.MustCompile(`^(\d{9,10})(?:[.,](\d{1,9}))?$`)
)

// ParseDate reads a date with an optional time and offset. order applies where the text itself leaves it open.
func ParseDate(text string, order Reading) (Date, bool) {
	if t, err := time.Parse(time.RFC3339, text); err == nil {
		return Date{t.UTC(), Instant}, true
	}
	text = strings.ToLower(plain(text))
	if date, ok := parseCount(text); ok {
		return date, true
	}
	clock := timeOfDay.FindStringSubmatch(text)
	if clock != nil {
		text = strings.TrimSuffix(strings.TrimSuffix(text, clock[0]), " at")
	}
	day, ok := parseDay(text, order)
	if !ok || clock == nil {
		return Date{day, WholeDay}, ok
	}
	return withClock(day, clock)
}

// DateReadings returns the orders that text allows, or none if the order makes no difference.
func DateReadings(text string) Reading {
	if len(text) >= 4 && digits(text[:4]) {
		return 0
	}
	// Where the year is written in full it cannot come first, so that 03/03/2026 leaves nothing open.
	if _, ok := ParseDate(text, YearFirst); !ok {
		return telling(text, ParseDate, DayFirst, MonthFirst)
	}
	return telling(text, ParseDate, DayFirst, MonthFirst, YearFirst)
}

// IsSerialDate reports whether [ParseDate] takes text for a spreadsheet's number of days.
func IsSerialDate(text string) bool { return serialDays.MatchString(text) }

// parseCount reads a time that is written as one number. The length tells which kind, since each kind has lengths
// of its own for every date from 1973 to 2173.
func parseCount(text string) (Date, bool) {
	if serialDays.MatchString(text) {
		days, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
		if digits(text) {
			return Date{tabular.SerialDate(days), WholeDay}, err == nil
		}
		return Date{tabular.SerialDate(days), WallClock}, err == nil
	}
	if parts := unixSeconds.FindStringSubmatch(text); parts != nil {
		return Date{time.Unix(whole(parts[1]), nanoseconds(parts[2])).UTC(), Instant}, true
	}
	if digits(text) {
		switch len(text) {
		case 12, 13:
			// 202603271400 is not taken for a day in 1976.
			_, err := time.Parse("200601021504", text)
			return Date{time.UnixMilli(whole(text)).UTC(), Instant}, err != nil
		case 15, 16:
			return Date{time.UnixMicro(whole(text)).UTC(), Instant}, true
		}
	}
	for layout, precision := range compactLayouts {
		if t, err := time.Parse(layout, text); err == nil {
			return Date{t, precision}, true
		}
	}
	return Date{}, false
}

var compactLayouts = map[string]Precision{
	"20060102": WholeDay, "20060102150405": WallClock, "20060102t150405": WallClock, "20060102t150405z": Instant,
}

func parseDay(text string, order Reading) (time.Time, bool) {
	if strings.ContainsFunc(text, unicode.IsLetter) {
		text = ordinal.ReplaceAllString(weekday.ReplaceAllString(text, ""), "$1")
	}
	parts := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("-/., 年月日년월일", r) })
	if len(parts) != 3 {
		return time.Time{}, false
	}
	named := slices.IndexFunc(parts, func(part string) bool { return !digits(part) })
	switch {
	case len(parts[0]) == 4 && named != 0:
		order = YearFirst
	case named == 0:
		order = MonthFirst
	case named == 1:
		order = DayFirst
	}

	year, month, day := parts[0], parts[1], parts[2]
	switch order {
	case DayFirst:
		year, month, day = parts[2], parts[1], parts[0]
	case MonthFirst:
		year, month, day = parts[2], parts[0], parts[1]
	}
	yearLayout, monthLayout := "2006", "1"
	if len(year) == 2 {
		yearLayout = "06"
	}
	switch {
	case month == "sept":
		month, monthLayout = "sep", "Jan"
	case len(month) == 3:
		monthLayout = "Jan"
	case len(month) > 3:
		monthLayout = "January"
	}
	t, err := time.Parse(yearLayout+" "+monthLayout+" 2", year+" "+month+" "+day)
	return t, err == nil
}

// withClock adds a match of timeOfDay to a day.
func withClock(day time.Time, match []string) (Date, bool) {
	hour, minute, second := whole(match[1]), whole(match[2]), whole(match[3])
	if half := match[5]; half != "" {
		if hour < 1 || hour > 12 {
			return Date{}, false
		}
		if hour %= 12; half[0] == 'p' {
			hour += 12
		}
	}
	offsetHours, offsetMinutes := whole(match[8]), whole(match[9])
	if hour > 23 || minute > 59 || second > 59 || offsetHours > 14 || offsetMinutes > 59 {
		return Date{}, false
	}
	offset := offsetHours*60 + offsetMinutes
	if match[7] == "-" {
		offset = -offset
	}
	seconds := (hour*60+minute-offset)*60 + second
	t := time.Unix(day.Unix()+seconds, nanoseconds(match[4])).UTC()
	if match[6] == "" && match[7] == "" {
		return Date{t, WallClock}, true
	}
	return Date{t, Instant}, true
}

// whole reads digits that a pattern has matched; none are 0.
func whole(digits string) int64 {
	n, _ := strconv.ParseInt(digits, 10, 64)
	return n
}

func nanoseconds(fraction string) int64 { return whole((fraction + "000000000")[:9]) }
