package view

import (
	"cmp"
	"context"
	"iter"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/cursor"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

// Finals returns a page of a period's finals.
func (v *Views) Finals(ctx context.Context, board, period string, q laureltype.FinalsQuery) (laureltype.FinalsPage, error) {
	return catalog.With(ctx, v.Catalog.Handle(board), func(b *catalog.Board) (none laureltype.FinalsPage, _ error) {
		list, err := cursor.Open(scope(b, "finals", q.Tier, ""), q.Paging, cursor.DefaultLimit)
		if err != nil {
			return none, err
		}
		name, err := periodNameFor(b, list, period)
		if err != nil {
			return none, err
		}
		p, summary, err := FindFinals(ctx, b, name)
		if err != nil {
			return none, err
		}
		page, err := finalsPage(ctx, b, p, summary, q.Tier, list)
		if err != nil || !q.Profiles {
			return page, err
		}
		profiles, err := v.People.Profiles(ctx, lists.Map(page.Entries, func(f laureltype.Final) string { return f.Member }))
		for i, profile := range profiles {
			page.Entries[i].Profile = profile
		}
		return page, err
	})
}

func finalsPage(
	ctx context.Context, b *catalog.Board, p *rules.Period, summary plan.Summary, tier string, list cursor.List,
) (none laureltype.FinalsPage, _ error) {
	selection := ranking.Selection{After: list.After.Position, Match: tier != ""}
	if selection.Match {
		var found bool
		if selection.Span, found = summary.PlacesOf(tier); !found {
			names := lists.Map(summary.Tiers, func(t laureltype.TierCount) string { return t.Name })
			return none, fault.Invalid("tier", "the finals have no tier %s; their tiers are: %s", fault.Quote(tier), fault.List(names))
		}
	}
	selection.Span.Limit = list.Limit
	rows := ranking.Ranking{Source: b, Table: p.Tables.Finals()}
	run, err := rows.Page(ctx, selection)
	if err != nil {
		return none, err
	}

	page := laureltype.FinalsPage{Finals: ShowFinals(b, p, summary), Entries: make([]laureltype.Final, len(run.Rows))}
	for i, row := range run.Rows {
		final, err := plan.DecodeFinal(row.Row)
		if err != nil {
			return none, err
		}
		page.Entries[i] = final.Final
	}
	if selection.Match {
		page.Matched = new(run.Matched)
	}
	if run.More {
		page.NextCursor = cursor.Cursor{Period: p.ID, Position: rows.Table.Position(run.Rows[len(run.Rows)-1].Row)}.Encode(list.Scope)
	}
	return page, nil
}

// FindFinals returns a period, which must have finals, and their summary.
func FindFinals(ctx context.Context, b *catalog.Board, period string) (*rules.Period, plan.Summary, error) {
	p, err := FinalsPeriod(ctx, b, period)
	if err != nil {
		return nil, plan.Summary{}, err
	}
	summary, err := SummaryOf(ctx, b, p)
	if err == nil && !summary.IsComplete {
		err = fault.New(laureltype.ErrFinalsNotFound, "period %s has no finals yet; make them once it has closed, or set finals_after", fault.Quote(p.ID))
	}
	return p, summary, err
}

// FinalsPeriod finds the period that a call about finals names.
func FinalsPeriod(ctx context.Context, b *catalog.Board, name string) (*rules.Period, error) {
	if name == "" {
		return nil, fault.Invalid("period", "period is missing; name a closed one, such as 2026-W13 or week-1")
	}
	p, err := b.Kept(name, b.Catalog.Now())
	if err != nil {
		return nil, cmp.Or(b.Confirm(ctx), err) // another process may just have changed the rules
	}
	return p, nil
}

// SummaryOf reads the summary of a period's finals, which is zero if they have not been begun.
func SummaryOf(ctx context.Context, b *catalog.Board, p *rules.Period) (plan.Summary, error) {
	summaries, err := Summaries(ctx, b, []*rules.Period{p})
	if err != nil {
		return plan.Summary{}, err
	}
	return summaries[0], nil
}

// Summaries is [SummaryOf] for several periods, in one read.
func Summaries(ctx context.Context, b *catalog.Board, periods []*rules.Period) ([]plan.Summary, error) {
	results, err := b.Read(ctx, 0, lists.Map(periods, func(p *rules.Period) store.Query {
		return store.Query{Op: store.Get, Table: p.Tables.FinalsSummary(), Key: layout.SummaryKey}
	}))
	if err != nil {
		return nil, err
	}
	summaries := make([]plan.Summary, len(periods))
	for i := range results {
		if summaries[i], err = plan.DecodeSummary(results[i].Row.Content); err != nil {
			return nil, err
		}
	}
	return summaries, nil
}

// ShowFinals is a summary as replies show it.
func ShowFinals(b *catalog.Board, p *rules.Period, s plan.Summary) laureltype.Finals {
	return laureltype.Finals{Board: b.ID, Period: b.ShowPeriod(p, b.Catalog.Now()), MadeAt: s.MadeAt, Total: s.Total, Tiers: s.Tiers}
}

// ShowFinal is a final entry as replies show it away from its page.
func ShowFinal(b *catalog.Board, p *rules.Period, f plan.Final) laureltype.BoardFinal {
	return laureltype.BoardFinal{Board: b.ID, Period: b.ShowPeriod(p, b.Catalog.Now()), Final: f.Final}
}

// FinalEntries yields what a period's finals are to hold. The period's ranking must be standing still. The entries
// depend on no rule that can change, so whoever reads them, and whenever, gets the same.
func (v *Views) FinalEntries(ctx context.Context, board catalog.Handle, p *rules.Period, summary plan.Summary) iter.Seq2[plan.Final, error] {
	open := func(b *catalog.Board) (*Reader, error) {
		r, err := v.Reader(b, laureltype.View{Period: p.ID})
		if err == nil {
			r.now = summary.MadeAt // which decaying scores go by
		}
		return r, err
	}
	return func(yield func(plan.Final, error) bool) {
		place := 0
		err := v.all(ctx, board, open, func(entry laureltype.Entry, _ error) bool {
			entry.Tier = summary.TierAt(place)
			final := plan.Final{Final: laureltype.Final{Entry: entry}, Place: place}
			place++
			return yield(final, nil)
		})
		if err != nil {
			yield(plan.Final{}, err)
		}
	}
}
