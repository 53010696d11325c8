package transfer

import (
	"context"
	"fmt"
	"io"
	"iter"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/laurelrank/laurel"
	boardrules "github.com/laurelrank/laurel/internal/core/rules"
)

// Format is a kind of file that an export can be.
type Format string

// The formats.
const (
	CSV       Format = "csv"
	JSONLines Format = "jsonl"
	Workbook  Format = "xlsx"
)

// Export writes one ranking, or each ranking of a segment name.
type Export struct {
	Board Board
	View  laurel.View

	// All is [laurel.Board.All]. Without it the ranking is read page by page, which can miss an entry that moves.
	All func(context.Context, laurel.View) iter.Seq2[laurel.Entry, error]

	EachSegment string
	Limit       int // of each ranking; 0 for all of it

	Format Format
	BOM    bool // begin CSV with a byte-order mark

	Now func() time.Time // the board's clock
}

// To writes the file to w. After an error, what was written is not the whole file.
func (ex Export) To(ctx context.Context, w io.Writer) error {
	board, err := ex.Board.Info(ctx)
	if err != nil {
		return err
	}
	if err := ex.check(board.Rules); err != nil {
		return err
	}
	first, err := ex.Board.Entries(ctx, laurel.PageQuery{View: ex.View, Limit: 1})
	if err != nil {
		return err
	}
	ex.View.Period = first.Period.ID // so that the export stays in it when the clock moves on
	ex.View.Profiles = true
	if ex.Format == Workbook && ex.EachSegment == "" && ex.kept(first.Total) > maxWorkbookRows {
		return errWorkbookFull
	}

	out, err := ex.newEncoder(w, boardrules.By(board.Rules, ex.View.By).Tiebreaks)
	if err != nil {
		return err
	}
	defer out.release()
	if ex.EachSegment == "" {
		err = ex.writeRanking(ctx, out, board.Rules, ex.View)
	} else {
		err = ex.writeSegments(ctx, out, board.Rules)
	}
	if err != nil {
		return err
	}
	return out.finish()
}

func (ex Export) check(rules laurel.Rules) error {
	switch {
	case ex.EachSegment == "":
		return nil
	case ex.View.Segment != "":
		return invalid("--each-segment chooses the segments itself; leave out --segment")
	case ex.View.By != "":
		return invalid("--each-segment writes the members of each segment, and not teams; leave out --by")
	case ex.EachSegment == boardrules.LeagueSegment && rules.Leagues != nil:
		return nil
	case !slices.Contains(rules.Segments, ex.EachSegment):
		return invalid("--each-segment: " + lacks("segment", ex.EachSegment, rules.Segments).Error())
	}
	return nil
}

func invalid(detail string) error { return &laurel.Error{Code: "invalid", Detail: detail} }

// kept is how many entries of a ranking are written.
func (ex Export) kept(total int) int {
	if ex.Limit > 0 {
		return min(total, ex.Limit)
	}
	return total
}

func (ex Export) writeSegments(ctx context.Context, out encoder, rules laurel.Rules) error {
	prefix := ex.EachSegment + ":"
	return eachSegment(ctx, ex.Board, ex.View.Period, func(segment string) (more bool, err error) {
		if !strings.HasPrefix(segment, prefix) {
			return segment < prefix, nil
		}
		view := ex.View
		view.Segment = segment
		return true, ex.writeRanking(ctx, out, rules, view)
	})
}

func (ex Export) writeRanking(ctx context.Context, out encoder, rules laurel.Rules, view laurel.View) error {
	row, written := exportRow{}, 0
	if ex.EachSegment != "" {
		row.Segment = view.Segment
	}
	for entry, err := range ex.entries(ctx, view, rules.Operator == laurel.OperatorDecay) {
		if err != nil {
			return err
		}
		row.Entry = entry
		if err := out.write(&row); err != nil {
			return fmt.Errorf("writing the export: %w", err)
		}
		if written++; written == ex.Limit {
			break
		}
	}
	return nil
}

// entries yields a ranking. A decaying score is its value when it is read, and comes with that time: under its old
// one, an import would decay it twice.
func (ex Export) entries(ctx context.Context, view laurel.View, decaying bool) iter.Seq2[laurel.Entry, error] {
	return func(yield func(laurel.Entry, error) bool) {
		var readAt time.Time
		reading := func() { readAt = ex.Now().UTC().Truncate(time.Microsecond) }
		all := ex.pages(ctx, view, reading)
		if ex.All != nil && ex.kept(math.MaxInt) > maxRowsPerRequest {
			reading()
			all = ex.All(ctx, view)
		}
		for entry, err := range all {
			if decaying {
				entry.At = readAt
			}
			if decaying && ex.Format == JSONLines && entry.Score == laurel.Int(0) {
				entry.Score = laurel.Float(math.SmallestNonzeroFloat64) // a board takes no score that has faded to nothing
			}
			if !yield(entry, err) {
				return
			}
		}
	}
}

// pages calls reading before each page.
func (ex Export) pages(ctx context.Context, view laurel.View, reading func()) iter.Seq2[laurel.Entry, error] {
	return func(yield func(laurel.Entry, error) bool) {
		for query := (laurel.PageQuery{View: view, Limit: ex.kept(maxRowsPerRequest)}); ; {
			page, err := persist(ctx, func() (laurel.Page, error) {
				reading()
				return ex.Board.Entries(ctx, query)
			})
			if err != nil {
				yield(laurel.Entry{}, err)
				return
			}
			for _, entry := range page.Entries {
				if !yield(entry, nil) {
					return
				}
			}
			if query.Cursor = page.NextCursor; query.Cursor == "" {
				return
			}
		}
	}
}
