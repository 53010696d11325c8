package spelling

import (
	"strings"

	"github.com/laurelrank/laurel/internal/number"
)

// anyNumber accepts every number and time that some column could hold.
var anyNumber = number.Column{Kind: number.Float, Clock: true}

// Number rewrites a number, or a time such as 2:09:43,5, with a decimal point and no grouping.
func Number(text string, mark Reading) (string, bool) {
	if digits(text) {
		return text, true
	}
	decimal, grouping := ".", ", '"
	if mark == DecimalComma {
		decimal, grouping = ",", ". '"
	}
	whole, fraction, hasFraction := strings.Cut(plain(text), decimal)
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
