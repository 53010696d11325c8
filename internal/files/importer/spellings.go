package importer

import (
	"context"
	"iter"

	"github.com/laurelrank/laurel"
	"github.com/laurelrank/laurel/internal/files/sheet"
	"github.com/laurelrank/laurel/internal/value/calendar"
	"github.com/laurelrank/laurel/internal/value/lists"
)

// How much of a board a file's spellings are compared with. Boards whose members are typed by hand are far smaller.
const (
	maxMembersCompared  = 100_000
	maxSegmentsCompared = 10_000
	maxPeriodsCompared  = 12
)

// onBoard yields the members and the segments that the board has.
func (im *Import) onBoard(ctx context.Context) sheet.OnBoard {
	api := im.board.api
	members := func(period string) iter.Seq2[laurel.Entry, error] {
		return lists.WalkEntries(laurel.PageQuery{View: laurel.View{Period: period}}, func(q laurel.PageQuery) (laurel.Page, error) {
			return api.Entries(ctx, q)
		})
	}
	segments := func(period string) iter.Seq2[laurel.SegmentTotal, error] {
		return lists.Walk(func(paging laurel.Paging) (laurel.List[laurel.SegmentTotal], error) {
			return api.Segments(ctx, period, paging)
		})
	}
	return sheet.OnBoard{
		Members:  inPeriods(ctx, im, maxMembersCompared, members, func(e laurel.Entry) string { return e.Member }),
		Segments: inPeriods(ctx, im, maxSegmentsCompared, segments, func(s laurel.SegmentTotal) string { return s.Segment }),
	}
}

// inPeriods yields up to limit spellings from the periods that are compared.
func inPeriods[T any](ctx context.Context, im *Import, limit int, list func(period string) iter.Seq2[T, error], spelling func(T) string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		periods, err := im.periodsCompared(ctx)
		if err != nil {
			yield("", err)
			return
		}
		left := limit
		for _, period := range periods {
			for item, err := range list(period) {
				if left--; !yield(spelling(item), err) || err != nil || left == 0 {
					return
				}
			}
		}
	}
}

// periodsCompared are all time, if the board has it, and otherwise its last periods: next week's sheet must be spelled
// like this week's. What --replace is about to clear does not count.
func (im *Import) periodsCompared(ctx context.Context) (ids []string, _ error) {
	if im.board.Missing || im.Replace && im.Period == "" {
		return nil, nil
	}
	periods := []laurel.Period{{ID: "all"}}
	if kind := im.board.widestKind(); kind != calendar.All {
		list, err := im.board.api.Periods(ctx, laurel.PeriodKind(kind.String()), "", laurel.Paging{Limit: maxPeriodsCompared})
		if err != nil {
			return nil, err
		}
		periods = list.Items
	}
	for _, period := range periods {
		if !im.Replace || period.ID != im.Period {
			ids = append(ids, period.ID)
		}
	}
	return ids, nil
}
