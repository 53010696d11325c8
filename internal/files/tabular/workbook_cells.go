package tabular

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/laurelrank/laurel/internal/files/tabular/xlsx"
)

// trueValue returns what a cell holds, without the rounding that it is shown with.
func trueValue(book *xlsx.Workbook, c xlsx.Cell) Cell {
	switch c.Type {
	case xlsx.Error:
		return Cell{Text: c.Value, Kind: Failed}
	case xlsx.Uncalculated:
		return Cell{Text: "=" + c.Value, Kind: Uncalculated}
	case xlsx.Text:
		return Cell{Text: trim(c.Value)}
	}
	value, err := strconv.ParseFloat(c.Value, 64)
	switch {
	case err != nil:
		return Cell{Text: c.Value}
	case c.Format.Date:
		wall := SerialDate(value).Add(serialOffset(book))
		return Cell{Text: strings.TrimSuffix(wall.Format("2006-01-02T15:04:05.999"), "T00:00:00")}
	case c.Format.Duration:
		return Cell{Text: clockText(value)}
	case math.Abs(value) >= 1e15:
		return Cell{Text: c.Value, Kind: Number, Currency: c.Format.Currency, Rounded: true}
	case c.Format.Percent: // as it is shown, and as the sheet would be saved as CSV
		value *= 100
		fallthrough
	case strings.ContainsAny(c.Value, ".eE"):
		// A spreadsheet works to 15 digits. Those beyond are noise, as in 0.30000000000000004.
		value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'e', 14, 64), 64)
		c.Value = strconv.FormatFloat(value, 'f', -1, 64)
	}
	if padding := c.Format.Digits - len(c.Value); padding > 0 && !strings.ContainsAny(c.Value, "-.") {
		return Cell{Text: strings.Repeat("0", padding) + c.Value}
	}
	return Cell{Text: c.Value, Kind: Number, Currency: c.Format.Currency}
}

func serialOffset(book *xlsx.Workbook) time.Duration {
	if book.From1904 {
		return (4*365 + 2) * 24 * time.Hour
	}
	return 0
}

// SerialDate returns the wall-clock time, labelled UTC, that a spreadsheet means by a number of days.
func SerialDate(days float64) time.Time {
	const unixEpoch = 25569
	return time.UnixMilli(milliseconds(days - unixEpoch)).UTC()
}

func clockText(days float64) string {
	ms, sign := milliseconds(math.Abs(days)), ""
	if days < 0 {
		sign = "-"
	}
	return strings.TrimSuffix(fmt.Sprintf("%s%d:%02d:%02d.%03d", sign, ms/3_600_000, ms/60_000%60, ms/1000%60, ms%1000), ".000")
}

// milliseconds are the finest unit that a spreadsheet keeps.
func milliseconds(days float64) int64 { return int64(math.Round(days * 24 * 60 * 60 * 1000)) }
