package view

import (
	"cmp"
	"context"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/cursor"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/laureltype"
)

// Entrant returns a member's part in a period. Where nobody has to join, a member who has not yet played has all their
// attempts.
func (v *Views) Entrant(ctx context.Context, board, member, period string) (laureltype.Entrant, error) {
	return catalog.With(ctx, v.Catalog.Handle(board), func(b *catalog.Board) (none laureltype.Entrant, _ error) {
		p, periodErr := EntrantsPeriod(ctx, b, period)
		if err := cmp.Or(input.Member("member", member), periodErr); err != nil {
			return none, err
		}
		results, err := b.Read(ctx, b.ShardOf(member), []store.Query{{Op: store.Get, Table: p.Tables.Entrants(), Key: member}})
		if err != nil {
			return none, err
		}
		entrant, err := plan.DecodeEntrant(results[0].Row.Content)
		if err != nil {
			return none, err
		}
		if !entrant.IsEntered && b.Rules.Tournament.Join {
			return none, fault.New(laureltype.ErrEntryNotFound, "member %s has not joined period %s", fault.Quote(member), fault.Quote(p.ID))
		}
		return ShowEntrant(b, p, member, entrant), nil
	})
}

// Entrants lists a period's entrants in byte order.
func (v *Views) Entrants(ctx context.Context, board, period string, paging laureltype.Paging) (laureltype.Entrants, error) {
	return catalog.With(ctx, v.Catalog.Handle(board), func(b *catalog.Board) (none laureltype.Entrants, _ error) {
		list, err := cursor.Open(scope(b, "entrants", "", ""), paging, cursor.DefaultLimit)
		if err != nil {
			return none, err
		}
		name, err := periodNameFor(b, list, period)
		if err != nil {
			return none, err
		}
		p, err := EntrantsPeriod(ctx, b, name)
		if err != nil {
			return none, err
		}
		return entrantsIn(ctx, b, p, list)
	})
}

func entrantsIn(ctx context.Context, b *catalog.Board, p *rules.Period, list cursor.List) (none laureltype.Entrants, _ error) {
	rows := ranking.Ranking{Source: b, Table: p.Tables.Entrants()}
	run, err := rows.Page(ctx, ranking.Selection{Span: store.Span{From: list.From(), Limit: list.Limit + 1}})
	if err != nil {
		return none, err
	}
	entrants := make([]laureltype.Entrant, len(run.Rows))
	for i, row := range run.Rows {
		entrant, err := plan.DecodeEntrant(row.Content)
		if err != nil {
			return none, err
		}
		entrants[i] = ShowEntrant(b, p, row.Key, entrant)
	}
	page := cursor.Page(list, entrants, func(e laureltype.Entrant) cursor.Cursor { return cursor.Cursor{Period: p.ID, Position: e.Member} })
	return laureltype.Entrants{Period: b.ShowPeriod(p, b.Catalog.Now()), Total: run.Total, Entrants: page.Items, NextCursor: page.NextCursor}, nil
}

// EntrantsPeriod is [rules.Set.EntrantsPeriod], but does not refuse by rules that another process has just changed.
func EntrantsPeriod(ctx context.Context, b *catalog.Board, name string) (*rules.Period, error) {
	p, err := b.EntrantsPeriod(name, b.Catalog.Now())
	if err != nil {
		return nil, cmp.Or(b.Confirm(ctx), err)
	}
	return p, nil
}

// ShowEntrant is an entrant as replies show them.
func ShowEntrant(b *catalog.Board, p *rules.Period, member string, e plan.Entrant) laureltype.Entrant {
	return laureltype.Entrant{Member: member, Period: b.ShowPeriod(p, b.Catalog.Now()), AttemptsLeft: b.AttemptsLeft(e), ExtraAttempts: e.Extra}
}
