package laurel

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/laurelrank/laurel/internal/calendar"
	"github.com/laurelrank/laurel/internal/cursor"
	"github.com/laurelrank/laurel/internal/layout"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/view"
)

const (
	defaultHistoryLimit = 30
	directoryPage       = 200 // tables
)

// Periods lists, newest first, the periods of one kind in which a segment has entries. The empty kind is the
// board's first, and the empty segment the whole board.
func (b Board) Periods(ctx context.Context, kind PeriodKind, segment string, paging Paging) (List[Period], error) {
	return attempt(ctx, b, func(b *board) (List[Period], error) {
		list, err := paging.open(b.scope("periods", segment, string(kind)), defaultListLimit)
		if err != nil {
			return List[Period]{}, err
		}
		now := b.db.now()
		found, err := collectPeriods(ctx, b, list, kind, segment, func(periods []*period) (found []Period, _ error) {
			sizes, err := view.Sum(ctx, b, view.Everywhere, mapped(periods, func(p *period) store.Query { return view.Size(b.table(p, segment)) }))
			for i, size := range sizes {
				if size.Total > 0 {
					found = append(found, b.shownPeriod(periods[i], now))
				}
			}
			return found, err
		})
		return pageOf(list, found, func(p Period) cursor.Cursor { return cursor.Cursor{Period: p.ID} }), err
	})
}

// History lists a member's entries in the periods of one kind, newest first.
func (b Board) History(ctx context.Context, member string, q HistoryQuery) (List[PastEntry], error) {
	return attempt(ctx, b, func(b *board) (List[PastEntry], error) {
		list, err := q.open(b.scope("history", q.Segment, member), defaultHistoryLimit)
		if err = cmp.Or(checkMember("member", member), err); err != nil {
			return List[PastEntry]{}, err
		}
		found, err := collectPeriods(ctx, b, list, q.Kind, q.Segment, func(periods []*period) ([]PastEntry, error) {
			return b.entriesIn(ctx, periods, member, View{Segment: q.Segment, Likes: q.Likes})
		})
		if err == nil && q.Profiles && len(found) > 0 {
			owner := []Entry{{Member: member}}
			err = b.db.addProfiles(ctx, owner)
			for i := range found {
				found[i].Profile = owner[0].Profile
			}
		}
		return pageOf(list, found, func(e PastEntry) cursor.Cursor { return cursor.Cursor{Period: e.Period.ID} }), err
	})
}

func (b *board) entriesIn(ctx context.Context, periods []*period, member string, v View) ([]PastEntry, error) {
	results, err := b.Read(ctx, b.shardOf(member), mapped(periods, func(p *period) store.Query {
		return store.Query{Op: store.Get, Table: b.table(p, v.Segment), Key: b.Codec.Key(member), Want: b.style.Want()}
	}))
	if err != nil {
		return nil, err
	}
	places := make([]placeIn, len(periods))
	for i, p := range periods {
		places[i] = placeIn{new(b.placeOf(&results[i])), b.table(p, v.Segment)}
	}
	if err := b.addOtherShards(ctx, b, member, places); err != nil {
		return nil, err
	}
	var found []PastEntry
	for i, place := range places {
		if place.rank == 0 {
			continue
		}
		r := b.readerOf(periods[i], v, b.db.now())
		page, err := r.page(ctx, view.Page{Rows: []view.Ranked{{Row: place.row, Rank: place.rank}}})
		if err != nil {
			return nil, err
		}
		found = append(found, PastEntry{page.Period, page.Entries[0]})
	}
	return found, nil
}

