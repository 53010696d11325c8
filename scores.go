package laurel

import (
	"context"
	"math"

	"github.com/laurelrank/laurel/internal/number"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/view"
)

const defaultBuckets = 20

// Stats summarises a ranking without scanning it, with up to 1,000 buckets in the histogram, or 20 if buckets is 0.
func (b Board) Stats(ctx context.Context, buckets int, v View) (Stats, error) {
	return attempt(ctx, b, func(b *board) (Stats, error) {
		buckets, err := countOr("buckets", buckets, defaultBuckets)
		if err != nil {
			return Stats{}, err
		}
		r, err := b.reader(v)
		if err != nil {
			return Stats{}, err
		}
		for {
			stats, settled, err := r.stats(ctx, buckets)
			if settled || err != nil {
				return stats, err
			}
		}
	})
}

// stats is not settled if the ranking shrank between two of its reads.
func (r *reader) stats(ctx context.Context, buckets int) (stats Stats, settled bool, err error) {
	best, total, err := r.scoreAt(ctx, 0, false)
	if err != nil || best == nil {
		return Stats{Histogram: []Bucket{}}, true, err
	}
	median, _, err := r.scoreAt(ctx, (total-1)/2, false)
	if err != nil || median == nil {
		return stats, false, err
	}
	worst, _, err := r.scoreAt(ctx, 0, true)
	if err != nil || worst == nil {
		return stats, false, err
	}

	edges := r.Columns[0].Edges(min(*best, *worst), max(*best, *worst), buckets)
	counts, err := r.ranking.Count(ctx, mapped(edges, func(edge int64) string { return r.boundary(edge, false) })...)
	if err != nil {
		return stats, false, err
	}
	stats = Stats{Total: counts[0].Total, Best: r.format(0, *best), Worst: r.format(0, *worst), Median: r.format(0, *median)}
	below := mapped(counts, func(count store.Result) int {
		if r.Codec.Descending[0] {
			return count.Total - count.Index
		}
		return count.Index
	})
	below[0], below[len(below)-1] = 0, stats.Total // so the buckets add up, even if scores came in meanwhile
	for i := range len(edges) - 1 {
		stats.Histogram = append(stats.Histogram, Bucket{r.format(0, edges[i]), r.format(0, edges[i+1]), below[i+1] - below[i]})
	}
	return stats, true, nil
}

// scoreAt returns the score at an offset from one end, which is nil if there is none, and the size of the ranking.
func (r *reader) scoreAt(ctx context.Context, offset int, fromBottom bool) (*int64, int, error) {
	page, err := r.ranking.Page(ctx, view.Selection{Span: store.Span{Limit: 1, Reverse: fromBottom}, Offset: offset})
	if err != nil || len(page.Rows) == 0 {
		return nil, 0, err
	}
	entry, err := r.Codec.Decode(page.Rows[0].Value)
	return new(r.shownScore(entry.Columns[0], r.now)), page.Total, err
}

// within returns the positions of the entries within a query's score bounds, and whether it has any.
func (r *reader) within(q *PageQuery) (span store.Span, bounded bool, err error) {
	for _, bound := range [...]struct {
		field        string
		score        Number
		lower, above bool
	}{
		{"gte", q.GTE, true, false}, {"gt", q.GT, true, true}, {"lte", q.LTE, false, true}, {"lt", q.LT, false, false},
	} {
		if bound.score == (Number{}) {
			continue
		}
		score, err := r.parse(bound.field, 0, bound.score)
		if err != nil {
			return span, false, err
		}
		bounded = true
		switch position := r.boundary(score, bound.above); {
		case bound.lower != r.Codec.Descending[0]:
			span.From = max(span.From, position)
		case span.To == "" || position < span.To:
			span.To = position
		}
	}
	return span, bounded, nil
}

// boundary is the position that parts the entries with a score from those just above it, or just below.
func (r *reader) boundary(score int64, above bool) string {
	if r.HalfLife != 0 {
		value := number.ToFloat(score)
		if above {
			value = math.Nextafter(value, math.Inf(1))
		}
		return r.Codec.After(r.HalfLife.Weight(value, r.now.UnixMicro()))
	}
	if above == r.Codec.Descending[0] {
		return r.Codec.Before(score)
	}
	return r.Codec.After(score)
}
