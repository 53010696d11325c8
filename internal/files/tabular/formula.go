package tabular

import "strings"

// Defuse puts an apostrophe before text that a spreadsheet would run as a formula. Text that already looks defused
// gets one more, so that [Restore] is exact.
func Defuse(text string) string {
	if formulaLike(text) {
		return "'" + text
	}
	return text
}

// Restore undoes [Defuse].
func Restore(text string) string {
	if formulaLike(text) {
		return strings.TrimPrefix(text, "'")
	}
	return text
}

func formulaLike(text string) bool {
	text = strings.TrimLeft(text, "' ")
	return text != "" && strings.IndexByte("=+-@\t\r\n", text[0]) >= 0
}
