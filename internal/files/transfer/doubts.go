package transfer

import (
	"context"
	"fmt"
	"strings"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/tabular"
	"github.com/laurelrank/laurel/internal/value/number"
)

// maxSegmentsCompared bounds the memory for finding segments that are spelled in two ways.
const maxSegmentsCompared = 50_000

// doubts are the findings about single rows.
type doubts struct {
	oddTimes, gaps, undated, segments, rowsInCells finding

	spellings map[string]string // by likeness: the first segment seen, on the board or in the file
	inUse     map[string]bool   // the board's own, which are never doubted
}

// learnSegments lets a file's segments be compared with those that the board has.
func (d *doubts) learnSegments(ctx context.Context, board Board, period string) error {
	return eachSegment(ctx, board, period, func(segment string) (bool, error) {
		d.spellingOf(segment)
		d.inUse[segment] = true
		return len(d.inUse) < maxSegmentsCompared/5, nil
	})
}

func (d *doubts) spellingOf(segment string) string {
	if d.inUse[segment] {
		return segment
	}
	key := likeness(segment)
	if first, seen := d.spellings[key]; seen {
		return first
	}
	if len(d.spellings) < maxSegmentsCompared {
		d.spellings[key] = strings.Clone(segment)
	}
	return segment
}

// review notes what is doubtful in the good record that was last yielded.
func (s *fileSource) review(r record) {
	line := r.place.Line
	for name, values := range r.submission.Segments {
		for _, value := range values {
			segment := name + ":" + value
			if first := s.doubts.spellingOf(segment); first != segment {
				s.doubts.segments.add(line, func() string {
					return fmt.Sprintf("%s and %s are two segments", tabular.Quote(segment), tabular.Quote(first))
				})
			}
		}
	}
	if r.holdsRows {
		s.doubts.rowsInCells.add(line, func() string { return "a cell in quotes runs over lines that look like rows" })
	}
	if s.dated > 0 && r.submission.At.IsZero() {
		s.doubts.undated.add(line, func() string {
			return "there is no time in the column " + tabular.Quote(s.slots[roleAt].column)
		})
	}
	if s.board.Format == laurel.FormatTime {
		s.reviewTime(line, s.fields[roleScore].Cell)
	}
}

func (s *fileSource) reviewTime(line int, cell tabular.Cell) {
	shape, seconds := shapeOf(cell)
	usual := s.times.usual()
	switch {
	case usual == asGap:
	case shape == asGap:
		s.doubts.gaps.add(line, func() string { return tabular.Quote(cell.Text) + " looks like a gap to the winner" })
	case s.times.isOdd(shape, seconds):
		s.doubts.oddTimes.add(line, func() string {
			return fmt.Sprintf("%s is read as %s seconds, among times like %s",
				tabular.Quote(cell.Text), number.FormatFloat(seconds), tabular.Quote(s.times[usual].example))
		})
	}
}

// warnAll reports the findings about the whole file.
func (s *fileSource) warnAll(im *Import) {
	if s.table.Guessed {
		warning := ImportWarning{Code: "header_guessed", Detail: "the file is taken to have no header, so its first row is imported too"}
		if line := s.table.HeaderLine; line > 0 {
			warning.Detail, warning.Count, warning.Lines = fmt.Sprintf("line %d is taken for the header, and is not imported", line), 1, []int{line}
		}
		im.addWarning(warning)
	}
	im.warn("rows_in_a_cell", s.doubts.rowsInCells, `they are not imported; if the quotes are ditto marks, write the values out`)
	im.warn("odd_times", s.doubts.oddTimes, "write times as 29:10 or 1:29:10, and leave out whoever has none")
	im.warn("gap_times", s.doubts.gaps, "it is read as a whole time, so write that in its place")
	im.warn("similar_members", s.roster.lookalikes, "if they are one, spell them alike")
	im.warn("similar_segments", s.doubts.segments, "if they are one, spell them alike")
	im.warn("undated_rows", s.doubts.undated, "such rows get the time of the import")
	if im.Operator == "" {
		im.warn("repeated_members", s.roster.repeats,
			fmt.Sprintf("%s. Pass --operator to say what is meant: sum adds rows up", counted(s.board.Operator)))
	}
}
