package catalog

import (
	"context"
	"iter"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/calendar"
	"github.com/laurelrank/laurel/internal/value/lists"
)

const directoryPage = 200 // tables

// StoredPeriods yields, newest first and some at a time, the periods of a kind that may hold anything, or those of
// them that precede one. An error ends the sequence.
func (b *Board) StoredPeriods(ctx context.Context, kind calendar.Kind, before *rules.Period) iter.Seq2[[]*rules.Period, error] {
	return func(yield func([]*rules.Period, error) bool) {
		if kind == calendar.Season { // their names say nothing of their order
			yield(b.seasonsBefore(before), nil)
			return
		}
		span := store.Prefixed(layout.KindPrefix(kind.String()), directoryPage)
		span.Reverse = true
		if before != nil {
			span.To = string(before.Tables)
		}
		for {
			names, err := b.TableNames(ctx, span)
			if err != nil {
				yield(nil, err)
				return
			}
			periods, err := b.periodsOf(names)
			if !yield(periods, err) || err != nil || len(names) < span.Limit {
				return
			}
			last, _ := layout.ParsePeriod(names[len(names)-1])
			span.To = string(last) // which steps over the rest of its tables, however many segments it has
		}
	}
}

func (b *Board) seasonsBefore(before *rules.Period) []*rules.Period {
	seasons := slices.DeleteFunc(b.Seasons(), func(s *rules.Period) bool { return before != nil && !s.Start.Before(before.Start) })
	slices.Reverse(seasons)
	return seasons
}

func (b *Board) periodsOf(tables []string) (periods []*rules.Period, _ error) {
	for _, name := range tables {
		prefix, _ := layout.ParsePeriod(name)
		if len(periods) > 0 && periods[len(periods)-1].Tables == prefix {
			continue
		}
		p, err := b.Stored(prefix)
		if err != nil {
			return nil, err
		}
		periods = append(periods, p)
	}
	return periods, nil
}

// TableNames reads the directories of all shards as one.
func (b *Board) TableNames(ctx context.Context, span store.Span) ([]string, error) {
	byShard := make([][]store.Table, b.Shards())
	var shards errgroup.Group
	for shard := range byShard {
		shards.Go(func() (err error) {
			byShard[shard], err = b.Catalog.Store.Tables(ctx, b.Partition(shard), span)
			return err
		})
	}
	if err := shards.Wait(); err != nil {
		return nil, err
	}
	names := lists.Map(slices.Concat(byShard...), func(t store.Table) string { return t.Name })
	if len(names) == 0 { // as in a generation that has been dropped, which a directory does not tell
		_, err := b.Read(ctx, 0, nil)
		return nil, err
	}
	slices.Sort(names)
	names = slices.Compact(names)
	if span.Reverse {
		slices.Reverse(names)
	}
	return names[:min(len(names), span.Limit)], nil
}

// RankingPages yields, a page at a time, the rankings of members in one shard whose tables' names have a prefix. An
// error ends the sequence.
func (b *Board) RankingPages(ctx context.Context, shard int, prefix string) iter.Seq2[[]rules.Ranking, error] {
	return func(yield func([]rules.Ranking, error) bool) {
		for tables, err := range store.TablePages(ctx, b.Catalog.Store, b.Partition(shard), prefix) {
			var rankings []rules.Ranking
			if err == nil {
				rankings, err = b.RankingsAmong(tables)
			}
			if !yield(rankings, err) || err != nil {
				return
			}
		}
	}
}
