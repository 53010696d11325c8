package sheet

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/laurelrank/laurel"
)

// likeness is the same for texts that a person would take for one: they differ in case, in spacing, in how an accent
// is encoded, or in a final dot.
func likeness(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		text = cases.Fold().String(norm.NFKC.String(text))
	}
	text = strings.ToLower(strings.TrimSuffix(text, "."))
	if !strings.Contains(text, " ") {
		return text
	}
	like := make([]byte, 0, len(text))
	for word := range strings.FieldsSeq(text) {
		before, _ := utf8.DecodeLastRune(like)
		after, _ := utf8.DecodeRuneInString(word)
		if needSpace(before, after) {
			like = append(like, ' ')
		}
		like = append(like, word...)
	}
	return string(like)
}

// needSpace is true where a space makes another name or number, as in "Li Na" and "1 11". It makes none in "A. Ruiz",
// "F 40" or "山田 太郎".
func needSpace(before, after rune) bool {
	return unicode.IsLower(before) && unicode.IsLower(after) || unicode.IsDigit(before) && unicode.IsDigit(after)
}

// These bound the memory for the segments that are compared, and for the members that are respelled.
const (
	maxSpellings     = 50_000
	maxSpellingBytes = 256 // more than any valid member or segment has
)

// spellings finds the first spelling of each segment, on the board or in the file.
type spellings struct {
	first   map[string]string // by likeness
	onBoard map[string]bool   // these are never doubted
}

func (s *spellings) addFromBoard(segment string) {
	s.of(segment)
	s.onBoard[segment] = true
}

func (s *spellings) of(segment string) string {
	if s.onBoard[segment] || len(segment) > maxSpellingBytes {
		return segment
	}
	key := likeness(segment)
	if first, seen := s.first[key]; seen {
		return first
	}
	if len(s.first) < maxSpellings {
		s.first[key] = segment
	}
	return segment
}

// respell gives a row's member and segments their first spellings.
func (s *Sheet) respell(row *laurel.Submission) {
	if first, isVariant := s.roster.variants[row.Member]; isVariant {
		row.Member = first
	}
	for name, values := range row.Segments {
		for i, value := range values {
			_, values[i], _ = strings.Cut(s.spellings.of(name+":"+value), ":")
		}
	}
}
