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

// A capped board forgets whoever is pushed out, and would still grow with their actors. The write that pushes a member
// out cannot know whether they are left in some segment, so upkeep deletes the actors of those who are left in none.

const (
	// keptActors is how many pairs of member and actor a period may have before any is forgotten. Up to there, even
	// a member who comes back gets no second vote from anyone.
	keptActors = 10_000

	straysPerStep = 100 * sweepPage // each step reads the period's rankings once
)

// forgetActors leaves older periods alone: they have had their turn, and few scores come late.
func (e *Engine) forgetActors(ctx context.Context, b *catalog.Board, now time.Time) error {
	if b.Rules.Capacity == 0 {
		return nil
	}
	for _, kind := range b.Rules.Periods {
		for _, name := range []string{string(kind), string(kind) + "-1"} {
			p, err := b.Kept(name, now)
			if err != nil {
				continue // there is no such period
			}
			if err := e.forgetActorsIn(ctx, b, p); err != nil {
				return err
			}
		}
	}
	return nil
}

// forgetActorsIn reads pairs first, and the rankings afterwards. An entry that a pair counted in, and that is still
// there, is then sure to be seen, so no guard is needed.
func (e *Engine) forgetActorsIn(ctx context.Context, b *catalog.Board, p *rules.Period) error {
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
