package view

import (
	"cmp"
	"context"
	"slices"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/calendar"
	"github.com/laurelrank/laurel/internal/value/cursor"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

// finalsSearch looks for one member in the finals of many boards. Its cursor has the board as its position, and the
// last period that was shown, or none if the board is done with.
type finalsSearch struct {
	member    string
	unclaimed bool
}

// MemberFinals lists a member's final entries: by board, then by the board's kinds of period, then newest first.
func (v *Views) MemberFinals(ctx context.Context, member string, q laureltype.MemberFinalsQuery) (laureltype.List[laureltype.BoardFinal], error) {
	var none laureltype.List[laureltype.BoardFinal]
	list, listErr := cursor.Open("member finals\x00"+member, q.Paging, cursor.DefaultLimit)
	if err := cmp.Or(input.Member("member", member), listErr, checkPrefix(q.Prefix)); err != nil {
		return none, err
	}
	page, err := v.memberFinals(ctx, finalsSearch{member, q.Unclaimed}, q.Prefix, list)
	return page, fault.Public(err)
}

func (v *Views) memberFinals(
	ctx context.Context, search finalsSearch, prefix string, list cursor.List,
) (none laureltype.List[laureltype.BoardFinal], _ error) {
	from := list.From()
	if list.After.Period != "" {
		from = list.After.Position
	}
	var found []laureltype.BoardFinal
	var stoppedAt string
	asked := 0
	for b, err := range v.readableBoards(ctx, prefix, from) {
		if err != nil {
			return none, err
		}
		if b.Progress.FinalsBegun == 0 {
			continue
		}
		var after string
		if b.ID == list.After.Position {
			after = list.After.Period
		}
		more, err := catalog.With(ctx, v.Catalog.Handle(b.ID), func(b *catalog.Board) ([]laureltype.BoardFinal, error) {
			return search.onBoard(ctx, b, after, list.Limit+1-len(found))
		})
		if catalog.UnlessGone(err) != nil {
			return none, err
		}
		if found = append(found, more...); len(found) > list.Limit {
			break
		}
		if asked++; asked == boardsPerPage {
			stoppedAt = b.ID
			break
		}
	}
	page := cursor.Page(list, found, func(f laureltype.BoardFinal) cursor.Cursor {
		return cursor.Cursor{Period: f.Period.ID, Position: f.Board}
	})
	if stoppedAt != "" {
		page.NextCursor = cursor.Cursor{Position: stoppedAt}.Encode(list.Scope)
	}
	return page, nil
}

// onBoard returns up to so many of the member's entries on one board, going on after a period if one is named.
func (s finalsSearch) onBoard(ctx context.Context, b *catalog.Board, after string, most int) (found []laureltype.BoardFinal, _ error) {
	kinds := b.Kinds
	afterKind, _ := calendar.KindOf(after)
	if after != "" {
		kinds = kinds[max(0, slices.Index(kinds, afterKind)):]
	}
	for _, kind := range kinds {
		list := cursor.List{Limit: most - len(found) - 1} // collectPeriods finds one more
		if kind == afterKind {
			list.After.Period = after
		}
		more, err := collectPeriods(ctx, b, list, laureltype.PeriodKind(kind.String()), func(periods []*rules.Period) ([]laureltype.BoardFinal, error) {
			return s.inPeriods(ctx, b, periods)
		})
		if found = append(found, more...); err != nil || len(found) >= most {
			return found, err
		}
	}
	return found, nil
}

func (s finalsSearch) inPeriods(ctx context.Context, b *catalog.Board, periods []*rules.Period) (found []laureltype.BoardFinal, _ error) {
	// The summaries are read first. An entry that was read before its finals were complete could still change.
	summaries, err := Summaries(ctx, b, periods)
	if err != nil {
		return nil, err
	}
	var complete []*rules.Period
	for i, p := range periods {
		if summaries[i].IsComplete {
			complete = append(complete, p)
		}
	}
	results, err := b.Read(ctx, b.ShardOf(s.member), lists.Map(complete, func(p *rules.Period) store.Query {
		return store.Query{Op: store.Get, Table: p.Tables.Finals(), Key: s.member}
	}))
	if err != nil {
		return nil, err
	}
	for i, result := range results {
		if !result.Row.Exists() {
			continue
		}
		final, err := plan.DecodeFinal(result.Row)
		if err != nil {
			return nil, err
		}
		if !s.unclaimed || final.ClaimedAt.IsZero() {
			found = append(found, ShowFinal(b, complete[i], final))
		}
	}
	return found, nil
}
