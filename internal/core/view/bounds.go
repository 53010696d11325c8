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
		position, err := r.boundaryAt("score", score, r.Codec.Descending[0])
		if err != nil {
			return found, err
		}
		found.Rank, found.Total, err = r.Rows.RankAt(ctx, position)
		return found, err
	})
}

// withinBounds returns the positions of the entries within a query's score bounds, and whether it has any.
func (r *Reader) withinBounds(q *laureltype.PageQuery) (span store.Span, bounded bool, _ error) {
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
		bounded = true
		switch {
		case bound.isLower != r.Codec.Descending[0]:
			span.From = max(span.From, position)
		case span.To == "" || position < span.To:
			span.To = position
		}
	}
	return span, bounded, nil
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
		return r.Codec.Before(score)
	}
	return r.Codec.After(score)
}
