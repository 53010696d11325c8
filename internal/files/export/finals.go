package export

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/internal/value/lists"
)

// finalsTo writes a period's finals, with who has claimed by the time that each page is read.
func (ex Export) finalsTo(ctx context.Context, w io.Writer, rules laurel.Rules) error {
	if ex.View.Segment != "" || ex.View.By != "" || ex.EachSegment != "" || ex.View.Timezone != "" {
		return invalid("--finals are of the whole board; leave out --segment, --each-segment, --by and --timezone")
	}
	first, err := ex.firstOfFinals(ctx, rules)
	if err != nil {
		return err
	}
	if first.Matched != nil {
		first.Total = *first.Matched
	}
	if ex.Format == Workbook && ex.kept(first.Total) > maxWorkbookRows {
		return errWorkbookFull
	}

	rules.Tiers = lists.Map(first.Tiers, func(t laurel.TierCount) laurel.Tier { return laurel.Tier{Name: t.Name} }) // as they were
	out, err := ex.newEncoder(w, rules)
	if err != nil {
		return err
	}
	defer out.release()
	if err := ex.writeFinals(ctx, out, rules, first.Finals); err != nil {
		return err
	}
	return out.finish()
}

// firstOfFinals reads one entry. Without a period it takes the current one, which between seasons has ended, or else
// the one before.
func (ex Export) firstOfFinals(ctx context.Context, rules laurel.Rules) (laurel.FinalsPage, error) {
	query := laurel.FinalsQuery{Paging: laurel.Paging{Limit: 1}, Tier: ex.Tier}
	if ex.View.Period != "" {
		return ex.Board.Finals(ctx, ex.View.Period, query)
	}
	kind := string(rules.Periods[0])
	current, err := ex.Board.Finals(ctx, kind, query)
	if !errors.Is(err, laurel.ErrFinalsNotFound) {
		return current, err
	}
	if previous, err := ex.Board.Finals(ctx, kind+"-1", query); err == nil || errors.Is(err, laurel.ErrUnavailable) {
		return previous, err
	}
	return current, err
}

func (ex Export) writeFinals(ctx context.Context, out encoder, rules laurel.Rules, finals laurel.Finals) error {
	query := laurel.FinalsQuery{Paging: laurel.Paging{Limit: ex.kept(input.MaxPerCall)}, Tier: ex.Tier, Profiles: true}
	row, written := newRow(rules), 0
	for final, err := range ex.Board.AllFinals(ctx, finals.Period.ID, query) {
		if err != nil {
			return err
		}
		row.Final = final
		if rules.Operator == laurel.OperatorDecay {
			ex.showDecayed(&row.Entry, finals.MadeAt)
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

func finalsColumns(rules laurel.Rules) (columns []exportColumn) {
	ofLeague := func(name string, value func(*laurel.FinalLeague) string) exportColumn {
		return exportColumn{name, textColumn, func(r *exportRow) string {
			if r.League == nil {
				return ""
			}
			return value(r.League)
		}}
	}
	if rules.Leagues != nil {
		columns = append(columns,
			ofLeague("league_division", func(l *laurel.FinalLeague) string { return l.Division }),
			ofLeague("league_segment", func(l *laurel.FinalLeague) string { return l.Segment }),
			ofLeague("league_rank", groupRank),
			ofLeague("league_outcome", func(l *laurel.FinalLeague) string { return string(l.Outcome) }))
	}
	return append(columns, exportColumn{"claimed_at", textColumn, func(r *exportRow) string {
		if r.ClaimedAt.IsZero() {
			return ""
		}
		return r.ClaimedAt.Format(time.RFC3339Nano)
	}})
}

func groupRank(l *laurel.FinalLeague) string {
	if l.Rank == 0 {
		return ""
	}
	return strconv.Itoa(l.Rank)
}
