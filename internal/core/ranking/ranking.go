// Package ranking reads ranks and pages from a ranking, whether it is in one partition or spread over many.
//
// A rank is a count of the rows before a position, so a sharded ranking's is the sum of its shards' counts.
// With one shard, every call is one read and thus one snapshot.
package ranking

import (
	"context"

	"github.com/laurelrank/laurel/internal/store"
)

// Style says what a rank counts.
type Style uint8

// The rank styles.
const (
	Ordinal     Style = iota // rows before it
	Competition              // rows before its tie
	Dense                    // ties before its tie; on one shard only
)

// Want is the count that a rank in this style is made from.
func (s Style) Want() store.Want {
	return [...]store.Want{store.WantIndex, store.WantAhead, store.WantTies}[s]
}

// Rank is the rank, within one shard, of the place in a result.
func (s Style) Rank(r *store.Result) int { return 1 + [...]int{r.Index, r.Ahead, r.Ties}[s] }

// Source is where the shards of a board are read from.
type Source interface {
	Shards() int

	// Read may append to queries.
	Read(ctx context.Context, shard int, queries []store.Query) ([]store.Result, error)

	// ReadEach is Read for each shard that has queries. They and the results are by shard.
	ReadEach(ctx context.Context, queries [][]store.Query) ([][]store.Result, error)
}

// Ranking is one ordered list.
type Ranking struct {
	Source Source
	Table  store.Table
	Style  Style
}

// Ranked is a listed row and its rank.
type Ranked struct {
	store.Row
	Rank int
}

// Standing is one row's place in a ranking.
type Standing struct {
	Ranked     // absent or hidden, and without a rank, if the row is not listed
	Ahead  int // rows before its tie
	Total  int
}

// Find returns the standing of the row with the given key, which is in the given shard.
func (r Ranking) Find(ctx context.Context, shard int, key string) (Standing, error) {
	want := r.Style.Want() | store.WantAhead | store.WantTotal
	results, err := r.Source.Read(ctx, shard, queries(store.Query{Op: store.Get, Table: r.Table, Key: key, Want: want}))
	if err != nil {
		return Standing{}, err
	}
	place := results[0]
	if place.Row.State != store.Listed {
		return Standing{Ranked: Ranked{Row: place.Row}}, nil
	}
	if r.Source.Shards() > 1 {
		// The row's own shard is not asked again: it may have moved since, and must not be counted ahead of itself.
		others, err := Sum(ctx, r.Source, shard, r.placing(place.Row))
		if err != nil {
			return Standing{}, err
		}
		place.Index, place.Ahead, place.Total = place.Index+others[0].Index, place.Ahead+others[1].Index, place.Total+others[0].Total
	}
	return Standing{Ranked: Ranked{place.Row, r.Style.Rank(&place)}, Ahead: place.Ahead, Total: place.Total}, nil
}

// RankAt returns the rank that a position between two ties would have, and the size of the ranking.
func (r Ranking) RankAt(ctx context.Context, position string) (rank, total int, err error) {
	count := r.counting(position)
	if r.Style == Dense {
		count.Want |= store.WantTies
	}
	sums, err := Sum(ctx, r.Source, Everywhere, queries(count))
	if err != nil {
		return 0, 0, err
	}
	sums[0].Ahead = sums[0].Index
	return r.Style.Rank(&sums[0]), sums[0].Total, nil
}

// Count returns, for each position, the rows before it as Index and the size of the ranking as Total.
func (r Ranking) Count(ctx context.Context, positions ...string) ([]store.Result, error) {
	counts := make([]store.Query, len(positions))
	for i, position := range positions {
		counts[i] = r.counting(position)
	}
	return Sum(ctx, r.Source, Everywhere, counts)
}

// Outranking is the query whose Index, in a shard other than the row's own, is what that shard adds to its rank.
func (r Ranking) Outranking(row store.Row) store.Query {
	if r.Style == Ordinal {
		return r.counting(r.Table.Position(row))
	}
	return r.counting(r.tie(row))
}

// Size is the query for the number of rows in a table, as Total.
func Size(t store.Table) store.Query {
	return store.Query{Op: store.Count, Table: t, Want: store.WantTotal}
}

func (r Ranking) counting(position string) store.Query {
	return store.Query{Op: store.Count, Table: r.Table, Key: position, Want: store.WantIndex | store.WantTotal}
}

// placing counts the rows before a row, and before its tie.
func (r Ranking) placing(row store.Row) []store.Query {
	return queries(r.counting(r.Table.Position(row)), r.counting(r.tie(row)))
}

func (r Ranking) tie(row store.Row) string { return row.Value[:r.Table.TieSize] }

// number ranks a run of adjacent rows, ascending, from the place of the first.
func (r Ranking) number(rows []store.Row, place store.Result) []Ranked {
	ranked := make([]Ranked, len(rows))
	for i, row := range rows {
		if i > 0 {
			r.advance(&place, rows[i-1], row)
		}
		ranked[i] = Ranked{row, r.Style.Rank(&place)}
	}
	return ranked
}

// advance moves a place from one row to the next.
func (r Ranking) advance(place *store.Result, from, to store.Row) {
	place.Index++
	if r.tie(from) != r.tie(to) {
		place.Ahead, place.Ties = place.Index, place.Ties+1
	}
}

// queries leaves room for the one that a Source adds.
func queries(qs ...store.Query) []store.Query {
	return append(make([]store.Query, 0, len(qs)+1), qs...)
}

// Everywhere has [Sum] leave out no shard.
const Everywhere = -1

// Sum asks every shard but one the same queries, and adds up the Index, Ties and Total of their results.
func Sum(ctx context.Context, s Source, except int, qs []store.Query) ([]store.Result, error) {
	answers, err := Ask(ctx, s, func(shard int) []store.Query {
		if shard == except {
			return nil
		}
		return qs
	})
	if err != nil {
		return nil, err
	}
	sums := make([]store.Result, len(qs))
	for _, results := range answers {
		for i, result := range results {
			sums[i].Index += result.Index
			sums[i].Ties += result.Ties
			sums[i].Total += result.Total
		}
	}
	return sums, nil
}

// Ask reads from each shard for which there are queries. The results are by shard.
func Ask(ctx context.Context, s Source, queriesFor func(shard int) []store.Query) ([][]store.Result, error) {
	asked := make([][]store.Query, s.Shards())
	for shard := range asked {
		asked[shard] = queriesFor(shard)
	}
	if len(asked) == 1 && len(asked[0]) > 0 {
		results, err := s.Read(ctx, 0, asked[0])
		return [][]store.Result{results}, err
	}
	return s.ReadEach(ctx, asked)
}
