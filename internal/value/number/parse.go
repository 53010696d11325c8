package number

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
)

// MaxLength is the longest text that Parse reads, in bytes. It has room for any float64 without an exponent.
const MaxLength = 400

// ErrRange is wrapped by the error for a number that is past its column's range.
var ErrRange = errors.New("out of range")

// Parse reads a decimal number with an optional sign and exponent. Integer and decimal columns refuse what they
// would have to round; a float column takes the nearest float64. An error reads well after the name of a field.
func (c Column) Parse(text string) (int64, error) {
	if len(text) > MaxLength {
		return 0, fmt.Errorf("%s is too long; a number has at most %d characters", quote(text), MaxLength)
	}
	plain := text
	if c.Clock && strings.Contains(text, ":") {
		plain = clockToSeconds(text)
	}
	n, ok := scan(plain)
	switch {
	case !ok && c.Clock:
		return 0, fmt.Errorf(`%s is not a time; write seconds, or a time like "1:23.456" or "2:09:43"`, quote(text))
	case !ok:
		return 0, fmt.Errorf("%s is not a number; write it like 1500, -2.5 or 1e3", quote(text))
	case n.whole == "" && n.fraction == "":
		return 0, nil
	case c.Kind == Float:
		return n.float(text)
	}
	return c.scaled(n, text)
}

// literal is a number as written: the digits of whole and then of fraction, times 10^exponent. The last digit is
// not 0, so zero has no digits.
type literal struct {
	negative        bool
	whole, fraction string
	exponent        int
}

func scan(text string) (n literal, ok bool) {
	n.negative, text = cutSign(text)
	n.whole, text = cutDigits(text)
	if rest, found := strings.CutPrefix(text, "."); found {
		n.fraction, text = cutDigits(rest)
	}
	if n.whole == "" && n.fraction == "" {
		return n, false
	}
	if text != "" {
		if text[0] != 'e' && text[0] != 'E' {
			return n, false
		}
		if n.exponent, ok = scanExponent(text[1:]); !ok {
			return n, false
		}
	}
	n.fraction = strings.TrimRight(n.fraction, "0")
	n.exponent -= len(n.fraction)
	if n.fraction == "" {
		significant := strings.TrimRight(n.whole, "0")
		n.exponent += len(n.whole) - len(significant)
		n.whole = significant
	}
	return n, true
}

// scanExponent saturates at a size that no column and no run of MaxLength digits can make up for.
func scanExponent(text string) (exponent int, ok bool) {
	negative, text := cutSign(text)
	if !allDigits(text) {
		return 0, false
	}
	for _, digit := range []byte(text) {
		exponent = min(exponent*10+int(digit-'0'), 10*MaxLength)
	}
	if negative {
		return -exponent, true
	}
	return exponent, true
}

func (n literal) float(text string) (int64, error) {
	f, err := strconv.ParseFloat(n.whole+n.fraction+"e"+strconv.Itoa(n.exponent), 64)
	if err != nil || f == 0 {
		return 0, fmt.Errorf("%s is %w; the size of a float is 0, or from %s to %s",
			quote(text), ErrRange, FormatFloat(math.SmallestNonzeroFloat64), FormatFloat(math.MaxFloat64))
	}
	if n.negative {
		f = -f
	}
	return FromFloat(f), nil
}

func (c Column) scaled(n literal, text string) (int64, error) {
	zeros := n.exponent + c.places()
	if zeros < 0 {
		if c.Kind == Integer {
			return 0, fmt.Errorf("%s is not an integer; round it, or use the type decimal or float", quote(text))
		}
		return 0, fmt.Errorf("%s has too many decimal places; round it to %d", quote(text), c.Decimals)
	}
	var magnitude uint64
	for _, digits := range [...]string{n.whole, n.fraction} {
		for _, digit := range []byte(digits) {
			magnitude = appendDigit(magnitude, digit-'0')
		}
	}
	for ; zeros > 0 && magnitude != math.MaxUint64; zeros-- {
		magnitude = appendDigit(magnitude, 0)
	}
	switch {
	case n.negative && magnitude <= -math.MinInt64:
		return -int64(magnitude), nil
	case magnitude <= math.MaxInt64:
		return int64(magnitude), nil
	}
	return 0, fmt.Errorf("%s is %w; the column holds %s to %s",
		quote(text), ErrRange, c.Format(math.MinInt64), c.Format(math.MaxInt64))
}

// appendDigit saturates once the result is sure to be past int64.
func appendDigit(magnitude uint64, digit byte) uint64 {
	if magnitude > math.MaxInt64/10 {
		return math.MaxUint64
	}
	return magnitude*10 + uint64(digit)
}

// clockToSeconds rewrites m:ss or h:mm:ss, with an optional sign and fraction, as seconds. It returns "" for
// anything else.
func clockToSeconds(text string) string {
	negative, text := cutSign(text)
	clock, fraction, hasFraction := strings.Cut(text, ".")
	fields := strings.Split(clock, ":")
	if len(fields) > 3 || hasFraction && !allDigits(fraction) {
		return ""
	}
	var seconds, part big.Int
	for i, field := range fields {
		if !allDigits(field) || i > 0 && (len(field) != 2 || field >= "60") {
			return ""
		}
		part.SetString(field, 10)
		seconds.Mul(&seconds, big.NewInt(60)).Add(&seconds, &part)
	}
	return sign(negative) + seconds.String() + "." + fraction
}

func cutSign(text string) (negative bool, rest string) {
	if text != "" && (text[0] == '-' || text[0] == '+') {
		return text[0] == '-', text[1:]
	}
	return false, text
}

func cutDigits(text string) (digits, rest string) {
	end := 0
	for end < len(text) && '0' <= text[end] && text[end] <= '9' {
		end++
	}
	return text[:end], text[end:]
}

func allDigits(text string) bool {
	digits, rest := cutDigits(text)
	return digits != "" && rest == ""
}

// quote keeps an error short however long the input is.
func quote(text string) string {
	const shown = 40
	if len(text) > shown {
		return strconv.Quote(text[:shown] + "…")
	}
	return strconv.Quote(text)
}
