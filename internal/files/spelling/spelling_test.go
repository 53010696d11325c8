package spelling

import (
	"strings"
	"testing"
	"time"
)

func TestNumber(t *testing.T) {
	const refused = ""
	for _, c := range []struct{ text, point, comma string }{
		{"007", "007", "007"},
		{"9223372036854775807", "9223372036854775807", "9223372036854775807"},
		{"1,234", "1234", "1.234"},
		{"1.234", "1.234", "1234"},
		{"-1,234.50", "-1234.50", refused},
		{"1.234.567,5", refused, "1234567.5"},
		{"12,34,567", "1234567", refused},
		{"1\u202f234,5", refused, "1234.5"},
		{"1’234.5", "1234.5", refused},
		{"0,123", refused, "0.123"},
		{"1234,567", refused, "1234.567"},
		{"12,34", refused, "12.34"},
		{"−３", "-3", "-3"},
		{"1,5E+3", refused, "1.5E+3"},
		{"2:09:43", "2:09:43", "2:09:43"},
		{"1:23,456", refused, "1:23.456"},
		{"1 2", refused, refused},
		{"1,2,3", refused, refused},
		{"1.234 567", refused, refused},
		{"2:61", refused, refused},
		{"NaN", refused, refused},
		{"0x10", refused, refused},
		{"12 kg", refused, refused},
		{"$1,059.80", "1059.80", refused},
		{"12,50\u00a0€", refused, "12.50"},
		{"1 234,50 zł", refused, "1234.50"},
		{"USD 5", "5", "5"},
		{"kr. 5", "5", "5"},
		{"￥500", "500", "500"},
		{"$.50", ".50", refused},
		{"$ -", "0", "0"},
		{"-US$5", "-5", "-5"},
		{"$-5", "-5", "-5"},
		{"(29.90)", "-29.90", refused},
		{"($29.90)", "-29.90", refused},
		{"$ (29.90)", "-29.90", refused},
		{"(29,90 €)", refused, "-29.90"},
		{"(-5)", refused, refused},
		{"(5", refused, refused},
		{"-$-5", refused, refused},
		{"5 PTS", refused, refused},
		{"-", refused, refused},
		{"5½", "5.5", "5.5"},
		{"½", "0.5", "0.5"},
		{"-6 1/2", "-6.5", "-6.5"},
		{"3/4", refused, refused},
		{"1h02m03s", "1:02:03", "1:02:03"},
		{"59m58.5s", "0:59:58.5", refused},
		{"59 min 58,5 sec", refused, "0:59:58.5"},
		{"83h 38' 56''", "83:38:56", "83:38:56"},
		{"1h 02′ 03″", "1:02:03", "1:02:03"},
		{`1'23"456`, "0:01:23.456", "0:01:23.456"},
		{"1'23.4", "0:01:23.4", refused},
		{`1:02'03"`, "1:02:03", "1:02:03"},
		{"PT1H2M3S", "1:02:03", "1:02:03"},
		{"2h09", "2:09:00", "2:09:00"},
		{"2H09:43", "2:09:43", "2:09:43"},
		{"2:09 h", "2:09:00", "2:09:00"},
		{"28:49 min", "28:49", "28:49"},
		{"1.5h", "1:30:00", refused},
		{"1d 2h", "26:00:00", "26:00:00"},
		{"2時間9分43秒", "2:09:43", "2:09:43"},
		{"+ 01' 23\"", "+0:01:23", "+0:01:23"},
		{"1h 75m", refused, refused},
		{"3s 2m", refused, refused},
		{",", refused, refused},
	} {
		for mark, want := range map[Reading]string{DecimalPoint: c.point, DecimalComma: c.comma} {
			if got, ok := Number(c.text, mark); ok != (want != refused) || ok && got != want {
				t.Errorf("Number(%q, %d) = %q, %t; want %q", c.text, mark, got, ok, want)
			}
		}
	}
}

