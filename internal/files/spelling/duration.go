package spelling

import (
	"fmt"
	"math/big"
	"regexp"
	"strings"

	"github.com/laurelrank/laurel/internal/value/number"
)

// unitMilliseconds has the units of time. Marks for minutes and seconds have become ' and ".
var unitMilliseconds = func() map[string]int64 {
	units := map[string]int64{}
	for size, names := range map[int64]string{
		oneDay:    "d day days",
		oneHour:   "h hr hrs hour hours std 時間 时 小时 시간",
		oneMinute: "' m mn min mins minute minutes 分 분",
		oneSecond: `" s sec secs sek second seconds 秒 초`,
		1:         "ms",
	} {
		for name := range strings.FieldsSeq(names) {
			units[name] = size
		}
	}
	return units
}()

// The units, in milliseconds.
const (
	oneSecond = 1000
	oneMinute = 60 * oneSecond
	oneHour   = 60 * oneMinute
	oneDay    = 24 * oneHour
)

var (
	primes         = strings.NewReplacer("''", `"`, "′′", `"`, "″", `"`, "”", `"`, "′", "'")
	durationPart   = regexp.MustCompile(`^(\d+(?:\.\d+)?) ?(\p{L}+|['"])[ :]?`)
	clockWithUnit  = regexp.MustCompile(`^(\d+(?::\d\d){1,2})(\.\d+)? ?(\p{L}+)$`)
	clockTail      = regexp.MustCompile(`^[0-5]\d(:[0-5]\d)?(\.\d+)?$`)
	hoursThenPrime = regexp.MustCompile(`(\d):(\d\d')`)
	onlyM          = regexp.MustCompile(`^[\d.,]+ ?[mM]$`)
)

// MayBeMetres reports whether text, such as 7.5m, is only a time if something else says so.
func MayBeMetres(text string) bool { return !onlyFigures(text) && onlyM.MatchString(text) }

// withUnits rewrites a time such as 1h02m03s, 1h 02' 03", 1'23"456 or 2:09 h as h:mm:ss.
func withUnits(text string) (string, bool) {
	text = primes.Replace(strings.TrimPrefix(strings.ToLower(text), "pt")) // as in ISO 8601
	text = hoursThenPrime.ReplaceAllString(text, "${1}h$2")
	rest := strings.TrimLeft(text, "+- ")
	signs := strings.TrimSpace(strings.TrimSuffix(text, rest))
	if match := clockWithUnit.FindStringSubmatch(rest); match != nil {
		clock, ok := clockIn(unitMilliseconds[match[3]], match[1], match[2])
		return signs + clock, ok
	}

	total, last := new(big.Rat), int64(0) // in seconds, and the size of the last unit
	for match := durationPart.FindStringSubmatch(rest); match != nil; match = durationPart.FindStringSubmatch(rest) {
		size := unitMilliseconds[match[2]]
		part, _ := new(big.Rat).SetString(match[1])
		part.Mul(part, big.NewRat(size, oneSecond))
		if size == 0 || last != 0 && (size >= last || part.Cmp(big.NewRat(last, oneSecond)) >= 0) {
			return "", false
		}
		total.Add(total, part)
		last, rest = size, rest[len(match[0]):]
	}
	tail, ok := bareTail(last, rest)
	if !ok {
		return "", false
	}
	return signs + asClock(total.Add(total, tail)), true
}

// clockIn reads a clock that is followed by the unit of its first part.
func clockIn(unit int64, clock, fraction string) (string, bool) {
	parts := strings.Count(clock, ":") + 1
	if unit == oneHour && parts == 2 {
		return clock + ":00", fraction == ""
	}
	return clock + fraction, unit == oneHour || parts == 2 && (unit == oneMinute || unit == oneSecond)
}

// bareTail reads what follows the last unit without one of its own, in seconds: 2h09, 2h09:43, 1'23.4 or 23"456.
func bareTail(lastUnit int64, tail string) (*big.Rat, bool) {
	switch {
	case tail == "":
		return new(big.Rat), lastUnit != 0
	case lastUnit == oneSecond && digits(tail):
		return seconds("0." + tail)
	case !clockTail.MatchString(tail):
		return nil, false
	case lastUnit == oneHour && len(tail) == 2:
		return seconds(tail + ":00")
	case lastUnit == oneHour && strings.Contains(tail, ":"), lastUnit == oneMinute && !strings.Contains(tail, ":"):
		return seconds(tail)
	}
	return nil, false
}

// seconds returns the exact value of a plain number, or of a time such as 2:09:43.5.
func seconds(text string) (*big.Rat, bool) {
	if _, err := anyNumber.Parse(text); err != nil {
		return nil, false
	}
	unsigned, negative := strings.CutPrefix(text, "-")
	total := new(big.Rat)
	for field := range strings.SplitSeq(unsigned, ":") {
		part, ok := new(big.Rat).SetString(field)
		if !ok {
			return nil, false
		}
		total.Mul(total, big.NewRat(60, 1)).Add(total, part)
	}
	if negative {
		total.Neg(total)
	}
	return total, true
}

func asClock(total *big.Rat) string {
	places, _ := total.FloatPrec()
	text, fraction, _ := strings.Cut(total.FloatString(min(places, number.MaxLength)), ".")
	n, _ := new(big.Int).SetString(text, 10)
	sixty, s, m := big.NewInt(60), new(big.Int), new(big.Int)
	n.DivMod(n, sixty, s)
	n.DivMod(n, sixty, m)
	return strings.TrimSuffix(fmt.Sprintf("%d:%02d:%02d.%s", n, m, s, fraction), ".")
}

// Round rounds a result of [Number] to some places, half away from zero. A time becomes seconds.
func Round(text string, places int) string {
	value, ok := seconds(text)
	if !ok {
		return text
	}
	return value.FloatString(places)
}
