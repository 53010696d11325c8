package tabular

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Built-in number formats of xlsx.
const (
	formatGeneral  = 0
	formatDate     = 22 // m/d/yy h:mm
	formatDuration = 46 // [h]:mm:ss
)

var (
	formatLiterals = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]hms][^\]]*\]|\[magenta\]|general`)
	storedNumber   = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?$`)
)

// simplifyFormats gives all dates one number format and all durations another, and strips the rest of rounding and
// units, so that the way a cell is shown tells what it holds. Formats such as 000, which pad an id, stay.
func (w *workbook) simplifyFormats() {
	if w.Styles == nil || w.Styles.CellXfs == nil {
		return
	}
	codes := map[int]string{}
	if custom := w.Styles.NumFmts; custom != nil {
		for _, format := range custom.NumFmt {
			codes[format.NumFmtID] = formatLiterals.ReplaceAllString(strings.ToLower(format.FormatCode), "")
		}
	}
	for _, style := range w.Styles.CellXfs.Xf {
		if id := style.NumFmtID; id != nil {
			*id = simplerFormat(*id, codes)
		}
	}
}

func simplerFormat(id int, codes map[int]string) int {
	code, custom := codes[id]
	switch {
	case custom && strings.HasPrefix(code, "00") && strings.Trim(code, "0") == "":
		return id
	case custom && strings.ContainsAny(code, "yd"):
		return formatDate
	case custom && strings.ContainsAny(code, "hs"):
		return formatDuration
	case custom && strings.Contains(code, "m"):
		return formatDate
	case custom:
		return formatGeneral
	case 18 <= id && id <= 21, 32 <= id && id <= 35, 45 <= id && id <= 47:
		return formatDuration
	case 14 <= id && id <= 22, 27 <= id && id <= 36, 50 <= id && id <= 58:
		return formatDate
	}
	return formatGeneral
}

// cell returns the true value of a cell, given as stored and as shown.
func (w *workbook) cell(stored, shown string) Cell {
	if !storedNumber.MatchString(stored) {
		return Cell{Text: trim(stored)}
	}
	value, err := strconv.ParseFloat(stored, 64)
	switch {
	case err != nil, stored == shown:
		return Cell{Text: stored, Kind: Number}
	case shown == "TRUE", shown == "FALSE", strings.TrimLeft(shown, "0") == strings.TrimLeft(stored, "0"):
		return Cell{Text: shown}
	case strings.Contains(shown, "/"):
		if w.from1904 {
			value += 4*365 + 2
		}
		return Cell{Text: strings.TrimSuffix(SerialDate(value).Format("2006-01-02T15:04:05.999"), "T00:00:00")}
	case strings.Contains(shown, ":"):
		return Cell{Text: clockText(value)}
	case !strings.ContainsAny(stored, ".eE"):
		return Cell{Text: stored, Kind: Number}
	}

	// A spreadsheet works to 15 digits. Those beyond are noise, as in 0.30000000000000004.
	rounded := strconv.FormatFloat(value, 'e', 14, 64)
	if value, err = strconv.ParseFloat(rounded, 64); err != nil || math.Abs(value) >= 1e15 {
		return Cell{Text: stored, Kind: Number}
	}
	return Cell{Text: strconv.FormatFloat(value, 'f', -1, 64), Kind: Number}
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
