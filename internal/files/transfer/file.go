package transfer

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"iter"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/laurelrank/laurel/internal/files/tabular"
)

// FromFile imports a file's rows. The report holds what was found even if there is an error.
func (im *Import) FromFile(ctx context.Context, file *tabular.File, layout Layout) (ImportReport, error) {
	return im.reported(func() error {
		from, err := im.openFile(ctx, file, layout)
		if err != nil {
			return err
		}
		if err := from.surveyRows(ctx, im.Progress); err != nil {
			return err
		}
		if from.board.missing {
			err = from.fit(&from.board.Rules)
		} else if len(from.segments) > 0 {
			err = from.doubts.learnSegments(ctx, im.board(), im.Period)
		}
		if err != nil {
			return err
		}
		return im.run(ctx, from, from.board, from.rows)
	})
}

func (im *Import) openFile(ctx context.Context, file *tabular.File, layout Layout) (*fileSource, error) {
	if im.NoNames && layout.Name != "" {
		return nil, errors.New("--name-column sets names and --no-names leaves them alone; pass one of the two")
	}
	board, err := im.findBoard(ctx)
	if err != nil {
		return nil, err
	}
	columns, slots, err := layout.plan(board, !im.NoNames)
	if err != nil {
		return nil, err
	}
	table, err := file.Table(columns)
	if choice, ok := errors.AsType[*tabular.ChoiceError](err); ok {
		im.showOutline(choice.Outline)
	}
	if err != nil {
		return nil, err
	}
	exported := !table.JSON && isExportHeader(table.Names)
	im.showOutline(table.Outline)
	im.report.Chosen = settleSlots(slots, table, exported)
	clock, err := newBoardClock(board.Rules)
	return &fileSource{
		table: table, digest: file.Digest, layout: layout, slots: slots, board: board, clock: clock, exported: exported, round: im.Round,
		doubts: doubts{spellings: map[string]string{}, inUse: map[string]bool{}},
	}, err
}

type fileSource struct {
	survey
	table    *tabular.Table
	digest   [sha256.Size]byte
	layout   Layout
	slots    []slot
	board    target
	clock    boardClock
	exported bool // a CSV or xlsx export
	round    bool
	doubts   doubts

	fields  []field // of the row being read
	failure error
}

// byHand reports whether the file may have been through a spreadsheet, with the marks that that leaves.
func (s *fileSource) byHand() bool { return !s.table.JSON && !s.exported }

func (s *fileSource) records() iter.Seq[record] {
	return func(yield func(record) bool) {
		sum, index := 0.0, 0
		for row, err := range s.table.Rows() {
			if s.failure = err; err != nil {
				return
			}
			r := s.record(row)
			if twin := s.roster.twinOf(index); twin > 0 && r.fault == nil {
				r.fault = fmt.Errorf("%s: the member %s has the id %s on line %d too; give each row an id of its own",
					r.place, tabular.Quote(r.submission.Member), tabular.Quote(r.submission.ID), twin)
			}
			index++
			if r.fault == nil && s.byHand() {
				score, _ := strconv.ParseFloat(r.submission.Score.String(), 64) // a time counts as 0
				if isTotal(r.submission.Member, score, sum) {
					r.fault = s.slots[roleMember].at(r.place, fmt.Errorf("%s is the sum of the rows above, not a member", tabular.Quote(r.submission.Member)))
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

// readFields does not take the rank in a JSON export for a segment of that name.
func (s *fileSource) readFields(row tabular.Row) {
	s.fields = slices.DeleteFunc(appendFields(s.fields[:0], s.slots, row.Cells), func(f field) bool {
		return f.role == roleSegment && f.name == "rank" && !f.stated && s.table.JSON && f.Kind == tabular.Number
	})
}

func (s *fileSource) record(row tabular.Row) record {
	r := record{place: row.Place, holdsRows: row.HoldsRows}
	if row.Fault != nil {
		r.fault = fmt.Errorf("%s: %w", row.Place, row.Fault)
		return r
	}
	s.readFields(row)
	for _, f := range s.fields {
		if err := s.fill(&r, f); err != nil {
			r.fault = f.at(row.Place, err)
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
		return f.at(r.place, refusal)
	}
	for _, slot := range s.slots {
		if slot.role == roleTiebreak && about(slot.subject()) {
			return slot.at(r.place, errNoValue)
		}
	}
	return fmt.Errorf("%s: %w", r.where(), refusal)
}

// id covers the file, the row's place in it and what the row was taken to mean. So a second run skips the rows that
// the first one wrote, while the same file sent to another period, or read by other columns, counts anew.
// A row that has an id of its own keeps it.
func (s *fileSource) id(r record, content []byte) string {
	if s.layout.ID != "" {
		return r.submission.ID
	}
	sum := sha256.Sum256(slices.Concat(s.digest[:], content))
	return fmt.Sprintf("import-%s-%d", base64.RawURLEncoding.EncodeToString(sum[:15]), cmp.Or(r.place.Item, r.place.Line))
}
