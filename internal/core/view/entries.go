package view

import (
	"cmp"
	"context"
	"errors"
	"strconv"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/cursor"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/laureltype"
)

const (
	defaultPageLimit = 10
	maxRadius        = 100
)

// Entries returns a page of a ranking.
func (v *Views) Entries(ctx context.Context, board string, q laureltype.PageQuery) (laureltype.Page, error) {
	page, _, err := v.EntriesIfChanged(ctx, board, q, noRevision)
	return page, err
}

// EntriesIfChanged returns a page and its revision. If that is the known one, the page is not built, and is empty.
func (v *Views) EntriesIfChanged(ctx context.Context, board string, q laureltype.PageQuery, known uint64,
) (page laureltype.Page, revision uint64, err error) {
	page, err = catalog.With(ctx, v.Catalog.Handle(board), func(b *catalog.Board) (none laureltype.Page, _ error) {
		list, err := openEntries(b, &q)
		if err != nil {
			return none, err
		}
		asked := q.View
		if asked.Period, err = periodNameFor(b, list, asked.Period); err != nil {
			return none, err
		}
		r, err := v.Reader(b, asked)
		if err != nil {
			return none, err
		}
		selection, err := r.selection(ctx, &q, list)
		if err != nil {
			return none, err
		}
		var run ranking.Page
		run, revision, err = r.readIfChanged(ctx, selection, known)
		if err != nil || revision != noRevision && revision == known {
			return none, err
		}
		return r.selectedPage(ctx, &q, list, selection, run)
	})
	return page, revision, err
}

func openEntries(b *catalog.Board, q *laureltype.PageQuery) (cursor.List, error) {
	if err := input.Offset(q.Offset); err != nil {
		return cursor.List{}, err
	}
	if q.Cursor != "" && q.Offset != 0 {
		return cursor.List{}, fault.Invalid("offset", "offset and cursor cannot go together; send one of them")
	}
	paging := laureltype.Paging{Limit: q.Limit, Cursor: q.Cursor}
	variant := strconv.FormatBool(q.FromBottom)
	if ref := b.Ref(); ref.IsRebuilt() { // a position means nothing in another order
		variant += ref.Generation
	}
	return cursor.Open(scope(b, "entries", q.Segment+q.By, variant), paging, defaultPageLimit)
}

func (r *Reader) selection(ctx context.Context, q *laureltype.PageQuery, list cursor.List) (s ranking.Selection, err error) {
	s = ranking.Selection{After: list.After.Position, Offset: q.Offset}
	if s.Span, s.Match, err = r.withinBounds(ctx, q); err != nil {
		return s, err
	}
	err = r.narrowToTier(ctx, &s, q.Tier)
	s.Span.Limit, s.Span.Reverse = list.Limit, q.FromBottom
	return s, err
}

func (r *Reader) selectedPage(ctx context.Context, q *laureltype.PageQuery, list cursor.List, selection ranking.Selection, run ranking.Page,
) (laureltype.Page, error) {
	page, err := r.Page(ctx, run)
	if selection.Match {
		page.Matched = new(run.Matched)
	}
	keepTier(&page, q.Tier)
	if run.More {
		last := r.Rows.Table.Position(run.Rows[len(run.Rows)-1].Row)
		page.NextCursor = cursor.Cursor{Period: r.Ranking.Period.ID, Position: last}.Encode(list.Scope)
	}
	return page, err
}

// Entry returns a member's entry.
func (v *Views) Entry(ctx context.Context, board, member string, asked laureltype.View) (laureltype.Standing, error) {
	return catalog.With(ctx, v.Catalog.Handle(board), func(b *catalog.Board) (laureltype.Standing, error) {
		r, err := v.readerFor(b, member, asked)
		if err != nil {
			return laureltype.Standing{}, err
		}
		standing, err := r.Standing(ctx, member)
		if r.Scoring != nil && errors.Is(err, laureltype.ErrEntryNotFound) {
			return r.provisional(ctx, member)
		}
		return standing, err
	})
}

// Standing returns a member's entry, which must be listed.
func (r *Reader) Standing(ctx context.Context, member string) (laureltype.Standing, error) {
	found, err := r.Rows.Find(ctx, r.Board.ShardOf(member), r.Codec.Key(member))
	if err != nil {
		return laureltype.Standing{}, err
	}
	if found.State != store.Listed {
		return laureltype.Standing{}, ErrNoEntry(r.Board, r.Ranking, member)
	}
	var entry [1]laureltype.Entry
	err = r.show(ctx, []ranking.Ranked{found.Ranked}, entry[:])
	r.addTiers([]ranking.Ranked{found.Ranked}, entry[:], found.Total)
	standing := laureltype.Standing{Entry: entry[0], Total: found.Total}
	if r.Board.Rules.Capacity == 0 {
		rank := found.Rank
		if r.Style == ranking.Dense { // which counts ties and not entries
			rank = found.Ahead + 1
		}
		standing.TopPercent = 100 * float64(rank) / float64(found.Total)
	}
	return standing, err
}

// Around returns a member's entry with its neighbours.
func (v *Views) Around(ctx context.Context, board, member string, q laureltype.AroundQuery) (laureltype.Page, error) {
	return catalog.With(ctx, v.Catalog.Handle(board), func(b *catalog.Board) (none laureltype.Page, _ error) {
		r, viewErr := v.readerFor(b, member, q.View)
		if err := cmp.Or(input.Range("radius", q.Radius, 0, maxRadius), viewErr); err != nil {
			return none, err
		}
		run, err := r.Rows.Around(ctx, b.ShardOf(member), r.Codec.Key(member), q.Radius, q.Fill)
		if err != nil {
			return none, err
		}
		if len(run.Rows) == 0 {
			return none, ErrNoEntry(b, r.Ranking, member)
		}
		return r.Page(ctx, run)
	})
}
