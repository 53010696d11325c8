package spelling

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/laurelrank/laurel/internal/value/number"
)

// anyNumber accepts every number and time that some column could hold.
var anyNumber = number.Column{Kind: number.Float, Clock: true}

// Number rewrites a number, a percentage, an amount of money or a time with a decimal point, and without grouping or units.
// A time keeps colons, as in 2:09:43.5.
func Number(text string, mark Reading) (string, bool) {
	if digits(text) {
		return text, true
	}
	if len(text) > number.MaxLength {
		return "", false
	}
	text = plain(text)
	if percent, found := strings.CutSuffix(text, "%"); found && !strings.Contains(text, ":") {
		return bareNumber(strings.TrimSpace(percent), mark)
	}
	if bare, ok := bareNumber(text, mark); ok || onlyFigures(text) {
		return bare, ok
	}
	if amount, _, ok := cutMoney(text); ok && amount != text {
		return bareNumber(amount, mark)
	}
	if match := withFraction.FindStringSubmatch(text); match != nil {
		return match[1] + cmp.Or(match[2]+match[4], "0") + fractions[match[3]+match[5]+match[6]], true
	}
	if mark == DecimalComma {
		text = swapMarks.Replace(text)
	}
	if gap, found := strings.CutPrefix(text, "+ "); found && strings.Contains(gap, ":") && onlyFigures(gap) {
		return bareNumber("+"+gap, DecimalPoint)
	}
	clock, ok := withUnits(text)
	if !ok {
		return "", false
	}
	return bareNumber(clock, DecimalPoint)
}

var (
	// A lone 3/4 is left out, since it is as likely to mean three games won of four.
	withFraction = regexp.MustCompile(`^([-+]?)(?:(\d*) ?([½¼¾])|(\d+) (1/2|1/4|3/4)|(1/2))$`)
	fractions    = map[string]string{"½": ".5", "1/2": ".5", "¼": ".25", "1/4": ".25", "¾": ".75", "3/4": ".75"}

	swapMarks = strings.NewReplacer(",", ".", ".", ",")
)

// onlyFigures is true of most cells, which are then spared the patterns for units.
func onlyFigures(text string) bool { return strings.Trim(text, "0123456789.,:-") == "" }

func bareNumber(text string, mark Reading) (string, bool) {
	decimal, grouping := ".", ", '"
	if mark == DecimalComma {
		decimal, grouping = ",", ". '"
	}
	whole, fraction, hasFraction := strings.Cut(text, decimal)
	if i := strings.IndexAny(whole, grouping); i >= 0 {
		separator := whole[i : i+1]
		if !wellGrouped(strings.Split(strings.TrimLeft(whole, "+-"), separator)) {
			return "", false
		}
		whole = strings.ReplaceAll(whole, separator, "")
	}
	if hasFraction {
		whole += "." + fraction
	}
	_, err := anyNumber.Parse(whole)
	return whole, err == nil
}

// NumberReadings returns the decimal marks that text allows, or none if the mark makes no difference.
func NumberReadings(text string) Reading {
	if !strings.ContainsAny(text, ".,．，") {
		return 0
	}
	return telling(text, Number, DecimalPoint, DecimalComma)
}

// wellGrouped accepts digits in threes, and the Indian 12,34,567.
func wellGrouped(groups []string) bool {
	last := len(groups) - 1
	size := len(groups[1])
	if size != 2 && size != 3 || len(groups[last]) != 3 || len(groups[0]) > size || strings.HasPrefix(groups[0], "0") {
		return false
	}
	for i, group := range groups {
		if !digits(group) || 0 < i && i < last && len(group) != size {
			return false
		}
	}
	return true
}

func digits(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}
