package view

import (
	"cmp"
	"context"
	"errors"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/input"
	"github.com/laurelrank/laurel/internal/value/lists"
	"github.com/laurelrank/laurel/laureltype"
)

const defaultBuckets = 20

// errNoSuchPlace means that a ranking is empty, or has shrunk between two reads.
var errNoSuchPlace = errors.New("the ranking has no such place")

// Stats summarises a ranking without scanning it.
func (v *Views) Stats(ctx context.Context, board string, buckets int, asked laureltype.View) (laureltype.Stats, error) {
	return catalog.With(ctx, v.Catalog.Handle(board), func(b *catalog.Board) (none laureltype.Stats, _ error) {
		buckets, err := input.Count("buckets", buckets, defaultBuckets)
		if err != nil {
			return none, err
		}
		r, err := v.Reader(b, asked)
		if err != nil {
			return none, err
		}
		for {
			stats, err := r.stats(ctx, buckets)
			if !errors.Is(err, errNoSuchPlace) {
				return stats, err
			}
		}
	})
}

func (r *Reader) stats(ctx context.Context, buckets int) (stats laureltype.Stats, _ error) {
	if err := r.readMostParts(ctx); err != nil {
		return stats, err
	}
	best, total, err := r.scoreAt(ctx, 0, false)
	if errors.Is(err, errNoSuchPlace) && r.most == "" {
		return laureltype.Stats{Histogram: []laureltype.Bucket{}}, nil
	}
	if err != nil {
		return stats, err
	}
	median, _, err := r.scoreAt(ctx, (total-1)/2, false)
	if err != nil {
		return stats, err
	}
	worst, _, err := r.scoreAt(ctx, 0, true)
	if err != nil {
		return stats, err
	}
	stats = laureltype.Stats{Best: r.Number(0, best), Worst: r.Number(0, worst), Median: r.Number(0, median)}
	stats.Histogram, stats.Total, err = r.histogram(ctx, r.Columns[0].Edges(min(best, worst), max(best, worst), buckets))
	return stats, err
}

func (r *Reader) histogram(ctx context.Context, edges []int64) (buckets []laureltype.Bucket, total int, _ error) {
	counts, err := r.Rows.Count(ctx, lists.Map(edges, func(edge int64) string { return r.boundary(edge, false) })...)
	if err != nil {
		return nil, 0, err
	}
	below := lists.Map(counts, func(count store.Result) int {
		if r.Codec.Descending[0] {
			return count.Total - count.Index
		}
		return count.Index
	})
	total = counts[0].Total
	if r.most != "" {
		if total, err = r.countMostParts(ctx); err != nil {
			return nil, 0, err
		}
		for i := range below { // some may have left since they were counted
			below[i] = min(below[i], total)
		}
	}
	below[0], below[len(below)-1] = 0, total // so the buckets add up, even if scores came in meanwhile
	for i := range len(edges) - 1 {
		buckets = append(buckets, laureltype.Bucket{From: r.Number(0, edges[i]), To: r.Number(0, edges[i+1]), Count: below[i+1] - below[i]})
	}
	return buckets, total, nil
}

// scoreAt returns the score at an offset from one end of the entries with the most parts, and how many they are.
func (r *Reader) scoreAt(ctx context.Context, offset int, fromBottom bool) (score int64, total int, _ error) {
	span := r.most.Span()
	span.Limit, span.Reverse = 1, fromBottom
	page, err := r.Rows.Page(ctx, ranking.Selection{Span: span, Offset: offset, Match: r.most != ""})
	if err != nil {
		return 0, 0, err
	}
	if len(page.Rows) == 0 {
		return 0, 0, errNoSuchPlace
	}
	entry, err := r.Codec.Decode(page.Rows[0].Value)
	return r.ScoreNow(&entry, r.now), cmp.Or(page.Matched, page.Total), err
}
