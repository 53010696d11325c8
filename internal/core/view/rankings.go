package view

import (
	"context"
	"strings"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/plan"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/cursor"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

// segmentsPerRead is how many of a period's segments are searched for a member at a time.
const segmentsPerRead = 500

// Rankings lists a member's entries in one period: the whole board, then each segment in byte order.
func (v *Views) Rankings(ctx context.Context, board, member string, q laureltype.RankingsQuery) (laureltype.Rankings, error) {
	return catalog.With(ctx, v.Catalog.Handle(board), func(b *catalog.Board) (none laureltype.Rankings, _ error) {
		list, err := cursor.Open(scope(b, "rankings", member, ""), q.Paging, cursor.DefaultLimit)
		if err != nil {
			return none, err
		}
		asked := laureltype.View{Timezone: q.Timezone, Profiles: q.Profiles, Likes: q.Likes, LikedBy: q.LikedBy}
		if asked.Period, err = periodNameFor(b, list, q.Period); err != nil {
			return none, err
		}
		whole, err := v.readerFor(b, member, asked)
		if err != nil {
			return none, err
		}
		return whole.rankings(ctx, member, list, q.HideBanned)
	})
}

func (r *Reader) rankings(ctx context.Context, member string, list cursor.List, hideBanned bool) (none laureltype.Rankings, _ error) {
	b := r.Board
	status, err := b.Read(ctx, b.ShardOf(member), []store.Query{{Op: store.Get, Table: layout.Statuses, Key: member}})
	if err != nil {
		return none, err
	}
	banned := plan.DecodeStatus(status[0].Row.Content).Banned()
	if banned && hideBanned {
		return laureltype.Rankings{Rankings: []laureltype.SegmentEntry{}}, nil
	}

	entered, err := r.enteredRankings(ctx, member, list)
	if err != nil {
		return none, err
	}
	page := cursor.Page(list, entered, func(last *Reader) cursor.Cursor {
		return cursor.Cursor{Period: r.Ranking.Period.ID, Position: last.Ranking.Segment}
	})
	entries, err := segmentEntries(ctx, page.Items, member, banned)
	return laureltype.Rankings{Rankings: entries, Banned: banned, NextCursor: page.NextCursor}, err
}

// enteredRankings returns a reader for each ranking of the period, from the cursor on, that has a row of a member. It
// stops once it has more than a page.
func (r *Reader) enteredRankings(ctx context.Context, member string, list cursor.List) (entered []*Reader, _ error) {
	b, period := r.Board, r.Ranking.Period
	shard, key := b.ShardOf(member), r.Codec.Key(member)
	var candidates []store.Table
	if isFirstPage := list.After.Period == ""; isFirstPage {
		candidates = append(candidates, period.Whole)
	}
	prefix := period.Tables.SegmentPrefix()
	span := store.Prefixed(prefix, segmentsPerRead)
	span.From += list.From()
	for {
		segments, err := b.Catalog.Store.Tables(ctx, b.Partition(shard), span)
		if err != nil {
			return nil, err
		}
		candidates = append(candidates, segments...)
		rows, err := b.Read(ctx, shard, lists.Map(candidates, func(t store.Table) store.Query {
			return store.Query{Op: store.Get, Table: t, Key: key}
		}))
		if err != nil {
			return nil, err
		}
		for i, table := range candidates {
			if rows[i].Row.Exists() {
				entered = append(entered, r.inTable(table))
			}
		}
		if len(entered) > list.Limit || len(segments) < span.Limit {
			return entered, nil
		}
		candidates, span.From = nil, store.After(segments[len(segments)-1].Name)
	}
}

// inTable is the reader of another ranking of the same period.
func (r *Reader) inTable(t store.Table) *Reader {
	segment, isSegment := strings.CutPrefix(t.Name, r.Ranking.Period.Tables.SegmentPrefix())
	if !isSegment {
		return r
	}
	asked := r.asked
	asked.Segment = segment
	return r.views.ReaderIn(r.Board, r.Ranking.Period, asked, r.now)
}

func segmentEntries(ctx context.Context, readers []*Reader, member string, banned bool) ([]laureltype.SegmentEntry, error) {
	places, err := placesIn(ctx, readers, member)
	if err != nil {
		return nil, err
	}
	entries := []laureltype.SegmentEntry{}
	for i, place := range places {
		isShown := place.Row.State == store.Listed || banned && place.Row.Exists()
		if !isShown {
			continue
		}
		row := ranking.Ranked{Row: place.Row, Rank: place.Rank}
		if banned {
			row.Rank = 0 // also in a ranking that the ban has yet to reach
		}
		page, err := readers[i].Page(ctx, ranking.Page{Rows: []ranking.Ranked{row}, Total: place.Total})
		if err != nil {
			return nil, err
		}
		entries = append(entries, laureltype.SegmentEntry{Segment: page.Segment, Entry: page.Entries[0], Total: place.Total})
	}
	return entries, nil
}
