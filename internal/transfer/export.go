package transfer

import (
	"bufio"
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/client"
	"github.com/laurelrank/laurel/internal/tabular"
)

// A CSV export has these columns before and after its tiebreaks.
var (
	exportLead = []string{"rank", "member", "score"}
	exportTail = []string{"at", "name"}
)

func isExportHeader(names []string) bool {
	tail := len(names) - len(exportTail)
	return tail >= len(exportLead) && slices.Equal(names[:len(exportLead)], exportLead) && slices.Equal(names[tail:], exportTail)
}

// Export writes one whole ranking.
type Export struct {
	Server *client.Client
	Board  string

	Period, Segment string

	JSONLines bool // in place of CSV
	BOM       bool // begin with a byte-order mark

	Progress Progress
}

// To streams the ranking to w, a page at a time. It writes nothing unless the first page can be read.
func (ex Export) To(ctx context.Context, w io.Writer) error {
	board, err := ex.Server.Info(ctx, ex.Board)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	if ex.BOM {
		_, _ = out.WriteRune('\ufeff') // Flush reports a failure
	}
	write := jsonLinesWriter(out, board.Tiebreaks)
	if !ex.JSONLines {
		write = csvWriter(out, board.Tiebreaks)
	}

	query := laurel.PageQuery{View: laurel.View{Period: ex.Period, Segment: ex.Segment, Profiles: true}, Limit: maxRowsPerRequest}
	for done := 0; ; {
		page, err := persist(ctx, func() (laurel.Page, error) { return ex.Server.Entries(ctx, ex.Board, query) })
		if err != nil && done > 0 {
			return fmt.Errorf("the export is incomplete, at %s: %w", count(done, "row"), err)
		} else if err != nil {
			return err
		}
		readAt := time.Now().UTC().Truncate(time.Microsecond)
		for _, entry := range page.Entries {
			if board.Operator == laurel.OperatorDecay {
				entry.At = readAt // the score is its value now; under its old time an import would decay it twice
				if ex.JSONLines && entry.Score == laurel.Int(0) {
					entry.Score = laurel.Float(math.SmallestNonzeroFloat64) // a board takes no score that has faded to nothing
				}
			}
			if err := write(entry); err != nil {
				return err
			}
		}
		if err := out.Flush(); err != nil {
			return err
		}
		done += len(page.Entries)
		ex.Progress("Exporting", done, page.Total)
		if query.Cursor = page.NextCursor; query.Cursor == "" {
			return nil
		}
	}
}

func csvWriter(w *bufio.Writer, tiebreaks []laurel.Tiebreak) func(laurel.Entry) error {
	out := csv.NewWriter(w) // shares w's buffer
	row := slices.Clone(exportLead)
	for _, tiebreak := range tiebreaks {
		row = append(row, tiebreak.Name)
	}
	_ = out.Write(append(row, exportTail...)) // w's Flush reports a failure
	return func(e laurel.Entry) error {
		row = append(row[:0], strconv.Itoa(e.Rank), tabular.Defuse(e.Member), e.Score.String())
		for _, tiebreak := range tiebreaks {
			row = append(row, e.Tiebreaks[tiebreak.Name].String())
		}
		name := ""
		if e.Profile != nil {
			name = tabular.Defuse(e.Profile.Name)
		}
		row = append(row, e.At.Format(time.RFC3339Nano), name)
		return out.Write(row)
	}
}

// jsonLinesWriter lists tiebreaks in the board's order, which is how a board made by an import learns it.
func jsonLinesWriter(w io.Writer, tiebreaks []laurel.Tiebreak) func(laurel.Entry) error {
	inOrder := json.WithMarshalers(json.MarshalToFunc(func(out *jsontext.Encoder, values map[string]laurel.Number) error {
		if err := out.WriteToken(jsontext.BeginObject); err != nil {
			return err
		}
		for _, tiebreak := range tiebreaks {
			if err := out.WriteToken(jsontext.String(tiebreak.Name)); err != nil {
				return err
			}
			if err := json.MarshalEncode(out, values[tiebreak.Name]); err != nil {
				return err
			}
		}
		return out.WriteToken(jsontext.EndObject)
	}))
	out := jsontext.NewEncoder(w)
	return func(e laurel.Entry) error { return json.MarshalEncode(out, e, inOrder) }
}
