package ranking

import (
	"context"
	"slices"

	"github.com/laurelrank/laurel/internal/store"
)

// Peer is a row that is ranked among a few.
type Peer struct {
	Ranked
	Overall int // its rank in the whole ranking

	shard int
}

// Among ranks the listed rows with the given keys, which are by shard, among themselves. It returns those that keep
// accepts, which it is asked in order, and how many there were in all.
func (r Ranking) Among(ctx context.Context, keys [][]string, keep func(index int, key string) bool) ([]Peer, int, error) {
	answers, err := Ask(ctx, r.Source, func(shard int) []store.Query {
		gets := make([]store.Query, len(keys[shard]), len(keys[shard])+1)
		for i, key := range keys[shard] {
			gets[i] = store.Query{Op: store.Get, Table: r.Table, Key: key, Want: r.Style.Want()}
		}
		return gets
	})
	if err != nil {
		return nil, 0, err
	}
	var peers []Peer
	for shard, results := range answers {
		for i := range results {
			if results[i].Row.State == store.Listed {
				peers = append(peers, Peer{Ranked{Row: results[i].Row}, r.Style.Rank(&results[i]), shard})
			}
		}
	}
	slices.SortFunc(peers, func(a, b Peer) int { return r.Table.Compare(a.Row, b.Row) })

	rows := make([]store.Row, len(peers))
	for i, peer := range peers {
		rows[i] = peer.Row
	}
	var kept []Peer
	for i, ranked := range r.number(rows, store.Result{}) {
		if keep(i, ranked.Key) {
			kept = append(kept, Peer{ranked, peers[i].Overall, peers[i].shard})
		}
	}
	return kept, len(peers), r.addOtherShards(ctx, kept)
}

func (r Ranking) addOtherShards(ctx context.Context, peers []Peer) error {
	if r.Source.Shards() == 1 {
		return nil
	}
	counts := make([]store.Query, len(peers))
	for i, peer := range peers {
		counts[i] = r.Outranking(peer.Row)
	}
	answers, err := Ask(ctx, r.Source, func(int) []store.Query { return counts })
	if err != nil {
		return err
	}
	for shard, results := range answers {
		for i, result := range results {
			if peers[i].shard != shard {
				peers[i].Overall += result.Index
			}
		}
	}
	return nil
}