func TestParseDate(t *testing.T) {
	for want, texts := range map[Date][]string{
		{time.Date(2026, 3, 27, 0, 0, 0, 0, time.UTC), WholeDay}: {
			"2026-03-27", "2026/3/27", "2026.03.27", "20260327", "27/03/2026", "27.03.2026", "27-3-26", "27 Mar 2026",
			"27-MAR-26", "March 27, 2026", "Friday, March 27th, 2026", "27th of March 2026", "2026年3月27日", "2026. 3. 27.", "46108",
		},
		{time.Date(2026, 3, 27, 14, 30, 0, 0, time.UTC), WallClock}: {
			"2026-03-27 14:30", "2026-03-27T14:30:00", "27/03/2026 2:30 PM", "Mar 27, 2026, 2:30\u202fp.m.", "27 March 2026 at 14:30",
			"20260327143000", "46108.6041666667",
		},
		{time.Date(2026, 3, 27, 0, 5, 0, 0, time.UTC), WallClock}: {"2026-03-27 12:05 am"},
		{time.Date(2026, 3, 27, 14, 30, 0, 0, time.UTC), Instant}: {
			"2026-03-27T14:30:00Z", "2026-03-27 20:00:00+05:30", "2026-03-27T15:30+0100", "2026-03-27 09:30:00-05", "2026-03-27 14:30 UTC",
			"Fri, 27 Mar 2026 14:30:00 GMT", "Fri Mar 27 2026 15:30:00 GMT+0100 (Central European Time)", "20260327T143000Z",
			"1774621800", "1774621800000", "1774621800000000",
		},
		{time.Date(2026, 3, 27, 14, 30, 0, 123456000, time.UTC), Instant}: {"2026-03-27 14:30:00,123456Z", "1774621800.123456"},
	} {
		for _, text := range texts {
			if got, ok := ParseDate(text, DayFirst); !ok || got != want {
				t.Errorf("ParseDate(%q) = %v, %t; want %v", text, got, ok, want)
			}
		}
	}
	for _, text := range []string{
		"2026-02-30", "2026-27-03", "27/03", "2026", "14:30", "yesterday", "2026-03-27 25:00", "2026-03-27 13:00 pm",
		"2026-03-27 14:30 EST", "03/27/2026", "202603271430", "27 Foo 2026",
	} {
		if got, ok := ParseDate(text, DayFirst); ok {
			t.Errorf("ParseDate(%q) = %v; want a refusal", text, got)
		}
	}
}

func TestEvidence(t *testing.T) {
	const usual = Reading(0)
	for _, c := range []struct {
		readings func(string) Reading
		column   []string
		want     Reading
		problem  string
	}{
		{NumberReadings, []string{"5", "1 234", "junk"}, usual, ""},
		{NumberReadings, []string{"1,234", "7.5"}, DecimalPoint, ""},
		{NumberReadings, []string{"1,234", "1,234,567"}, DecimalPoint, ""},
		{NumberReadings, []string{"1.234", "7,5"}, DecimalComma, ""},
		{NumberReadings, []string{"5", "1,234", "2,345"}, 0, `"1,234" on line 2 can be read in more than one way`},
		{NumberReadings, []string{"1,234", "7.5", "7,5"}, 0, `"7.5" on line 2 and "7,5" on line 3`},
		{DateReadings, []string{"2026-03-04", "03/03/2026", "4 Mar 2026"}, usual, ""},
		{DateReadings, []string{"03/04/2026", "13/04/2026"}, DayFirst, ""},
		{DateReadings, []string{"03/04/2026", "4/13/2026 10:00"}, MonthFirst, ""},
		{DateReadings, []string{"3/27/26"}, MonthFirst, ""},
		{DateReadings, []string{"03/04/2026", "2026-04-13"}, 0, `"03/04/2026" on line 1 can be read`},
		{DateReadings, []string{"26/03/27"}, 0, "more than one way"},
		{DateReadings, []string{"13/04/2026", "04/13/2026"}, 0, "different ways"},
	} {
		var evidence Evidence
		for i, text := range c.column {
			evidence.Note(i+1, text, c.readings(text))
		}
		got, err := evidence.Settle(usual)
		if got != c.want || (err == nil) != (c.problem == "") || err != nil && !strings.Contains(err.Error(), c.problem) {
			t.Errorf("%q settles on %d, %v; want %d, %q", c.column, got, err, c.want, c.problem)
		}
	}
}

func TestRoundGoesHalfAwayFromZero(t *testing.T) {
	for text, want := range map[string]string{"23.985": "23.99", "-23.985": "-23.99", "1.004": "1.00", "5e-3": "0.01", "0:59.995": "60.00", "x": "x"} {
		if got := Round(text, 2); got != want {
			t.Errorf("Round(%q, 2) = %q; want %q", text, got, want)
		}
	}
}
