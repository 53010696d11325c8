package transfer

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// likeness is the same for texts that a person would take for one: they differ in case, in spacing, or in how an
// accent is encoded.
func likeness(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		text = cases.Fold().String(norm.NFKC.String(text))
	}
	if strings.Contains(text, "  ") {
		text = strings.Join(strings.Fields(text), " ")
	}
	return strings.ToLower(text)
}
