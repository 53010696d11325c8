package sheet

import (
	"fmt"
	"slices"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/tabular"
	"github.com/laurelrank/laurel/internal/value/number"
)

// Doubt is a question about rows that can be read, but are probably not meant as they were.
type Doubt struct {
	Code     string   `json:"code"`
	Detail   string   `json:"detail"`
	Count    int      `json:"count"`
	Lines    []int    `json:"lines"` // the first few
	Question string   `json:"question"`
	Answers  []Answer `json:"answers"`
}

// Answer is a parameter of the import that settles a doubt.
type Answer struct {
	Label     string `json:"label"`
	Parameter string `json:"parameter"`
	Value     string `json:"value"`
}

// findings are the rows that each doubt is about.
type findings struct {
	repeats, similarMembers, similarSegments, oddTimes, gaps, undated, rowsInCells, direction Finding

	firstExcused, lastExcused int // lines
}

// doubtKind is a doubt, without its rows.
type doubtKind struct {
	code      string
	of        func(*findings) Finding
	question  string
	asTheyAre string // what accepting it means
	others    []Answer
}

var mergeSimilar = []Answer{{"Yes, take the first spelling", "merge_similar", "true"}}

var doubtKinds = []doubtKind{
	{"direction", func(f *findings) Finding { return f.direction }, "Which way is up?", "",
		[]Answer{{"Lower is better", "order", "asc"}, {"Higher is better", "order", "desc"}}},
	{"similar_members", func(f *findings) Finding { return f.similarMembers }, "Are they one member?", "No, keep them apart", mergeSimilar},
	{"similar_segments", func(f *findings) Finding { return f.similarSegments }, "Are they one segment?", "No, keep them apart", mergeSimilar},
	{"repeated_members", func(f *findings) Finding { return f.repeats },
		"What does a member's next row do? If they are two people, choose a column that tells them apart.", "",
		[]Answer{{"The best counts", "operator", "best"}, {"They add up", "operator", "sum"}, {"The last counts", "operator", "latest"}, {"The first counts", "operator", "first"}}},
	{"odd_times", func(f *findings) Finding { return f.oddTimes },
		"Is that the time? If not, write it like 29:10 or 1:29:10, or as DNF.", "Yes, take it as read", nil},
	{"gap_times", func(f *findings) Finding { return f.gaps },
		"Is it a whole time? If not, write the whole time in its place.", "Yes, it is a whole time", nil},
	{"undated_rows", func(f *findings) Finding { return f.undated },
		"Did it happen now? If not, fill in the date.", "Yes, give it the time of the import", nil},
	{"rows_in_a_cell", func(f *findings) Finding { return f.rowsInCells },
		"Are they part of the cell? If the quotes are ditto marks, write the values out.", "Yes, they are not rows", nil},
}

// ChangedMatches is the doubt that only an importer can have, since it compares a file with the board's matches.
const ChangedMatches = "changed_matches"

// DoubtCodes are the codes that a [Doubt] can have.
func DoubtCodes() (codes []string) {
	for _, kind := range doubtKinds {
		codes = append(codes, kind.code)
	}
	return append(codes, ChangedMatches)
}

// Excuse drops any doubt that is only about some lines, such as those which have been imported before.
func (s *Sheet) Excuse(first, last int) { s.firstExcused, s.lastExcused = first, last }

// Doubts returns what is doubtful in the rows, once [Sheet.Review] has seen them all.
func (s *Sheet) Doubts() (doubts []Doubt) {
	for _, kind := range doubtKinds {
		found := kind.of(&s.findings)
		if found.Count == 0 || s.firstExcused <= found.Lines[0] && found.last <= s.lastExcused {
			continue
		}
		answers := slices.Clone(kind.others)
		if kind.asTheyAre != "" {
			answers = append(answers, Answer{kind.asTheyAre, "accept", kind.code})
		}
		doubts = append(doubts, Doubt{kind.code, found.String(), found.Count, found.Lines, kind.question, answers})
	}
	return doubts
}

// GuessedHeader reports whether no name showed if the first row is a header, and the line that was taken for one, or 0.
func (s *Sheet) GuessedHeader() (line int, guessed bool) { return s.table.HeaderLine, s.table.Guessed }

// Review notes what is doubtful in the row just yielded, which is a result that the board takes. It is called once for
// each such row.
func (s *Sheet) Review(r Row) {
	if r.Side == 0 {
		s.reviewRow(r)
	}
	if s.Board.Format == laurel.FormatTime && !s.isRanking() {
		s.reviewTime(r.Place.Line, s.fields[roleScore].Cell)
	}
}

// reviewRow looks at what a row's sides share.
func (s *Sheet) reviewRow(r Row) {
	line := r.Place.Line
	for name, values := range r.Submission.Segments {
		for _, value := range values {
			segment := name + ":" + value
			if first := s.spellings.of(segment); first != segment {
				s.similarSegments.Add(line, func() string {
					return fmt.Sprintf("%s is spelled nearly like %s", tabular.Quote(segment), tabular.Quote(first))
				})
			}
		}
	}
	if r.holdsRows {
		s.rowsInCells.Add(line, func() string { return "a cell in quotes runs over lines that look like rows" })
	}
	if s.dated > 0 && s.Match == "" && r.Submission.At.IsZero() {
		s.undated.Add(line, func() string {
			return "there is no date in the column " + tabular.Quote(s.slots[roleAt].column) + ", though other rows have one"
		})
	}
}

func (s *Sheet) reviewTime(line int, cell tabular.Cell) {
	shape, seconds := shapeOf(cell)
	usual := s.times.usual()
	switch {
	case usual == asGap:
	case shape == asGap:
		s.gaps.Add(line, func() string { return tabular.Quote(cell.Text) + " looks like a gap to the winner" })
	case s.times.isOdd(shape, seconds):
		s.oddTimes.Add(line, func() string {
			return fmt.Sprintf("%s is read as %s seconds, among times like %s",
				tabular.Quote(cell.Text), number.FormatFloat(seconds), tabular.Quote(s.times[usual].example))
		})
	}
}
