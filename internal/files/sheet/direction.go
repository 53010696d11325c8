package sheet

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/tabular"
)

var (
	// lowerHeadings are those under which a lower number is usually the better.
	lowerHeadings = regexp.MustCompile(`\b(times?|seconds|secs?|minutes|mins|ms|duration|elapsed|pace|lap|finish|place|placing|pl|pos|position|rank|` +
		`strokes|shots|putts|par|handicap|moves|guesses|errors|faults|penalties|zeit|platz|rang|temps|tiempo|puesto)\b|^(net|nett|gross)$`)
	wordBreak = regexp.MustCompile(`(\p{Ll})(\p{Lu})|_`)
)

// scoreHeading returns the heading of the scores in lower case, with its words apart.
func (s *Sheet) scoreHeading() (written, words string) {
	if at := s.table.Positions[roleScore]; len(at) > 0 && at[0] < len(s.table.Names) {
		written = s.table.Names[at[0]]
	}
	return written, strings.ToLower(wordBreak.ReplaceAllString(written, "$1 $2"))
}

// isRanking reports whether the file is an export, in any format.
func (s *Sheet) isRanking() bool {
	names := s.table.Names
	return s.exported || s.table.JSON && slices.Contains(names, "rank") && slices.Contains(names, "at") && slices.Index(names, "member") == slices.Index(names, "rank")+1
}

// isOfTimes reports whether the file is the export of a time board, whose scores are plain seconds.
func (s *Sheet) isOfTimes() bool {
	at, sample := slices.Index(s.table.Names, "format"), s.table.Sample
	return s.isRanking() && at >= 0 && len(sample) > 0 && at < len(sample[0].Cells) && sample[0].Cells[at] == string(laurel.FormatTime)
}

// rankedOrder learns which way is up from the ranks of an export.
type rankedOrder struct {
	order       laurel.Order
	rank, score float64 // of the first row
}

func (o *rankedOrder) add(rankText, scoreText string) {
	rank, rankErr := strconv.ParseFloat(rankText, 64)
	_, score := shapeOf(tabular.Cell{Text: scoreText})
	switch agreement := cmp.Compare(rank, o.rank) * cmp.Compare(score, o.score); {
	case rankErr != nil: // a segment leads the row, and ranks of different segments tell nothing
	case o.rank == 0:
		o.rank, o.score = rank, score
	case agreement > 0:
		o.order = laurel.OrderAsc
	case agreement < 0:
		o.order = laurel.OrderDesc
	}
}

// chooseOrder gives a missing board its direction, and doubts it where the file hints that lower is better.
func (s *Sheet) chooseOrder() {
	rules := &s.Board.Rules
	if rules.Order = cmp.Or(rules.Order, s.ranked.order); rules.Order != "" {
		return
	}
	if rules.Format == laurel.FormatTime {
		rules.Order = laurel.OrderAsc
		return
	}
	rules.Order = laurel.OrderDesc
	heading, words := s.scoreHeading()
	switch {
	case s.firstEven > 0:
		s.direction.Add(s.firstEven, func() string { return `"E" is level par in golf, where lower is better` })
	case s.end.rows > 0 && len(s.numbers[0].currencies) == 0 && lowerHeadings.MatchString(words):
		s.direction.Add(max(s.table.HeaderLine, 1), func() string {
			return fmt.Sprintf("under the heading %s, lower may be better", tabular.Quote(heading))
		})
	}
}
