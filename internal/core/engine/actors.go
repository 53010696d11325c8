package engine

import (
	"context"
	"slices"
	"time"

	"github.com/laurelrank/laurel/internal/core/catalog"
	"github.com/laurelrank/laurel/internal/core/layout"
	"github.com/laurelrank/laurel/internal/core/ranking"
	"github.com/laurelrank/laurel/internal/core/rules"
	"github.com/laurelrank/laurel/internal/store"
)

// A capped board forgets members who are pushed out, but their actors would pile up. The write that pushes a member out
// cannot know whether they are still in some segment, so upkeep deletes the actors of members who are in none.

const (
	// keptActors is how many pairs of member and actor a period may have before any is forgotten. Up to there, even
	// a member who comes back gets no second vote from anyone.
	keptActors = 10_000

	straysPerStep = 100 * sweepPage // each step reads the period's rankings once
)

// pruneActors looks only at the running and the previous periods. Older ones were pruned in their time, and get few
// scores.
func (e *Engine) pruneActors(ctx context.Context, b *catalog.Board, now time.Time) error {
	if b.Rules.Capacity == 0 {
		return nil
	}
	for _, kind := range b.Rules.Periods {
		for _, name := range []string{string(kind), string(kind) + "-1"} {
			p, err := b.Kept(name, now)
			if err != nil {
				continue // there is no such period
			}
			if err := e.pruneActorsIn(ctx, b, p); err != nil {
				return err
			}
		}
	}
	return nil
}

// pruneActorsIn reads the pairs first and the rankings afterwards. So it sees every remaining entry that a pair has
// counted in, and needs no guard.
func (e *Engine) pruneActorsIn(ctx context.Context, b *catalog.Board, p *rules.Period) error {
	actors := p.Tables.Actors()
	size, err := store.ReadOne(ctx, e.Store, b.Partition(0), ranking.Size(actors.Forward))
	if err != nil || size.Total <= keptActors {
		return err
	}
	entered, err := membersIn(ctx, b, p)
	if err != nil {
		return err
	}
	for from := ""; ; {
		strays, err := strayPairs(ctx, b, actors, from, entered)
		if err != nil || len(strays) == 0 {
			return err
		}
		from = store.After(strays[len(strays)-1])
		if entered, err = membersIn(ctx, b, p); err != nil {
			return err
		}
		if err := deleteStrays(ctx, b, actors, strays, entered); err != nil {
			return err
		}
	}
}

// membersIn returns those who have an entry in any ranking of a period, banned or not.
func membersIn(ctx context.Context, b *catalog.Board, p *rules.Period) (map[string]bool, error) {
	entered := map[string]bool{}
	return entered, EachEntry(ctx, b, string(p.Tables), everyRanking, func(_ int, _ rules.Ranking, members []string) error {
		for _, member := range members {
			entered[member] = true
		}
		return nil
	})
}

// strayPairs returns the next keys of pairs whose member has no entry.
func strayPairs(ctx context.Context, b *catalog.Board, actors layout.Relation, from string, entered map[string]bool) (keys []string, _ error) {
	for len(keys) < straysPerStep {
		query := store.Query{Op: store.Range, Table: actors.Forward, Span: store.Span{From: from, Limit: sweepPage}}
		page, err := store.ReadOne(ctx, b.Catalog.Store, b.Partition(0), query)
		if err != nil || len(page.Rows) == 0 {
			return keys, err
		}
		for _, row := range page.Rows {
			member, _ := layout.SplitPair(row.Key)
			if entered[member] {
				from = layout.PairsFrom(member, 0).To // which steps over the rest of their actors
				continue
			}
			keys, from = append(keys, row.Key), store.After(row.Key)
		}
	}
	return keys, nil
}

func deleteStrays(ctx context.Context, b *catalog.Board, actors layout.Relation, keys []string, entered map[string]bool) error {
	for page := range slices.Chunk(keys, sweepPage) {
		var edits []store.Edit
		for _, key := range page {
			member, actor := layout.SplitPair(key)
			if !entered[member] {
				edits = append(edits, store.Delete(actors.Forward, key), store.Delete(actors.Backward, layout.Pair(actor, member)))
			}
		}
		if len(edits) == 0 {
			continue
		}
		if _, err := store.Apply(ctx, b.Catalog.Store, b.Partition(0), edits...); err != nil {
			return err
		}
	}
	return nil
}
