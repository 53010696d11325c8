// Package names says what a search for a name matches: the start of any of its words, whatever the case and accents.
//
// What it makes of a name is stored in the index of names, so a change here is a change of the stored format.
package names

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// maxTermBytes keeps a name of many words from filling the index with copies of its end.
const maxTermBytes = 64

// plainLetters are for the Latin letters that Unicode does not take apart into a letter and an accent. The dotless ı
// is among them, so that I, ı, İ and i are one letter whether or not the name is Turkish.
var plainLetters = strings.NewReplacer(
	"ı", "i", "ø", "o", "ł", "l", "đ", "d", "ð", "d", "ħ", "h", "ŧ", "t", "þ", "th", "æ", "ae", "œ", "oe", "’", "'",
)

// accents are the marks that people leave out when they type. Those of Japanese, Thai and the scripts of India make
// another letter or are vowels, and so stay.
var accents = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0x0300, Hi: 0x036f, Stride: 1}, // Latin, Greek and Cyrillic
	{Lo: 0x0591, Hi: 0x05c7, Stride: 1}, // Hebrew
	{Lo: 0x064b, Hi: 0x0670, Stride: 1}, // Arabic
	{Lo: 0x1ab0, Hi: 0x1aff, Stride: 1}, // rarer accents
	{Lo: 0x1dc0, Hi: 0x1dff, Stride: 1},
	{Lo: 0xfe00, Hi: 0xfe2f, Stride: 1}, // the choice between an emoji and its plain form, and halves of accents
}}

// Fold returns text without case and accents, and with one space between its words.
func Fold(text string) string {
	// Folding can itself make a letter with an accent, so letters are taken apart before it and after.
	apart := norm.NFKD.String(cases.Fold().String(norm.NFKD.String(text)))
	plain := plainLetters.Replace(strings.Map(simplify, apart))
	// Put together again, a Korean syllable is no longer the start of another: 이 does not find 임.
	return strings.Join(strings.Fields(norm.NFC.String(plain)), " ")
}

func simplify(r rune) rune {
	const dropped = -1
	switch {
	case unicode.IsMark(r) && unicode.Is(accents, r), unicode.Is(unicode.Cf, r):
		return dropped
	case unicode.IsControl(r), unicode.Is(unicode.Pd, r):
		return ' '
	}
	return r
}

// Terms returns, in byte order, what a name is filed under: the rest of it from the start of each word. So "Zoë Kim"
// has "kim" and "zoe kim", and a search for several words costs no more than one for a single word.
func Terms(name string) []string {
	terms := tails(Fold(name))
	for i, tail := range terms {
		terms[i] = Term(tail)
	}
	slices.Sort(terms)
	return slices.Compact(terms)
}

// Term is as much of some folded text as the index holds.
func Term(folded string) string { return folded[:min(len(folded), maxTermBytes)] }

// FirstMatch returns the first of a name's terms that some folded text finds, or false if the name does not match.
func FirstMatch(name, folded string) (term string, matches bool) {
	found := slices.DeleteFunc(tails(Fold(name)), func(tail string) bool { return !strings.HasPrefix(tail, folded) })
	if len(found) == 0 {
		return "", false
	}
	return Term(slices.Min(found)), true
}

// tails cuts a name after each space, and wherever letters or digits follow something else, as in "[red]kim_99".
func tails(folded string) (found []string) {
	before := ' '
	for i, r := range folded {
		if before == ' ' || isOfAWord(r) && !isOfAWord(before) {
			found = append(found, folded[i:])
		}
		before = r
	}
	return found
}

func isOfAWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r) }