// collectPeriods gathers what find makes of the kept periods, newest first, until there is more than a page.
func collectPeriods[T any](ctx context.Context, b *board, list listing, name PeriodKind, segment string, find func([]*period) ([]T, error)) ([]T, error) {
	kind, err := b.kindOr(name)
	if err = cmp.Or(err, b.checkSegment(segment)); err != nil {
		return nil, err
	}
	now := b.db.now()
	var before *period
	if list.after.Period != "" {
		if before, err = b.named(list.after.Period, now); err != nil || before.Kind != kind {
			return nil, invalid("cursor is from another kind of period; send it with the same query")
		}
	}
	var found []T
	for periods, err := range b.storedPeriods(ctx, kind, before) {
		if err != nil {
			return nil, err
		}
		periods = slices.DeleteFunc(periods, func(p *period) bool { return b.isExpired(p, now) })
		for len(periods) > 0 {
			// No more than the page needs, as the embedded store loads each ranking that is looked into.
			needed := min(len(periods), list.limit+1-len(found))
			more, err := find(periods[:needed])
			if found, periods = append(found, more...), periods[needed:]; err != nil || len(found) > list.limit {
				return found, err
			}
		}
	}
	return found, nil
}

// storedPeriods yields, newest first and some at a time, the periods of a kind that may hold anything, or those of
// them that precede one. An error ends the sequence.
func (b *board) storedPeriods(ctx context.Context, kind calendar.Kind, before *period) iter.Seq2[[]*period, error] {
	return func(yield func([]*period, error) bool) {
		if kind == calendar.Season { // their names say nothing of their order
			var periods []*period
			for _, season := range slices.Backward(inTimeOrder(b.rules.Seasons)) {
				if before == nil || season.StartsAt.Before(before.Start) {
					periods = append(periods, b.period(season.period()))
				}
			}
			yield(periods, nil)
			return
		}
		span := store.Prefixed(layout.KindPrefix(kind.String()), directoryPage)
		if span.Reverse = true; before != nil {
			span.To = string(before.tables)
		}
		for {
			names, err := b.tableNames(ctx, span)
			var periods []*period
			for _, name := range names {
				// Moving the bound steps over the rest of a period's tables, however many segments it has.
				if tables, _ := layout.ParsePeriod(name); err == nil && string(tables) != span.To {
					var found calendar.Period
					found, err = b.calendar.Resolve(tables.ID(), b.db.now())
					periods, span.To = append(periods, b.period(found)), string(tables)
				}
			}
			if !yield(periods, err) || err != nil || len(names) < span.Limit {
				return
			}
		}
	}
}

// Segments lists, in byte order, the segments that have entries in a period.
func (b Board) Segments(ctx context.Context, period string, paging Paging) (List[SegmentTotal], error) {
	return attempt(ctx, b, func(b *board) (none List[SegmentTotal], _ error) {
		list, err := paging.open(b.scope("segments", "", ""), defaultListLimit)
		if err != nil {
			return none, err
		}
		p, err := list.readable(b, period)
		if err != nil {
			return none, err
		}
		prefix := p.tables.SegmentPrefix()
		span := store.Prefixed(prefix, list.limit+1)
		span.From += list.from()

		var found []SegmentTotal
		for len(found) <= list.limit {
			names, err := b.tableNames(ctx, span)
			if err != nil {
				return none, err
			}
			sizes, err := view.Sum(ctx, b, view.Everywhere, mapped(mapped(names, b.tableNamed), view.Size))
			if err != nil {
				return none, err
			}
			for i, name := range names {
				if span.From = store.After(name); sizes[i].Total > 0 { // a segment may hold only banned members
					found = append(found, SegmentTotal{strings.TrimPrefix(name, prefix), sizes[i].Total})
				}
			}
			if len(names) < span.Limit {
				break
			}
		}
		return pageOf(list, found, func(s SegmentTotal) cursor.Cursor { return cursor.Cursor{Period: p.ID, Position: s.Segment} }), nil
	})
}

// tableNames reads the directories of all shards as one.
func (b *board) tableNames(ctx context.Context, span store.Span) ([]string, error) {
	byShard := make([][]store.Table, b.Shards())
	var shards errgroup.Group
	for shard := range byShard {
		shards.Go(func() (err error) {
			byShard[shard], err = b.db.store.Tables(ctx, b.partition(shard), span)
			return err
		})
	}
	if err := shards.Wait(); err != nil {
		return nil, err
	}
	names := mapped(slices.Concat(byShard...), func(t store.Table) string { return t.Name })
	slices.Sort(names)
	if names = slices.Compact(names); span.Reverse {
		slices.Reverse(names)
	}
	return names[:min(len(names), span.Limit)], nil
}
