package ranking

import (
	"context"

	"github.com/laurelrank/laurel/internal/store"
)

// Place is where a row stands in a table.
type Place struct {
	Table store.Table
	Row   store.Row
	Rank  int // 0 if the row is not listed
	Total int
}

// PlaceIn is the place, within its own shard, of the row that a Get has found.
func (s Style) PlaceIn(t store.Table, result *store.Result) Place {
	place := Place{Table: t, Row: result.Row, Total: result.Total}
	if result.Row.State == store.Listed {
		place.Rank = s.Rank(result)
	}
	return place
}

// AddOtherShards turns places within one shard into places in the whole rankings.
func (s Style) AddOtherShards(ctx context.Context, source Source, own int, places []Place) error {
	if source.Shards() == 1 {
		return nil
	}
	counts := make([]store.Query, len(places))
	for i, place := range places {
		counts[i] = Size(place.Table)
		if place.Rank > 0 {
			counts[i] = Ranking{Table: place.Table, Style: s}.Outranking(place.Row)
		}
	}
	sums, err := Sum(ctx, source, own, counts)
	for i, sum := range sums {
		places[i].Rank += sum.Index
		places[i].Total += sum.Total
	}
	return err
}
