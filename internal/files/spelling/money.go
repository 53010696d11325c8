package spelling

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/currency"
)

var (
	// money takes apart forms such as -$5, $-5, ($5), $(5), 5 €, (5) EUR and US$ 5.
	money = regexp.MustCompile(`^(\(?) ?([-+]?) ?(` + moneyMark + `) ?(\(?)([-+]?) ?(\.?\d[\d.,' ]*?|-) ?(\)?) ?(` + moneyMark + `) ?(\)?)$`)
	sign  = regexp.MustCompile(`^[A-Z]{0,3}\p{Sc}$`)

	// wordSigns are the signs of currencies that are written in letters.
	wordSigns = []string{"kr", "zł", "Kč", "Ft", "Fr", "lei", "лв", "руб", "грн", "TL", "R", "RM", "Rp", "Rs", "đ", "円", "元", "원"}
)

const moneyMark = `(?:\p{L}*\p{Sc}|\p{L}+\.?)?`

// cutMoney returns an amount without its currency, and with a minus in place of brackets.
func cutMoney(text string) (amount, unit string, ok bool) {
	match := money.FindStringSubmatch(text)
	if match == nil {
		return "", "", false
	}
	opening, closing, signs := match[1]+match[4], match[7]+match[9], match[2]+match[5]
	if len(opening) != len(closing) || len(opening)+len(signs) > 1 {
		return "", "", false
	}
	var marks []string
	for _, mark := range []string{match[3], match[8]} {
		if mark = strings.TrimSuffix(mark, "."); mark == "" {
			continue
		}
		if !isCurrency(mark) {
			return "", "", false
		}
		marks = append(marks, mark)
	}
	amount, unit = match[6], strings.Join(marks, " ")
	switch {
	case amount == "-": // how accounts write nothing
		return "0", unit, unit != ""
	case opening != "":
		return "-" + amount, unit, true
	}
	return signs + amount, unit, true
}

func isCurrency(mark string) bool {
	if sign.MatchString(mark) || slices.Contains(wordSigns, mark) {
		return true
	}
	_, err := currency.ParseISO(mark)
	return err == nil && mark == strings.ToUpper(mark)
}

// Currency returns the sign or code that an amount is written with, or "".
func Currency(text string) string {
	if onlyFigures(text) {
		return ""
	}
	_, unit, _ := cutMoney(plain(text))
	return unit
}
