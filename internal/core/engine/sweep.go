package engine

import (
	"context"
	"slices"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
	"github.com/laurelrank/laurel/internal/value/lists"
)

// A sweep, which is a ban or a removal, first changes the member's status, which submissions obey from then on. It
// then visits the rankings of the member's shard, a page at a time.

// sweepPage is how many rows one step of a sweep or a pruning deletes, so that none holds up the store.
const sweepPage = 500

// sweep hands visit the rankings that have a row of a member, among those under a prefix that covers accepts.
func sweep(ctx context.Context, b *catalog.Board, member, prefix string, covers func(rules.Ranking) bool, visit func([]rules.Ranking) error) error {
	for rankings, err := range b.RankingPages(ctx, b.ShardOf(member), prefix) {
		if err != nil {
			return err
		}
		rankings = slices.DeleteFunc(rankings, func(r rules.Ranking) bool { return !covers(r) })
		entered, err := enteredBy(ctx, b, rankings, member)
		if err != nil {
			return err
		}
		if err := visit(entered); err != nil {
			return err
		}
	}
	return nil
}

// enteredBy picks the rankings in which a member has a row. It reads outside the lane, where past rankings that have
// to be loaded from disk hold nobody up.
func enteredBy(ctx context.Context, b *catalog.Board, rankings []rules.Ranking, member string) (entered []rules.Ranking, _ error) {
	if len(rankings) == 0 {
		return nil, nil
	}
	key := b.Codec.Key(member)
	results, err := b.Read(ctx, b.ShardOf(member), lists.Map(rankings, func(r rules.Ranking) store.Query {
		return store.Query{Op: store.Get, Table: r.Table, Key: key}
	}))
	for i := range results {
		if results[i].Row.Exists() {
			entered = append(entered, rankings[i])
		}
	}
	return entered, err
}

func everyRanking(rules.Ranking) bool { return true }
