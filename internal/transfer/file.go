package transfer

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"iter"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/laurelrank/laurel/internal/tabular"
)

// FromFile imports a file's rows.
func (im *Import) FromFile(ctx context.Context, file *tabular.File, layout Layout) (Summary, error) {
	board, err := im.findBoard(ctx)
	if err != nil {
		return Summary{}, err
	}
	columns, slots, err := layout.plan(board)
	if err != nil {
		return Summary{}, err
	}
	table, err := file.Table(ctx, columns)
	if err != nil {
		return Summary{}, err
	}
	clock, err := newBoardClock(board.Rules)
	if err != nil {
		return Summary{}, err
	}
	from := &fileSource{
		table: table, digest: file.Digest, layout: layout, slots: slots, board: board, clock: clock,
		exported: isExportHeader(table.Header),
	}
	if err := from.surveyRows(ctx, im.Progress); err != nil {
		return Summary{}, err
	}
	if board.missing {
		if err := from.fit(&board.Rules); err != nil {
			return Summary{}, err
		}
	}
	summary, err := im.run(ctx, from, board, from.rows)
	if err == nil && 0 < from.dated && from.dated < from.rows-summary.Skipped {
		im.Notify(fmt.Sprintf("Rows with no time in the column %s were given the time of the import.", tabular.Quote(slots[roleAt].column)))
	}
	return summary, err
}

type fileSource struct {
	survey
	table    *tabular.Table
	digest   [sha256.Size]byte
	layout   Layout
	slots    []slot
	board    target
	clock    boardClock
	exported bool // a CSV export, whose text was defused

	fields  []field // of the row being read
	failure error
}

// byHand reports whether the file may have been through a spreadsheet, with the marks that that leaves.
func (s *fileSource) byHand() bool { return s.table.Header != nil && !s.exported }

func (s *fileSource) records() iter.Seq[record] {
	return func(yield func(record) bool) {
		sum := 0.0
		for row, err := range s.table.Rows() {
			if s.failure = err; err != nil {
				return
			}
			r := s.record(row)
			if r.fault == nil && s.byHand() {
				score, _ := strconv.ParseFloat(r.submission.Score.String(), 64) // a time counts as 0
				if isTotal(r.submission.Member, score, sum) {
					r.fault = s.slots[roleMember].at(r.line, fmt.Errorf("%s is the sum of the rows above, not a member", tabular.Quote(r.submission.Member)))
				}
				sum += score
			}
			if !yield(r) {
				return
			}
		}
	}
}

var totalLabel = regexp.MustCompile(`(?i)^((grand )?totals?|sum):?$`)

func isTotal(label string, score, sum float64) bool {
	return sum != 0 && math.Abs(score-sum) <= math.Abs(sum)*1e-6 && totalLabel.MatchString(label)
}

func (s *fileSource) err() error { return s.failure }

// readFields does not take the rank in an export for a segment of that name.
func (s *fileSource) readFields(row tabular.Row) {
	s.fields = slices.DeleteFunc(appendFields(s.fields[:0], s.slots, row.Cells), func(f field) bool {
		return f.role == roleSegment && f.name == "rank" && !f.stated && (s.exported || !s.byHand() && f.Kind == tabular.Number)
	})
}

func (s *fileSource) record(row tabular.Row) record {
	r := record{line: row.Line}
	if row.Fault != nil {
		r.fault = fmt.Errorf("line %d: %w", row.Line, row.Fault)
		return r
	}
	s.readFields(row)
	for _, f := range s.fields {
		if err := s.fill(&r, f); err != nil {
			r.fault = f.at(row.Line, err)
			break
		}
	}
	return r
}

// blame finds the column of the field with which a refusal begins, and adds the value as the file has it.
func (s *fileSource) blame(r record, refusal error) error {
	detail := refusal.Error()
	about := func(subject string) bool {
		return strings.HasPrefix(detail, subject+" ") || strings.HasPrefix(detail, subject+":")
	}
	for _, f := range s.fields {
		shown := tabular.Quote(f.Text)
		subject := f.subject()
		if f.role == roleSegment {
			subject += " " + shown
		}
		if !about(subject) {
			continue
		}
		if !strings.Contains(detail, shown) {
			refusal = fmt.Errorf("%s: %w", shown, refusal)
		}
		return f.at(r.line, refusal)
	}
	for _, slot := range s.slots {
		if slot.role == roleTiebreak && about(slot.subject()) {
			return slot.at(r.line, errNoValue)
		}
	}
	return fmt.Errorf("%s: %w", r.place(), refusal)
}

// id covers the file, the row's place in it and what the row was taken to mean. So a second run skips the rows that
// the first one wrote, while the same file sent to another period, or read by other columns, counts anew.
func (s *fileSource) id(r record, content []byte) string {
	sum := sha256.Sum256(slices.Concat(s.digest[:], content))
	return fmt.Sprintf("import-%s-%d", base64.RawURLEncoding.EncodeToString(sum[:15]), r.line)
}
