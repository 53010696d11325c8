package tabular

import (
	"strings"
	"unicode/utf8"
)

// Defuse puts an apostrophe before text that a spreadsheet would run as a formula. Text that already looks defused
// gets one more, so that [Restore] is exact.
func Defuse(text string) string {
	return eachFormula(text, func(formula string) string { return "'" + formula })
}

// Restore undoes [Defuse].
func Restore(text string) string {
	return eachFormula(text, func(formula string) string { return strings.TrimPrefix(formula, "'") })
}

// eachFormula also looks after each semicolon. Where numbers have a decimal comma, a spreadsheet begins a new cell
// there, and quotes that open in the middle of its cell do not stop it.
func eachFormula(text string, change func(string) string) string {
	if !strings.Contains(text, ";") && !formulaLike(text) {
		return text
	}
	cells := strings.Split(text, ";")
	for i, cell := range cells {
		if formulaLike(cell) {
			cells[i] = change(cell)
		}
	}
	return strings.Join(cells, ";")
}

func formulaLike(text string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, `'" `))
	return strings.ContainsRune("=+-@＝＋－＠\t\r\n", first)
}
