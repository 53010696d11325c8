package view

import (
	"context"
	"math"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/number"
	"github.com/laurelrank/laurel/laureltype"
)

// RankOf returns the rank that a score would have.
func (v *Views) RankOf(ctx context.Context, board string, score laureltype.Number, asked laureltype.View) (laureltype.ScoreRank, error) {
	return catalog.With(ctx, v.Catalog.Handle(board), func(b *catalog.Board) (found laureltype.ScoreRank, _ error) {
		r, err := v.Reader(b, asked)
		if err != nil {
			return found, err
		}
		if err := r.readMostParts(ctx); err != nil {
			return found, err
		}
		position, err := r.boundaryAt("score", score, r.Codec.Descending[0])
		if err != nil {
			return found, err
		}
		if found.Rank, found.Total, err = r.Rows.RankAt(ctx, position); err != nil || r.most == "" {
			return found, err
		}
		found.Total, err = r.countMostParts(ctx)
		return found, err
	})
}

func (r *Reader) readMostParts(ctx context.Context) (err error) {
	r.most, err = r.Rows.MostParts(ctx, r.Codec)
	return err
}

// countMostParts counts the entries that have the most parts, on a ranking that goes by them.
func (r *Reader) countMostParts(ctx context.Context) (int, error) {
	counts, err := r.Rows.Count(ctx, r.most.Span().To)
	if err != nil {
		return 0, err
	}
	return counts[0].Index, nil
}

// withinBounds returns the positions of the entries within a query's score bounds, and whether it has any.
func (r *Reader) withinBounds(ctx context.Context, q *laureltype.PageQuery) (span store.Span, bounded bool, _ error) {
	if q.GTE.IsZero() && q.GT.IsZero() && q.LTE.IsZero() && q.LT.IsZero() {
		return span, false, nil
	}
	if err := r.readMostParts(ctx); err != nil {
		return span, false, err
	}
	span = r.most.Span()
	for _, bound := range [...]struct {
		field          string
		score          laureltype.Number
		isLower, above bool
	}{
		{"gte", q.GTE, true, false}, {"gt", q.GT, true, true}, {"lte", q.LTE, false, true}, {"lt", q.LT, false, false},
	} {
		if bound.score.IsZero() {
			continue
		}
		position, err := r.boundaryAt(bound.field, bound.score, bound.above)
		if err != nil {
			return span, false, err
		}
		switch {
		case bound.isLower != r.Codec.Descending[0]:
			span.From = max(span.From, position)
		case span.To == "" || position < span.To:
			span.To = position
		}
	}
	return span, true, nil
}

// boundaryAt is boundary for a number that a caller sent, such as 1.5 on a board of integers.
func (r *Reader) boundaryAt(field string, n laureltype.Number, above bool) (string, error) {
	floor, exact, err := r.ParseBound(field, n)
	return r.boundary(floor, above || !exact), err
}

// boundary is the position between the entries with a score and those just above it, or just below.
func (r *Reader) boundary(score int64, above bool) string {
	if r.HalfLife != 0 {
		value := number.ToFloat(score)
		if above {
			value = math.Nextafter(value, math.Inf(1))
		}
		return r.Codec.After(r.HalfLife.Weight(value, r.now.UnixMicro()))
	}
	if above == r.Codec.Descending[0] {
		return string(r.most) + r.Codec.Before(score)
	}
	return string(r.most) + r.Codec.After(score)
}
