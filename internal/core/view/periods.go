package view

import (
	"cmp"
	"context"
	"slices"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/cursor"
	"github.com/laurelrank/laurel/internal/value/fault"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

const defaultHistoryLimit = 30

// Periods lists, newest first, the periods of one kind in which a segment has entries.
func (v *Views) Periods(
	ctx context.Context, board string, kind laureltype.PeriodKind, segment string, paging laureltype.Paging,
) (laureltype.List[laureltype.Period], error) {
	return catalog.With(ctx, v.Catalog.Handle(board), func(b *catalog.Board) (none laureltype.List[laureltype.Period], _ error) {
		list, listErr := cursor.Open(scope(b, "periods", segment, string(kind)), paging, cursor.DefaultLimit)
		if err := cmp.Or(listErr, b.CheckSegment(segment)); err != nil {
			return none, err
		}
		if window := cmp.Or(kind, b.Rules.Periods[0]); b.HasWindow(string(window)) {
			return runningWindow(ctx, b, window, segment)
		}
		found, err := collectPeriods(ctx, b, list, kind, func(periods []*rules.Period) ([]laureltype.Period, error) {
			return withEntries(ctx, b, periods, segment)
		})
		return cursor.Page(list, found, func(p laureltype.Period) cursor.Cursor { return cursor.Cursor{Period: p.ID} }), err
	})
}

// runningWindow lists the only period that a rolling window has, if that has entries.
func runningWindow(ctx context.Context, b *catalog.Board, window laureltype.PeriodKind, segment string) (list laureltype.List[laureltype.Period], _ error) {
	frame, err := b.Kept(string(window), b.Catalog.Now())
	if err != nil {
		return list, err
	}
	found, err := withEntries(ctx, b, []*rules.Period{frame}, segment)
	list.Items = append([]laureltype.Period{}, found...)
	return list, err
}

func withEntries(ctx context.Context, b *catalog.Board, periods []*rules.Period, segment string) (found []laureltype.Period, _ error) {
	queries := lists.Map(periods, func(p *rules.Period) store.Query { return ranking.Size(b.Ranking(p, segment).Table) })
	sizes, err := ranking.Sum(ctx, b, ranking.Everywhere, queries)
	for i, size := range sizes {
		if size.Total > 0 {
			found = append(found, b.ShowPeriod(periods[i], b.Catalog.Now()))
		}
	}
	return found, err
}

// History lists a member's entries in the periods of one kind, newest first.
func (v *Views) History(ctx context.Context, board, member string, q laureltype.HistoryQuery) (laureltype.List[laureltype.PastEntry], error) {
	return catalog.With(ctx, v.Catalog.Handle(board), func(b *catalog.Board) (none laureltype.List[laureltype.PastEntry], _ error) {
		list, listErr := cursor.Open(scope(b, "history", q.Segment+q.By, member), q.Paging, defaultHistoryLimit)
		if err := cmp.Or(input.Member("member", member), listErr, b.CheckView(q.Segment, q.By), checkLikedBy(q.LikedBy)); err != nil {
			return none, err
		}
		found, err := collectPeriods(ctx, b, list, q.Kind, func(periods []*rules.Period) ([]laureltype.PastEntry, error) {
			return v.entriesIn(ctx, b, periods, member, q)
		})
		if err != nil {
			return none, err
		}
		if q.Profiles && q.By == "" && len(found) > 0 {
			profiles, err := v.People.Profiles(ctx, []string{member})
			if err != nil {
				return none, err
			}
			for i := range found {
				found[i].Profile = profiles[0]
			}
		}
		return cursor.Page(list, found, func(e laureltype.PastEntry) cursor.Cursor { return cursor.Cursor{Period: e.Period.ID} }), nil
	})
}

func (v *Views) entriesIn(ctx context.Context, b *catalog.Board, periods []*rules.Period, member string, q laureltype.HistoryQuery) ([]laureltype.PastEntry, error) {
	asked := laureltype.View{Segment: q.Segment, By: q.By, Likes: q.Likes, LikedBy: q.LikedBy}
	now := v.Catalog.Now()
	readers := lists.Map(periods, func(p *rules.Period) *Reader { return v.ReaderIn(b, p, asked, now) })
	places, err := placesIn(ctx, readers, member)
	if err != nil {
		return nil, err
	}
	var found []laureltype.PastEntry
	for i, place := range places {
		showsHidden := q.Hidden && q.By == "" && place.Row.Exists() // a team is hidden for too few members, not by a ban
		if place.Rank == 0 && !showsHidden {
			continue
		}
		page, err := readers[i].Page(ctx, ranking.Page{Rows: []ranking.Ranked{{Row: place.Row, Rank: place.Rank}}, Total: place.Total})
		if err != nil {
			return nil, err
		}
		found = append(found, laureltype.PastEntry{Period: page.Period, Entry: page.Entries[0]})
	}
	return found, nil
}

// placesIn finds a member in some rankings of one board, with one read of each shard.
func placesIn(ctx context.Context, readers []*Reader, member string) ([]ranking.Place, error) {
	if len(readers) == 0 {
		return nil, nil
	}
	b := readers[0].Board
	results, err := b.Read(ctx, b.ShardOf(member), lists.Map(readers, func(r *Reader) store.Query {
		return store.Query{Op: store.Get, Table: r.Rows.Table, Key: r.Codec.Key(member), Want: b.Style.Want() | store.WantTotal}
	}))
	if err != nil {
		return nil, err
	}
	places := make([]ranking.Place, len(readers))
	for i, r := range readers {
		places[i] = b.Style.PlaceIn(r.Rows.Table, &results[i])
	}
	return places, b.Style.AddOtherShards(ctx, b, b.ShardOf(member), places)
}

// collectPeriods gathers what find makes of the kept periods, newest first, until there is more than a page.
func collectPeriods[T any](
	ctx context.Context, b *catalog.Board, list cursor.List, kindName laureltype.PeriodKind, find func([]*rules.Period) ([]T, error),
) (found []T, _ error) {
	kind, err := b.Kind(kindName)
	if err != nil {
		return nil, err
	}
	now := b.Catalog.Now()
	var before *rules.Period
	if list.After.Period != "" {
		before, err = b.Named(list.After.Period, now)
		if err != nil || before.Kind != kind {
			return nil, fault.Invalid("cursor", "cursor is from another kind of period; send it with the same query")
		}
	}
	for periods, err := range b.StoredPeriods(ctx, kind, before) {
		if err != nil {
			return nil, err
		}
		periods = slices.DeleteFunc(periods, func(p *rules.Period) bool { return b.IsExpired(p, now) })
		for len(periods) > 0 {
			// No more than the page needs, as the embedded store loads each ranking that is looked into.
			needed := min(len(periods), list.Limit+1-len(found))
			more, err := find(periods[:needed])
			found, periods = append(found, more...), periods[needed:]
			if err != nil || len(found) > list.Limit {
				return found, err
			}
		}
	}
	return found, nil
}
