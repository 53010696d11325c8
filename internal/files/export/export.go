// Package export writes a ranking as CSV, JSON Lines or a workbook.
package export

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
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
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
	Board laurel.Board
	View  laurel.View

	Finals      bool // the period's finals in place of its ranking
	EachSegment string
	Tier        string // only the entries in this one
	Limit       int    // of each ranking; 0 for all of it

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
	if ex.Finals {
		return ex.finalsTo(ctx, w, board.Rules)
	}
	if err := ex.check(board.Rules); err != nil {
		return err
	}
	first, err := ex.Board.Entries(ctx, laurel.PageQuery{View: ex.View, Tier: ex.Tier, Limit: 1})
	if err != nil {
		return err
	}
	ex.View.Period = first.Period.ID // so that the export stays in it when the clock moves on
	ex.View.Profiles = true
	if first.Matched != nil {
		first.Total = *first.Matched
	}
	if ex.Format == Workbook && ex.EachSegment == "" && ex.kept(first.Total) > maxWorkbookRows {
		return errWorkbookFull
	}

	rules := boardrules.By(board.Rules, ex.View.By)
	out, err := ex.newEncoder(w, rules)
	if err != nil {
		return err
	}
	defer out.release()
	if ex.EachSegment == "" {
		err = ex.writeRanking(ctx, out, rules, ex.View)
	} else {
		err = ex.writeSegments(ctx, out, rules)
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
	case !ex.isOfGroups(rules) && !slices.Contains(rules.Segments, ex.EachSegment):
		return invalid(fmt.Sprintf("--each-segment: the board has no segment named %s; its segments are: %s",
			fault.Quote(ex.EachSegment), fault.List(rules.Segments)))
	}
	return nil
}

// isOfGroups reports whether the rankings are a league's groups, whose entries have zones.
func (ex Export) isOfGroups(rules laurel.Rules) bool {
	name, _, _ := strings.Cut(ex.EachSegment+ex.View.Segment, ":")
	return rules.Leagues != nil && name == boardrules.LeagueSegment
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
	view := ex.View
	for segment, err := range ex.Board.AllSegments(ctx, view.Period) {
		if err != nil {
			return err
		}
		if view.Segment = segment.Segment; !strings.HasPrefix(view.Segment, ex.EachSegment+":") {
			continue
		}
		if err := ex.writeRanking(ctx, out, rules, view); err != nil {
			return err
		}
	}
	return nil
}

func (ex Export) writeRanking(ctx context.Context, out encoder, rules laurel.Rules, view laurel.View) error {
	row, written := newRow(rules), 0
	if ex.EachSegment != "" {
		row.Segment = view.Segment
	}
	readAt := ex.Now().UTC().Truncate(time.Microsecond)
	for entry, err := range ex.entries(ctx, view) {
		if err != nil {
			return err
		}
		if ex.Tier != "" && entry.Tier != ex.Tier {
			continue
		}
		row.Entry = entry
		if rules.Operator == laurel.OperatorDecay {
			ex.showDecayed(&row.Entry, readAt)
		}
		if err := out.write(&row); err != nil {
			return fmt.Errorf("writing the export: %w", err)
		}
		if written++; written == ex.Limit {
			break
		}
	}
	return nil
}

// showDecayed gives a decaying score the time at which it was read. Under its old one, an import would decay it twice.
func (ex Export) showDecayed(entry *laurel.Entry, readAt time.Time) {
	entry.At = readAt
	if ex.Format == JSONLines && entry.Score == laurel.Int(0) {
		entry.Score = laurel.Float(math.SmallestNonzeroFloat64) // a board takes no score that has faded to nothing
	}
}

// entries yields a ranking, or as much of it as the limit keeps if that is one page, which is quicker and as exact.
func (ex Export) entries(ctx context.Context, view laurel.View) iter.Seq2[laurel.Entry, error] {
	if ex.kept(math.MaxInt) > input.MaxPerCall {
		return ex.Board.All(ctx, view)
	}
	return ex.Board.AllEntries(ctx, laurel.PageQuery{View: view, Tier: ex.Tier, Limit: ex.Limit})
}
