package names

import (
	"slices"
	"strings"
	"unicode"
)

// Blocklist knows the words that no chosen name may hold. The zero Blocklist has none.
type Blocklist struct {
	words   map[string]bool // folded, and without their separators
	longest int
	symbols []string // the entries without a letter or digit, such as an emoji
}

// NewBlocklist returns a list of words or phrases. It skips those that are blank.
func NewBlocklist(entries []string) Blocklist {
	list := Blocklist{words: map[string]bool{}}
	for _, entry := range entries {
		folded := Fold(entry)
		if word := strings.Join(pieces(folded), ""); word != "" {
			list.words[word] = true
			list.longest = max(list.longest, len(word))
		} else if folded != "" {
			list.symbols = append(list.symbols, folded)
		}
	}
	return list
}

// Blocks reports whether a name holds one of the words as a whole word, whatever its case, its accents and the
// separators between its letters. So "turnip" blocks "T.u.r.n.í.p" and "turnip99", and not "Turnips".
func (l Blocklist) Blocks(name string) bool {
	folded := Fold(name)
	all := pieces(folded)
	for first := range all {
		for end := first + 1; end <= len(all); end++ {
			word := strings.Join(all[first:end], "")
			if len(word) > l.longest {
				break
			}
			if l.words[word] {
				return true
			}
		}
	}
	return slices.ContainsFunc(l.symbols, func(symbol string) bool { return strings.Contains(folded, symbol) })
}

// pieces returns the runs of letters, and the runs of digits, in folded text.
func pieces(folded string) []string {
	var spaced strings.Builder
	before := ' '
	for _, r := range folded {
		switch {
		case unicode.IsMark(r) && before <= unicode.MaxASCII:
			continue // a decoration that Fold has left, such as a ring around a letter
		case !isOfAWord(r):
			r = ' '
		case unicode.IsNumber(r) != unicode.IsNumber(before):
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		before = r
	}
	return strings.Fields(spaced.String())
}
