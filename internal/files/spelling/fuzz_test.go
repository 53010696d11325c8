package spelling

import (
	"testing"
	"time"
)

// A number that has been read is in the plain form, which reads as itself.
func checkNumber(t *testing.T, text string) {
	NumberReadings(text)
	Currency(text)
	for _, mark := range []Reading{DecimalPoint, DecimalComma} {
		plain, ok := Number(text, mark)
		if !ok {
			continue
		}
		if again, ok := Number(plain, DecimalPoint); !ok || again != plain {
			t.Fatalf("%q is read as %q, and that as %q, %t", text, plain, again, ok)
		}
		Round(plain, 2)
	}
}

func FuzzNumber(f *testing.F) {
	for _, seed := range []string{"1,234.5", "12,34,567", "-1.5e3", "($29.90)", "12,50 €", "5 1/2", "5½", "71.5%", "１２"} {
		f.Add(seed)
	}
	f.Fuzz(checkNumber)
}

func FuzzTime(f *testing.F) {
	for _, seed := range []string{"2:09:43,5", "1h02m03s", `1h 02' 03"`, `1'23"456`, "2h09", "2:09 h", "+ 1:04", "PT1H2M", "2時間9分43秒"} {
		f.Add(seed)
	}
	f.Fuzz(checkNumber)
}

// A date that has been read comes back from its own standard form.
func FuzzDate(f *testing.F) {
	for _, seed := range []string{"27/03/26 2:30 PM +05:30", "March 27th, 2026", "2026年3月27日", "46108.5", "1774569600", "20260327T143000Z"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		DateReadings(text)
		for _, order := range []Reading{DayFirst, MonthFirst, YearFirst} {
			date, ok := ParseDate(text, order)
			if year := date.Time.Year(); !ok || year < 0 || year > 9999 {
				continue
			}
			if again, ok := ParseDate(date.Time.Format(time.RFC3339Nano), order); !ok || !again.Time.Equal(date.Time) {
				t.Fatalf("%q is read as %v, and that as %v, %t", text, date, again, ok)
			}
		}
	})
}
