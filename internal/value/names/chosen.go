package names

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/laurelrank/laurel/internal/value/fault"
)

const (
	maxChosenLength = 32
	maxMarksInARow  = 4 // more than any script stacks on a letter; a tower of them spills over the rows around it

	spaces       = " \u3000" // the second is what Chinese and Japanese keyboards type
	joiner       = '\u200d'
	emojiVariant = '\ufe0f'
)

// blanks are symbols that fonts draw as nothing: the empty Braille cell, a missing object, and a note without a head.
const blanks = "\u2800\ufffc\U0001d159"

// Chosen checks a name that a player has chosen, and returns it without the spaces at its ends.
func Chosen(name string) (string, error) {
	if !utf8.ValidString(name) {
		return "", fault.Invalid("name", "name %s is not UTF-8; convert it", fault.Quote(name))
	}
	name = strings.Trim(name, spaces)
	characters := []rune(norm.NFC.String(name))
	if len(characters) == 0 || len(characters) > maxChosenLength {
		return "", fault.Invalid("name", "name has %d characters; choose one of 1 to %d", len(characters), maxChosenLength)
	}
	marks := 0
	for i, r := range characters {
		if isInvisible(r) && !isWithinEmoji(characters, i) {
			return "", fault.Invalid("name", "name has the control or invisible character %U; remove it", r)
		}
		if marks++; !unicode.IsMark(r) {
			marks = 0
		}
		if marks > maxMarksInARow || marks > i {
			return "", fault.Invalid("name", "name has an accent without a letter, or too many on one; remove some")
		}
	}
	return name, nil
}

func isInvisible(r rune) bool {
	if strings.ContainsRune(spaces, r) {
		return false
	}
	return strings.ContainsRune(blanks, r) ||
		unicode.In(r, unicode.Cc, unicode.Cf, unicode.Z, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
}

// isWithinEmoji accepts the two invisible characters that ❤️ and 🧑‍🚀 are spelled with, where they are part of such a picture.
func isWithinEmoji(characters []rune, i int) bool {
	if i == 0 {
		return false
	}
	before := characters[i-1]
	switch characters[i] {
	case emojiVariant:
		return isPicture(before)
	case joiner:
		return (isPicture(before) || before == emojiVariant) && i+1 < len(characters) && isPicture(characters[i+1])
	}
	return false
}

func isPicture(r rune) bool { return r > unicode.MaxASCII && unicode.IsSymbol(r) }
